import { sequence, shared } from './arrays.ts';
import { type Box, emptyBox, growBox } from './box.ts';
import { inParallel, type Task } from './threads.ts';
import type { Vec3 } from './vector.ts';

export interface Triangles {
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
}

/** Faces along a Z-order curve through their centroids, with the 30-bit code of each. */
export interface MortonOrder {
  faces: Uint32Array;
  codes: Uint32Array;
}

const BITS = 10;
const CELLS = 1024;

/** Each cell's number with two zero bits after each of its ten. */
const SPREAD = new Int32Array(CELLS);
for (let cell = 1; cell < CELLS; cell++) SPREAD[cell] = (SPREAD[cell >> 1] << 3) | (cell & 1);

export const mortonCodesTask: Task<Triangles & MortonOrder & { low: Vec3; cellsPerUnit: number }> = {
  name: 'morton codes',
  run({ positions, indices, faces, codes, low, cellsPerUnit }, start, end) {
    const scale = cellsPerUnit / 3;
    const [x, y, z] = low.map((each) => 3 * each);
    for (let i = start; i < end; i++) {
      const corner = 3 * faces[i];
      const a = 3 * indices[corner];
      const b = 3 * indices[corner + 1];
      const c = 3 * indices[corner + 2];
      codes[i] =
        (SPREAD[((positions[a] + positions[b] + positions[c] - x) * scale) & (CELLS - 1)] << 2) |
        (SPREAD[((positions[a + 1] + positions[b + 1] + positions[c + 1] - y) * scale) & (CELLS - 1)] << 1) |
        SPREAD[((positions[a + 2] + positions[b + 2] + positions[c + 2] - z) * scale) & (CELLS - 1)];
    }
  },
};

function firstSlots(codes: Uint32Array, shift: number): Int32Array {
  const slots = new Int32Array(CELLS + 1);
  for (let i = 0; i < codes.length; i++) slots[((codes[i] >>> shift) & (CELLS - 1)) + 1]++;
  for (let digit = 1; digit < CELLS; digit++) slots[digit] += slots[digit - 1];
  return slots;
}

function radixPass(from: MortonOrder, to: MortonOrder, shift: number): void {
  const { faces, codes } = from;
  const { faces: sortedFaces, codes: sortedCodes } = to;
  const slots = firstSlots(codes, shift);
  for (let i = 0; i < codes.length; i++) {
    const slot = slots[(codes[i] >>> shift) & (CELLS - 1)]++;
    sortedFaces[slot] = faces[i];
    sortedCodes[slot] = codes[i];
  }
}

function sortWithin({ positions, indices }: Triangles, faces: Uint32Array, low: Vec3, high: Vec3): MortonOrder {
  const cellsPerUnit = (CELLS - 0.5) / (Math.max(high[0] - low[0], high[1] - low[1], high[2] - low[2]) || 1);
  const unsorted = { faces, codes: shared(Uint32Array, faces.length) };
  const sorted = { faces: shared(Uint32Array, faces.length), codes: shared(Uint32Array, faces.length) };
  inParallel(mortonCodesTask, { positions, indices, ...unsorted, low, cellsPerUnit }, faces.length);
  radixPass(unsorted, sorted, 0);
  radixPass(sorted, unsorted, BITS);
  radixPass(unsorted, sorted, 2 * BITS);
  return sorted;
}

export function mortonOrder(triangles: Triangles, { min, max }: Box): MortonOrder {
  return sortWithin(triangles, sequence(triangles.indices.length / 3), min, max);
}

/** Sorts a run of faces that fell into one cell again, on a grid round their own centroids. */
export function refineOrder(triangles: Triangles, order: MortonOrder, start: number, end: number): void {
  const { positions, indices } = triangles;
  const faces = order.faces.subarray(start, end);
  const box = emptyBox();
  const centroid = [0, 0, 0];
  for (const face of faces) {
    for (let axis = 0; axis < 3; axis++) {
      const sum = positions[3 * indices[3 * face] + axis] + positions[3 * indices[3 * face + 1] + axis];
      centroid[axis] = (sum + positions[3 * indices[3 * face + 2] + axis]) / 3;
    }
    growBox(box, centroid);
  }
  const sorted = sortWithin(triangles, faces, box.min, box.max);
  order.faces.set(sorted.faces, start);
  order.codes.set(sorted.codes, start);
}
