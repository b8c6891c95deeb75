import { type Groups, groupBy, shared } from '../geometry/arrays.ts';
import { type Box, emptyBox, growBox } from '../geometry/box.ts';
import type { Triangles } from '../geometry/morton.ts';
import { startInParallel, type Task } from '../geometry/threads.ts';
import { boundsOf } from './bounds.ts';
import { edgesOf, faceOf } from './edges.ts';
import { vertexFans } from './fans.ts';
import { derived, derivedAhead } from './mesh.ts';

export interface Shells {
  /** Each face's shell, numbered in order of their first faces; −1 for a face that was left out. */
  labels: Int32Array;
  count: number;
}

/** Floods each shell in turn. It cannot be split, but another thread can do all of it. */
export const shellsTask: Task<{ across: Int32Array; leftOut?: Uint8Array; labels: Int32Array; count: Int32Array }> = {
  name: 'shells',
  run({ across, leftOut, labels, count }) {
    const stack = new Uint32Array(labels.length);
    labels.fill(-1);
    for (let seed = 0; seed < labels.length; seed++) {
      if (labels[seed] >= 0 || across[3 * seed] < 0 || leftOut?.[seed]) continue;
      const shell = count[0]++;
      labels[seed] = shell;
      stack[0] = seed;
      for (let size = 1; size > 0;) {
        const face = stack[--size];
        for (let h = 3 * face + 2; h >= 3 * face; h--) {
          const neighbour = faceOf(across[h]);
          if (labels[neighbour] >= 0 || leftOut?.[neighbour]) continue;
          labels[neighbour] = shell;
          stack[size++] = neighbour;
        }
      }
    }
  },
};

function startShells(mesh: Triangles, leftOut?: Uint8Array): () => Shells {
  const { across } = edgesOf(mesh);
  const [labels, count] = [shared(Int32Array, across.length / 3), shared(Int32Array, 1)];
  const finish = startInParallel(shellsTask, { across, leftOut, labels, count }, labels.length, labels.length);
  return () => {
    finish();
    return { labels, count: count[0] };
  };
}

/** Groups faces that are joined by edges. Faces with a repeated vertex, or flagged in `leftOut`, join nothing. */
export const findShells = (mesh: Triangles, leftOut?: Uint8Array): Shells => startShells(mesh, leftOut)();

/** The bodies: edge-connected shells. */
export const shellsOf = derivedAhead(startShells);

export const shellFaces = derived((mesh): Groups => groupBy(shellsOf(mesh).labels, shellsOf(mesh).count));

export const shellBoxes = derived((mesh): Box[] => {
  const { labels, count } = shellsOf(mesh);
  if (count === 1 && edgesOf(mesh).collapsedFaceCount === 0) return [boundsOf(mesh)];
  const boxes = Array.from({ length: count }, emptyBox);
  const { firstCorners, furtherCorners } = vertexFans(mesh);
  for (const corners of [firstCorners, furtherCorners])
    for (let i = 0; i < corners.length; i++)
      if (corners[i] >= 0) growBox(boxes[labels[faceOf(corners[i])]], mesh.positions, mesh.indices[corners[i]]);
  return boxes;
});
