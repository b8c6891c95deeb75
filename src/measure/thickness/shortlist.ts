import { reachOfNode } from '../../geometry/bvh-bounds.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import type { Beam } from './beam.ts';
import { type FacingTree, facingTrees } from './facing-trees.ts';
import { type Side, WALL_COSINE } from './reading.ts';

/** A list is not split past this length. Long faces' boxes all overlap, and theirs would grow without end. */
const LONGEST_LIST = 48;

/** What the faces are wanted for. `far` may fall as they are read. */
export interface Sweeper {
  readonly near: number;
  readonly far: number;
  readFace(face: number): void;
}

function sizeOf({ tree: { boxes } }: FacingTree, node: number): number {
  const at = 6 * node;
  return boxes[at + 3] - boxes[at] + boxes[at + 4] - boxes[at + 1] + boxes[at + 5] - boxes[at + 2];
}

/** Whether some face of one node, swept along its normal, could meet an opposite face of the other. */
function mayFace(
  from: FacingTree,
  source: number,
  to: FacingTree,
  target: number,
  side: Side,
  { near, far }: Sweeper,
): boolean {
  const own = from.tree.boxes;
  const other = to.tree.boxes;
  let enter = Math.max(near, 0);
  let leave = far;
  const slack = enter - near;
  let squaredGap = 0;
  let squaredMismatch = 0;
  for (let i = 6 * source, j = 6 * target, end = i + 3; i < end; i++, j++) {
    const low = from.normalBoxes[i];
    const high = from.normalBoxes[i + 3];
    const mismatch = Math.max(low + to.normalBoxes[j], -high - to.normalBoxes[j + 3], 0);
    squaredMismatch += mismatch * mismatch;
    // The swept box's two sides move at these speeds, and must come to lie round some of the target.
    const slowest = side > 0 ? -high : low;
    const fastest = side > 0 ? -low : high;
    const ahead = other[j] - own[i + 3] - slack;
    const behind = own[i] - other[j + 3] - slack;
    if (fastest > 0) enter = Math.max(enter, ahead / fastest);
    else if (ahead > 0) return false;
    else if (fastest < 0) leave = Math.min(leave, ahead / fastest);
    if (slowest < 0) enter = Math.max(enter, -behind / slowest);
    else if (behind > 0) return false;
    else if (slowest > 0) leave = Math.min(leave, -behind / slowest);
    const gap = Math.max(ahead, behind, 0);
    squaredGap += gap * gap;
  }
  if (enter > leave || squaredGap >= far * far || squaredMismatch > 2 - 2 * WALL_COSINE) return false;
  const slab = to.slabOffsets[target];
  if (slab < 0) return true;
  const { slabs } = to;
  return (
    slabs[slab + 3] - reachOfNode(from.tree, source, slabs[slab], slabs[slab + 1], slabs[slab + 2]) < far &&
    -reachOfNode(from.tree, source, -slabs[slab], -slabs[slab + 1], -slabs[slab + 2]) - slabs[slab + 4] < far
  );
}

/**
 * Reads every face that may have a wall under `far` behind it. The trees are searched against each other, so whole
 * nodes are passed over at once, and each face's beam starts from the few nodes that are left for it.
 */
export function sweepFaces(mesh: Mesh, side: Side, beams: Beam[], sweeper: Sweeper): void {
  const trees = facingTrees(mesh);
  const roots = trees.flatMap((_, tree) => [tree, 0]);
  const descend = (from: FacingTree, source: number, candidates: number[]): void => {
    const { seconds, starts, ends } = from.tree;
    const size = sizeOf(from, source);
    const kept: number[] = [];
    const consider = (tree: number, target: number, waiting: number): void => {
      const to = trees[tree];
      if (!mayFace(from, source, to, target, side, sweeper)) return;
      const second = to.tree.seconds[target];
      if (second === 0 || sizeOf(to, target) <= size || kept.length + waiting >= 2 * LONGEST_LIST)
        kept.push(tree, target);
      else {
        consider(tree, target + 1, waiting + 2);
        consider(tree, second, waiting);
      }
    };
    for (let i = 0; i < candidates.length; i += 2) consider(candidates[i], candidates[i + 1], candidates.length - i);
    if (kept.length === 0) return;
    if (seconds[source] !== 0) {
      descend(from, source + 1, kept);
      descend(from, seconds[source], kept);
      return;
    }
    for (const beam of beams) beam.roots = kept;
    for (let slot = starts[source]; slot < ends[source]; slot++) sweeper.readFace(from.slotFaces[slot]);
  };
  for (const from of trees) descend(from, 0, roots);
  for (const beam of beams) beam.roots = roots;
}
