// Finding vertices that belong together. Each function gives every vertex the first vertex of its set.
import { cleared, shared } from '../geometry/arrays.ts';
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
  /** From twice each run's start: the vertex and the hash of each that is the first of its kind in that run. */
  kept: Int32Array;
  keptCounts: Int32Array;
}

/** The bits that any of so many vertices fits in. */
const vertexMaskFor = (count: number): number => (-1 >>> Math.clz32(count)) | 0;
/** −0 equals 0, so its sign must not reach the hash. */
const withoutZeroSign = (word: number): number => (word << 1 === 0 ? 0 : word);

/**
 * The vertex in the table that equals this one, which is added if there is none. A slot holds one more than a vertex,
 * under the top bits of its hash, so that few positions are fetched only to differ.
 */
function findOrAdd(
  { positions, groups }: EqualJoin,
  table: Int32Array,
  vertexMask: number,
  vertex: number,
  hash: number,
): number {
  const tag = hash & ~vertexMask;
  for (let slot = hash & (table.length - 1); ; slot = (slot + 1) & (table.length - 1)) {
    const entry = table[slot];
    if (entry === 0) {
      table[slot] = tag | (vertex + 1);
      return vertex;
    }
    const other = (entry & vertexMask) - 1;
    if (
      (entry & ~vertexMask) === tag &&
      positions[3 * other] === positions[3 * vertex] &&
      positions[3 * other + 1] === positions[3 * vertex + 1] &&
      positions[3 * other + 2] === positions[3 * vertex + 2] &&
      (!groups || groups[other] === groups[vertex])
    )
      return other;
  }
}

let runTable: Int32Array | undefined;

/** Equal corners are mostly near each other in a file, where a table small enough for the cache finds them. */
export const joinRunsTask: Task<EqualJoin> = {
  name: 'join nearby equals',
  run(join, start, end) {
    const { positions, groups, firsts, kept, keptCounts } = join;
    runTable ??= new Int32Array(tableSize(RUN_LENGTH));
    const table = runTable.subarray(0, tableSize(end - start)).fill(0);
    const vertexMask = vertexMaskFor(firsts.length);
    const words = new Int32Array(positions.buffer, positions.byteOffset, positions.byteLength / 4);
    const wordsEach = (3 * positions.BYTES_PER_ELEMENT) >> 2;
    let next = 2 * start;
    for (let vertex = start; vertex < end; vertex++) {
      let hash = groups ? groups[vertex] : 0;
      firsts[vertex] = vertex;
      if (hash < 0) continue;
      for (let at = vertex * wordsEach, last = at + wordsEach; at < last; at += 3)
        hash = mix(
          mix(mix(hash, withoutZeroSign(words[at])), withoutZeroSign(words[at + 1])),
          withoutZeroSign(words[at + 2]),
        );
      hash = mix(hash, 0);
      const first = findOrAdd(join, table, vertexMask, vertex, hash);
      if (first !== vertex) firsts[vertex] = first;
      else {
        kept[next++] = vertex;
        kept[next++] = hash;
      }
    }
    keptCounts[start / RUN_LENGTH] = next / 2 - start;
  },
};

function joinAcrossRuns(join: EqualJoin, table: Int32Array, run: number): void {
  const { firsts, kept, keptCounts } = join;
  const vertexMask = vertexMaskFor(firsts.length);
  const start = run * RUN_LENGTH;
  for (let at = 2 * start, end = 2 * (start + keptCounts[run]); at < end; at += 2)
    firsts[kept[at]] = findOrAdd(join, table, vertexMask, kept[at], kept[at + 1]);
}

function followFirsts(firsts: Uint32Array): void {
  for (let vertex = 0; vertex < firsts.length; vertex++) firsts[vertex] = firsts[firsts[vertex]];
}

export function countKept(firsts: Uint32Array | Int32Array): number {
  let count = 0;
  for (let vertex = 0; vertex < firsts.length; vertex++) count += +(firsts[vertex] === vertex);
  return count;
}

/** Joins equal positions. With `groups`, only within a group; a vertex of a negative group stays alone. */
export function joinEqual(positions: Float32Array | Float64Array, groups?: Int32Array): Uint32Array {
  const count = positions.length / 3;
  const keptCounts = shared(Int32Array, Math.ceil(count / RUN_LENGTH));
  const join = {
    positions,
    groups,
    firsts: shared(Uint32Array, count),
    kept: shared(Int32Array, 2 * count),
    keptCounts,
  };
  inParallel(joinRunsTask, join, count, RUN_LENGTH);
  if (count <= RUN_LENGTH) return join.firsts;
  const table = cleared(Int32Array, tableSize(keptCounts.reduce((sum, kept) => sum + kept)));
  for (let run = 0; run < keptCounts.length; run++) joinAcrossRuns(join, table, run);
  followFirsts(join.firsts);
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
