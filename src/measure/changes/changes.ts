// What was added, removed or moved, place by place.
import { boxAround, placeOf } from '../../geometry/box.ts';
import { boundsOf, epsilonOf } from '../../mesh/bounds.ts';
import { faceAreas, surfaceArea } from '../../mesh/faces.ts';
import { faceCount, type Mesh } from '../../mesh/mesh.ts';
import type { Finding, Place } from '../../report/report.ts';
import { formatNumber } from '../../report/text.ts';
import type { Interval } from '../distance/hausdorff.ts';
import { sidesOf, wholeSide } from '../distance/sides.ts';
import { massOf } from '../mass.ts';
import { remainderOf, totalVolume } from '../pieces.ts';
import { materialOf } from '../volume.ts';
import { type Skins, spanOf, throughLength } from './height.ts';
import { hasMostlyMoved, offsetOfWitness } from './offsets.ts';
import { areaOf, enclosedBy, findPatches, gather, type Patch, scrapsIn, signOf } from './patches.ts';
import { meshOfPolygons, scrapsOf } from './scraps.ts';

export interface Change extends Place {
  /** `moved` where there is no solid to gain or lose material. */
  kind: 'added' | 'removed' | 'moved';
  volume: number | null;
  /** From the original surface: positive outward. */
  height: number;
  /** Of its old and new surface together. */
  area: number;
}

export interface LocatedChange extends Change {
  skins: Skins;
}

export interface Changes {
  /** Largest first. */
  list: LocatedChange[];
  /** Why there are no volumes; null if there are. */
  whyNoVolumes: string | null;
}

export const NO_CHANGES: Changes = { list: [], whyNoVolumes: null };

/** Booleans of up to this many faces in all take no time worth saving. */
export const FEW_FACES = 20_000;

export function skinsOf({ before, after }: Patch, like: Mesh): Skins {
  const [old, made] = [before, after].map((scraps) =>
    meshOfPolygons(
      scraps.map(({ corners }) => corners),
      like,
    ),
  );
  return { old, made };
}

function heightOf(skins: Skins, sign: number, before: Mesh, after: Mesh): number {
  const epsilon = epsilonOf(before, after);
  return sign * ((sign < 0 ? throughLength(skins, epsilon) : null) ?? spanOf(skins, before, after, epsilon / 2));
}

function movedPatch(patch: Patch, before: Mesh, after: Mesh): LocatedChange {
  const skins = skinsOf(patch, before);
  const height = heightOf(skins, signOf(patch), before, after);
  return { kind: 'moved', volume: null, height, area: areaOf(scrapsIn(patch)), ...placeOf(patch.box), skins };
}

/** Volumes from the changed surface alone. Null unless each patch closes, and together they make up the difference. */
export function changesByPatches(before: Mesh, after: Mesh, threshold: number): LocatedChange[] | null {
  const patches = findPatches(before, after, threshold);
  const enclosed = patches.map(enclosedBy);
  const isSound = enclosed.every(
    ({ volume, doubt }, i) => volume * signOf(patches[i]) > 0 && doubt <= threshold * areaOf(scrapsIn(patches[i])),
  );
  const unsharedArea = sidesOf(before, after)
    .map(({ source, faces }) => faces.reduce((sum, face) => sum + faceAreas(source)[face], 0))
    .reduce((sum, area) => sum + area);
  const gain = massOf(after).signedVolume - massOf(before).signedVolume;
  const unexplained = enclosed.reduce((rest, { volume }) => rest - volume, gain);
  if (!isSound || Math.abs(unexplained) > (threshold * unsharedArea) / 2) return null;
  return patches.map((patch, i) => ({
    ...movedPatch(patch, before, after),
    kind: enclosed[i].volume > 0 ? 'added' : 'removed',
    volume: Math.abs(enclosed[i].volume),
    center: enclosed[i].center,
  }));
}

/**
 * The pieces of one solid that the other lacks, by the kernel. Rounding joins films to them, which are cut off: only
 * surface that is away from the old or the new mesh counts.
 */
async function piecesOf(sign: 1 | -1, before: Mesh, after: Mesh, threshold: number): Promise<LocatedChange[]> {
  const [larger, smaller] = sign > 0 ? [after, before] : [before, after];
  const { mesh, pieces } = await remainderOf('difference', larger, smaller, threshold);
  if (pieces.length === 0) return [];
  const labels = new Int32Array(faceCount(mesh)).fill(-1);
  for (const [piece, { faces }] of pieces.entries()) for (const face of faces) labels[face] = piece;
  const scraps = [after, before].map((other) => scrapsOf(wholeSide(mesh, other), true, threshold));
  return gather([mesh, mesh], scraps, threshold, { labels }).flatMap((patch): LocatedChange[] => {
    const own = [...new Set(scrapsIn(patch).map(({ face }) => labels[face]))].flatMap((label) => pieces[label] ?? []);
    if (own.length === 0) return [];
    const area = areaOf(scrapsIn(patch));
    // All of a piece's surface faces outward, as new surface does.
    const trimmed = enclosedBy({ ...patch, before: [], after: scrapsIn(patch) });
    const closes = trimmed.doubt <= threshold * area && trimmed.volume > 0;
    const isFilmy = closes && Math.abs(trimmed.volume - totalVolume(own)) > threshold * area;
    const skins = skinsOf(patch, before);
    const change: LocatedChange = {
      kind: sign > 0 ? 'added' : 'removed',
      volume: isFilmy ? trimmed.volume : totalVolume(own),
      height: heightOf(skins, sign, before, after),
      area,
      ...placeOf(patch.box, closes ? trimmed.center : own[0].center),
      skins,
    };
    return [change];
  });
}

export async function changesByKernel(before: Mesh, after: Mesh, threshold: number): Promise<LocatedChange[]> {
  return [...(await piecesOf(1, before, after, threshold)), ...(await piecesOf(-1, before, after, threshold))];
}

const largestFirst = (list: LocatedChange[]): LocatedChange[] =>
  list.sort((first, second) => (second.volume ?? second.area) - (first.volume ?? first.area));

/** Every place that changed by more than `threshold`. */
export async function findChanges(before: Mesh, after: Mesh, threshold: number): Promise<Changes> {
  const [solidBefore, solidAfter] = [await materialOf(before), await materialOf(after)];
  if (!solidBefore || !solidAfter) {
    const list = findPatches(before, after, threshold).map((patch) => movedPatch(patch, before, after));
    return { list: largestFirst(list), whyNoVolumes: `${(solidBefore ? after : before).source.name} is not a solid.` };
  }
  const isLarge = faceCount(before) + faceCount(after) > FEW_FACES;
  const summed =
    isLarge && !hasMostlyMoved(before, after, threshold) ? changesByPatches(solidBefore, solidAfter, threshold) : null;
  return {
    list: largestFirst(summed ?? (await changesByKernel(solidBefore, solidAfter, threshold))),
    whyNoVolumes: null,
  };
}

/** The whole part as one change, where a list of places would say nothing more. */
export function wholeChange(before: Mesh, after: Mesh, { witness }: Interval): Changes {
  const box = boxAround([before, after].flatMap((mesh) => [...boundsOf(mesh).min, ...boundsOf(mesh).max]));
  const change: LocatedChange = {
    kind: 'moved',
    volume: null,
    height: witness ? offsetOfWitness(witness, before) : 0,
    area: surfaceArea(before) + surfaceArea(after),
    ...placeOf(box),
    skins: { old: before, made: after },
  };
  return { list: [change], whyNoVolumes: 'The part moved as a whole. Ask for volumes, or align it first.' };
}

/** The places that changed, or the whole part if it is large and most of it moved. */
export async function outlineChanges(
  before: Mesh,
  after: Mesh,
  threshold: number,
  interval: Interval,
): Promise<Changes> {
  const isSlow = faceCount(before) + faceCount(after) > FEW_FACES && hasMostlyMoved(before, after, threshold);
  return isSlow ? wholeChange(before, after, interval) : findChanges(before, after, threshold);
}

export function volumeOfKind({ list, whyNoVolumes }: Changes, kind: Change['kind']): number | null {
  if (whyNoVolumes) return null;
  return list.reduce((sum, change) => sum + (change.kind === kind ? (change.volume ?? 0) : 0), 0);
}

function describeChange({ kind, volume, height }: Change): string {
  if (volume === null) return `The surface moved by ${formatNumber(Math.abs(height))}`;
  const size = `${formatNumber(Math.abs(height))} ${kind === 'added' ? 'high' : 'deep'}`;
  return `A volume of ${formatNumber(volume)} was ${kind}, ${size}`;
}

/** An error for each change that should not have happened. */
export function changeFindings(changes: Change[], code: string, hint: string): Finding[] {
  return changes.map((change) => {
    const { area, center, bbox_min, bbox_max } = change;
    return {
      code,
      severity: 'error',
      message: describeChange(change),
      hint,
      count: 1,
      area,
      center,
      bbox_min,
      bbox_max,
    };
  });
}
