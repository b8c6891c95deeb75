// The directions worth trying as "up": those in which a part has something flat to rest on.
import { dot, times, toRadians, type Vec3, vectorAt } from '../geometry/vector.ts';
import { faceAreas, faceNormals } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { convexHullOf } from '../solid/hull.ts';

const AXES: Vec3[] = [
  [0, 0, 1],
  [0, 0, -1],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
];
/** Normals that round to the same multiple of one over this belong to one flat. */
const CELLS_PER_UNIT = 500;
const SAME_FLAT = Math.cos(toRadians(0.01));
const TOO_ALIKE = Math.cos(toRadians(5));
const MOST_FLATS = 40;

/** The outward normals of the hull's flats, the largest first. */
function flatsOf(hull: Mesh): Vec3[] {
  const [normals, areas] = [faceNormals(hull), faceAreas(hull)];
  const cells = new Map<number, { area: number; largest: number }>();
  for (let face = 0; face < areas.length; face++) {
    let key = 0;
    for (let axis = 0; axis < 3; axis++)
      key = key * 4 * CELLS_PER_UNIT + Math.round(normals[3 * face + axis] * CELLS_PER_UNIT);
    const cell = cells.get(key) ?? { area: 0, largest: face };
    cells.set(key, cell);
    cell.area += areas[face];
    if (areas[face] > areas[cell.largest]) cell.largest = face;
  }
  return [...cells.values()]
    .filter(({ area }) => area > 0)
    .sort((a, b) => b.area - a.area)
    .map(({ largest }) => vectorAt(normals, largest));
}

/** Unit vectors: the six axes, +Z first, then the largest flats of the convex hull. */
export async function upCandidates(material: Mesh): Promise<Vec3[]> {
  const ups: Vec3[] = [];
  for (const normal of flatsOf(await convexHullOf(material))) {
    if (ups.length === MOST_FLATS) break;
    const up = times(normal, -1);
    if (ups.every((other) => dot(up, other) < TOO_ALIKE)) ups.push(up);
  }
  return [...AXES, ...ups.filter((up) => AXES.every((axis) => dot(up, axis) < SAME_FLAT))];
}
