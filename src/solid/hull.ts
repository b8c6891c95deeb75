import type { Vec3 } from '../geometry/vector.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { fromSolid, withKernel } from './kernel.ts';

/** The convex hull of some points. Its precision, units and name follow `like`. */
export function convexHullOf(points: Vec3[], like: Mesh): Promise<Mesh> {
  return withKernel(({ kernel, own }) => fromSolid(own(kernel.Manifold.hull(points)), like));
}
