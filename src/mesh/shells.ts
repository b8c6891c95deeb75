import { type Groups, groupBy, shared } from '../geometry/arrays.ts';
import { type Box, emptyBox, growBox } from '../geometry/box.ts';
import { boundsOf } from './bounds.ts';
import { edgesOf, faceOf } from './edges.ts';
import { vertexFans } from './fans.ts';
import { derived, type Mesh } from './mesh.ts';

export interface Shells {
  /** Each face's shell, numbered in order of their first faces; −1 for a face that was left out. */
  labels: Int32Array;
  count: number;
}

/** Groups faces that are joined by edges. Faces with a repeated vertex, or flagged in `leftOut`, join nothing. */
export function findShells(mesh: Pick<Mesh, 'positions' | 'indices'>, leftOut?: Uint8Array): Shells {
  const { across } = edgesOf(mesh);
  const labels = shared(Int32Array, across.length / 3).fill(-1);
  const stack = new Uint32Array(labels.length);
  let count = 0;
  for (let seed = 0; seed < labels.length; seed++) {
    if (labels[seed] >= 0 || across[3 * seed] < 0 || leftOut?.[seed]) continue;
    labels[seed] = count;
    stack[0] = seed;
    for (let size = 1; size > 0; ) {
      const face = stack[--size];
      for (let h = 3 * face + 2; h >= 3 * face; h--) {
        const neighbour = faceOf(across[h]);
        if (labels[neighbour] >= 0 || leftOut?.[neighbour]) continue;
        labels[neighbour] = count;
        stack[size++] = neighbour;
      }
    }
    count++;
  }
  return { labels, count };
}

/** The bodies: edge-connected shells. */
export const shellsOf = derived((mesh): Shells => findShells(mesh));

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
