// What every thickness search knows of a solid's surface.
import { toRadians, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { epsilonOf, precisionOf } from '../../mesh/bounds.ts';
import { edgesOf, faceOf, nextInFace, previousInFace } from '../../mesh/edges.ts';
import { faceAreas, faceNormals } from '../../mesh/faces.ts';
import { derived, faceCount, type Mesh } from '../../mesh/mesh.ts';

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

export interface Surface {
  /** Outward unit normals. A sliver has that of the face along its longest side. */
  normals: Float64Array;
  /** 1 for each face so narrow that rounding decides which way it points. No wall starts or ends on one. */
  isSliver: Uint8Array;
  /** Rounding alone can part two lengths, or two faces that touch, by this much. */
  noise: number;
}

/** A sliver's neighbour may be a sliver too, so normals are handed on this many times. */
const LENDING_ROUNDS = 4;

function squaredLengthOf({ positions, indices }: Mesh, halfEdge: number): number {
  const from = 3 * indices[halfEdge];
  const to = 3 * indices[nextInFace(halfEdge)];
  const x = positions[to] - positions[from];
  const y = positions[to + 1] - positions[from + 1];
  const z = positions[to + 2] - positions[from + 2];
  return x * x + y * y + z * z;
}

function lendNormals(mesh: Mesh, slivers: number[], isSliver: Uint8Array): Float64Array {
  const { across } = edgesOf(mesh);
  const normals = faceNormals(mesh).slice();
  const isWaiting = isSliver.slice();
  for (let round = 0; round < LENDING_ROUNDS; round++)
    for (const face of slivers) {
      if (!isWaiting[face] || across[3 * face] < 0) continue;
      const sides = [3 * face, 3 * face + 1, 3 * face + 2].filter((side) => !isWaiting[faceOf(across[side])]);
      const [longest] = sides.sort((a, b) => squaredLengthOf(mesh, b) - squaredLengthOf(mesh, a));
      if (longest === undefined) continue;
      normals.set(vectorAt(normals, faceOf(across[longest])), 3 * face);
      isWaiting[face] = 0;
    }
  for (const face of slivers) if (isWaiting[face]) normals.fill(0, 3 * face, 3 * face + 3);
  return normals;
}

/** Each face's height over its longest side. */
export const faceWidths = derived((mesh): Float64Array => {
  const areas = faceAreas(mesh);
  const widths = new Float64Array(areas.length);
  for (let face = 0; face < widths.length; face++) {
    const h = 3 * face;
    const longest = Math.max(squaredLengthOf(mesh, h), squaredLengthOf(mesh, h + 1), squaredLengthOf(mesh, h + 2));
    widths[face] = (2 * areas[face]) / Math.sqrt(longest) || 0;
  }
  return widths;
});

export const surfaceOf = derived((mesh): Surface => {
  const noise = Math.min(2 * precisionOf(mesh), epsilonOf(mesh));
  const narrowest = Math.max(2 * noise, epsilonOf(mesh) / 16);
  const widths = faceWidths(mesh);
  const isSliver = new Uint8Array(faceCount(mesh));
  const slivers: number[] = [];
  for (let face = 0; face < widths.length; face++)
    if (widths[face] <= narrowest) {
      isSliver[face] = 1;
      slivers.push(face);
    }
  return { normals: slivers.length > 0 ? lendNormals(mesh, slivers, isSliver) : faceNormals(mesh), isSliver, noise };
});

/** The half-edges that leave the vertex that this one leaves, in order round it. The mesh must be a solid. */
export function halfEdgesAround(across: Int32Array, first: number): number[] {
  const ring = [first];
  for (let next = across[previousInFace(first)]; next !== first; next = across[previousInFace(next)]) ring.push(next);
  return ring;
}

export function shareVertex(indices: Uint32Array, face: number, other: number): boolean {
  for (let corner = 3 * face; corner < 3 * face + 3; corner++)
    if (hasVertex(indices, other, indices[corner])) return true;
  return false;
}

export function hasVertex(indices: Uint32Array, face: number, vertex: number): boolean {
  return indices[3 * face] === vertex || indices[3 * face + 1] === vertex || indices[3 * face + 2] === vertex;
}
