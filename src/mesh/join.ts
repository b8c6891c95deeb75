// Finding vertices that belong together. Each function gives every vertex the first vertex of its set.
import { shared } from '../geometry/arrays.ts';
import { boxAround } from '../geometry/box.ts';
import { inParallel, type Task } from '../geometry/threads.ts';

const RUN_LENGTH = 49_152;

/** A power of two that leaves a quarter of an open-addressed table free. */
export const tableSize = (count: number): number => 2 ** Math.ceil(Math.log2(count / 0.75 + 1));

export function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

interface EqualJoin {
  positions: Float32Array | Float64Array;
  groups?: Int32Array;
  firsts: Uint32Array;
}

/** Joins those of a run of vertices that are still their own first. A slot of the table holds one more than a vertex. */
function joinRun({ positions, groups, firsts }: EqualJoin, table: Int32Array, start: number, end: number): void {
  const mask = table.length - 1;
  const wordsEach = positions.BYTES_PER_ELEMENT >> 2;
  const words = new Int32Array(positions.buffer, positions.byteOffset, positions.length * wordsEach);
  for (let vertex = start; vertex < end; vertex++) {
    if (firsts[vertex] !== vertex) {
      firsts[vertex] = firsts[firsts[vertex]];
      continue;
    }
    const group = groups ? groups[vertex] : 0;
    if (group < 0) continue;
    const x = positions[3 * vertex];
    const y = positions[3 * vertex + 1];
    const z = positions[3 * vertex + 2];
    let hash = group;
    // A zero is left out, since it has two bit patterns.
    for (let at = 3 * vertex * wordsEach, last = at + wordsEach - 1; at <= last; at++)
      hash = mix(
        mix(mix(hash, x === 0 ? 1 : words[at]), y === 0 ? 2 : words[at + wordsEach]),
        z === 0 ? 3 : words[at + 2 * wordsEach],
      );
    let slot = mix(hash, 0) & mask;
    let other = table[slot] - 1;
    while (
      other >= 0 &&
      !(
        positions[3 * other] === x &&
        positions[3 * other + 1] === y &&
        positions[3 * other + 2] === z &&
        (!groups || groups[other] === group)
      )
    ) {
      slot = (slot + 1) & mask;
      other = table[slot] - 1;
    }
    if (other < 0) table[slot] = vertex + 1;
    else firsts[vertex] = other;
  }
}

/** Equal corners are mostly near each other in a file, where a table small enough for the cache finds them. */
export const joinRunsTask: Task<EqualJoin & { keptCounts: Uint32Array }> = {
  name: 'join nearby equals',
  run(join, start, end) {
    const { firsts } = join;
    for (let vertex = start; vertex < end; vertex++) firsts[vertex] = vertex;
    joinRun(join, new Int32Array(tableSize(end - start)), start, end);
    join.keptCounts[start / RUN_LENGTH] = countKept(firsts, start, end);
  },
};

export function countKept(firsts: Uint32Array | Int32Array, start = 0, end = firsts.length): number {
  let count = 0;
  for (let vertex = start; vertex < end; vertex++) count += +(firsts[vertex] === vertex);
  return count;
}

/** Joins equal positions. With `groups`, only within a group; a vertex of a negative group stays alone. */
export function joinEqual(positions: Float32Array | Float64Array, groups?: Int32Array): Uint32Array {
  const count = positions.length / 3;
  const keptCounts = shared(Uint32Array, Math.ceil(count / RUN_LENGTH));
  const join = { positions, groups, firsts: shared(Uint32Array, count), keptCounts };
  inParallel(joinRunsTask, join, count, RUN_LENGTH);
  if (count <= RUN_LENGTH) return join.firsts;
  const table = new Int32Array(tableSize(keptCounts.reduce((sum, kept) => sum + kept)));
  for (let start = 0; start < count; start += RUN_LENGTH)
    joinRun(join, table, start, Math.min(start + RUN_LENGTH, count));
  return join.firsts;
}

/**
 * Joins each of `vertices` to the first earlier one within `reach` that stayed put, so none moves farther than that.
 * `isPerAxis` measures each coordinate apart.
 */
export function joinNear(
  positions: Float64Array,
  vertices: Uint32Array,
  reach: number,
  isPerAxis: boolean,
  firsts: Uint32Array,
): void {
  const { min, max } = boxAround(positions);
  // Cells wider than the reach, so that most vertices need to look in one only.
  const cellSize = Math.max(8 * reach, 1e-9 * Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2])) || 1;
  const cellOf = (vertex: number, axis: number, shift: number): number =>
    Math.floor((positions[3 * vertex + axis] - min[axis] + shift) / cellSize);
  const heads = new Int32Array(tableSize(vertices.length)).fill(-1);
  const nexts = new Int32Array(firsts.length);
  const slotOf = (x: number, y: number, z: number): number => mix(mix(mix(mix(0, x), y), z), 0) & (heads.length - 1);
  const isNear = (a: number, b: number): boolean => {
    const x = Math.abs(positions[3 * a] - positions[3 * b]);
    const y = Math.abs(positions[3 * a + 1] - positions[3 * b + 1]);
    const z = Math.abs(positions[3 * a + 2] - positions[3 * b + 2]);
    return (isPerAxis ? Math.max(x, y, z) : Math.sqrt(x * x + y * y + z * z)) <= reach;
  };
  for (const vertex of vertices) {
    let first = vertex;
    for (let x = cellOf(vertex, 0, -reach); x <= cellOf(vertex, 0, reach); x++)
      for (let y = cellOf(vertex, 1, -reach); y <= cellOf(vertex, 1, reach); y++)
        for (let z = cellOf(vertex, 2, -reach); z <= cellOf(vertex, 2, reach); z++)
          for (let other = heads[slotOf(x, y, z)]; other >= 0; other = nexts[other])
            if (other < first && isNear(other, vertex)) first = other;
    firsts[vertex] = first;
    if (first !== vertex) continue;
    const slot = slotOf(cellOf(vertex, 0, 0), cellOf(vertex, 1, 0), cellOf(vertex, 2, 0));
    nexts[vertex] = heads[slot];
    heads[slot] = vertex;
  }
}
