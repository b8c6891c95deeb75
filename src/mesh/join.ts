// Finding vertices that belong together. Each function gives every vertex the first vertex of its set.
import { shared } from '../geometry/arrays.ts';
import { boxAround } from '../geometry/box.ts';

const NEGATIVE_ZERO = 0x80000000 | 0;

/** A power of two that leaves a quarter of an open-addressed table free. */
const tableSize = (count: number): number => 2 ** Math.ceil(Math.log2(count / 0.75 + 1));

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** Joins equal positions. With `groups`, only within a group; a vertex of a negative group stays alone. */
export function joinEqual(positions: Float32Array | Float64Array, groups?: Int32Array): Uint32Array {
  const count = positions.length / 3;
  const wordsEach = (3 * positions.BYTES_PER_ELEMENT) / 4;
  const words = new Int32Array(positions.buffer, positions.byteOffset, count * wordsEach);
  const firsts = shared(Uint32Array, count);
  // A slot holds one more than a vertex, so that 0 is free.
  const table = new Uint32Array(tableSize(count));
  const mask = table.length - 1;
  for (let vertex = 0; vertex < count; vertex++) {
    firsts[vertex] = vertex;
    const group = groups ? groups[vertex] : 0;
    if (group < 0) continue;
    let hash = group;
    for (let w = vertex * wordsEach, end = w + wordsEach; w < end; w++)
      hash = mix(hash, words[w] === NEGATIVE_ZERO ? 0 : words[w]);
    let slot = mix(hash, 0) & mask;
    for (; table[slot] !== 0; slot = (slot + 1) & mask) {
      const other = table[slot] - 1;
      if (
        positions[3 * other] === positions[3 * vertex] &&
        positions[3 * other + 1] === positions[3 * vertex + 1] &&
        positions[3 * other + 2] === positions[3 * vertex + 2] &&
        (!groups || groups[other] === group)
      )
        break;
    }
    if (table[slot] === 0) table[slot] = vertex + 1;
    else firsts[vertex] = table[slot] - 1;
  }
  return firsts;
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
