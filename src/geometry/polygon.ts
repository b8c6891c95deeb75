// Convex polygons in space, for the few faces that need a closer look.
import { add, addScaled, cross, distance, dot, norm, subtract, type Vec3 } from './vector.ts';

/** The part of a convex polygon on the side of a plane that its normal points to, the plane included. */
export function clipPolygon(polygon: readonly Vec3[], origin: Vec3, normal: Vec3): Vec3[] {
  const heights = polygon.map((corner) => dot(subtract(corner, origin), normal));
  const kept: Vec3[] = [];
  for (let i = 0; i < polygon.length; i++) {
    const j = (i + 1) % polygon.length;
    if (heights[i] >= 0) kept.push(polygon[i]);
    if (heights[i] * heights[j] < 0)
      kept.push(addScaled(polygon[i], subtract(polygon[j], polygon[i]), heights[i] / (heights[i] - heights[j])));
  }
  return kept;
}

/** The part of a convex polygon that lies straight above or below a triangle with this normal. */
export function clipToPrism(polygon: readonly Vec3[], triangle: readonly Vec3[], normal: Vec3): Vec3[] {
  let kept = [...polygon];
  for (let k = 0; k < 3; k++)
    kept = clipPolygon(kept, triangle[k], cross(normal, subtract(triangle[(k + 1) % 3], triangle[k])));
  return kept;
}

export function polygonArea(polygon: readonly Vec3[]): number {
  let sum: Vec3 = [0, 0, 0];
  for (let i = 2; i < polygon.length; i++)
    sum = add(sum, cross(subtract(polygon[i - 1], polygon[0]), subtract(polygon[i], polygon[0])));
  return norm(sum) / 2;
}

/** The mean of the corners. */
export function middleOf(polygon: readonly Vec3[]): Vec3 {
  let x = 0;
  let y = 0;
  let z = 0;
  for (let i = 0; i < polygon.length; i++) {
    x += polygon[i][0];
    y += polygon[i][1];
    z += polygon[i][2];
  }
  return [x / polygon.length, y / polygon.length, z / polygon.length];
}

/** Returns a convex polygon's area, and adds that times its centroid to `moment`. */
export function addMoment(moment: Vec3, polygon: readonly Vec3[]): number {
  const a = polygon[0];
  let area = 0;
  for (let i = 2; i < polygon.length; i++) {
    const b = polygon[i - 1];
    const c = polygon[i];
    const share = norm(cross(subtract(b, a), subtract(c, a))) / 2;
    area += share;
    for (let axis = 0; axis < 3; axis++) moment[axis] += (share * (a[axis] + b[axis] + c[axis])) / 3;
  }
  return area;
}

export function polygonPerimeter(polygon: readonly Vec3[]): number {
  return polygon.reduce((sum, corner, i) => sum + distance(corner, polygon[(i + 1) % polygon.length]), 0);
}

/** Convex polygons as triangles, nine numbers each. */
export function fansOf(polygons: readonly Vec3[][]): Float64Array {
  const numbers = new Float64Array(polygons.reduce((sum, { length }) => sum + 9 * Math.max(length - 2, 0), 0));
  let at = 0;
  for (const polygon of polygons)
    for (let i = 2; i < polygon.length; i++)
      for (const corner of [polygon[0], polygon[i - 1], polygon[i]])
        for (let axis = 0; axis < 3; axis++) numbers[at++] = corner[axis];
  return numbers;
}
