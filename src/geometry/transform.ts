import { addScaled, cross, dot, times, type Vec3 } from './vector.ts';

/** An affine map as 16 numbers, column by column, as glTF and manifold-3d store it. The translation is at 12 to 14. */
export type Transform = readonly number[];

export const IDENTITY: Transform = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** The map that takes the unit axes to x, y and z, and the origin to `origin`. */
export function fromColumns(x: Vec3, y: Vec3, z: Vec3, origin: Vec3 = [0, 0, 0]): Transform {
  return [...x, 0, ...y, 0, ...z, 0, ...origin, 1];
}

export function columnOf(m: Transform, column: number): Vec3 {
  return [m[4 * column], m[4 * column + 1], m[4 * column + 2]];
}

export const translation = (offset: Vec3): Transform => fromColumns([1, 0, 0], [0, 1, 0], [0, 0, 1], offset);
export const scaling = (factor: number): Transform => fromColumns([factor, 0, 0], [0, factor, 0], [0, 0, factor]);

/** A right-handed turn about a unit axis through `center`. */
export function rotation(axis: Vec3, radians: number, center: Vec3 = [0, 0, 0]): Transform {
  const [x, y, z] = axis;
  const [c, s] = [Math.cos(radians), Math.sin(radians)];
  const t = 1 - c;
  const turn = fromColumns(
    [t * x * x + c, t * x * y + s * z, t * x * z - s * y],
    [t * x * y - s * z, t * y * y + c, t * y * z + s * x],
    [t * x * z + s * y, t * y * z - s * x, t * z * z + c],
    center,
  );
  return compose(turn, translation([-center[0], -center[1], -center[2]]));
}

export function transformDirection(m: Transform, [x, y, z]: Vec3): Vec3 {
  return [m[0] * x + m[4] * y + m[8] * z, m[1] * x + m[5] * y + m[9] * z, m[2] * x + m[6] * y + m[10] * z];
}

export function transformPoint(m: Transform, point: Vec3): Vec3 {
  const [x, y, z] = transformDirection(m, point);
  return [x + m[12], y + m[13], z + m[14]];
}

/** Maps x, y, z triples into `out`, which may be `points` itself. */
export function transformPoints(m: Transform, points: ArrayLike<number>, out: Float64Array): Float64Array {
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i];
    const y = points[i + 1];
    const z = points[i + 2];
    out[i] = m[0] * x + m[4] * y + m[8] * z + m[12];
    out[i + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
    out[i + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
  }
  return out;
}

/** Applies `inner`, then `outer`. */
export function compose(outer: Transform, inner: Transform): Transform {
  const [x, y, z] = [0, 1, 2].map((column) => transformDirection(outer, columnOf(inner, column)));
  return fromColumns(x, y, z, transformPoint(outer, columnOf(inner, 3)));
}

export function determinant(m: Transform): number {
  return dot(columnOf(m, 0), cross(columnOf(m, 1), columnOf(m, 2)));
}

export function invert(m: Transform): Transform {
  const [a, b, c, origin] = [0, 1, 2, 3].map((column) => columnOf(m, column));
  const rows = [cross(b, c), cross(c, a), cross(a, b)];
  const det = determinant(m);
  const [x, y, z] = [0, 1, 2].map((k): Vec3 => [rows[0][k] / det, rows[1][k] / det, rows[2][k] / det]);
  return compose(fromColumns(x, y, z), translation([-origin[0], -origin[1], -origin[2]]));
}

/** The mirror image in the plane through `origin` with this unit normal. */
export function reflection(normal: Vec3, origin: Vec3): Transform {
  const mirrored = (vector: Vec3): Vec3 => addScaled(vector, normal, -2 * dot(vector, normal));
  const shift = times(normal, 2 * dot(origin, normal));
  return fromColumns(mirrored([1, 0, 0]), mirrored([0, 1, 0]), mirrored([0, 0, 1]), shift);
}
