// Exact signs. Points are named by their index in `points`, an array of x, y, z triples. A floating-point filter
// decides nearly every call here, where no number is boxed; robust-predicates decides the rest.
import { orient2d, orient3d } from 'robust-predicates';

/** Shewchuk's bounds on the rounding of each determinant, rounded up. */
const ERROR_2D = 4e-16;
const ERROR_3D = 8e-16;

/** 1 if d is on the side that the anticlockwise triangle abc faces, −1 if behind it, 0 if exactly in its plane. */
export function sideOfPlane(points: Float64Array, a: number, b: number, c: number, d: number): number {
  const i = 3 * a;
  const j = 3 * b;
  const k = 3 * c;
  const l = 3 * d;
  const ax = points[i] - points[l];
  const ay = points[i + 1] - points[l + 1];
  const az = points[i + 2] - points[l + 2];
  const bx = points[j] - points[l];
  const by = points[j + 1] - points[l + 1];
  const bz = points[j + 2] - points[l + 2];
  const cx = points[k] - points[l];
  const cy = points[k + 1] - points[l + 1];
  const cz = points[k + 2] - points[l + 2];
  const det = az * (bx * cy - cx * by) + bz * (cx * ay - ax * cy) + cz * (ax * by - bx * ay);
  const magnitude =
    Math.abs(az) * (Math.abs(bx * cy) + Math.abs(cx * by)) +
    Math.abs(bz) * (Math.abs(cx * ay) + Math.abs(ax * cy)) +
    Math.abs(cz) * (Math.abs(ax * by) + Math.abs(bx * ay));
  if (Math.abs(det) > ERROR_3D * magnitude) return det < 0 ? 1 : -1;
  if (magnitude === 0) return 0;
  const p = points;
  // biome-ignore format: one point a group
  const exact = orient3d(p[i], p[i + 1], p[i + 2], p[j], p[j + 1], p[j + 2], p[k], p[k + 1], p[k + 2], p[l], p[l + 1], p[l + 2]);
  return exact < 0 ? 1 : exact > 0 ? -1 : 0;
}

/** The sign of the `axis` component of abc's normal: 1 if abc turns anticlockwise seen from that axis's tip. */
export function turnAbout(points: Float64Array, axis: number, a: number, b: number, c: number): number {
  const u = axis === 2 ? 0 : axis + 1;
  const v = axis === 0 ? 2 : axis - 1;
  const left = (points[3 * a + u] - points[3 * c + u]) * (points[3 * b + v] - points[3 * c + v]);
  const right = (points[3 * a + v] - points[3 * c + v]) * (points[3 * b + u] - points[3 * c + u]);
  const magnitude = Math.abs(left) + Math.abs(right);
  if (Math.abs(left - right) > ERROR_2D * magnitude) return left > right ? 1 : -1;
  if (magnitude === 0) return 0;
  const p = points;
  const exact = orient2d(p[3 * a + u], p[3 * a + v], p[3 * b + u], p[3 * b + v], p[3 * c + u], p[3 * c + v]);
  return exact < 0 ? 1 : exact > 0 ? -1 : 0;
}

/** An axis along which abc projects to a true triangle, or −1 if the points are exactly collinear. */
export function projectionAxis(points: Float64Array, a: number, b: number, c: number): number {
  for (let axis = 0; axis < 3; axis++) if (turnAbout(points, axis, a, b, c) !== 0) return axis;
  return -1;
}
