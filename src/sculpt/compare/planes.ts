// Filters on planes: one number for each pixel, row by row from the top left.

import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import type { Rectangle } from '../../render/flat/canvas.ts';

export interface Size {
  width: number;
  height: number;
}

/** Red, green and blue planes, from 0 to 255. */
export interface Colors extends Size {
  channels: Float32Array[];
}

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

export const longerSide = ({ width, height }: Size): number => Math.max(width, height);

export function blankColors({ width, height }: Size): Colors {
  return { width, height, channels: [0, 1, 2].map(() => new Float32Array(width * height)) };
}

/** 1 for each pixel that passes a test. */
export function maskOf(length: number, passes: (pixel: number) => boolean): Uint8Array {
  const mask = new Uint8Array(length);
  for (let i = 0; i < length; i++) if (passes(i)) mask[i] = 1;
  return mask;
}

export function sumOf(plane: Float32Array | Uint8Array): number {
  let sum = 0;
  for (let i = 0; i < plane.length; i++) sum += plane[i];
  return sum;
}

/** The largest difference in any channel between pixel `i` of `a` and pixel `j` of `b`. */
export function contrast({ channels: a }: Colors, i: number, { channels: b }: Colors, j: number): number {
  return Math.max(Math.abs(a[0][i] - b[0][j]), Math.abs(a[1][i] - b[1][j]), Math.abs(a[2][i] - b[2][j]));
}

/** How much two pixels differ in a way that adding grey cannot explain. */
export function hueContrast({ channels }: Colors, i: number, j: number): number {
  const changes = channels.map((channel) => channel[i] - channel[j]);
  return Math.max(...changes) - Math.min(...changes);
}

/** The mean of each pixel's three by three neighbourhood. */
export function blurred(plane: Float32Array, { width, height }: Size): Float32Array {
  const rows = new Float32Array(plane.length);
  const result = new Float32Array(plane.length);
  for (let y = 0, i = 0; y < height; y++)
    for (let x = 0; x < width; x++, i++)
      rows[i] = plane[x > 0 ? i - 1 : i] + plane[i] + plane[x < width - 1 ? i + 1 : i];
  for (let i = 0; i < rows.length; i++)
    result[i] = (rows[i >= width ? i - width : i] + rows[i] + rows[i + width < rows.length ? i + width : i]) / 9;
  return result;
}

/** The largest value within `radius` pixels along each axis. Each sweep about trebles the reach of the one before. */
export function localMax(plane: Float32Array, { width, height }: Size, radius: number): Float32Array {
  const result = plane.slice();
  const rows = new Float32Array(plane.length);
  for (let reach = 0; reach < radius;) {
    const step = Math.min(2 * reach + 1, radius - reach);
    for (let y = 0, i = 0; y < height; y++)
      for (let x = 0; x < width; x++, i++)
        rows[i] = Math.max(result[i - Math.min(step, x)], result[i], result[i + Math.min(step, width - 1 - x)]);
    for (let y = 0, i = 0; y < height; y++) {
      const [up, down] = [Math.min(step, y) * width, Math.min(step, height - 1 - y) * width];
      for (let x = 0; x < width; x++, i++) result[i] = Math.max(rows[i - up], rows[i], rows[i + down]);
    }
    reach += step;
  }
  return result;
}

/** The smallest and the largest value near each pixel, among those that count. With none, low is above high. */
export function localRange(
  plane: Float32Array,
  counts: Uint8Array,
  size: Size,
  radius: number,
): { low: Float32Array; high: Float32Array } {
  const low = new Float32Array(plane.length);
  const high = new Float32Array(plane.length);
  for (let i = 0; i < plane.length; i++) {
    low[i] = counts[i] ? -plane[i] : -Infinity;
    high[i] = counts[i] ? plane[i] : -Infinity;
  }
  const range = { low: localMax(low, size, radius), high: localMax(high, size, radius) };
  for (let i = 0; i < plane.length; i++) range.low[i] *= -1;
  return range;
}

/** Pixels of one kind that touch along their sides. */
export interface Blob extends Rectangle {
  kind: number;
  area: number;
}

/** The blobs of one kind, or else of every kind but 0, and for each pixel the index of its blob, or −1. */
export function findBlobs(
  kinds: Uint8Array,
  { width, height }: Size,
  only?: number,
): { blobs: Blob[]; labels: Int32Array } {
  const sets = new DisjointSets(kinds.length);
  for (let y = 0, i = 0; y < height; y++)
    for (let x = 0; x < width; x++, i++) {
      if (only ? kinds[i] !== only : kinds[i] === 0) continue;
      const joinsLeft = x > 0 && kinds[i - 1] === kinds[i];
      if (joinsLeft) sets.join(i - 1, i);
      if (y > 0 && kinds[i - width] === kinds[i] && !(joinsLeft && kinds[i - width - 1] === kinds[i]))
        sets.join(i - width, i);
    }
  const blobs: Blob[] = [];
  const labels = new Int32Array(kinds.length).fill(-1);
  for (let y = 0, i = 0; y < height; y++)
    for (let x = 0; x < width; x++, i++) {
      if (only ? kinds[i] !== only : kinds[i] === 0) continue;
      const first = sets.find(i);
      labels[i] = first === i ? blobs.push({ kind: kinds[i], area: 0, x, y, width: 1, height: 1 }) - 1 : labels[first];
      const blob = blobs[labels[i]];
      const left = Math.min(blob.x, x);
      blob.width = Math.max(blob.x + blob.width, x + 1) - left;
      blob.height = y + 1 - blob.y;
      blob.x = left;
      blob.area++;
    }
  return { blobs, labels };
}

/** A blob that is about a pixel or two thick, whichever way it runs. */
export const isHairline = ({ area, width, height }: Blob): boolean => area <= 2 * (width + height);

export function unionOf(a: Rectangle, b: Rectangle): Rectangle {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

export function grown({ x, y, width, height }: Rectangle, margin: number): Rectangle {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** The whole pixels that a rectangle touches inside a frame. */
export function pixelsWithin(rect: Rectangle, frame: Size): Rectangle {
  const x = clamp(Math.floor(rect.x), 0, frame.width);
  const y = clamp(Math.floor(rect.y), 0, frame.height);
  return {
    x,
    y,
    width: clamp(Math.ceil(rect.x + rect.width), x, frame.width) - x,
    height: clamp(Math.ceil(rect.y + rect.height), y, frame.height) - y,
  };
}

/** A rectangle inside `from`, at the matching place inside `to`. */
export function mapRect(rect: Rectangle, from: Rectangle, to: Rectangle): Rectangle {
  const scaleX = to.width / from.width;
  const scaleY = to.height / from.height;
  return {
    x: to.x + (rect.x - from.x) * scaleX,
    y: to.y + (rect.y - from.y) * scaleY,
    width: rect.width * scaleX,
    height: rect.height * scaleY,
  };
}

export const frameOf = ({ width, height }: Size): Rectangle => ({ x: 0, y: 0, width, height });

/** The frame in normalised coordinates. */
export const UNIT_FRAME = frameOf({ width: 1, height: 1 });
