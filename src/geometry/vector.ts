/** For single points and directions. Loops over a mesh work on flat typed arrays instead. */
export type Vec3 = [number, number, number];

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const norm = (a: Vec3): number => Math.sqrt(dot(a, a));
export const distance = (a: Vec3, b: Vec3): number => norm(subtract(a, b));
export const midpoint = (a: Vec3, b: Vec3): Vec3 => times(add(a, b), 0.5);

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** a + b·factor */
export function addScaled(a: Vec3, b: Vec3, factor: number): Vec3 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

/** The zero vector stays zero. */
export function normalize(a: Vec3): Vec3 {
  const length = norm(a) || 1;
  return [a[0] / length, a[1] / length, a[2] / length];
}

/** The vector at `index` of an array of x, y, z triples. */
export function vectorAt(triples: ArrayLike<number>, index: number): Vec3 {
  return [triples[3 * index], triples[3 * index + 1], triples[3 * index + 2]];
}

/** Unit vectors u and v with u × v = the unit vector `normal`. For +Z they are +X and +Y. */
export function planeBasis(normal: Vec3): [Vec3, Vec3] {
  const reference: Vec3 = Math.abs(normal[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0];
  const u = normalize(addScaled(reference, normal, -dot(reference, normal)));
  return [u, cross(normal, u)];
}

/** Of an axis's two directions, the one whose largest component is positive. */
export function canonicalAxis(axis: Vec3): Vec3 {
  const largest = axis.reduce((best, x) => (Math.abs(x) > Math.abs(best) * (1 + 1e-9) ? x : best));
  return largest < 0 ? times(axis, -1) : axis;
}

/** In radians, for unit vectors. */
export const angleBetween = (a: Vec3, b: Vec3): number => Math.acos(Math.max(Math.min(dot(a, b), 1), -1));

/** The least turn that takes one unit vector to another. */
export function leastTurn(from: Vec3, to: Vec3): { axis: Vec3; radians: number } {
  const normal = cross(from, to);
  const axis = norm(normal) > 1e-9 ? normalize(normal) : planeBasis(from)[0];
  return { axis, radians: Math.atan2(norm(normal), dot(from, to)) };
}

export const toDegrees = (radians: number): number => (radians * 180) / Math.PI;
export const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;
