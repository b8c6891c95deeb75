// Which pixels are object, given the backdrop. An object ends at a sharp edge; shadows and glows fade out.
import type { Backdrop } from './backdrop.ts';
import { endsOf, isHole } from './holes.ts';
import {
  type Blob,
  type Colors,
  clamp,
  contrast,
  findBlobs,
  hueContrast,
  isHairline,
  localMax,
  maskOf,
} from './planes.ts';

// What a pixel is. Edges are 0, so that they part the blobs of the other kinds.
const EDGE = 0;
const BACKDROP = 1;
const UNLIKE = 2;

/** How far an edge spreads, in pixels. */
const EDGE_WIDTH = 4;
/** How far JPEG ringing reaches from an edge, and its strength as a share of that edge's contrast. */
const RINGING_REACH = 16;
const RINGING_SHARE = 0.22;
/** A smooth blob under this area is part of an edge, or of its ringing. */
const SPECK_AREA = 24;
/** An enclosed blob under this share of the object may be a hole that lies wholly in shadow. */
const SMALL_OPENING = 0.12;
/** No shadow changes this much within two pixels. */
const ALWAYS_SHARP = 36;
/** Compression spreads a change of hue over this many pixels, but no shadow changes the hue this much. */
const HUE_EDGE_WIDTH = 6;
const OTHER_HUE = 36;

/** For each pixel, how far it is from the backdrop, and how far the ringing of the edges near it could take it. */
interface Contrasts {
  unlikeness: Float32Array;
  ringing: Float32Array;
}

function classify(image: Colors, unlikeness: Float32Array, tolerance: number): Uint8Array {
  const { width, height } = image;
  const kinds = new Uint8Array(width * height);
  const isSharp = (i: number, step: number, before: number, after: number): boolean => {
    const near = contrast(image, i - Math.min(1, before) * step, image, i + Math.min(1, after) * step);
    if (near <= tolerance) return false;
    const wide = contrast(
      image,
      i - Math.min(EDGE_WIDTH, before) * step,
      image,
      i + Math.min(EDGE_WIDTH, after) * step,
    );
    return near > ALWAYS_SHARP || near > 0.42 * wide;
  };
  for (let y = 0, i = 0; y < height; y++)
    for (let x = 0; x < width; x++, i++) {
      if (unlikeness[i] <= tolerance) kinds[i] = BACKDROP;
      else kinds[i] = isSharp(i, 1, x, width - 1 - x) || isSharp(i, width, y, height - 1 - y) ? EDGE : UNLIKE;
    }
  return kinds;
}

/** For each blob, how much of its rim fades into the backdrop, and how much meets it at an edge. */
function rimsOf(
  image: Colors,
  kinds: Uint8Array,
  labels: Int32Array,
  count: number,
): Record<'soft' | 'sharp', Uint32Array> {
  const soft = new Uint32Array(count);
  const sharp = new Uint32Array(count);
  const steps = [-1, 1, -image.width, image.width];
  for (let i = 0; i < kinds.length; i++) {
    if (kinds[i] !== UNLIKE) continue;
    for (const step of steps) {
      let reach = 1;
      while (reach <= EDGE_WIDTH && kinds[i + reach * step] === EDGE) reach++;
      // One pixel of an edge may have the backdrop's colour by chance.
      if (kinds[i + reach * step] !== BACKDROP || kinds[i + (reach + 2) * step] !== BACKDROP) continue;
      const inner = i - HUE_EDGE_WIDTH * step;
      const isSharp = reach > 1 || (labels[inner] === labels[i] && hueContrast(image, inner, i + step) > OTHER_HUE);
      (isSharp ? sharp : soft)[labels[i]]++;
    }
  }
  return { soft, sharp };
}

/** Hands shadows, glows and what shows through holes to the backdrop, and specks and ringing to the edges. */
function absorbSoftBlobs(
  image: Colors,
  kinds: Uint8Array,
  { unlikeness, ringing }: Contrasts,
  backdrop: Backdrop,
): void {
  const { blobs, labels } = findBlobs(kinds, image, UNLIKE);
  const relabel = (kindOf: (blob: Blob, label: number) => number): void => {
    blobs.forEach((blob, label) => {
      if (blob.kind === UNLIKE) blob.kind = kindOf(blob, label);
    });
    for (let i = 0; i < kinds.length; i++) if (labels[i] >= 0) kinds[i] = blobs[labels[i]].kind;
  };
  const { soft, sharp } = rimsOf(image, kinds, labels, blobs.length);
  const strong = new Uint32Array(blobs.length);
  for (let i = 0; i < kinds.length; i++) if (labels[i] >= 0 && unlikeness[i] > ringing[i]) strong[labels[i]]++;
  relabel((blob, label) => {
    const { area } = blob;
    if (area < SPECK_AREA) return EDGE;
    if (soft[label] > 4 * sharp[label]) return BACKDROP;
    return (soft[label] > 0 || isHairline(blob)) && strong[label] < area / 5 ? EDGE : UNLIKE;
  });
  const objectArea = blobs.reduce((sum, { kind, area }) => (kind === UNLIKE ? sum + area : sum), 0);
  const outlines = rimsOf(image, kinds, labels, blobs.length).sharp;
  const scene = { image, backdrop, isBackdrop: maskOf(kinds.length, (i) => kinds[i] === BACKDROP) };
  relabel((blob, label) => {
    const isSmallOpening = outlines[label] === 0 && blob.area < SMALL_OPENING * objectArea;
    return isHole(scene, endsOf(blob, label, labels, image.width), isSmallOpening) ? BACKDROP : UNLIKE;
  });
}

/** Peels edge pixels that are nearer to the backdrop beside them than to the object, so the outline is at half contrast. */
function trimEdges(image: Colors, kinds: Uint8Array, ringing: Float32Array, tolerance: number): void {
  const { width, height } = image;
  const strongestAround = (i: number, behind: number): number => {
    let strongest = 0;
    for (let dy = -2; dy <= 2; dy++)
      for (let dx = -2; dx <= 2; dx++) {
        const j = clamp(Math.floor(i / width) + dy, 0, height - 1) * width + clamp((i % width) + dx, 0, width - 1);
        strongest = Math.max(strongest, contrast(image, j, image, behind));
      }
    return strongest;
  };
  // For each peeled pixel, the backdrop pixel that it was judged against.
  const sources = new Map<number, number>();
  let edges: number[] = [];
  for (let i = 0; i < kinds.length; i++) if (kinds[i] === EDGE) edges.push(i);
  for (let round = 0; round < RINGING_REACH; round++) {
    for (const i of edges) {
      const beside = [i - 1, i + 1, i - width, i + width].find((j) => kinds[j] === BACKDROP);
      if (beside === undefined) continue;
      const behind = sources.get(beside) ?? beside;
      const least = Math.max(tolerance, ringing[i], 0.45 * strongestAround(i, behind));
      if (contrast(image, i, image, behind) < least) sources.set(i, behind);
      else kinds[i] = UNLIKE;
    }
    for (const i of edges) if (sources.has(i)) kinds[i] = BACKDROP;
    edges = edges.filter((i) => kinds[i] === EDGE);
  }
}

/** 1 for each pixel of the object, and how far each pixel's colour is from the backdrop's. */
export function cutOut(image: Colors, backdrop: Backdrop): { mask: Uint8Array; unlikeness: Float32Array } {
  const unlikeness = new Float32Array(image.width * image.height);
  for (let i = 0; i < unlikeness.length; i++) unlikeness[i] = contrast(image, i, backdrop, i);
  const kinds = classify(image, unlikeness, backdrop.tolerance);
  const ringing = localMax(unlikeness, image, RINGING_REACH);
  for (let i = 0; i < ringing.length; i++) ringing[i] *= RINGING_SHARE;
  absorbSoftBlobs(image, kinds, { unlikeness, ringing }, backdrop);
  trimEdges(image, kinds, ringing, backdrop.tolerance);
  return { mask: maskOf(kinds.length, (i) => kinds[i] !== BACKDROP), unlikeness };
}
