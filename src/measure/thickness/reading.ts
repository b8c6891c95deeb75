// The terms that every thickness search shares.
import { toRadians, type Vec3 } from '../../geometry/vector.ts';
import { previousInFace } from '../../mesh/edges.ts';

/** 1 measures through material. −1 measures through air, as if the solid were inside out. */
export type Side = 1 | -1;

/** 30°, and enough more that rounding does not decide about faces at just that angle. */
export const WALL_DEGREES = 30.05;
export const WALL_COSINE = Math.cos(toRadians(WALL_DEGREES));

/** One measurement across a wall. */
export interface Reading {
  /** `wall`: between opposite faces. `neck`: from a groove or pit. `ridge`: from an edge. `body`: across a whole body. */
  kind: 'wall' | 'neck' | 'ridge' | 'body';
  thickness: number;
  /** Its two ends, and the faces that they lie on. */
  points: [Vec3, Vec3];
  faces: [number, number];
}

/** Whether a test holds for any half-edge that leaves the vertex that this one leaves. The mesh must be a solid. */
export function someAround(across: Int32Array, first: number, test: (halfEdge: number) => boolean): boolean {
  for (let next = across[previousInFace(first)]; next !== first; next = across[previousInFace(next)])
    if (test(next)) return true;
  return test(first);
}

export function shareVertex(indices: Uint32Array, face: number, other: number): boolean {
  for (let corner = 3 * face; corner < 3 * face + 3; corner++)
    if (hasVertex(indices, other, indices[corner])) return true;
  return false;
}

export function hasVertex(indices: Uint32Array, face: number, vertex: number): boolean {
  return indices[3 * face] === vertex || indices[3 * face + 1] === vertex || indices[3 * face + 2] === vertex;
}
