import { seededRandom } from '../geometry/random.ts';
import { faceAreas, faceTree, surfaceArea } from './faces.ts';
import type { Mesh } from './mesh.ts';

export interface Samples {
  faces: Uint32Array;
  /** x, y, z of each. */
  points: Float64Array;
}

/** Points that each stand for an equal share of the area: one from each such stretch of the faces in Z-order. */
export function sampleSurface(mesh: Mesh, count: number, seed = 1): Samples {
  return sampleFaces(mesh, faceTree(mesh).faces, surfaceArea(mesh), count, seed);
}

/** The area of the faces before each slot of an order. */
function areasBefore(areas: Float64Array, order: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(order.length);
  for (let slot = 1; slot < sums.length; slot++) sums[slot] = sums[slot - 1] + areas[order[slot - 1]];
  return sums;
}

/** The last slot whose value is not over `target`. The values rise. */
function slotAt(values: Float64Array, target: number): number {
  let slot = 0;
  for (let step = 2 ** (31 - Math.clz32(values.length)); step >= 1; step >>= 1)
    if (slot + step < values.length && values[slot + step] <= target) slot += step;
  return slot;
}

/** The same for some faces, in the order given, whose areas add up to `area`. */
export function sampleFaces(mesh: Mesh, order: ArrayLike<number>, area: number, count: number, seed = 1): Samples {
  const { positions, indices } = mesh;
  const areas = faceAreas(mesh);
  const share = area / count;
  const random = seededRandom(seed);
  const faces = new Uint32Array(count);
  const points = new Float64Array(3 * count);
  const before = areasBefore(areas, order);
  for (let i = 0; i < count; i++) {
    const target = (i + random()) * share;
    const slot = slotAt(before, target);
    const face = order[slot];
    // The stretch goes on within the face, so a large face is sampled evenly too.
    const reach = Math.sqrt(Math.min((target - before[slot]) / (areas[face] || 1), 1));
    const across = random();
    faces[i] = face;
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[3 * indices[3 * face] + axis];
      const b = positions[3 * indices[3 * face + 1] + axis];
      const c = positions[3 * indices[3 * face + 2] + axis];
      points[3 * i + axis] = a + reach * (b - a + across * (c - b));
    }
  }
  return { faces, points };
}
