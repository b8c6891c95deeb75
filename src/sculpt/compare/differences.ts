// Where two overlaid objects differ. Nothing counts that has its like within the overlay's slack.
import { type Rgb as CuloriRgb, differenceCiede2000 } from 'culori';
import type { Layer, Overlay } from './overlay.ts';
import { type Blob, clamp, contrast, findBlobs, isHairline, localRange, maskOf } from './planes.ts';

export const MISSING = 1;
export const EXTRA = 2;
export const RECOLORED = 3;
export const LOST_DETAIL = 4;
export const ADDED_DETAIL = 5;

/** One connected difference, in the overlay's cells. Its `kind` is one of the constants above. */
export interface Patch extends Blob {
  /** From 0, lost in the noise, to 1, a fault that fails the comparison by itself. */
  severity: number;
}

export interface Differences {
  /** For each cell, the kind of difference there, or 0. */
  kinds: Uint8Array;
  /** For each cell, its index in `patches`, or −1. */
  labels: Int32Array;
  patches: Patch[];
}

export type Rgb = number[];

/** Lighting moves lightness more than hue, so lightness counts for less. */
const LIGHTNESS_LEEWAY = 1.5;
const OTHER_COLOR = 10;
/** Compression bleeds the backdrop into an outline or a thin part, so there it takes more. */
const OTHER_COLOR_AT_OUTLINE = 20;
/** A step in luma that shows as a line, and how many times weaker it must be in the other image to be gone. */
const VISIBLE_STEP = 0.09;
const GONE = 4;
/** Shading moves no channel's share of a colour by more than this. */
const SAME_HUE = 0.04;
/** The shares of the object's area at which a patch starts to count, and counts in full. */
const NOTICED = 0.0008;
const FAULT = 0.003;
const NOISE_CELLS = 3;
/** A sliver that doubled slack would forgive is a matter of proportion, and counts this much. */
const SLIVER_WEIGHT = 0.15;
/** Where two parts abut, antialiasing lets up to a quarter of the backdrop through as a hairline. */
const SEAM_CONTRAST = 64;

export const asColor = ([r, g, b]: Rgb): CuloriRgb => ({ mode: 'rgb', r: r / 255, g: g / 255, b: b / 255 });
const plainDifference = differenceCiede2000();
const lenientDifference = differenceCiede2000(LIGHTNESS_LEEWAY);

export const deltaE = (a: Rgb, b: Rgb): number => plainDifference(asColor(a), asColor(b));

/** A layer, with 1 for each cell that holds some of the object, and for each that has object all around it. */
interface Side extends Layer {
  present: Uint8Array;
  interior: Uint8Array;
}

function sideOf(layer: Layer): Side {
  const { cover } = layer;
  const { low } = localRange(cover, new Uint8Array(cover.length).fill(1), layer, 1);
  return {
    ...layer,
    present: maskOf(cover.length, (i) => cover[i] >= 0.1),
    interior: maskOf(cover.length, (i) => low[i] > 0.9),
  };
}

/** Marks cells that are object in `layer` and nowhere near in `other`, and likewise cells that are a gap. */
function markShape(kinds: Uint8Array, layer: Layer, other: Layer, slack: number, [asPart, asGap]: number[]): void {
  const { low, high } = localRange(other.cover, new Uint8Array(kinds.length).fill(1), other, slack);
  for (let i = 0; i < kinds.length; i++) {
    if (layer.cover[i] >= 0.4 && high[i] < 0.1) kinds[i] = asPart;
    else if (layer.cover[i] <= 0.3 && low[i] > 0.9) kinds[i] = asGap;
  }
}

/** Marks cells whose colour is far from every blend of the colours near them in `other`. */
function markColor(kinds: Uint8Array, layer: Side, other: Side, slack: number): void {
  const { present } = other;
  const ranges = other.channels.map((channel) => localRange(channel, present, other, slack));
  const own = [0, 0, 0];
  const nearest = [0, 0, 0];
  for (let i = 0; i < kinds.length; i++) {
    if (kinds[i] || layer.cover[i] < 0.4 || !present[i]) continue;
    let gap = 0;
    for (let c = 0; c < 3; c++) {
      own[c] = layer.channels[c][i];
      nearest[c] = clamp(own[c], ranges[c].low[i], ranges[c].high[i]);
      gap = Math.max(gap, Math.abs(own[c] - nearest[c]));
    }
    const limit = layer.interior[i] && other.interior[i] ? OTHER_COLOR : OTHER_COLOR_AT_OUTLINE;
    if (gap > limit && lenientDifference(asColor(own), asColor(nearest)) > limit) kinds[i] = RECOLORED;
  }
}

/** 1 for each interior cell around which only the light changes, and not the hue: a crease, and no painted line. */
function shadedInteriorOf(layer: Side): Uint8Array {
  const { interior } = layer;
  const [red, green, blue] = layer.channels;
  const ranges = layer.channels.map((channel) => {
    const shares = channel.map((value, i) => value / (red[i] + green[i] + blue[i] + 1));
    return localRange(shares, interior, layer, 2);
  });
  return interior.map((isInside, i) => +(isInside && ranges.every(({ low, high }) => high[i] - low[i] < SAME_HUE)));
}

/** Marks lines and creases inside `layer` where `other` is flat. */
function markDetail(kinds: Uint8Array, layer: Side, other: Side, slack: number, kind: number): void {
  const { interior } = layer;
  const own = localRange(layer.luma, interior, layer, 1);
  const theirs = localRange(other.luma, other.present, other, slack + 1);
  for (let i = 0; i < kinds.length; i++) {
    const step = own.high[i] - own.low[i];
    if (kinds[i] || !interior[i] || !other.interior[i] || step < VISIBLE_STEP) continue;
    if (GONE * (theirs.high[i] - theirs.low[i]) < step) kinds[i] = kind;
  }
}

function differingCells(reference: Side, capture: Side, slack: number, hasColor: boolean): Uint8Array {
  const kinds = new Uint8Array(reference.cover.length);
  markShape(kinds, reference, capture, slack, [MISSING, EXTRA]);
  markShape(kinds, capture, reference, slack, [EXTRA, MISSING]);
  if (!hasColor) {
    markDetail(kinds, { ...reference, interior: shadedInteriorOf(reference) }, capture, slack, LOST_DETAIL);
    return kinds;
  }
  markColor(kinds, reference, capture, slack);
  markColor(kinds, capture, reference, slack);
  markDetail(kinds, reference, capture, slack, LOST_DETAIL);
  markDetail(kinds, capture, reference, slack, ADDED_DETAIL);
  return kinds;
}

/** For each cell, the kind of difference there, or 0. Quicker than finding the patches. */
export function differenceKinds({ reference, capture, slack }: Overlay, hasColor: boolean): Uint8Array {
  return differingCells(sideOf(reference), sideOf(capture), slack, hasColor);
}

/** Without `hasColor`, only the silhouettes and the reference's creases are compared. */
export function findDifferences(overlay: Overlay, hasColor: boolean): Differences {
  const [reference, capture] = [overlay.reference, overlay.capture].map(sideOf);
  const kinds = differingCells(reference, capture, overlay.slack, hasColor);
  const { blobs, labels } = findBlobs(kinds, overlay);
  const isAnyNoticed = blobs.some(({ area }) => area > NOTICED * overlay.area);
  const deepKinds = isAnyNoticed ? differingCells(reference, capture, 2 * overlay.slack, hasColor) : kinds;
  const isDeep = new Uint8Array(blobs.length);
  const contrasts = new Float32Array(blobs.length);
  for (let i = 0; i < kinds.length; i++) {
    if (!kinds[i]) continue;
    if (deepKinds[i]) isDeep[labels[i]] = 1;
    contrasts[labels[i]] += contrast(reference, i, capture, i);
  }
  const patches = blobs.map((blob, label) => {
    const isOnSurface = blob.kind !== MISSING && blob.kind !== EXTRA;
    if (isOnSurface && isHairline(blob) && contrasts[label] < SEAM_CONTRAST * blob.area)
      return { ...blob, severity: 0 };
    const share = ((isDeep[label] ? 1 : SLIVER_WEIGHT) * (blob.area - NOISE_CELLS)) / overlay.area;
    return { ...blob, severity: clamp((share - NOTICED) / (FAULT - NOTICED), 0, 1) };
  });
  return { kinds, labels, patches };
}

/** The mean colour of the cells that `counts` picks. */
export function meanColor({ channels, cover }: Layer, counts: (cell: number) => boolean): Rgb {
  const sums = [0, 0, 0];
  let total = 0;
  for (let i = 0; i < cover.length; i++) {
    if (cover[i] === 0 || !counts(i)) continue;
    total += cover[i];
    for (let c = 0; c < 3; c++) sums[c] += cover[i] * channels[c][i];
  }
  return sums.map((sum) => sum / (total || 1));
}
