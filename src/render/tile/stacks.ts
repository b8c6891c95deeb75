import { shared } from '../../geometry/arrays.ts';
import { duplicateFaces } from '../../measure/topology.ts';
import { edgesOf, faceOf } from '../../mesh/edges.ts';
import { derived, faceCount } from '../../mesh/mesh.ts';

/** Up to this many faces at an edge may be meant: the two sides of a sheet, or a wall between bodies. */
const MOST_FACES_AT_EDGE = 8;

/** The mesh's indices, with the copies in a tall stack of one triangle shrunk to a point: each would fill a tile again. */
export const indicesWithoutStacks = derived((mesh): Uint32Array => {
  const { across, nonManifold } = edgesOf(mesh);
  if (nonManifold.length === 0) return mesh.indices;
  const isCrowded = new Uint8Array(faceCount(mesh));
  for (const first of nonManifold) {
    const ring = [first];
    for (let halfEdge = across[first]; halfEdge !== first; halfEdge = across[halfEdge]) ring.push(halfEdge);
    if (ring.length > MOST_FACES_AT_EDGE) for (const halfEdge of ring) isCrowded[faceOf(halfEdge)] = 1;
  }
  const indices = shared(Uint32Array, mesh.indices.length);
  indices.set(mesh.indices);
  for (const face of duplicateFaces(mesh)) if (isCrowded[face]) indices.fill(indices[3 * face], 3 * face, 3 * face + 3);
  return indices;
});
