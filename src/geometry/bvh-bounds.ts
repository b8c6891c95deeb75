// What a node's boxes rule out. Every search of the tree prunes through these, so all of them cope with fans.
import type { Box } from './box.ts';
import type { Bvh } from './bvh.ts';

/** No face of the node is nearer to the point than the root of this. */
export function squaredDistanceToNode(tree: Bvh, node: number, x: number, y: number, z: number): number {
  const { boxes, frames } = tree;
  const at = 6 * node;
  const dx = Math.max(boxes[at] - x, x - boxes[at + 3], 0);
  const dy = Math.max(boxes[at + 1] - y, y - boxes[at + 4], 0);
  const dz = Math.max(boxes[at + 2] - z, z - boxes[at + 5], 0);
  const upright = dx * dx + dy * dy + dz * dz;
  const frame = tree.frameOffsets[node];
  if (frame < 0) return upright;
  let turned = 0;
  for (let axis = frame + 3; axis < frame + 15; axis += 4) {
    const height =
      (x - frames[frame]) * frames[axis] +
      (y - frames[frame + 1]) * frames[axis + 1] +
      (z - frames[frame + 2]) * frames[axis + 2];
    turned += Math.max(Math.abs(height) - frames[axis + 3], 0) ** 2;
  }
  return Math.max(upright, turned);
}

/** No corner in the node has a greater dot product with this direction. */
export function reachOfNode(tree: Bvh, node: number, x: number, y: number, z: number): number {
  const { boxes, frames } = tree;
  const at = 6 * node;
  const upright =
    x * boxes[x > 0 ? at + 3 : at] + y * boxes[y > 0 ? at + 4 : at + 1] + z * boxes[z > 0 ? at + 5 : at + 2];
  const frame = tree.frameOffsets[node];
  if (frame < 0) return upright;
  let turned = x * frames[frame] + y * frames[frame + 1] + z * frames[frame + 2];
  for (let axis = frame + 3; axis < frame + 15; axis += 4)
    turned += Math.abs(x * frames[axis] + y * frames[axis + 1] + z * frames[axis + 2]) * frames[axis + 3];
  return Math.min(upright, turned);
}

/** Whether one of a node's turned axes parts it from another node by more than `gap`. */
function frameSeparates(tree: Bvh, node: number, otherTree: Bvh, other: number, gap: number): boolean {
  const { frames } = tree;
  const frame = tree.frameOffsets[node];
  if (frame < 0) return false;
  for (let axis = frame + 11; axis > frame; axis -= 4) {
    const x = frames[axis];
    const y = frames[axis + 1];
    const z = frames[axis + 2];
    const middle = x * frames[frame] + y * frames[frame + 1] + z * frames[frame + 2];
    const half = frames[axis + 3] + gap;
    if (reachOfNode(otherTree, other, x, y, z) < middle - half) return true;
    if (reachOfNode(otherTree, other, -x, -y, -z) < -middle - half) return true;
  }
  return false;
}

/** True only if every face of one node is more than `gap` from every face of the other. */
export function nodesApart(treeA: Bvh, a: number, treeB: Bvh, b: number, gap: number): boolean {
  const first = treeA.boxes;
  const second = treeB.boxes;
  const i = 6 * a;
  const j = 6 * b;
  const apartInX = +(first[i] - second[j + 3] > gap) | +(second[j] - first[i + 3] > gap);
  const apartInY = +(first[i + 1] - second[j + 4] > gap) | +(second[j + 1] - first[i + 4] > gap);
  const apartInZ = +(first[i + 2] - second[j + 5] > gap) | +(second[j + 2] - first[i + 5] > gap);
  // One branch for all six comparisons, which are too erratic to predict.
  if (apartInX | apartInY | apartInZ) return true;
  if (treeA.frames.length + treeB.frames.length === 0) return false;
  return frameSeparates(treeA, a, treeB, b, gap) || frameSeparates(treeB, b, treeA, a, gap);
}

/** For each face of a leaf, four numbers from `at` on: its least and greatest height across one turned box, then another. */
export function writeSpansAcross(
  tree: Bvh,
  leaf: number,
  frame: number,
  otherFrame: number,
  spans: Float64Array,
  at: number,
): void {
  const { positions, indices, faces, frames, boxes } = tree;
  // Covers the rounding of these sums.
  let margin = 0;
  for (let i = 0; i < 6; i++) margin += 1e-15 * Math.abs(boxes[i]);
  for (let k = 0; k < 2; k++) {
    const axis = (k === 0 ? frame : otherFrame) + 7;
    const x = frames[axis];
    const y = frames[axis + 1];
    const z = frames[axis + 2];
    for (let slot = tree.starts[leaf], end = tree.ends[leaf], to = at + 2 * k; slot < end; slot++, to += 4) {
      const a = 3 * indices[3 * faces[slot]];
      const b = 3 * indices[3 * faces[slot] + 1];
      const c = 3 * indices[3 * faces[slot] + 2];
      const heightA = x * positions[a] + y * positions[a + 1] + z * positions[a + 2];
      const heightB = x * positions[b] + y * positions[b + 1] + z * positions[b + 2];
      const heightC = x * positions[c] + y * positions[c + 1] + z * positions[c + 2];
      spans[to] = Math.min(heightA, heightB, heightC) - margin;
      spans[to + 1] = Math.max(heightA, heightB, heightC) + margin;
    }
  }
}

/** Visits each face of every leaf that `enters` lets the search reach. */
export function searchFaces(
  tree: Bvh,
  enters: (node: number) => boolean,
  visit: (face: number) => void,
  node = 0,
): void {
  if (!enters(node)) return;
  if (tree.seconds[node] === 0) for (let i = tree.starts[node]; i < tree.ends[node]; i++) visit(tree.faces[i]);
  else {
    searchFaces(tree, enters, visit, node + 1);
    searchFaces(tree, enters, visit, tree.seconds[node]);
  }
}

/** Visits each face of every leaf whose bound is under a limit, which visits may lower. Low bounds come first. */
export function searchNearestFirst(
  tree: Bvh,
  boundOf: (node: number) => number,
  limit: () => number,
  visit: (face: number) => void,
  node = 0,
): void {
  const second = tree.seconds[node];
  if (second === 0) {
    for (let i = tree.starts[node]; i < tree.ends[node]; i++) visit(tree.faces[i]);
    return;
  }
  const toFirst = boundOf(node + 1);
  const toSecond = boundOf(second);
  const isFirstNearer = toFirst <= toSecond;
  if (Math.min(toFirst, toSecond) < limit())
    searchNearestFirst(tree, boundOf, limit, visit, isFirstNearer ? node + 1 : second);
  if (Math.max(toFirst, toSecond) < limit())
    searchNearestFirst(tree, boundOf, limit, visit, isFirstNearer ? second : node + 1);
}

/** Visits every face that touches the box, and some near it. */
export function facesNearBox(tree: Bvh, { min, max }: Box, visit: (face: number) => void): void {
  const { boxes } = tree;
  const touches = (node: number): boolean =>
    min.every((low, axis) => low <= boxes[6 * node + 3 + axis] && boxes[6 * node + axis] <= max[axis]);
  searchFaces(tree, touches, visit);
}
