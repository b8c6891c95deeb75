// No bound tells copies of one triangle apart, so a search would visit them all where one speaks for the rest.
import type { Bvh } from './bvh.ts';

const [UNKNOWN, HEAP, MIXED] = [0, 1, 2];
const verdictsByTree = new WeakMap<Bvh, Uint8Array>();

function hasCornersOf({ positions, indices }: Bvh, face: number, other: number): boolean {
  const isAt = (a: number, b: number): boolean =>
    [0, 1, 2].every((axis) => positions[3 * indices[a] + axis] === positions[3 * indices[b] + axis]);
  return [0, 1, 2].every((k) => [0, 1, 2].some((m) => isAt(3 * other + k, 3 * face + m)));
}

/** Whether every face of an inner node has its corners among those of the first. */
export function isHeap(tree: Bvh, node: number): boolean {
  const { boxes, seconds, starts, ends, faces } = tree;
  for (let i = 0; i < 6; i++) if (boxes[6 * node + 6 + i] !== boxes[6 * seconds[node] + i]) return false;
  const verdicts = verdictsByTree.get(tree) ?? new Uint8Array(seconds.length);
  if (verdicts[node] === UNKNOWN) {
    const own = faces.subarray(starts[node], ends[node]);
    verdicts[node] = own.every((face) => hasCornersOf(tree, own[0], face)) ? HEAP : MIXED;
    verdictsByTree.set(tree, verdicts);
  }
  return verdicts[node] === HEAP;
}
