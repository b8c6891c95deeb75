// The tree against itself: every pair of faces that might meet anywhere but in the corners they share.
import { shared } from './arrays.ts';
import type { Bvh } from './bvh.ts';
import { nodesApart } from './bvh-bounds.ts';
import { inParallel, type Task } from './threads.ts';

/** What is known before the search, by vertex and by face. */
export interface Exemptions {
  /** For a vertex whose faces are proved not to meet each other, their number; else 0. */
  provedValences: Uint32Array;
  isDegenerate: Uint8Array;
}

/** Arrays by slot follow the tree's order of faces, so that a leaf's faces lie together in memory. */
export interface PairIndex extends Exemptions {
  tree: Bvh;
  /** By slot: a face's box, from the root's low corner. Rounding keeps order, so float32 loses no overlap. */
  slotBoxes: Float32Array;
  /** By slot: a face's three vertices where they are proved, else numbers that no other face has. */
  slotVertices: Int32Array;
  /** By node: a proved vertex that all its faces share, or −1. It rules out the whole of a fan at once. */
  hubs: Int32Array;
}

/** Which faces and nodes have nothing more to learn. A pair of such is skipped, so a heap of copies stays quick. */
export interface Progress {
  isFaceDone: Uint8Array;
  isNodeDone: Uint8Array;
}

function fillSlot({ tree, slotBoxes, slotVertices, provedValences, isDegenerate }: PairIndex, slot: number): void {
  const { positions, indices, boxes } = tree;
  const face = tree.faces[slot];
  for (let k = 0; k < 3; k++) {
    const vertex = indices[3 * face + k];
    slotVertices[3 * slot + k] = provedValences[vertex] > 0 ? vertex : ~slot;
    const a = positions[3 * indices[3 * face] + k];
    const b = positions[3 * indices[3 * face + 1] + k];
    const c = positions[3 * indices[3 * face + 2] + k];
    slotBoxes[6 * slot + k] = isDegenerate[face] ? Infinity : Math.min(a, b, c) - boxes[k];
    slotBoxes[6 * slot + 3 + k] = isDegenerate[face] ? -Infinity : Math.max(a, b, c) - boxes[k];
  }
}

/** Of a leaf's first face's proved vertices that all its faces share, the one with the most faces. */
function hubOfLeaf({ tree, slotVertices, provedValences }: PairIndex, node: number): number {
  const start = tree.starts[node];
  let hub = -1;
  for (let k = 0; k < 3; k++) {
    const vertex = slotVertices[3 * start + k];
    if (vertex >= 0 && (hub < 0 || provedValences[vertex] > provedValences[hub])) hub = vertex;
  }
  for (let at = 3 * start + 3; hub >= 0 && at < 3 * tree.ends[node]; at += 3)
    if (slotVertices[at] !== hub && slotVertices[at + 1] !== hub && slotVertices[at + 2] !== hub) hub = -1;
  return hub;
}

export const pairIndexTask: Task<PairIndex> = {
  name: 'pair index',
  run(index, firstNode, endNode) {
    const { starts, ends, seconds } = index.tree;
    for (let node = firstNode; node < endNode; node++) {
      if (seconds[node] !== 0) continue;
      for (let slot = starts[node]; slot < ends[node]; slot++) fillSlot(index, slot);
      index.hubs[node] = hubOfLeaf(index, node);
    }
  },
};

export function indexPairs(tree: Bvh, exemptions: Exemptions): PairIndex {
  const { seconds, faces } = tree;
  const hubs = shared(Int32Array, seconds.length);
  const slotBoxes = shared(Float32Array, 6 * faces.length);
  const index = { ...exemptions, tree, slotBoxes, slotVertices: shared(Int32Array, 3 * faces.length), hubs };
  inParallel(pairIndexTask, index, seconds.length, 4096);
  for (let node = seconds.length - 1; node >= 0; node--)
    if (seconds[node] !== 0) hubs[node] = hubs[node + 1] === hubs[seconds[node]] ? hubs[node + 1] : -1;
  return index;
}

export function startProgress({ tree, isDegenerate }: PairIndex): Progress {
  const isFaceDone = shared(Uint8Array, isDegenerate.length);
  isFaceDone.set(isDegenerate);
  return { isFaceDone, isNodeDone: shared(Uint8Array, tree.seconds.length) };
}

export class PairSearch {
  private readonly index: PairIndex;
  private readonly progress: Progress;
  private readonly onPair: (face: number, other: number) => void;

  constructor(index: PairIndex, progress: Progress, onPair: (face: number, other: number) => void) {
    this.index = index;
    this.progress = progress;
    this.onPair = onPair;
  }

  /** Visits each pair that has a face in either node once. A node against itself gives the pairs within it. */
  search(a: number, b: number): void {
    const { tree, hubs } = this.index;
    const { isNodeDone } = this.progress;
    if ((hubs[a] === hubs[b] && hubs[a] >= 0) || (isNodeDone[a] && isNodeDone[b])) return;
    const { seconds, starts, ends } = tree;
    if (seconds[a] === 0 && seconds[b] === 0) {
      this.searchLeaves(a, b);
      this.settle(a);
      this.settle(b);
    } else if (a === b) {
      this.search(a + 1, a + 1);
      this.search(seconds[a], seconds[a]);
      if (!nodesApart(tree, a + 1, tree, seconds[a], 0)) this.search(a + 1, seconds[a]);
      this.settle(a);
    } else {
      const larger = ends[a] - starts[a] >= ends[b] - starts[b] ? a : b;
      const smaller = a + b - larger;
      if (!nodesApart(tree, larger + 1, tree, smaller, 0)) this.search(larger + 1, smaller);
      if (!nodesApart(tree, seconds[larger], tree, smaller, 0)) this.search(seconds[larger], smaller);
      this.settle(larger);
    }
  }

  private settle(node: number): void {
    const { seconds, starts, ends, faces } = this.index.tree;
    const { isFaceDone, isNodeDone } = this.progress;
    if (seconds[node] === 0) {
      for (let slot = starts[node]; slot < ends[node]; slot++) if (!isFaceDone[faces[slot]]) return;
    } else if (!isNodeDone[node + 1] || !isNodeDone[seconds[node]]) return;
    isNodeDone[node] = 1;
  }

  private searchLeaves(a: number, b: number): void {
    const { tree, slotBoxes: boxes, slotVertices: vertices } = this.index;
    const { starts, ends, faces, boxes: nodeBoxes } = tree;
    const { isFaceDone } = this.progress;
    const lowX = Math.fround(nodeBoxes[6 * b] - nodeBoxes[0]);
    const lowY = Math.fround(nodeBoxes[6 * b + 1] - nodeBoxes[1]);
    const lowZ = Math.fround(nodeBoxes[6 * b + 2] - nodeBoxes[2]);
    const highX = Math.fround(nodeBoxes[6 * b + 3] - nodeBoxes[0]);
    const highY = Math.fround(nodeBoxes[6 * b + 4] - nodeBoxes[1]);
    const highZ = Math.fround(nodeBoxes[6 * b + 5] - nodeBoxes[2]);
    const end = ends[b];
    for (let i = starts[a]; i < ends[a]; i++) {
      const x0 = boxes[6 * i];
      const y0 = boxes[6 * i + 1];
      const z0 = boxes[6 * i + 2];
      const x1 = boxes[6 * i + 3];
      const y1 = boxes[6 * i + 4];
      const z1 = boxes[6 * i + 5];
      // Whether boxes overlap is too erratic to predict, so the six comparisons share one branch.
      if (+(x0 > highX) | +(y0 > highY) | +(z0 > highZ) | +(x1 < lowX) | +(y1 < lowY) | +(z1 < lowZ)) continue;
      const u = vertices[3 * i];
      const v = vertices[3 * i + 1];
      const w = vertices[3 * i + 2];
      for (let j = a === b ? i + 1 : starts[b]; j < end; j++) {
        const at = 6 * j;
        const p = vertices[3 * j];
        const q = vertices[3 * j + 1];
        const r = vertices[3 * j + 2];
        const isApart =
          +(x0 > boxes[at + 3]) |
          +(y0 > boxes[at + 4]) |
          +(z0 > boxes[at + 5]) |
          +(x1 < boxes[at]) |
          +(y1 < boxes[at + 1]) |
          +(z1 < boxes[at + 2]);
        const isProved =
          +(u === p) |
          +(u === q) |
          +(u === r) |
          +(v === p) |
          +(v === q) |
          +(v === r) |
          +(w === p) |
          +(w === q) |
          +(w === r);
        if ((isApart | isProved) === 0 && !(isFaceDone[faces[i]] && isFaceDone[faces[j]]))
          this.onPair(faces[i], faces[j]);
      }
    }
  }
}

/** Splits the whole search into pairs of nodes, two numbers each, that threads can take one at a time. */
export function splitSearch({ tree, hubs }: PairIndex, facesEach: number): Uint32Array {
  const { seconds, starts, ends } = tree;
  const found: number[] = [];
  const split = (a: number, b: number): void => {
    if ((hubs[a] === hubs[b] && hubs[a] >= 0) || nodesApart(tree, a, tree, b, 0)) return;
    const larger = ends[a] - starts[a] >= ends[b] - starts[b] ? a : b;
    if (ends[larger] - starts[larger] <= facesEach) found.push(a, b);
    else if (a === b) {
      split(a + 1, a + 1);
      split(seconds[a], seconds[a]);
      split(a + 1, seconds[a]);
    } else {
      split(larger + 1, a + b - larger);
      split(seconds[larger], a + b - larger);
    }
  };
  split(0, 0);
  const pairs = shared(Uint32Array, found.length);
  pairs.set(found);
  return pairs;
}
