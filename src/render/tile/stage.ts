import { blend, type Canvas } from '../flat/canvas.ts';
import { type Camera, type Plane, project, projectPlane, SAMPLES } from './camera.ts';
import { EMPTY, type Raster } from './raster.ts';
import { CUT, Shader, type Surface } from './shader.ts';
import type { Shadows } from './shadows.ts';

/** A sample's id is its face, shifted up by this many bits, and then its surface. */
const SURFACE_BITS = 4;
const SURFACE_MASK = (1 << SURFACE_BITS) - 1;
/** In samples. Where surfaces coincide, the earlier one shows. */
const SURFACE_SETBACK = 0.05;
/** In samples. A point no farther than this behind a face lies on it. */
export const ON_SURFACE = 0.25;

/** Surfaces under one camera: which is nearest at each sample, and so what can be seen. */
export class Stage {
  readonly camera: Camera;
  readonly raster: Raster;
  readonly shaders: Shader[];

  constructor(canvas: Canvas, raster: Raster, camera: Camera, surfaces: Surface[], cut?: Plane) {
    this.camera = camera;
    this.raster = raster.reset(SAMPLES * canvas.width, SAMPLES * canvas.height, cut && projectPlane(camera, cut));
    this.shaders = surfaces.map((surface, i) => {
      const screen = project(camera, surface.mesh.positions);
      if (i > 0) for (let depth = 2; depth < screen.length; depth += 3) screen[depth] += SURFACE_SETBACK;
      raster.addFaces(screen, surface.mesh.indices, i, 1 << SURFACE_BITS);
      if (!surface.isGhost) raster.fillCut((CUT << SURFACE_BITS) | i);
      return new Shader(surface, camera, screen);
    });
  }

  /** Leaves only what stands clear in front of another stage. */
  keepInFrontOf({ raster: other }: Stage): void {
    const { width, height, depths, ids } = this.raster;
    for (let sample = 0; sample < width * height; sample++)
      if (depths[sample] > other.depths[sample] - ON_SURFACE) ids[sample] = EMPTY;
  }

  paint(canvas: Canvas, opacity: number, shadows?: Shadows): void {
    for (let row = 0; row < canvas.height; row++) this.paintRow(canvas, row, opacity, shadows);
  }

  private paintRow({ pixels, width: columns }: Canvas, row: number, opacity: number, shadows?: Shadows): void {
    const { width, ids, depths } = this.raster;
    const { shaders } = this;
    const y = SAMPLES * row;
    for (let column = 0, sample = y * width; column < columns; column++, sample += SAMPLES) {
      const id = ids[sample];
      const isOneFace = id === ids[sample + 1] && id === ids[sample + width] && id === ids[sample + width + 1];
      if (isOneFace && id === EMPTY) continue;
      const x = SAMPLES * column;
      const shadow = shadows ? shadows.at(x, y, depths[sample]) : 0;
      if (isOneFace) {
        const color = shaders[id & SURFACE_MASK].colorAt(id >> SURFACE_BITS, x, y, shadow);
        blend(pixels, row * columns + column, color, opacity);
      } else this.paintMixedPixel(pixels, row * columns + column, x, y, shadow, opacity);
    }
  }

  /** The mean of a pixel's samples. One on the same surface as the first, and near it, shares a costly heatmap value. */
  private paintMixedPixel(
    pixels: Uint8Array,
    pixel: number,
    x: number,
    y: number,
    shadow: number,
    opacity: number,
  ): void {
    const { width, ids, depths } = this.raster;
    let redBlue = 0;
    let green = 0;
    let count = 0;
    let last = -1;
    let color = 0;
    for (let k = 0; k < 4; k++) {
      const sample = (y + (k >> 1)) * width + x + (k & 1);
      const id = ids[sample];
      if (id === EMPTY) continue;
      const shader = this.shaders[id & SURFACE_MASK];
      const isShared =
        last >= 0 &&
        (id === ids[last] || (shader.surface.valueAt !== undefined && Math.abs(depths[sample] - depths[last]) < 4));
      if (!isShared) {
        color = shader.colorAt(id >> SURFACE_BITS, x + (k & 1), y + (k >> 1), shadow);
        last = sample;
      }
      redBlue += color & 0xff00ff;
      green += color & 0xff00;
      count++;
    }
    const mean = (((redBlue >> 16) / count) << 16) | (((green >> 8) / count) << 8) | ((redBlue & 0xffff) / count);
    blend(pixels, pixel, mean, (opacity * count) / 4);
  }

  isCutAway(x: number, y: number, depth: number): boolean {
    const { cut } = this.raster;
    return cut !== undefined && cut.x * x + cut.y * y + cut.z * depth + cut.offset > ON_SURFACE;
  }

  /** Whether a point in screen space shows: one of the four samples round it is behind it, or on a face through it. */
  shows(x: number, y: number, depth: number): boolean {
    const { width, height, depths, ids, cut } = this.raster;
    const { right, up, toward } = this.camera.view;
    const left = Math.min(Math.max(Math.floor(x), 0), width - 2) | 0;
    const top = Math.min(Math.max(Math.floor(y), 0), height - 2) | 0;
    for (let k = 0; k < 4; k++) {
      const column = left + (k & 1);
      const row = top + (k >> 1);
      const behind = depth - depths[row * width + column];
      if (behind < ON_SURFACE) return true;
      const id = ids[row * width + column];
      if (id === EMPTY || behind > 12) continue;
      const face = id >> SURFACE_BITS;
      if (cut && face === CUT) {
        if (cut.x * x + cut.y * y + cut.z * depth + cut.offset > -ON_SURFACE) return true;
        continue;
      }
      const normals = this.shaders[id & SURFACE_MASK].faceNormals;
      let offFace = 0;
      for (let axis = 0; axis < 3; axis++)
        offFace +=
          normals[3 * face + axis] * ((x - column) * right[axis] - (y - row) * up[axis] - behind * toward[axis]);
      if (Math.abs(offFace) < ON_SURFACE) return true;
    }
    return false;
  }
}
