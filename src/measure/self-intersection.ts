import { indicesOf } from '../geometry/arrays.ts';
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
import { faceIsDegenerate, faceTree } from '../mesh/faces.ts';
import { derived } from '../mesh/mesh.ts';
import { provedValencesOf } from './stars.ts';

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

/**
 * The non-degenerate faces that meet another anywhere but in the vertices or the edge that they share.
 * It is exact, counts mere contact, and holds on open and non-manifold meshes.
 */
export const selfIntersectingFaces = derived((mesh): Uint32Array => {
  const isDegenerate = faceIsDegenerate(mesh);
  const index = indexPairs(faceTree(mesh), { provedValences: provedValencesOf(mesh), isDegenerate });
  const progress = startProgress(index);
  const nodePairs = splitSearch(index, 4096);
  inParallel(meetingFacesTask, { index, progress, nodePairs }, nodePairs.length / 2, 4);
  return indicesOf(progress.isFaceDone).filter((face) => !isDegenerate[face]);
});
