import { indicesOf } from '../geometry/arrays.ts';
import { edgesOf, faceOf, isWatertight, nextInFace, previousInFace, twinOf } from '../mesh/edges.ts';
import { faceIsDegenerate } from '../mesh/faces.ts';
import { vertexFans } from '../mesh/fans.ts';
import { joinEqual } from '../mesh/join.ts';
import { derived, faceCount, type Mesh, vertexCount } from '../mesh/mesh.ts';
import { groupByVertices } from '../mesh/patches.ts';
import { shellsOf } from '../mesh/shells.ts';
import { selfIntersectingFaces } from './self-intersection.ts';

/** V − E + F, leaving out faces with a repeated vertex. */
export const eulerNumber = derived((mesh): number => {
  const { count, collapsedFaceCount } = edgesOf(mesh);
  const { valences } = vertexFans(mesh);
  let vertices = 0;
  for (let vertex = 0; vertex < valences.length; vertex++) if (valences[vertex] > 0) vertices++;
  return vertices - count + faceCount(mesh) - collapsedFaceCount;
});

/** The handles of all bodies together, with pinched vertices pulled apart. Null unless the mesh is watertight. */
export function genusOf(mesh: Mesh): number | null {
  if (!isWatertight(mesh)) return null;
  const genus = shellsOf(mesh).count - (eulerNumber(mesh) + vertexFans(mesh).furtherCorners.length) / 2;
  return Number.isInteger(genus) ? genus : null;
}

/** Splits half-edges into sets that are joined end to end. */
export function edgeChains(mesh: Mesh, halfEdges: Uint32Array): Uint32Array[] {
  return groupByVertices(mesh, halfEdges, 2, (halfEdge, k) => mesh.indices[k === 0 ? halfEdge : nextInFace(halfEdge)]);
}

export const boundaryChains = derived((mesh): Uint32Array[] => edgeChains(mesh, edgesOf(mesh).boundary));

/** Independent cycles of boundary edges, so two holes that touch at a vertex are two. */
export function boundaryLoopCount(mesh: Mesh): number {
  const { boundary } = edgesOf(mesh);
  if (boundary.length === 0) return 0;
  const isOnBoundary = new Uint8Array(mesh.positions.length / 3);
  for (const halfEdge of boundary)
    isOnBoundary[mesh.indices[halfEdge]] = isOnBoundary[mesh.indices[nextInFace(halfEdge)]] = 1;
  return boundary.length - indicesOf(isOnBoundary).length + boundaryChains(mesh).length;
}

/** In each patch joined by two-face edges, the smaller of the two sets that are wound against each other. */
export const flippedFaces = derived((mesh): Uint32Array => {
  const { indices } = mesh;
  const { across, misoriented } = edgesOf(mesh);
  if (misoriented.length === 0) return misoriented;
  // 1 or −1 for a face's winding against its patch's seed; 0 until it is reached.
  const signs = new Int8Array(faceCount(mesh));
  const isFlipped = new Uint8Array(signs.length);
  for (const seed of misoriented.map(faceOf)) {
    if (signs[seed] !== 0) continue;
    signs[seed] = 1;
    const patch = [seed];
    let balance = 0;
    for (const face of patch) {
      balance += signs[face];
      for (let halfEdge = 3 * face; halfEdge < 3 * face + 3; halfEdge++) {
        const twin = twinOf(across, halfEdge);
        if (twin < 0 || signs[faceOf(twin)] !== 0) continue;
        signs[faceOf(twin)] = indices[twin] === indices[halfEdge] ? -signs[face] : signs[face];
        patch.push(faceOf(twin));
      }
    }
    for (const face of patch) if (signs[face] === (balance < 0 ? 1 : -1)) isFlipped[face] = 1;
  }
  return indicesOf(isFlipped);
});

/** Faces that have the same three vertices as an earlier one, in any order. */
export const duplicateFaces = derived((mesh): Uint32Array => {
  const { indices } = mesh;
  const { across, nonManifold } = edgesOf(mesh);
  const isDuplicate = new Uint8Array(faceCount(mesh));
  for (let halfEdge = 0; halfEdge < indices.length; halfEdge += 3) {
    const other = across[halfEdge];
    if (other >= 0 && other < halfEdge && indices[previousInFace(other)] === indices[halfEdge + 2])
      isDuplicate[faceOf(halfEdge)] = 1;
  }
  for (const first of nonManifold) {
    const ring = [first];
    for (let halfEdge = across[first]; halfEdge !== first; halfEdge = across[halfEdge]) ring.push(halfEdge);
    const apexes = new Set<number>();
    for (const halfEdge of Uint32Array.from(ring).sort())
      if (apexes.size === apexes.add(indices[previousInFace(halfEdge)]).size) isDuplicate[faceOf(halfEdge)] = 1;
  }
  return indicesOf(isDuplicate);
});

export const pinchedVertices = derived((mesh): Uint32Array => indicesOf(vertexFans(mesh).isPinched));

/** Vertices that welding left at the same position as an earlier one. */
export const unmergedVertices = derived((mesh): Uint32Array => {
  // Faces at two such vertices touch, so only touching faces need a look, unless some are too degenerate to touch.
  const isSuspect = new Uint8Array(vertexCount(mesh)).fill(faceIsDegenerate(mesh).includes(1) ? 1 : 0);
  for (const face of selfIntersectingFaces(mesh)) for (let k = 0; k < 3; k++) isSuspect[mesh.indices[3 * face + k]] = 1;
  const suspects = indicesOf(isSuspect);
  const positions = new Float64Array(3 * suspects.length);
  for (let i = 0; i < positions.length; i++) positions[i] = mesh.positions[3 * suspects[(i / 3) | 0] + (i % 3)];
  const firsts = joinEqual(positions);
  return suspects.filter((_, i) => firsts[i] !== i);
});
