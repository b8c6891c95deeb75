import { basename, extname } from 'node:path';
import { readInput } from '../../load/files.ts';
import type { LoadOptions } from '../../load/load.ts';
import { MESH_EXTENSIONS } from '../../load/read.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import type { Picture } from '../../render/scene.ts';
import { MeshcheckError } from '../../report/errors.ts';
import type { Comparison, Pair, Region, RegionResult } from '../comparison.ts';
import { sha256 } from '../hash.ts';
import { correctionsFor } from './corrections.ts';
import { type Figure, findFigure, type NoFigure, wholeFigure } from './figure.ts';
import { type Image, readImage, WORKING_SIZE } from './image.ts';
import { type Match, matchFrames, matchObjects } from './match.ts';
import { frameOf, longerSide, mapRect, pixelsWithin, type Size, UNIT_FRAME } from './planes.ts';
import { rate } from './signals.ts';

/** How a comparison reaches files. A command's context is one. */
export interface Files {
  inputPath(path: string): string;
  load(path: string, options: LoadOptions): Promise<Mesh>;
}

type Source = Image & { sha256: string; hasColor: boolean };

/** A reason to trust a comparison less, and the confidence that it leaves. */
interface Doubt {
  note: string;
  confidence: number;
}

/** Under this confidence a comparison is ambiguous. */
const LEAST_CONFIDENCE = 0.65;
/** An object this many pixels across shows all that is compared. */
const AMPLE_SIDE = 96;
/** A region needs this many cells of the object for full confidence. */
const AMPLE_CELLS = 100;
/** A smaller share of the object than this can hide without a note. */
const LEAST_CAMOUFLAGE = 0.005;

export const BUSY_NOTE =
  'The foreground cannot be separated from the background, so frames are compared whole, and position and backdrop count. A plain or transparent background gives a surer result.';

const rounded = (value: number): number => Number(value.toFixed(4));
const sizeOf = ({ width, height }: Size): Size => ({ width, height });

export const isMeshPath = (path: string): boolean => MESH_EXTENSIONS.includes(extname(path).slice(1).toLowerCase());

async function readCapture(path: string, drawing: Pair['mesh'], files: Files): Promise<Source> {
  if (!drawing) return { ...(await readImage(path)), hasColor: true };
  const { captureView } = await import('../../render/capture.ts');
  const mesh = await files.load(path, drawing);
  const canvas = await captureView(mesh, drawing.view, WORKING_SIZE);
  const hasColor = mesh.appearance?.isColored.includes(1) ?? false;
  return { ...sizeOf(canvas), canvas, sha256: sha256(readInput(path)), hasColor };
}

/** Saving the reference again under another name or format does not make it a capture. */
function isSamePicture(a: Image, b: Image): boolean {
  return a.width === b.width && a.height === b.height && Buffer.compare(a.canvas.pixels, b.canvas.pixels) === 0;
}

function doubtsAbout(role: string, figure: Figure | NoFigure): Doubt[] {
  if (figure === 'blank')
    return [
      {
        confidence: 0,
        note: `The ${role} is nearly blank: no object stands out from its backdrop. Frame the object and light it.`,
      },
    ];
  if (figure === 'busy') return [{ confidence: LEAST_CONFIDENCE, note: `The ${role} is busy. ${BUSY_NOTE}` }];
  const side = longerSide(figure.box);
  if (side >= AMPLE_SIDE) return [];
  const confidence = Math.sqrt((side + 8) / (AMPLE_SIDE + 8));
  return [{ confidence, note: `The ${role}'s object is only ${side} pixels across, so small parts cannot be judged.` }];
}

function doubtsAboutMatch({ overlay, hasColor }: Match): Doubt[] {
  const doubts: Doubt[] = [];
  const hidden = Math.min(1, overlay.camouflagedArea / overlay.area);
  if (hidden > LEAST_CAMOUFLAGE)
    doubts.push({
      // An outlined white object on white is clear enough. Only one that is nearly all hidden is ambiguous.
      confidence: 1 - 0.38 * hidden,
      note: `${Math.round(100 * hidden)}% of the object has the colour of the other image's backdrop, so it cannot be checked there. Use a backdrop that contrasts with every part.`,
    });
  if (!hasColor) doubts.push({ confidence: 0.85, note: 'The mesh has no colours, so only its shape was compared.' });
  return doubts;
}

function rateRegion(match: Match, region: Region, confidence: number): RegionResult {
  // The aligned capture may reach past the reference's frame, and the whole includes that.
  const isWhole = region.width === 1 && region.height === 1;
  const grid = frameOf(match.overlay);
  const rating = rate(match, isWhole ? grid : pixelsWithin(mapRect(region, match.overlay.window, grid), grid));
  const signals = Object.entries(rating.signals).map(([name, value]) => [name, value === null ? null : rounded(value)]);
  return {
    ...region,
    pixels: rating.pixels,
    score: rounded(rating.score),
    confidence: rounded(confidence * Math.min(1, Math.sqrt(rating.pixels / AMPLE_CELLS))),
    signals: Object.fromEntries(signals),
    corrections:
      rating.pixels > 0
        ? correctionsFor(match, rating)
        : ['It holds no part of the object. Move it onto the object in the reference.'],
  };
}

function summaryOf(pair: Pair, { score, confidence, corrections }: RegionResult, doubts: Doubt[]): string {
  const names = `${basename(pair.capturePath)} against ${basename(pair.referencePath)}`;
  if (confidence < LEAST_CONFIDENCE)
    return `AMBIGUOUS ${names}: ${doubts[0]?.note ?? 'too little of the object shows.'}`;
  const fault = corrections[0]?.replace(/(?: \(|:).*/, '').toLowerCase();
  return `Score ${score.toFixed(2)}, confidence ${confidence.toFixed(2)}: ${names}${fault ? `; ${fault}` : ''}`;
}

/** Checks that an image shows something to work from. `isBusy` says that its object cannot be told from its backdrop. */
export async function checkReference(path: string): Promise<Size & { sha256: string; isBusy: boolean }> {
  const image = await readImage(path);
  const figure = await findFigure(image);
  if (figure === 'blank')
    throw new MeshcheckError(
      'LOAD_FAILED',
      `${path} is nearly blank: no object stands out from its backdrop.`,
      'Give an image in which the object is large and clear.',
    );
  return { ...sizeOf(image), sha256: image.sha256, isBusy: figure === 'busy' };
}

/** Scores a capture's object against the reference's, as a whole and in regions of the reference's frame. */
export async function compareImages(
  given: Pair,
  regions: Region[],
  files: Files,
): Promise<{ report: Comparison; draw(): Promise<Picture[]> }> {
  const pair = {
    ...given,
    referencePath: files.inputPath(given.referencePath),
    capturePath: files.inputPath(given.capturePath),
  };
  const [reference, capture] = await Promise.all([
    readImage(pair.referencePath),
    readCapture(pair.capturePath, pair.mesh, files),
  ]);
  const [wanted, found] = await Promise.all([findFigure(reference), findFigure(capture)]);
  const match =
    typeof wanted === 'string' || typeof found === 'string'
      ? matchFrames(wholeFigure(reference), wholeFigure(capture), capture.hasColor)
      : matchObjects(wanted, found, capture.hasColor);

  const doubts = [...doubtsAbout('capture', found), ...doubtsAbout('reference', wanted), ...doubtsAboutMatch(match)];
  if (!pair.mesh && isSamePicture(reference, capture))
    doubts.push({ confidence: 0, note: 'The capture is the reference itself. Give a picture of the model.' });
  doubts.sort((a, b) => a.confidence - b.confidence);
  const confidence = doubts[0]?.confidence ?? 1;
  const whole = rateRegion(match, { id: 'full', ...UNIT_FRAME }, confidence);
  const results = regions.length > 0 ? regions.map((region) => rateRegion(match, region, confidence)) : [whole];
  // Two frames that show nothing are alike, but that is no likeness of objects.
  if (wanted === 'blank' || found === 'blank')
    for (const result of [whole, ...results]) Object.assign(result, { score: 0, corrections: [] });

  const report: Comparison = {
    summary: summaryOf(pair, whole, doubts),
    status: 'evidence',
    authority: 'diagnostic-only',
    ...pair,
    referenceSha256: reference.sha256,
    captureSha256: capture.sha256,
    dimensions: {
      reference: sizeOf(reference),
      capture: sizeOf(capture),
      normalizedForComparison: sizeOf(match.overlay),
    },
    overall: { score: whole.score, confidence: whole.confidence },
    ambiguous: whole.confidence < LEAST_CONFIDENCE,
    corrections: whole.corrections,
    regions: results,
    notes: doubts.map(({ note }) => note),
  };
  const draw = async (): Promise<Picture[]> =>
    (await import('./picture.ts')).drawComparison(reference.canvas, capture.canvas, match, report);
  return { report, draw };
}
