import { indicesOf, shared } from '../geometry/arrays.ts';
import { buildBvh } from '../geometry/bvh.ts';
import {
  indexPairs,
  type PairIndex,
  PairSearch,
  type Progress,
  splitSearch,
  startProgress,
} from '../geometry/pairs.ts';
import { inParallel, type Task } from '../geometry/threads.ts';
import { facesMeet } from '../geometry/triangles-meet.ts';
import { boundsOf } from '../mesh/bounds.ts';
import { faceIsDegenerate, faceTree } from '../mesh/faces.ts';
import { vertexFans } from '../mesh/fans.ts';
import { derived, type Mesh } from '../mesh/mesh.ts';
import { suspectFaces } from './sheets.ts';
import { proveStars } from './stars.ts';

export const meetingFacesTask: Task<{ index: PairIndex; progress: Progress; nodePairs: Uint32Array }> = {
  name: 'meeting faces',
  run({ index, progress, nodePairs }, start, end) {
    const { positions, indices } = index.tree;
    const search = new PairSearch(index, progress, (face, other) => {
      if (facesMeet(positions, indices, face, other)) progress.isFaceDone[face] = progress.isFaceDone[other] = 1;
    });
    for (let pair = start; pair < end; pair++) search.search(nodePairs[2 * pair], nodePairs[2 * pair + 1]);
  },
};

/** Readies the search for pairs among some faces, which it names by their place in that list, or among all. */
export function indexFaces(mesh: Mesh, faces: Uint32Array | null): PairIndex {
  const allDegenerate = faceIsDegenerate(mesh);
  if (!faces)
    return indexPairs(faceTree(mesh), { provedValences: proveStars(mesh, mesh.indices), isDegenerate: allDegenerate });
  const indices = shared(Uint32Array, 3 * faces.length);
  const isDegenerate = shared(Uint8Array, faces.length);
  for (let i = 0; i < faces.length; i++) {
    isDegenerate[i] = allDegenerate[faces[i]];
    for (let k = 0; k < 3; k++) indices[3 * i + k] = mesh.indices[3 * faces[i] + k];
  }
  return indexPairs(buildBvh({ positions: mesh.positions, indices }, boundsOf(mesh)), {
    provedValences: proveStars(mesh, indices),
    isDegenerate,
  });
}

/**
 * The non-degenerate faces that meet another anywhere but in the vertices or the edge that they share.
 * It is exact, counts mere contact, and holds on open and non-manifold meshes.
 */
export const selfIntersectingFaces = derived((mesh): Uint32Array => {
  vertexFans.start(mesh);
  const suspects = suspectFaces(mesh);
  const index = indexFaces(mesh, suspects);
  const progress = startProgress(index);
  const nodePairs = splitSearch(index, 4096);
  inParallel(meetingFacesTask, { index, progress, nodePairs }, nodePairs.length / 2, 4);
  const found = indicesOf(progress.isFaceDone).filter((face) => !index.isDegenerate[face]);
  return suspects ? found.map((place) => suspects[place]) : found;
});
