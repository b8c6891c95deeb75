import { addScaled, dot, subtract, times, type Vec3 } from '../../geometry/vector.ts';
import type { View } from '../views.ts';

/** Samples along each side of a pixel. */
export const SAMPLES = 2;

export interface Plane {
  origin: Vec3;
  normal: Vec3;
}

/** What a view has to show: a box in the view's own axes. */
export interface Framing {
  view: View;
  center: Vec3;
  width: number;
  height: number;
  depth: number;
}

/**
 * An orthographic camera. Its screen space is measured in samples, whose centres are at whole numbers: x to the right,
 * y down, and depth away from the camera, with 0 at `center`.
 */
export interface Camera extends Framing {
  /** Samples to a unit of length. */
  scale: number;
  /** Where `center` is on the screen. */
  x: number;
  y: number;
}

/** The tightest framing of some arrays of x, y, z triples. */
export function frame(view: View, clouds: ArrayLike<number>[]): Framing {
  let center: Vec3 = [0, 0, 0];
  const [width, height, depth] = [view.right, view.up, view.toward].map((axis) => {
    const ranges = clouds.map((points) => rangeAlong(axis, points));
    const low = Math.min(...ranges.map((range) => range[0]));
    const high = Math.max(...ranges.map((range) => range[1]));
    center = addScaled(center, axis, (low + high) / 2);
    return high - low;
  });
  return { view, center, width, height, depth };
}

/** The least and greatest distance along a direction. */
export function rangeAlong(direction: Vec3, points: ArrayLike<number>): Float64Array {
  const range = Float64Array.of(Infinity, -Infinity);
  const axis = Float64Array.from(direction);
  for (let i = 0; i < points.length; i += 3) {
    const along = axis[0] * points[i] + axis[1] * points[i + 1] + axis[2] * points[i + 2];
    if (along < range[0]) range[0] = along;
    if (along > range[1]) range[1] = along;
  }
  return range;
}

/** The camera that fits a framing into a rectangle of pixels. */
export function fitCamera(framing: Framing, room: { x: number; y: number; width: number; height: number }): Camera {
  const lengthPerPixel = Math.max(framing.width / room.width, framing.height / room.height);
  return {
    ...framing,
    scale: SAMPLES / (lengthPerPixel || (framing.depth || 1) / room.width),
    x: SAMPLES * (room.x + room.width / 2) - 0.5,
    y: SAMPLES * (room.y + room.height / 2) - 0.5,
  };
}

/** The screen's x, y and depth axes as directions in space, one after another. */
export function screenAxes({ right, up, toward }: View): Float64Array {
  return Float64Array.of(...right, ...times(up, -1), ...times(toward, -1));
}

/** Maps x, y, z triples to screen space. */
export function project(
  camera: Camera,
  points: ArrayLike<number>,
  screen: Float64Array = new Float64Array(points.length),
): Float64Array {
  const m = screenAxes(camera.view).map((part) => part * camera.scale);
  const shifts = Float64Array.of(...camera.center, camera.x, camera.y);
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i] - shifts[0];
    const y = points[i + 1] - shifts[1];
    const z = points[i + 2] - shifts[2];
    screen[i] = m[0] * x + m[1] * y + m[2] * z + shifts[3];
    screen[i + 1] = m[3] * x + m[4] * y + m[5] * z + shifts[4];
    screen[i + 2] = m[6] * x + m[7] * y + m[8] * z;
  }
  return screen;
}

export const toPixels = (samples: number): number => (samples + 0.5) / SAMPLES;

export function pixelOf(camera: Camera, point: Vec3): [x: number, y: number] {
  const [x, y] = project(camera, Float64Array.from(point));
  return [toPixels(x), toPixels(y)];
}

/** A plane in screen space: a point is `x`·x + `y`·y + `z`·depth + `offset` samples above it. */
export interface ScreenPlane {
  x: number;
  y: number;
  z: number;
  offset: number;
}

export function heightOver(plane: ScreenPlane, x: number, y: number, depth: number): number {
  return plane.x * x + plane.y * y + plane.z * depth + plane.offset;
}

export function projectPlane(camera: Camera, { origin, normal }: Plane): ScreenPlane {
  const { view, center, scale } = camera;
  const [x, y, z] = [dot(normal, view.right), -dot(normal, view.up), -dot(normal, view.toward)];
  return { x, y, z, offset: scale * dot(normal, subtract(center, origin)) - x * camera.x - y * camera.y };
}
