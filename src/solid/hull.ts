import type { Mesh } from '../mesh/mesh.ts';
import { fromSolid, withKernel } from './kernel.ts';

/** The convex hull of a watertight mesh. */
export function convexHullOf(mesh: Mesh): Promise<Mesh> {
  return withKernel(({ own, toSolid }) => fromSolid(own(toSolid(mesh).hull()), mesh));
}
