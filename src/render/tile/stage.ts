import { blend, type Canvas, type Color, setPixel } from '../flat/canvas.ts';
import { type Camera, heightOver, type Plane, project, projectPlane, SAMPLES, screenAxes } from './camera.ts';
import { paintHeatRun } from './heat-run.ts';
import { EMPTY, type Raster } from './raster.ts';
import { CUT, Shader, type Surface } from './shader.ts';
import type { Shadows } from './shadows.ts';
import { indicesWithoutStacks } from './stacks.ts';

/** A sample's id is its face, shifted up by this many bits, and then its surface. */
const SURFACE_BITS = 4;
const SURFACE_MASK = (1 << SURFACE_BITS) - 1;
/** In samples. Where surfaces coincide, the earlier one shows. */
const SURFACE_SETBACK = 0.05;
/** In samples. A point no farther than this behind a face lies on it. */
export const ON_SURFACE = 0.25;

/** In samples. Neighbouring samples closer in depth than this are taken to be on one surface. */
const SAME_SURFACE = 4;

/** The first pixel, from `column` on, with a sample whose id differs from the first sample's. */
function endOfRun(ids: Int32Array, width: number, y: number, column: number): number {
  const rowStart = y * width;
  let sample = rowStart + SAMPLES * column;
  const id = ids[sample];
  while (
    sample < rowStart + width &&
    ((ids[sample] ^ id) | (ids[sample + 1] ^ id) | (ids[sample + width] ^ id) | (ids[sample + width + 1] ^ id)) === 0
  )
    sample += SAMPLES;
  return (sample - rowStart) / SAMPLES;
}

function paintColoredRun(
  { pixels, width }: Canvas,
  shader: Shader,
  face: number,
  row: number,
  start: number,
  end: number,
  opacity: number,
  exposures: Float32Array,
): void {
  const colorAt = (column: number): Color => shader.colorAt(face, SAMPLES * column, SAMPLES * row, exposures[column]);
  if (shader.surface.valueAt && opacity === 1 && face !== CUT) paintHeatRun(pixels, width, row, start, end, colorAt);
  else for (let column = start; column < end; column++) blend(pixels, row * width + column, colorAt(column), opacity);
}

/** Surfaces under one camera: which is nearest at each sample, and so what can be seen. */
export class Stage {
  readonly camera: Camera;
  readonly raster: Raster;
  readonly shaders: Shader[];
  private readonly axes: Float64Array;

  constructor(canvas: Canvas, raster: Raster, camera: Camera, surfaces: Surface[], cut?: Plane) {
    this.camera = camera;
    this.axes = screenAxes(camera.view);
    this.raster = raster.reset(SAMPLES * canvas.width, SAMPLES * canvas.height, cut && projectPlane(camera, cut));
    this.shaders = surfaces.map((surface, i) => {
      const screen = project(camera, surface.mesh.positions, surface.screen);
      if (i > 0) for (let depth = 2; depth < screen.length; depth += 3) screen[depth] += SURFACE_SETBACK;
      raster.addFaces(screen, indicesWithoutStacks(surface.mesh), i, 1 << SURFACE_BITS);
      if (!surface.isGhost) raster.fillCut((CUT << SURFACE_BITS) | i);
      return new Shader(surface, camera);
    });
  }

  /** Leaves only what stands clear in front of another stage. */
  keepInFrontOf({ raster: other }: Stage): void {
    const { width, height, depths, ids } = this.raster;
    for (let sample = 0; sample < width * height; sample++)
      if (depths[sample] > other.depths[sample] - ON_SURFACE) ids[sample] = EMPTY;
  }

  paint(canvas: Canvas, opacity: number, shadows?: Shadows): void {
    const exposures = new Float32Array(canvas.width).fill(1);
    for (let row = 0; row < canvas.height; row++) {
      shadows?.exposeRow(SAMPLES * row, exposures);
      this.paintRow(canvas, row, opacity, exposures);
    }
  }

  private paintRow(canvas: Canvas, row: number, opacity: number, exposures: Float32Array): void {
    const { pixels, width: columns } = canvas;
    const { ids, width } = this.raster;
    const y = SAMPLES * row;
    const first = row * columns;
    for (let column = 0; column < columns;) {
      const id = ids[y * width + SAMPLES * column];
      const end = endOfRun(ids, width, y, column);
      const shader = id === EMPTY ? undefined : this.shaders[id & SURFACE_MASK];
      const face = id >> SURFACE_BITS;
      if (end === column) this.paintMixedPixel(pixels, first + column, SAMPLES * column, y, exposures[column], opacity);
      else if (shader?.isPlain && opacity === 1 && face !== CUT)
        shader.paintRun(pixels, first, face, column, end, y, exposures);
      else if (shader) paintColoredRun(canvas, shader, face, row, column, end, opacity, exposures);
      column = Math.max(end, column + 1);
    }
  }

  /** The mean of a pixel's samples. Those next to each other on a finely meshed surface, or a heatmap, share a colour. */
  private paintMixedPixel(
    pixels: Uint8Array,
    pixel: number,
    x: number,
    y: number,
    exposure: number,
    opacity: number,
  ): void {
    const { width, ids, depths } = this.raster;
    let redBlue = 0;
    let green = 0;
    let count = 0;
    let color = 0;
    let coloredId = EMPTY;
    let coloredDepth = 0;
    for (let k = 0; k < 4; k++) {
      const sample = (y + (k >> 1)) * width + x + (k & 1);
      const id = ids[sample];
      if (id === EMPTY) continue;
      const shader = this.shaders[id & SURFACE_MASK];
      const isNear = count > 0 && Math.abs(depths[sample] - coloredDepth) < SAME_SURFACE;
      if (id !== coloredId && !(isNear && (shader.isPlain ? shader.isTiny : shader.surface.valueAt))) {
        color = shader.colorAt(id >> SURFACE_BITS, x + (k & 1), y + (k >> 1), exposure);
        coloredId = id;
        coloredDepth = depths[sample];
      }
      redBlue += color & 0xff00ff;
      green += color & 0xff00;
      count++;
    }
    const mean = (((redBlue >> 16) / count) << 16) | (((green >> 8) / count) << 8) | ((redBlue & 0xffff) / count);
    if (opacity * count === 4) setPixel(pixels, pixel, mean, 255);
    else blend(pixels, pixel, mean, (opacity * count) / 4);
  }

  isCutAway(x: number, y: number, depth: number): boolean {
    const { cut } = this.raster;
    return cut !== undefined && heightOver(cut, x, y, depth) > ON_SURFACE;
  }

  /** Whether a point in screen space shows: one of the four samples round it is behind it, or on a face through it. */
  shows(x: number, y: number, depth: number): boolean {
    const { width, height, depths, ids, cut } = this.raster;
    const { axes } = this;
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
        if (heightOver(cut, x, y, depth) > -ON_SURFACE) return true;
        continue;
      }
      const normals = this.shaders[id & SURFACE_MASK].faceNormals;
      let offFace = 0;
      for (let axis = 0; axis < 3; axis++)
        offFace +=
          normals[3 * face + axis] * ((x - column) * axes[axis] + (y - row) * axes[3 + axis] + behind * axes[6 + axis]);
      if (Math.abs(offFace) < ON_SURFACE) return true;
    }
    return false;
  }
}
