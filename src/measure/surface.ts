// Which way a solid's faces point, given that rounding can turn a sliver any way.
import { shared } from '../geometry/arrays.ts';
import { vectorAt } from '../geometry/vector.ts';
import { epsilonOf, precisionOf } from '../mesh/bounds.ts';
import { edgesOf, faceOf, squaredLengthOf } from '../mesh/edges.ts';
import { faceAreas, faceNormals } from '../mesh/faces.ts';
import { derived, faceCount, type Mesh } from '../mesh/mesh.ts';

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

function lendNormals(mesh: Mesh, slivers: number[], isSliver: Uint8Array): Float64Array {
  const { across } = edgesOf(mesh);
  const normals = shared(Float64Array, 3 * faceCount(mesh));
  normals.set(faceNormals(mesh));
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
  const isSliver = shared(Uint8Array, faceCount(mesh));
  const slivers: number[] = [];
  for (let face = 0; face < widths.length; face++)
    if (widths[face] <= narrowest) {
      isSliver[face] = 1;
      slivers.push(face);
    }
  return { normals: slivers.length > 0 ? lendNormals(mesh, slivers, isSliver) : faceNormals(mesh), isSliver, noise };
});
