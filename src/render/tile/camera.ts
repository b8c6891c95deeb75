import { addScaled, dot, subtract, type Vec3 } from '../../geometry/vector.ts';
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

export function rangeAlong([x, y, z]: Vec3, points: ArrayLike<number>): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < points.length; i += 3) {
    const along = x * points[i] + y * points[i + 1] + z * points[i + 2];
    if (along < low) low = along;
    if (along > high) high = along;
  }
  return [low, high];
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

/** x, y, z triples in screen space. */
export function project({ view, center, scale, x, y }: Camera, points: ArrayLike<number>): Float64Array {
  const { right, up, toward } = view;
  const screen = new Float64Array(points.length);
  for (let i = 0; i < points.length; i += 3) {
    const dx = (points[i] - center[0]) * scale;
    const dy = (points[i + 1] - center[1]) * scale;
    const dz = (points[i + 2] - center[2]) * scale;
    screen[i] = x + dx * right[0] + dy * right[1] + dz * right[2];
    screen[i + 1] = y - dx * up[0] - dy * up[1] - dz * up[2];
    screen[i + 2] = -dx * toward[0] - dy * toward[1] - dz * toward[2];
  }
  return screen;
}

export const toPixels = (samples: number): number => (samples + 0.5) / SAMPLES;

export function pixelOf(camera: Camera, point: Vec3): [x: number, y: number] {
  const [x, y] = project(camera, point);
  return [toPixels(x), toPixels(y)];
}

/** A plane in screen space: a point is `x`·x + `y`·y + `z`·depth + `offset` samples above it. */
export interface ScreenPlane {
  x: number;
  y: number;
  z: number;
  offset: number;
}

export function projectPlane(camera: Camera, { origin, normal }: Plane): ScreenPlane {
  const { view, center, scale } = camera;
  const [x, y, z] = [dot(normal, view.right), -dot(normal, view.up), -dot(normal, view.toward)];
  return { x, y, z, offset: scale * dot(normal, subtract(center, origin)) - x * camera.x - y * camera.y };
}
