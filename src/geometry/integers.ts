import { shared } from './arrays.ts';
import type { Vec3 } from './vector.ts';

// Comparisons of small integers without a branch, for loops where the processor could not predict one.
export const lesser = (a: number, b: number): number => b + ((a - b) & ((a - b) >> 31));
export const greater = (a: number, b: number): number => a - ((a - b) & ((a - b) >> 31));
export const least = (a: number, b: number, c: number): number => lesser(lesser(a, b), c);
export const greatest = (a: number, b: number, c: number): number => greater(greater(a, b), c);

/** The cell along each axis that each point falls in. It keeps order, so no overlap of spans is lost. */
export function cellsOf(points: Float64Array, low: Vec3, cellSizes: Vec3): Int16Array {
  const cells = shared(Int16Array, points.length);
  const [x, y, z] = low;
  const [perX, perY, perZ] = cellSizes.map((size) => 1 / size);
  for (let i = 0; i < points.length; i += 3) {
    cells[i] = (points[i] - x) * perX;
    cells[i + 1] = (points[i + 1] - y) * perY;
    cells[i + 2] = (points[i + 2] - z) * perZ;
  }
  return cells;
}
