// The tree against itself: every pair of faces that might meet anywhere but in the corners they share.
import { shared } from './arrays.ts';
import { type Bvh, LEAF_SIZE } from './bvh.ts';
import { nodesApart, writeSpansAcross } from './bvh-bounds.ts';
import { greater, greatest, least, lesser } from './integers.ts';
import { inParallel, type Task } from './threads.ts';

/** What is known before the search, by vertex and by face. */
export interface Exemptions {
  /** For a vertex whose faces are proved not to meet each other, their number; else 0. */
  provedValences: Uint32Array;
  isDegenerate: Uint8Array;
}

export interface PairIndex extends Exemptions {
  tree: Bvh;
  /**
   * Six numbers a face, in the tree's order: its span on each axis of a grid of 2¹⁵ cells a side, then its three vertices where they are
   * proved, else a number that no other face has.
   */
  slots: Int32Array;
  /** Four numbers a node. For a leaf, its three spans. Then its hub: a proved vertex that all its faces share, or −1. */
  nodes: Int32Array;
}

const LAST_CELL = 0x7fff;
const TOP_BITS = 0x80008000 | 0;

/** A span holds its low cell, and above that its high cell counted from the end. */
const spanOf = (low: number, high: number): number => low | ((LAST_CELL - high) << 16);
/** A span turned round, so that subtracting another leaves both top bits set exactly when the two overlap. */
const probeOf = (span: number): number => ~((span << 16) | (span >>> 16));
const isNoneOf = (vertex: number, u: number, v: number, w: number): number =>
  +(vertex !== u) & +(vertex !== v) & +(vertex !== w);

/** Which faces and nodes have nothing more to learn. A pair of such is skipped, so a heap of copies stays quick. */
export interface Progress {
  isFaceDone: Uint8Array;
  isNodeDone: Uint8Array;
}

/** Of the first face's proved vertices, the one with the most faces, if all the leaf's faces share it. */
function hubOf({ slots, provedValences }: PairIndex, start: number, end: number): number {
  let hub = -1;
  for (let k = 3; k < 6; k++) {
    const vertex = slots[6 * start + k];
    // Equals go by number, so that every leaf picks the same end of an edge that all share.
    if (vertex >= 0 && (hub < 0 || (provedValences[vertex] - provedValences[hub] || hub - vertex) > 0)) hub = vertex;
  }
  for (let at = 6 * start + 9; hub >= 0 && at < 6 * end; at += 6)
    if (slots[at] !== hub && slots[at + 1] !== hub && slots[at + 2] !== hub) hub = -1;
  return hub;
}

export const pairIndexTask: Task<PairIndex> = {
  name: 'pair index',
  run(index, firstNode, endNode) {
    const { slots, nodes, provedValences } = index;
    const { starts, ends, seconds, faces, indices, positions, boxes } = index.tree;
    for (let node = firstNode; node < endNode; node++) {
      if (seconds[node] !== 0) continue;
      const start = starts[node];
      const end = ends[node];
      for (let slot = start; slot < end; slot++)
        for (let k = 0; k < 3; k++) slots[6 * slot + 3 + k] = indices[3 * faces[slot] + k];
      for (let axis = 0; axis < 3; axis++) {
        const origin = boxes[axis];
        const scale = LAST_CELL / (boxes[3 + axis] - origin || 1);
        let leafLow = LAST_CELL;
        let leafHigh = 0;
        for (let at = 6 * start; at < 6 * end; at += 6) {
          const a = ((positions[3 * slots[at + 3] + axis] - origin) * scale) | 0;
          const b = ((positions[3 * slots[at + 4] + axis] - origin) * scale) | 0;
          const c = ((positions[3 * slots[at + 5] + axis] - origin) * scale) | 0;
          const low = least(a, b, c);
          const high = greatest(a, b, c);
          slots[at + axis] = spanOf(low, high);
          leafLow = lesser(leafLow, low);
          leafHigh = greater(leafHigh, high);
        }
        nodes[4 * node + axis] = spanOf(leafLow, leafHigh);
      }
      for (let slot = start; slot < end; slot++)
        for (let at = 6 * slot + 3; at < 6 * slot + 6; at++) if (provedValences[slots[at]] === 0) slots[at] = ~slot;
      nodes[4 * node + 3] = hubOf(index, start, end);
    }
  },
};

export function indexPairs(tree: Bvh, exemptions: Exemptions): PairIndex {
  const { seconds, faces } = tree;
  const nodes = shared(Int32Array, 4 * seconds.length);
  const index = { ...exemptions, tree, slots: shared(Int32Array, 6 * faces.length), nodes };
  inParallel(pairIndexTask, index, seconds.length, 4096);
  for (let node = seconds.length - 1; node >= 0; node--)
    if (seconds[node] !== 0) nodes[4 * node + 3] = sharedHub(nodes, node + 1, seconds[node]);
  return index;
}

/** No two faces of nodes with the same hub meet, which rules out the whole of a fan at once. */
function sharedHub(nodes: Int32Array, a: number, b: number): number {
  return nodes[4 * a + 3] === nodes[4 * b + 3] ? nodes[4 * a + 3] : -1;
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
  /** Until a face is done no node can be, and a sound mesh skips that bookkeeping. */
  private hasFinishedFaces = false;
  private readonly spans = new Float64Array(8 * LEAF_SIZE);

  constructor(index: PairIndex, progress: Progress, onPair: (face: number, other: number) => void) {
    this.index = index;
    this.progress = progress;
    this.onPair = onPair;
  }

  /** Visits each pair that has a face in either node once. A node against itself gives the pairs within it. */
  search(a: number, b: number): void {
    const { tree, nodes } = this.index;
    const { isNodeDone } = this.progress;
    if (sharedHub(nodes, a, b) >= 0 || (isNodeDone[a] && isNodeDone[b])) return;
    const { seconds, starts, ends } = tree;
    if (seconds[a] === 0 && seconds[b] === 0) {
      if (tree.frameOffsets[a] < 0 && tree.frameOffsets[b] < 0) this.searchLeaves(a, b);
      else this.searchSlenderLeaves(a, b);
      if (this.hasFinishedFaces) {
        this.settle(a);
        this.settle(b);
      }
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
      if (this.hasFinishedFaces) this.settle(larger);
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
    const { tree, slots, nodes } = this.index;
    const leafX = probeOf(nodes[4 * b]);
    const leafY = probeOf(nodes[4 * b + 1]);
    const leafZ = probeOf(nodes[4 * b + 2]);
    const start = 6 * tree.starts[b];
    const end = 6 * tree.ends[b];
    for (let i = 6 * tree.starts[a], last = 6 * tree.ends[a]; i < last; i += 6) {
      if (((leafX - slots[i]) & (leafY - slots[i + 1]) & (leafZ - slots[i + 2]) & TOP_BITS) !== TOP_BITS) continue;
      const x = probeOf(slots[i]);
      const y = probeOf(slots[i + 1]);
      const z = probeOf(slots[i + 2]);
      const u = slots[i + 3];
      const v = slots[i + 4];
      const w = slots[i + 5];
      for (let j = a === b ? i + 6 : start; j < end; j += 6) {
        if (((x - slots[j]) & (y - slots[j + 1]) & (z - slots[j + 2]) & TOP_BITS) !== TOP_BITS) continue;
        const p = slots[j + 3];
        const q = slots[j + 4];
        const r = slots[j + 5];
        if (isNoneOf(p, u, v, w) & isNoneOf(q, u, v, w) & isNoneOf(r, u, v, w))
          this.report(tree.faces[i / 6], tree.faces[j / 6]);
      }
    }
  }

  /** Upright boxes say little of long thin faces, so these are compared by their spans across each leaf instead. */
  private searchSlenderLeaves(a: number, b: number): void {
    const { tree, slots } = this.index;
    const { spans } = this;
    const { starts, ends } = tree;
    const frame = tree.frameOffsets[tree.frameOffsets[a] < 0 ? b : a];
    const otherFrame = tree.frameOffsets[tree.frameOffsets[b] < 0 ? a : b];
    writeSpansAcross(tree, a, frame, otherFrame, spans, 0);
    writeSpansAcross(tree, b, frame, otherFrame, spans, 4 * LEAF_SIZE);
    for (let i = starts[a], s = 0; i < ends[a]; i++, s += 4) {
      const first = a === b ? i + 1 : starts[b];
      for (let j = first, t = 4 * (LEAF_SIZE + first - starts[b]); j < ends[b]; j++, t += 4) {
        if (
          +(spans[s] > spans[t + 1]) |
          +(spans[t] > spans[s + 1]) |
          +(spans[s + 2] > spans[t + 3]) |
          +(spans[t + 2] > spans[s + 3])
        )
          continue;
        const u = slots[6 * i + 3];
        const v = slots[6 * i + 4];
        const w = slots[6 * i + 5];
        if (
          isNoneOf(slots[6 * j + 3], u, v, w) &
          isNoneOf(slots[6 * j + 4], u, v, w) &
          isNoneOf(slots[6 * j + 5], u, v, w)
        )
          this.report(tree.faces[i], tree.faces[j]);
      }
    }
  }

  private report(face: number, other: number): void {
    const { isDegenerate } = this.index;
    const { isFaceDone } = this.progress;
    if (!isDegenerate[face] && !isDegenerate[other] && !(isFaceDone[face] && isFaceDone[other]))
      this.onPair(face, other);
    if (isFaceDone[face]) this.hasFinishedFaces = true;
  }
}

/** Splits the whole search into pairs of nodes, two numbers each, that threads can take one at a time. */
export function splitSearch({ tree, nodes }: PairIndex, facesEach: number): Uint32Array {
  const { seconds, starts, ends } = tree;
  const found: number[] = [];
  const split = (a: number, b: number): void => {
    if (sharedHub(nodes, a, b) >= 0 || nodesApart(tree, a, tree, b, 0)) return;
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
