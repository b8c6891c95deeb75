import { NearestSearch } from '../../geometry/nearest.ts';
import { faceCentroid, faceTree } from '../../mesh/faces.ts';
import { faceCount, type Mesh, vertexCount } from '../../mesh/mesh.ts';
import { sidesOf } from './sides.ts';

/** The farthest that a corner of one face is from its partner in another, at the best of the three turns. */
function cornerGap(a: Mesh, face: number, b: Mesh, other: number): number {
  let best = Infinity;
  for (let turn = 0; turn < 3; turn++) {
    let worst = 0;
    for (let k = 0; k < 3; k++) {
      const from = 3 * a.indices[3 * face + k];
      const to = 3 * b.indices[3 * other + ((k + turn) % 3)];
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) squared += (a.positions[from + axis] - b.positions[to + axis]) ** 2;
      worst = Math.max(worst, squared);
    }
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
