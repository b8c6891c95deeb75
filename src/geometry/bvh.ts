import { shared } from './arrays.ts';
import { boxAround } from './box.ts';
import { fitFrames } from './bvh-frames.ts';
import { mortonOrder, refineOrder, type Triangles } from './morton.ts';
import { inParallel, type Task } from './threads.ts';

/**
 * A binary tree of boxes over a mesh's faces, in shared memory. Node 0 is the root. A node's first child is the next
 * node, so children always come after their parent.
 */
export interface Bvh extends Triangles {
  /** The faces, ordered so that node n holds `faces[starts[n]]` up to, but not including, `faces[ends[n]]`. */
  readonly faces: Uint32Array;
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  /** A node's second child; 0 for a leaf. */
  readonly seconds: Uint32Array;
  /** Six numbers a node: its least x, y and z, then its greatest. */
  readonly boxes: Float64Array;
  /** Long thin faces fill little of their box, so their nodes have a turned box too: its offset in `frames`, or −1. */
  readonly frameOffsets: Int32Array;
  /** Fifteen numbers a turned box: its centre, then three times a unit axis and the half size along it. */
  readonly frames: Float64Array;
}

export type Boxed = Omit<Bvh, 'frameOffsets' | 'frames'>;

export const LEAF_SIZE = 8;
/** A run of equal codes longer than this is worth sorting again. */
const CROWDED_CELL = 64;

/** The first code of a sorted run that differs from the run's first in their highest differing bit. */
function splitOf(codes: Uint32Array, start: number, end: number): number {
  const differing = codes[start] ^ codes[end - 1];
  if (differing === 0) return (start + end) >>> 1;
  const bit = 1 << (31 - Math.clz32(differing));
  let low = start;
  let high = end - 1;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (codes[middle] & bit) high = middle;
    else low = middle;
  }
  return high;
}

export const leafBoxesTask: Task<Boxed> = {
  name: 'leaf boxes',
  run({ positions, indices, faces, starts, ends, seconds, boxes }, firstNode, endNode) {
    for (let node = firstNode; node < endNode; node++) {
      if (seconds[node] !== 0) continue;
      let lowX = Infinity;
      let lowY = Infinity;
      let lowZ = Infinity;
      let highX = -Infinity;
      let highY = -Infinity;
      let highZ = -Infinity;
      for (let i = starts[node], end = ends[node]; i < end; i++)
        for (let corner = 3 * faces[i], last = corner + 2; corner <= last; corner++) {
          const at = 3 * indices[corner];
          const x = positions[at];
          const y = positions[at + 1];
          const z = positions[at + 2];
          if (x < lowX) lowX = x;
          if (x > highX) highX = x;
          if (y < lowY) lowY = y;
          if (y > highY) highY = y;
          if (z < lowZ) lowZ = z;
          if (z > highZ) highZ = z;
        }
      boxes[6 * node] = lowX;
      boxes[6 * node + 1] = lowY;
      boxes[6 * node + 2] = lowZ;
      boxes[6 * node + 3] = highX;
      boxes[6 * node + 4] = highY;
      boxes[6 * node + 5] = highZ;
    }
  },
};

function fitParents({ seconds, boxes }: Boxed): void {
  for (let node = seconds.length - 1; node >= 0; node--) {
    if (seconds[node] === 0) continue;
    const first = 6 * (node + 1);
    const second = 6 * seconds[node];
    for (let axis = 0; axis < 3; axis++) {
      boxes[6 * node + axis] = Math.min(boxes[first + axis], boxes[second + axis]);
      boxes[6 * node + 3 + axis] = Math.max(boxes[first + 3 + axis], boxes[second + 3 + axis]);
    }
  }
}

export function buildBvh({ positions, indices }: Triangles, bounds = boxAround(positions)): Bvh {
  const order = mortonOrder({ positions, indices }, bounds);
  const { faces, codes } = order;
  // Room for the deepest tree; pages that are never written cost nothing.
  const [starts, ends, seconds] = [0, 1, 2].map(() => shared(Uint32Array, 2 * faces.length + 1));
  let nodeCount = 0;
  const addNode = (start: number, end: number): number => {
    const node = nodeCount++;
    starts[node] = start;
    ends[node] = end;
    if (end - start <= LEAF_SIZE) return node;
    if (end - start > CROWDED_CELL && codes[start] === codes[end - 1])
      refineOrder({ positions, indices }, order, start, end);
    const split = splitOf(codes, start, end);
    addNode(start, split);
    seconds[node] = addNode(split, end);
    return node;
  };
  addNode(0, faces.length);
  const boxed: Boxed = {
    positions,
    indices,
    faces,
    starts: starts.subarray(0, nodeCount),
    ends: ends.subarray(0, nodeCount),
    seconds: seconds.subarray(0, nodeCount),
    boxes: shared(Float64Array, 6 * nodeCount),
  };
  inParallel(leafBoxesTask, boxed, nodeCount, 4096);
  fitParents(boxed);
  return { ...boxed, ...fitFrames(boxed) };
}
