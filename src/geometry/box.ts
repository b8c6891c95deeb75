import type { Place } from '../report/report.ts';
import { distance, midpoint, type Vec3 } from './vector.ts';

export interface Box {
  min: Vec3;
  max: Vec3;
}

export function emptyBox(): Box {
  return { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
}

/** Grows a box to hold the point at `index` of an array of x, y, z triples. */
export function growBox({ min, max }: Box, points: ArrayLike<number>, index = 0): void {
  for (let axis = 0; axis < 3; axis++) {
    const x = points[3 * index + axis];
    if (x < min[axis]) min[axis] = x;
    if (x > max[axis]) max[axis] = x;
  }
}

export function mergeBox(box: Box, other: Box): void {
  growBox(box, other.min);
  growBox(box, other.max);
}

export function boxAround(points: ArrayLike<number>): Box {
  const { min, max } = emptyBox();
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = axis; i < points.length; i += 3) {
      if (points[i] < low) low = points[i];
      if (points[i] > high) high = points[i];
    }
    min[axis] = low;
    max[axis] = high;
  }
  return { min, max };
}

export function padBox({ min, max }: Box, margin: number): Box {
  return {
    min: [min[0] - margin, min[1] - margin, min[2] - margin],
    max: [max[0] + margin, max[1] + margin, max[2] + margin],
  };
}

export function boxesOverlap(a: Box, b: Box): boolean {
  return a.min.every((low, axis) => low <= b.max[axis] && b.min[axis] <= a.max[axis]);
}

/** Without a branch, which would be too erratic to predict. */
const positivePart = (x: number): number => (x + Math.abs(x)) / 2;

/** The square of the distance between box `i` of one array and box `j` of another, at six numbers a box. */
export function squaredBoxGap(a: Float64Array, i: number, b: Float64Array, j: number): number {
  const x = positivePart(a[6 * i] - b[6 * j + 3]) + positivePart(b[6 * j] - a[6 * i + 3]);
  const y = positivePart(a[6 * i + 1] - b[6 * j + 4]) + positivePart(b[6 * j + 1] - a[6 * i + 4]);
  const z = positivePart(a[6 * i + 2] - b[6 * j + 5]) + positivePart(b[6 * j + 2] - a[6 * i + 5]);
  return x * x + y * y + z * z;
}

export const boxDiagonal = (box: Box): number => distance(box.min, box.max);
export const boxCenter = (box: Box): Vec3 => midpoint(box.min, box.max);

export function placeOf(box: Box, center = boxCenter(box)): Place {
  return { center, bbox_min: box.min, bbox_max: box.max };
}
