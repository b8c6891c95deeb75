import type { Canvas, Rectangle } from '../../render/flat/canvas.ts';
import { findBackdrop, grainOf } from './backdrop.ts';
import { cutOut } from './cut-out.ts';
import { type Image, WORKING_SIZE } from './image.ts';
import {
  type Blob,
  blankColors,
  blurred,
  type Colors,
  findBlobs,
  frameOf,
  grown,
  longerSide,
  mapRect,
  maskOf,
  pixelsWithin,
  sumOf,
  UNIT_FRAME,
  unionOf,
} from './planes.ts';

/** An image with its object marked. Pixels outside the mask keep the backdrop's colour. */
export interface Figure extends Colors {
  mask: Uint8Array;
  /** The object's bounds, in pixels. */
  box: Rectangle;
  /** The part of the image's frame that these pixels cover, normalised. */
  window: Rectangle;
  /** A part within this contrast of the backdrop would not show. Negative on transparency, where every part shows. */
  camouflage: number;
}

/** Why an image has no figure: it shows next to nothing, or too much to pick an object from. */
export type NoFigure = 'blank' | 'busy';

/** An object smaller than this, in pixels, shows nothing that can be compared. */
const LEAST_SIDE = 16;
const LEAST_AREA = 64;
/** A detached piece belongs to the object if it is this large a share of it, or lies this near, as a share of its size. */
const PIECE_SHARE = 0.02;
const PIECE_REACH = 0.2;
const MOST_PIECES_AT_BORDER = 4;
/** Grain above this standard deviation is blurred away first. */
const MOST_GRAIN = 2;
/** An image with no outline is blank unless its mean contrast with the backdrop is above this. */
const LEAST_BUSY_CONTRAST = 20;

/** With `matte`, transparency is filled with that grey. */
function colorsOf({ pixels, ...size }: Canvas, matte?: number): Colors {
  const colors = blankColors(size);
  colors.channels.forEach((channel, c) => {
    for (let i = 0; i < channel.length; i++) {
      const value = pixels[4 * i + c];
      channel[i] = matte === undefined ? value : matte + ((value - matte) * pixels[4 * i + 3]) / 255;
    }
  });
  return colors;
}

function withoutGrain(colors: Colors): Colors {
  let result = colors;
  for (let round = 0; round < 2 && grainOf(result) > MOST_GRAIN; round++)
    result = { ...result, channels: result.channels.map((channel) => blurred(channel, colors)) };
  return result;
}

function touchesBorder({ x, y, width, height }: Rectangle, frame: Colors): boolean {
  return x === 0 || y === 0 || x + width === frame.width || y + height === frame.height;
}

/** Clears specks, captions and other things that are not the object from the mask, and returns the object's bounds. */
function keepObject(mask: Uint8Array, frame: Colors): Rectangle | NoFigure {
  // Grown by a pixel, so that a thin line stays one piece.
  const joined = mask.slice();
  for (let i = 0; i < mask.length; i++) {
    if (!mask[i]) continue;
    if ((i + 1) % frame.width > 0) joined[i + 1] = 1;
    if (i + frame.width < mask.length) joined[i + frame.width] = 1;
  }
  const { blobs, labels } = findBlobs(joined, frame);
  if (blobs.length === 0) return 'blank';
  const main = blobs.reduce((largest, blob) => (blob.area > largest.area ? blob : largest));
  const isLarge = ({ area }: Blob): boolean => area >= PIECE_SHARE * main.area;
  const atBorder = blobs.filter((blob) => isLarge(blob) && blob.area > LEAST_AREA && touchesBorder(blob, frame));
  if (atBorder.length > MOST_PIECES_AT_BORDER) return 'busy';
  const reach = grown(main, PIECE_REACH * longerSide(main));
  const isNear = ({ x, y, width, height }: Blob): boolean =>
    x < reach.x + reach.width && x + width > reach.x && y < reach.y + reach.height && y + height > reach.y;
  const isKept = blobs.map(
    (blob) =>
      (isLarge(blob) && (isNear(blob) || !touchesBorder(blob, frame))) ||
      (isNear(blob) && blob.area > Math.max(12, 0.001 * main.area)),
  );
  for (let i = 0; i < mask.length; i++) if (mask[i] && !isKept[labels[i]]) mask[i] = 0;
  return blobs.filter((_, label) => isKept[label]).reduce<Rectangle>(unionOf, main);
}

/** A pixel on the outline is part backdrop, so it takes the colour of its neighbour that is least so. */
function cleanOutline({ width, channels }: Colors, mask: Uint8Array, unlikeness: Float32Array): void {
  const steps = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
  const originals = channels.map((channel) => channel.slice());
  for (let i = 0; i < mask.length; i++) {
    if (!mask[i] || (mask[i - 1] && mask[i + 1] && mask[i - width] && mask[i + width])) continue;
    let purest = i;
    for (const step of steps) if (mask[i + step] && unlikeness[i + step] > unlikeness[purest]) purest = i + step;
    for (let c = 0; c < 3; c++) channels[c][i] = originals[c][purest];
  }
}

/** The mask that alpha gives, if enough of the image is transparent for that to be its backdrop. */
function maskFromAlpha({ pixels }: Canvas): Uint8Array | undefined {
  let solid = 0;
  for (let at = 3; at < pixels.length; at += 4) solid = Math.max(solid, pixels[at]);
  // A shadow is black and see-through; glass and soft outlines keep their colour.
  const isDark = (i: number): boolean => Math.max(pixels[4 * i], pixels[4 * i + 1], pixels[4 * i + 2]) < 16;
  const mask = maskOf(pixels.length / 4, (i) => pixels[4 * i + 3] > (isDark(i) ? 0.65 : 0.3) * solid);
  return sumOf(mask) < 0.99 * mask.length ? mask : undefined;
}

function separate(canvas: Canvas, window: Rectangle): Figure | NoFigure {
  const alphaMask = maskFromAlpha(canvas);
  if (alphaMask) {
    const colors = colorsOf(canvas);
    const box = keepObject(alphaMask, colors);
    return typeof box === 'string' ? box : { ...colors, mask: alphaMask, box, window, camouflage: -1 };
  }
  const colors = withoutGrain(colorsOf(canvas));
  const backdrop = findBackdrop(colors);
  if (!backdrop) return 'busy';
  const { mask, unlikeness } = cutOut(colors, backdrop);
  const box = keepObject(mask, colors);
  // An image with no sharp outline may still be far from its backdrop: a photograph out of focus.
  if (box === 'blank' && sumOf(unlikeness) > LEAST_BUSY_CONTRAST * mask.length) return 'busy';
  if (typeof box === 'string') return box;
  cleanOutline(colors, mask, unlikeness);
  return { ...colors, mask, box, window, camouflage: backdrop.tolerance };
}

/** A small object in a large image is cut out again from the full-size pixels around it. */
async function closer(image: Image, figure: Figure): Promise<Figure> {
  if (!image.crop || longerSide(image) <= WORKING_SIZE || longerSide(figure.box) > WORKING_SIZE / 3) return figure;
  const around = grown(figure.box, 8 + longerSide(figure.box) / 3);
  const part = pixelsWithin(mapRect(around, frameOf(figure), frameOf(image)), image);
  const again = separate(await image.crop(part), mapRect(part, frameOf(image), UNIT_FRAME));
  return typeof again === 'string' ? figure : again;
}

/** Separates an image's object from its backdrop. */
export async function findFigure(image: Image): Promise<Figure | NoFigure> {
  if (Math.min(image.canvas.width, image.canvas.height) < LEAST_SIDE) return 'blank';
  const found = separate(image.canvas, UNIT_FRAME);
  if (typeof found === 'string') return found;
  const figure = await closer(image, found);
  const area = sumOf(figure.mask);
  const isDust = area < 0.004 * figure.box.width * figure.box.height;
  return longerSide(figure.box) < LEAST_SIDE || area < LEAST_AREA || isDust ? 'blank' : figure;
}

/** The whole frame, taken as the object. */
export function wholeFigure({ canvas }: Image): Figure {
  const mask = new Uint8Array(canvas.width * canvas.height).fill(1);
  return { ...colorsOf(canvas, 255), mask, box: frameOf(canvas), window: UNIT_FRAME, camouflage: -1 };
}
