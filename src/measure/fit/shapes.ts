// Planes, spheres and cylinders through a mesh's vertices, by least squares.
import { addScaled, dot, normalize, planeBasis, subtract, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { LeastSquares } from './least-squares.ts';

export type ShapeKind = 'plane' | 'sphere' | 'cylinder';

export interface Shape {
  kind: ShapeKind;
  /** On the plane, at the sphere's centre, or on the cylinder's axis. */
  point: Vec3;
  /** The plane's normal or the cylinder's axis. Zero for a sphere. */
  axis: Vec3;
  /** 0 for a plane. */
  radius: number;
}

export interface Circle {
  x: number;
  y: number;
  radius: number;
}

const MOST_STEPS = 6;
const [three, four, five] = [3, 4, 5].map((size) => new LeastSquares(size));

/** How far the point at `index` of an array of x, y, z triples is above a plane, or outside a sphere or cylinder. */
export function offsetFrom({ kind, point, axis, radius }: Shape, points: ArrayLike<number>, index = 0): number {
  const x = points[3 * index] - point[0];
  const y = points[3 * index + 1] - point[1];
  const z = points[3 * index + 2] - point[2];
  const along = x * axis[0] + y * axis[1] + z * axis[2];
  if (kind === 'plane') return along;
  return Math.sqrt((x - along * axis[0]) ** 2 + (y - along * axis[1]) ** 2 + (z - along * axis[2]) ** 2) - radius;
}

/** The unit direction in which the offset grows. */
export function outwardAt({ kind, point, axis }: Shape, at: Vec3): Vec3 {
  if (kind === 'plane') return axis;
  const arm = subtract(at, point);
  return normalize(addScaled(arm, axis, -dot(arm, axis)));
}

export function rmsOffset(shape: Shape, positions: Float64Array, vertices: number[]): number {
  let sum = 0;
  for (const vertex of vertices) sum += offsetFrom(shape, positions, vertex) ** 2;
  return Math.sqrt(sum / vertices.length);
}

export function largestOffset(shape: Shape, positions: Float64Array, vertices: number[]): number {
  let largest = 0;
  for (const vertex of vertices) largest = Math.max(largest, Math.abs(offsetFrom(shape, positions, vertex)));
  return largest;
}

export function meanOf(positions: Float64Array, vertices: number[]): Vec3 {
  const mean: Vec3 = [0, 0, 0];
  for (const vertex of vertices)
    for (let axis = 0; axis < 3; axis++) mean[axis] += positions[3 * vertex + axis] / vertices.length;
  return mean;
}

/** How far a vertex is from `origin` in a unit direction. */
export function along(positions: Float64Array, vertex: number, origin: Vec3, direction: Vec3): number {
  return (
    (positions[3 * vertex] - origin[0]) * direction[0] +
    (positions[3 * vertex + 1] - origin[1]) * direction[1] +
    (positions[3 * vertex + 2] - origin[2]) * direction[2]
  );
}

/** The circle nearest to x, y pairs. Its radius is not finite if they lie on a line. */
export function fitCircle(pairs: number[]): Circle {
  const { row } = three;
  for (let i = 0; i < pairs.length; i += 2) {
    row[0] = pairs[i] - pairs[0];
    row[1] = pairs[i + 1] - pairs[1];
    row[2] = 1;
    three.add((row[0] ** 2 + row[1] ** 2) / 2);
  }
  three.solve();
  return { x: pairs[0] + row[0], y: pairs[1] + row[1], radius: Math.sqrt(row[0] ** 2 + row[1] ** 2 + 2 * row[2]) };
}

/** `normal` is a first guess, and says which side is above. */
export function fitPlane(positions: Float64Array, vertices: number[], normal: Vec3): Shape {
  const point = meanOf(positions, vertices);
  const [u, v] = planeBasis(normal);
  const { row } = three;
  for (const vertex of vertices) {
    row[0] = along(positions, vertex, point, u);
    row[1] = along(positions, vertex, point, v);
    row[2] = 1;
    three.add(along(positions, vertex, point, normal));
  }
  three.solve();
  return { kind: 'plane', point, axis: normalize(addScaled(addScaled(normal, u, -row[0]), v, -row[1])), radius: 0 };
}

export function fitSphere(positions: Float64Array, vertices: number[]): Shape {
  const origin = meanOf(positions, vertices);
  const { row } = four;
  for (const vertex of vertices) {
    for (let axis = 0; axis < 3; axis++) row[axis] = positions[3 * vertex + axis] - origin[axis];
    row[3] = 1;
    four.add((row[0] ** 2 + row[1] ** 2 + row[2] ** 2) / 2);
  }
  const shift = vectorAt(four.solve(), 0);
  const radius = Math.sqrt(dot(shift, shift) + 2 * row[3]);
  return { kind: 'sphere', point: addScaled(origin, shift, 1), axis: [0, 0, 0], radius };
}

/** The best cylinder with this very axis direction. */
export function cylinderAlong(positions: Float64Array, vertices: number[], axis: Vec3): Shape {
  const origin = meanOf(positions, vertices);
  const [u, v] = planeBasis(axis);
  const pairs: number[] = [];
  for (const vertex of vertices) pairs.push(along(positions, vertex, origin, u), along(positions, vertex, origin, v));
  const { x, y, radius } = fitCircle(pairs);
  return { kind: 'cylinder', point: addScaled(addScaled(origin, u, x), v, y), axis, radius };
}

/** Gauss-Newton steps from a cylinder that is roughly right, until one changes it by less than `settled`. */
export function refineCylinder(positions: Float64Array, vertices: number[], start: Shape, settled: number): Shape {
  const { row } = five;
  let { point, axis, radius } = start;
  for (let step = 0; step < MOST_STEPS; step++) {
    const [u, v] = planeBasis(axis);
    let reach = 0;
    for (const vertex of vertices) {
      const x = along(positions, vertex, point, u);
      const y = along(positions, vertex, point, v);
      const z = along(positions, vertex, point, axis);
      const distance = Math.sqrt(x * x + y * y);
      row[0] = x / distance;
      row[1] = y / distance;
      row[2] = row[0] * z;
      row[3] = row[1] * z;
      row[4] = 1;
      five.add(distance - radius);
      reach = Math.max(reach, Math.abs(z));
    }
    five.solve();
    const change = Math.abs(row[0]) + Math.abs(row[1]) + reach * (Math.abs(row[2]) + Math.abs(row[3]));
    if (!(change < radius)) break;
    point = addScaled(addScaled(point, u, row[0]), v, row[1]);
    axis = normalize(addScaled(addScaled(axis, u, row[2]), v, row[3]));
    radius += row[4];
    if (change < settled) break;
  }
  return { kind: 'cylinder', point, axis, radius };
}

/** How far a radius can be out when points that are each out by `doubt` cover only an arc of the circle. */
export function radiusError(doubt: number, arc: number): number {
  const cosine = Math.cos(Math.min(arc, Math.PI) / 2);
  return (doubt * (1 + 3 * cosine)) / (1 - cosine);
}
