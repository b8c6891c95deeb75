import { squaredBoxGap } from '../geometry/box.ts';
import { segmentTree } from '../geometry/segments.ts';
import { derived } from './mesh.ts';
import { shellBoxes, shellsOf } from './shells.ts';

/**
 * The gap between each shell's box and the nearest other's. A shell with room meets no other and lies in none, which
 * spares a plate of many parts the searches between bodies.
 */
export const shellRoom = derived((mesh): Float64Array => {
  const room = new Float64Array(shellsOf(mesh).count).fill(Infinity);
  if (room.length < 2) return room;
  const boxes = new Float64Array(6 * room.length);
  shellBoxes(mesh).forEach(({ min, max }, shell) => {
    boxes.set(min, 6 * shell);
    boxes.set(max, 6 * shell + 3);
  });
  // A box's diagonal has that same box.
  const { boxes: nodeBoxes, faces: shells, starts, ends, seconds } = segmentTree(boxes);
  const search = (shell: number, slot: number, node: number): void => {
    if (squaredBoxGap(nodeBoxes, node, boxes, shell) >= room[shell]) return;
    if (seconds[node] === 0) {
      for (let i = starts[node]; i < ends[node]; i++)
        if (i !== slot) room[shell] = Math.min(room[shell], squaredBoxGap(boxes, shells[i], boxes, shell));
      return;
    }
    const isFirstNearer = slot < starts[seconds[node]];
    search(shell, slot, isFirstNearer ? node + 1 : seconds[node]);
    search(shell, slot, isFirstNearer ? seconds[node] : node + 1);
  };
  for (let slot = 0; slot < shells.length; slot++) search(shells[slot], slot, 0);
  return room.map(Math.sqrt);
});
