import { faceAreas, faceNormals } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { type Color, mix, setPixel } from '../flat/canvas.ts';
import { BACK_FACE, heatColor, INK, lit } from '../palette.ts';
import type { Layer, Legend } from '../scene.ts';
import { type Camera, SAMPLES, screenAxes } from './camera.ts';
import { depthCue, lightOn } from './light.ts';
import { type CornerNormals, cornerNormalsOf } from './normals.ts';

/** A layer, with its colours decided. */
export interface Surface extends Layer {
  tint: Color;
  cutColor: Color;
  /** The colour at a point of a face, given by the weights of its second and third corners; −1 for the tint. */
  colorAt?(face: number, weightB: number, weightC: number): Color;
  legend?: Legend;
  /** Room for the vertices in screen space, which each tile overwrites. */
  screen: Float64Array;
  /** Back faces look like front ones. */
  isTwoSided?: boolean;
}

/** Stands for the face where a cutaway goes through material. */
export const CUT = 0x7ffffff;

/** In square samples. A smaller face looks the same without smoothing. */
const SMALLEST_SMOOTH_FACE = 24;
const HATCH_SPACING = 7 * SAMPLES;

/** The slots of `Shader.slopes`: the first corner's x and y, the light there, and how three things change with x and y. */
const [X, Y, LIGHT, LIGHT_X, LIGHT_Y, B_X, B_Y, C_X, C_Y] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** Colours the samples of one surface under one camera. It remembers the last face, since the next is often the same. */
export class Shader {
  readonly surface: Surface;
  private readonly screen: Float64Array;
  readonly faceNormals: Float64Array;
  /** Its colour is the tint, with no texture or heatmap. */
  readonly isPlain: boolean;
  /** The faces that were painted from behind, some more than once. */
  readonly backFaces: number[] = [];
  /** The last face is only a few pixels in size. */
  isTiny = false;
  private readonly mesh: Mesh;
  private readonly axes: Float64Array;
  private readonly faceAreas: Float64Array;
  private readonly smallestSmoothArea: number;
  private readonly perDepth: number;
  private cornerNormals: CornerNormals | undefined;
  private face = -1;
  private isBack = false;
  private readonly slopes = new Float64Array(9);

  constructor(surface: Surface, camera: Camera) {
    this.surface = surface;
    this.screen = surface.screen;
    this.mesh = surface.mesh;
    this.isPlain = !surface.colorAt && !surface.valueAt;
    this.axes = screenAxes(camera.view);
    this.faceNormals = faceNormals(surface.mesh);
    this.faceAreas = faceAreas(surface.mesh);
    this.smallestSmoothArea = SMALLEST_SMOOTH_FACE / camera.scale ** 2;
    this.perDepth = 2 / Math.max(camera.depth * camera.scale, 3);
  }

  /** `exposure` is the share of light that nearby surfaces let through. */
  colorAt(face: number, x: number, y: number, exposure: number): Color {
    const { surface, slopes } = this;
    if (face === CUT) return (x + y) % HATCH_SPACING < SAMPLES ? mix(surface.cutColor, INK, 0.25) : surface.cutColor;
    if (face !== this.face) this.turnTo(face);
    const dx = x - slopes[X];
    const dy = y - slopes[Y];
    let color = this.isBack ? BACK_FACE : surface.tint;
    if (!this.isPlain) {
      const weightB = Math.min(Math.max(slopes[B_X] * dx + slopes[B_Y] * dy, 0), 1);
      const weightC = Math.min(Math.max(slopes[C_X] * dx + slopes[C_Y] * dy, 0), 1 - weightB);
      // A heatmap is not lit, so that each pixel can be read off the legend.
      const value = this.valueAt(weightB, weightC);
      if (surface.legend && !Number.isNaN(value)) return heatColor(surface.legend, value);
      const own = surface.colorAt && !this.isBack ? surface.colorAt(face, weightB, weightC) : -1;
      if (own >= 0) color = own;
    }
    const light = (slopes[LIGHT] + slopes[LIGHT_X] * dx + slopes[LIGHT_Y] * dy) * exposure;
    return lit(color, light);
  }

  /** `colorAt` for a run of whole pixels in one face of a plain surface. `row` is the canvas's first pixel at this y. */
  paintRun(
    pixels: Uint8Array,
    row: number,
    face: number,
    start: number,
    end: number,
    y: number,
    exposures: Float32Array,
  ): void {
    if (face !== this.face) this.turnTo(face);
    const { slopes } = this;
    const color = this.isBack ? BACK_FACE : this.surface.tint;
    const atLeft = slopes[LIGHT] - slopes[LIGHT_X] * slopes[X] + slopes[LIGHT_Y] * (y - slopes[Y]);
    fillRun(pixels, row, start, end, color, atLeft, SAMPLES * slopes[LIGHT_X], exposures);
  }

  private valueAt(weightB: number, weightC: number): number {
    if (!this.surface.valueAt) return Number.NaN;
    const { positions, indices } = this.mesh;
    const a = 3 * indices[3 * this.face];
    const b = 3 * indices[3 * this.face + 1];
    const c = 3 * indices[3 * this.face + 2];
    const weightA = 1 - weightB - weightC;
    return this.surface.valueAt(
      this.face,
      weightA * positions[a] + weightB * positions[b] + weightC * positions[c],
      weightA * positions[a + 1] + weightB * positions[b + 1] + weightC * positions[c + 1],
      weightA * positions[a + 2] + weightB * positions[b + 2] + weightC * positions[c + 2],
    );
  }

  private turnTo(face: number): void {
    const { screen, slopes, faceNormals, axes } = this;
    const { indices } = this.mesh;
    const first = 3 * face;
    const away = faceNormals[first] * axes[6] + faceNormals[first + 1] * axes[7] + faceNormals[first + 2] * axes[8];
    const side = away > 0 ? -1 : 1;
    this.face = face;
    // A face seen edge on is on neither side.
    this.isBack = away > 0.02 && !this.surface.isTwoSided;
    if (this.isBack) this.backFaces.push(face);
    this.isTiny = this.faceAreas[face] < this.smallestSmoothArea;

    const a = 3 * indices[first];
    if (this.isTiny) {
      slopes[LIGHT] = this.lightAt(faceNormals[first], faceNormals[first + 1], faceNormals[first + 2], side, a);
      slopes[LIGHT_X] = slopes[LIGHT_Y] = 0;
      if (this.isPlain) return;
    }
    const b = 3 * indices[first + 1];
    const c = 3 * indices[first + 2];
    const bx = screen[b] - screen[a];
    const by = screen[b + 1] - screen[a + 1];
    const cx = screen[c] - screen[a];
    const cy = screen[c + 1] - screen[a + 1];
    const perArea = 1 / (bx * cy - cx * by);
    slopes[X] = screen[a];
    slopes[Y] = screen[a + 1];
    slopes[B_X] = cy * perArea;
    slopes[B_Y] = -cx * perArea;
    slopes[C_X] = -by * perArea;
    slopes[C_Y] = bx * perArea;
    if (this.isTiny) return;
    slopes[LIGHT] = this.lightAtCorner(first, side);
    const riseB = this.lightAtCorner(first + 1, side) - slopes[LIGHT];
    const riseC = this.lightAtCorner(first + 2, side) - slopes[LIGHT];
    slopes[LIGHT_X] = riseB * slopes[B_X] + riseC * slopes[C_X];
    slopes[LIGHT_Y] = riseB * slopes[B_Y] + riseC * slopes[C_Y];
  }

  private lightAtCorner(corner: number, side: number): number {
    this.cornerNormals ??= cornerNormalsOf(this.mesh);
    const { normals, isFound } = this.cornerNormals;
    if (!isFound[corner]) this.cornerNormals.find(corner);
    return this.lightAt(
      normals[3 * corner],
      normals[3 * corner + 1],
      normals[3 * corner + 2],
      side,
      3 * this.mesh.indices[corner],
    );
  }

  /** The light for a normal, on the given side of it, at a vertex's offset into `screen`. */
  private lightAt(x: number, y: number, z: number, side: number, vertex: number): number {
    const { axes } = this;
    const away = side * (x * axes[6] + y * axes[7] + z * axes[8]);
    const light = lightOn(
      side * (x * axes[0] + y * axes[1] + z * axes[2]),
      side * (x * axes[3] + y * axes[4] + z * axes[5]),
      away,
    );
    return light * depthCue(-away, this.screen[vertex + 2] * this.perDepth);
  }
}

/** Most of a picture's pixels pass through this loop. Alone in a function, it is compiled early and only once. */
function fillRun(
  pixels: Uint8Array,
  row: number,
  start: number,
  end: number,
  color: Color,
  atLeft: number,
  perColumn: number,
  exposures: Float32Array,
): void {
  for (let column = start; column < end; column++)
    setPixel(pixels, row + column, lit(color, (atLeft + perColumn * column) * exposures[column]), 255);
}
