// Both figures resampled onto one grid, so that they can be compared cell by cell.
import type { Rectangle } from '../../render/flat/canvas.ts';
import { inverse, type Pose, posedRect } from './align.ts';
import type { Figure } from './figure.ts';
import {
  blankColors,
  type Colors,
  clamp,
  contrast,
  frameOf,
  grown,
  localMax,
  longerSide,
  mapRect,
  type Size,
  sumOf,
  unionOf,
} from './planes.ts';

/** A cell has the object's colour where it holds any of the object, and the backdrop's elsewhere. */
export interface Layer extends Colors {
  /** The share of each cell that the object covers. */
  cover: Float32Array;
  /** From 0 to 1. */
  luma: Float32Array;
}

export interface Overlay extends Size {
  reference: Layer;
  capture: Layer;
  /** The part of the reference's frame that the grid covers, normalised. */
  window: Rectangle;
  /** The bounds of the reference's object, in cells. */
  box: Rectangle;
  /** How many cells apart two things may be and still be in the same place. */
  slack: number;
  /** The cells that the reference's object covers. */
  area: number;
  /** The cells of a part that shows in one image and has the colour of the other's backdrop. They count as agreeing. */
  camouflagedArea: number;
}

const MOST_CELLS = 160;
const LEAST_CELLS = 32;
/** A cell spans at least this many pixels of the coarser image, so that the sharper one is not held against it. */
const PIXELS_PER_CELL = 1.5;

/** `toFigure` takes grid coordinates to the figure's pixels. */
function resample(figure: Figure, size: Size, toFigure: Pose): Layer {
  const { width, height, channels } = blankColors(size);
  const cover = new Float32Array(width * height);
  const luma = new Float32Array(width * height);
  const across = clamp(Math.ceil(Math.max(Math.abs(toFigure.scaleX), Math.abs(toFigure.scaleY))), 3, 5);
  const [red, green, blue] = figure.channels;
  // Red, green, blue and a count: of the backdrop's samples, then of the object's.
  const sums = new Float64Array(8);
  for (let row = 0, cell = 0; row < height; row++)
    for (let column = 0; column < width; column++, cell++) {
      sums.fill(0);
      for (let v = 0.5; v < across; v++) {
        const y = Math.floor((row + v / across) * toFigure.scaleY + toFigure.shiftY);
        for (let u = 0.5; u < across; u++) {
          const x = Math.floor((column + u / across) * toFigure.scaleX + toFigure.shiftX);
          if (x < 0 || y < 0 || x >= figure.width || y >= figure.height) continue;
          const i = y * figure.width + x;
          const at = 4 * figure.mask[i];
          sums[at] += red[i];
          sums[at + 1] += green[i];
          sums[at + 2] += blue[i];
          sums[at + 3]++;
        }
      }
      const at = sums[7] > 0 ? 4 : 0;
      // Outside the figure's frame the colour is NaN, which is like no other.
      for (let c = 0; c < 3; c++) channels[c][cell] = sums[at + c] / sums[at + 3];
      cover[cell] = sums[7] / across ** 2;
      luma[cell] = (0.2126 * channels[0][cell] + 0.7152 * channels[1][cell] + 0.0722 * channels[2][cell]) / 255;
    }
  return { width, height, channels, cover, luma };
}

/** Gives `layer` the parts of `other` that its backdrop would hide, such as black tyres on black. Returns their area. */
function addCamouflaged(layer: Layer, other: Layer, camouflage: number, slack: number): number {
  if (camouflage < 0) return 0;
  const hidden = other.cover.map((cover, i) =>
    layer.cover[i] === 0 && contrast(layer, i, other, i) <= 1.5 * camouflage ? cover : 0,
  );
  // A hidden part's rim is a blend with its neighbour, and like neither.
  const nearby = localMax(hidden, layer, slack);
  for (let i = 0; i < hidden.length; i++) {
    if (nearby[i] < 0.5 || other.cover[i] <= layer.cover[i]) continue;
    for (let c = 0; c < 3; c++) layer.channels[c][i] = other.channels[c][i];
    layer.luma[i] = other.luma[i];
    layer.cover[i] = other.cover[i];
  }
  return sumOf(hidden);
}

export function overlayOf(reference: Figure, capture: Figure, pose: Pose): Overlay {
  const bounds = unionOf(reference.box, posedRect(capture.box, pose));
  const coarserPixel = Math.max(1, Math.abs(pose.scaleX), Math.abs(pose.scaleY));
  const cells = clamp(longerSide(bounds) / (PIXELS_PER_CELL * coarserPixel), LEAST_CELLS, MOST_CELLS);
  const cell = longerSide(bounds) / cells;
  const slack = cells > 0.6 * MOST_CELLS ? 2 : 1;
  const { x, y, ...extent } = grown(bounds, 2 * cell);
  const size = { width: Math.ceil(extent.width / cell), height: Math.ceil(extent.height / cell) };
  const covered = { x, y, width: size.width * cell, height: size.height * cell };
  const back = inverse(pose);
  const first = resample(reference, size, { scaleX: cell, scaleY: cell, shiftX: x, shiftY: y });
  const second = resample(capture, size, {
    scaleX: cell * back.scaleX,
    scaleY: cell * back.scaleY,
    shiftX: x * back.scaleX + back.shiftX,
    shiftY: y * back.scaleY + back.shiftY,
  });
  const camouflagedArea =
    addCamouflaged(first, second, reference.camouflage, slack) +
    addCamouflaged(second, first, capture.camouflage, slack);
  return {
    ...size,
    reference: first,
    capture: second,
    window: mapRect(covered, frameOf(reference), reference.window),
    box: mapRect(reference.box, covered, frameOf(size)),
    slack,
    area: sumOf(first.cover),
    camouflagedArea,
  };
}
