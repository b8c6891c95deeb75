import type { Vec3 } from '../../geometry/vector.ts';
import { faceAreas, faceNormals } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { type Color, mix } from '../flat/canvas.ts';
import { BACK_FACE, heatColor, INK, lit } from '../palette.ts';
import type { Layer, Legend } from '../scene.ts';
import { type Camera, SAMPLES } from './camera.ts';
import { Lamps } from './light.ts';
import { type CornerNormals, cornerNormalsOf } from './normals.ts';

/** A layer, with its colours decided. */
export interface Surface extends Layer {
  tint: Color;
  cutColor: Color;
  /** The colour at a point of a face, given by the weights of its second and third corners; −1 for the tint. */
  colorAt?(face: number, weightB: number, weightC: number): Color;
  legend?: Legend;
  /** Back faces look like front ones. */
  isTwoSided?: boolean;
}

/** Stands for the face where a cutaway goes through material. */
export const CUT = 0x7ffffff;

/** In square samples. A smaller face looks the same without smoothing. */
const SMALLEST_SMOOTH_FACE = 24;
/** How much darker the farthest face is than the nearest, when both are seen straight on. */
const DEPTH_CUE = 0.2;
const HATCH_SPACING = 7 * SAMPLES;

/** Colours the samples of one surface under one camera. It remembers the last face, since the next is often the same. */
export class Shader {
  readonly surface: Surface;
  /** The mesh's vertices in screen space. */
  readonly screen: Float64Array;
  readonly faceNormals: Float64Array;
  showedBackFace = false;
  private readonly mesh: Mesh;
  private readonly lamps: Lamps;
  private readonly toward: Vec3;
  private readonly faceAreas: Float64Array;
  private readonly smallestSmoothArea: number;
  private readonly halfDepth: number;
  private cornerNormals: CornerNormals | undefined;
  private face = -1;
  private isBack = false;
  /** The face's light, and the weights of its second and third corners: each at its first corner, per x and per y. */
  private readonly slopes = new Float64Array(11);

  constructor(surface: Surface, camera: Camera, screen: Float64Array) {
    this.surface = surface;
    this.screen = screen;
    this.mesh = surface.mesh;
    this.lamps = new Lamps(camera.view);
    this.toward = camera.view.toward;
    this.faceNormals = faceNormals(surface.mesh);
    this.faceAreas = faceAreas(surface.mesh);
    this.smallestSmoothArea = SMALLEST_SMOOTH_FACE / camera.scale ** 2;
    this.halfDepth = Math.max((camera.depth * camera.scale) / 2, 1);
  }

  /** `shadow` is the share of light that nearby surfaces take away. */
  colorAt(face: number, x: number, y: number, shadow: number): Color {
    const { surface, slopes } = this;
    if (face === CUT) return (x + y) % HATCH_SPACING < SAMPLES ? mix(surface.cutColor, INK, 0.25) : surface.cutColor;
    if (face !== this.face) this.turnTo(face);
    const dx = x - slopes[0];
    const dy = y - slopes[1];
    let color = this.isBack ? BACK_FACE : surface.tint;
    if (surface.valueAt || surface.colorAt) {
      const weightB = Math.min(Math.max(slopes[5] * dx + slopes[6] * dy, 0), 1);
      const weightC = Math.min(Math.max(slopes[7] * dx + slopes[8] * dy, 0), 1 - weightB);
      // A heatmap is not lit, so that each pixel can be read off the legend.
      const value = this.valueAt(weightB, weightC);
      if (surface.legend && !Number.isNaN(value)) return heatColor(surface.legend, value);
      const own = surface.colorAt && !this.isBack ? surface.colorAt(face, weightB, weightC) : -1;
      if (own >= 0) color = own;
    }
    return lit(color, Math.max(slopes[2] + slopes[3] * dx + slopes[4] * dy, 0.3) * (1 - shadow));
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
    const { screen, slopes, lamps, faceNormals, toward } = this;
    const { indices } = this.mesh;
    const first = 3 * face;
    const a = 3 * indices[first];
    const b = 3 * indices[first + 1];
    const c = 3 * indices[first + 2];
    const facing =
      faceNormals[first] * toward[0] + faceNormals[first + 1] * toward[1] + faceNormals[first + 2] * toward[2];
    const side = facing < 0 ? -1 : 1;
    this.face = face;
    // A face seen edge on is on neither side.
    this.isBack = facing < -0.02 && !this.surface.isTwoSided;
    this.showedBackFace ||= this.isBack;

    const bx = screen[b] - screen[a];
    const by = screen[b + 1] - screen[a + 1];
    const cx = screen[c] - screen[a];
    const cy = screen[c + 1] - screen[a + 1];
    const perArea = 1 / (bx * cy - cx * by);
    slopes[0] = screen[a];
    slopes[1] = screen[a + 1];
    slopes[5] = cy * perArea;
    slopes[6] = -cx * perArea;
    slopes[7] = -by * perArea;
    slopes[8] = bx * perArea;
    if (this.faceAreas[face] < this.smallestSmoothArea) {
      slopes[2] = lamps.lightOn(faceNormals, first, side) * this.depthCue(faceNormals, first, a);
      slopes[3] = slopes[4] = 0;
      return;
    }
    const light = this.lightAt(first, side);
    const riseB = this.lightAt(first + 1, side) - light;
    const riseC = this.lightAt(first + 2, side) - light;
    slopes[2] = light;
    slopes[3] = riseB * slopes[5] + riseC * slopes[7];
    slopes[4] = riseB * slopes[6] + riseC * slopes[8];
  }

  private lightAt(corner: number, side: number): number {
    this.cornerNormals ??= cornerNormalsOf(this.mesh);
    this.cornerNormals.find(corner);
    const { normals } = this.cornerNormals;
    return (
      this.lamps.lightOn(normals, 3 * corner, side) * this.depthCue(normals, 3 * corner, 3 * this.mesh.indices[corner])
    );
  }

  /** Parallel faces get the same light, so those seen straight on are told apart by their depth. */
  private depthCue(normals: ArrayLike<number>, at: number, vertex: number): number {
    const { toward } = this;
    const facing = Math.abs(normals[at] * toward[0] + normals[at + 1] * toward[1] + normals[at + 2] * toward[2]);
    if (facing < 0.8) return 1;
    const depth = Math.min(Math.max(this.screen[vertex + 2] / this.halfDepth, -1), 1);
    return 1 - (DEPTH_CUE / 2) * (depth + 0.5) * 25 * (facing - 0.8) * (facing - 0.8);
  }
}
