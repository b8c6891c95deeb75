// The numbers for one rectangle of a match.
import type { Rectangle } from '../../render/flat/canvas.ts';
import { deltaE, EXTRA, MISSING, meanColor, type Patch, RECOLORED } from './differences.ts';
import type { Match } from './match.ts';
import type { Layer, Overlay } from './overlay.ts';
import { clamp } from './planes.ts';

/** Similarities run from 0 to 1. Those of colour are null for a mesh that has none. */
export interface Signals {
  silhouetteSimilarity: number;
  structuralSimilarity: number;
  perceptualHashSimilarity: number;
  deltaE00: number | null;
  colorSimilarity: number | null;
}

export interface Rating {
  /** The cells that hold either object. */
  pixels: number;
  score: number;
  signals: Signals;
  /** The patches that matter here, worst first. */
  patches: Patch[];
}

/** A clear fault takes this share off the score, however small it is beside the rest: enough to bring 1 under 0.7. */
const FAULT_COST = 0.35;
const SSIM_WINDOW = 8;
const HASH_FREQUENCIES = 8;

function cellsIn({ x, y, width, height }: Rectangle, grid: Overlay): number[] {
  return Array.from({ length: width * height }, (_, k) => (y + Math.floor(k / width)) * grid.width + x + (k % width));
}

/** The mean of SSIM's contrast and structure term over small windows of what both objects cover. */
function structuralSimilarity(overlay: Overlay, rect: Rectangle): number {
  const { reference, capture } = overlay;
  const steadier = 0.09 ** 2;
  let [sum, weight] = [0, 0];
  for (let y = rect.y; y < rect.y + rect.height; y += SSIM_WINDOW)
    for (let x = rect.x; x < rect.x + rect.width; x += SSIM_WINDOW) {
      const width = Math.min(SSIM_WINDOW, rect.x + rect.width - x);
      const height = Math.min(SSIM_WINDOW, rect.y + rect.height - y);
      const cells = cellsIn({ x, y, width, height }, overlay).filter(
        (i) => reference.cover[i] * capture.cover[i] > 0.25,
      );
      if (cells.length === 0) continue;
      const [a, b] = [reference, capture].map(({ luma }) => {
        const mean = cells.reduce((total, i) => total + luma[i], 0) / cells.length;
        return cells.map((i) => luma[i] - mean);
      });
      const moment = (p: number[], q: number[]): number => p.reduce((total, v, k) => total + v * q[k], 0) / p.length;
      sum += (cells.length * (2 * moment(a, b) + steadier)) / (moment(a, a) + moment(b, b) + steadier);
      weight += cells.length;
    }
  return weight > 0 ? clamp(sum / weight, 0, 1) : 0;
}

/** The lowest cosine frequencies of the object on an empty backdrop. */
function lowFrequencies({ cover, luma, width }: Layer, rect: Rectangle): number[] {
  const waves = (length: number): number[][] =>
    Array.from({ length: HASH_FREQUENCIES }, (_, f) =>
      Array.from({ length }, (_, k) => Math.cos((Math.PI * f * (k + 0.5)) / length)),
    );
  const rowSums = waves(rect.width).map((wave) =>
    Array.from({ length: rect.height }, (_, row) => {
      const start = (rect.y + row) * width + rect.x;
      return wave.reduce(
        (sum, w, k) => (cover[start + k] ? sum + w * cover[start + k] * (1 + luma[start + k]) : sum),
        0,
      );
    }),
  );
  return waves(rect.height).flatMap((wave) => rowSums.map((sums) => wave.reduce((sum, w, k) => sum + w * sums[k], 0)));
}

/** The share of those frequencies with the same sign in both, weighted by strength. Signs tell a mirror image apart. */
function hashSimilarity({ reference, capture }: Overlay, rect: Rectangle): number {
  const [a, b] = [reference, capture].map((layer) => lowFrequencies(layer, rect));
  const strengths = a.map((value, k) => Math.sqrt(Math.abs(value) + Math.abs(b[k])));
  const agreeing = strengths.reduce((sum, strength, k) => (a[k] * b[k] > 0 ? sum + strength : sum), 0);
  return agreeing / (strengths.reduce((sum, strength) => sum + strength) || 1);
}

/** Rates the part of a match inside a rectangle of whole cells. */
export function rate({ overlay, kinds, labels, patches, hasColor, distortion }: Match, rect: Rectangle): Rating {
  const { reference, capture } = overlay;
  const cells = cellsIn(rect, overlay).filter((i) => kinds[i] || Math.max(reference.cover[i], capture.cover[i]) >= 0.4);
  const shareOf = (...wanted: number[]): number =>
    cells.filter((i) => wanted.includes(kinds[i])).length / (cells.length || 1);
  const shared = new Set(cells.filter((i) => reference.cover[i] > 0 && capture.cover[i] > 0));
  const [referenceColor, captureColor] = [reference, capture].map((layer) => meanColor(layer, (i) => shared.has(i)));
  const deltaE00 = deltaE(referenceColor, captureColor);

  const silhouette = cells.length > 0 ? 1 - shareOf(MISSING, EXTRA) : 0;
  const structure = structuralSimilarity(overlay, rect);
  const color = shared.size > 0 ? (1 - shareOf(RECOLORED)) * Math.exp(-((deltaE00 / 25) ** 2)) : 0;
  const likeness = hasColor ? silhouette * (0.7 + 0.3 * structure) * (0.5 + 0.5 * color) : silhouette;

  // A patch counts here if it lies mostly here, or fills a good part of what is here.
  const inside = new Uint32Array(patches.length);
  for (const i of cells) if (labels[i] >= 0) inside[labels[i]]++;
  const present = patches
    .filter(({ area, severity }, label) => severity > 0 && inside[label] > Math.min(area / 4, cells.length / 50))
    .sort((a, b) => b.severity - a.severity || b.area - a.area);
  const isDistorted = distortion && inside.some((count) => count > 0);
  const severity = Math.max(present[0]?.severity ?? 0, isDistorted ? distortion.severity : 0);
  return {
    pixels: cells.length,
    score: likeness * (1 - FAULT_COST * severity),
    signals: {
      silhouetteSimilarity: silhouette,
      structuralSimilarity: structure,
      perceptualHashSimilarity: hashSimilarity(overlay, rect),
      deltaE00: hasColor && shared.size > 0 ? deltaE00 : null,
      colorSimilarity: hasColor ? color : null,
    },
    patches: present,
  };
}
