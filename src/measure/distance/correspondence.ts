import type { Triangles } from '../../geometry/morton.ts';
import { NearestSearch } from '../../geometry/nearest.ts';
import { faceCentroid, faceTree } from '../../mesh/faces.ts';
import { faceCount, type Mesh, vertexCount } from '../../mesh/mesh.ts';
import { sidesOf } from './sides.ts';

function squaredGap(a: Triangles, corner: number, b: Triangles, partner: number): number {
  const from = 3 * a.indices[corner];
  const to = 3 * b.indices[partner];
  const x = a.positions[from] - b.positions[to];
  const y = a.positions[from + 1] - b.positions[to + 1];
  const z = a.positions[from + 2] - b.positions[to + 2];
  return x * x + y * y + z * z;
}

/**
 * The farthest that a corner of one face is from its partner in another, at the best of the three turns. No point of
 * either face is farther from the other.
 */
export function cornerGap(a: Triangles, face: number, b: Triangles, other: number): number {
  let best = Infinity;
  for (let turn = 0; turn < 3; turn++) {
    let worst = 0;
    for (let k = 0; k < 3 && worst < best; k++)
      worst = Math.max(worst, squaredGap(a, 3 * face + k, b, 3 * other + ((k + turn) % 3)));
    best = Math.min(best, worst);
  }
  return Math.sqrt(best);
}

function worstGap(a: Mesh, b: Mesh, limit: number, partnerOf: (face: number) => number): number | null {
  const isTaken = new Uint8Array(faceCount(b));
  let worst = 0;
  for (let face = 0; face < isTaken.length; face++) {
    const partner = partnerOf(face);
    worst = Math.max(worst, cornerGap(a, face, b, partner));
    if (worst > limit || isTaken[partner]++) return null;
  }
  return worst;
}

/** The farthest that a vertex moved, if the meshes are the same faces, in any order, with none moved over `limit`. */
export function greatestVertexGap(a: Mesh, b: Mesh, limit: number): number | null {
  if (faceCount(a) !== faceCount(b) || vertexCount(a) !== vertexCount(b)) return null;
  const inOrder = worstGap(a, b, limit, (face) => face);
  if (inOrder !== null) return inOrder;
  if (sidesOf(a, b).every(({ faces }) => faces.length === 0)) return 0;
  const search = new NearestSearch(faceTree(b));
  return worstGap(a, b, limit, (face) => {
    search.distanceFrom(...faceCentroid(a, face));
    return search.face;
  });
}
