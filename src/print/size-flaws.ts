// The errors that the bounding box shows.

import { type Box, placeOf } from '../geometry/box.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { boundsOf, epsilonOf, extentsOf } from '../mesh/bounds.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { MILLIMETRES_PER_UNIT, type Units } from '../mesh/units.ts';
import { brief, formatSize } from '../report/text.ts';
import { baseOf } from './plate.ts';
import type { Limits } from './printer.ts';
import { type Flaw, flaw, RULES } from './rules.ts';

const SMALLEST_PLAUSIBLE = 0.1;
const LARGEST_PLAUSIBLE = 2000;
/** What a part's longest side usually measures. */
const [USUAL_LEAST, USUAL_MOST] = [2, 500];
const UNITS_BY_LIKELIHOOD: Units[] = ['mm', 'm', 'in', 'cm', 'um', 'ft'];

/** The twelve edges of a box, as segments for a picture. */
function outlineOf({ min, max }: Box): number[] {
  const corner = (bits: number): number[] => [0, 1, 2].map((axis) => ((bits >> axis) & 1 ? max : min)[axis]);
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) =>
    [1, 2, 4].flatMap((bit) => (bits & bit ? [] : [...corner(bits), ...corner(bits | bit)])),
  );
}

export function fitsWithin(extents: Vec3, volume: Vec3, epsilon: number): boolean {
  return extents.every((extent, axis) => extent <= volume[axis] + epsilon);
}

function baseFlaws(mesh: Mesh, { zTolerance }: Limits): Flaw[] {
  const base = baseOf(mesh);
  if (Math.abs(base) <= zTolerance + epsilonOf(mesh)) return [];
  const { min, max } = boundsOf(mesh);
  const between: Box = { min: [min[0], min[1], Math.min(base, 0)], max: [max[0], max[1], Math.max(base, 0)] };
  const message = `The base is ${brief(Math.abs(base))} mm ${base > 0 ? 'above' : 'below'} the plate; the limit is ${zTolerance} mm`;
  const observed = { message, measured: base, limit: zTolerance, ...placeOf(between) };
  return [flaw('FLOATING_BASE', observed, { segments: outlineOf(between) })];
}

function overallThinFlaws(mesh: Mesh, { size }: Limits): Flaw[] {
  const least = Math.min(...extentsOf(mesh));
  if (least >= size - epsilonOf(mesh)) return [];
  const message = `The whole part measures ${brief(least)} mm along ${'XYZ'[extentsOf(mesh).indexOf(least)]}; the limit is ${size} mm`;
  const hint = 'Thicken it, and check its units. If it is meant to be this thin, lower --min-wall-mm.';
  const observed = { message, hint, measured: least, limit: size, ...placeOf(boundsOf(mesh)) };
  return [flaw('THIN_FEATURE', observed, { segments: outlineOf(boundsOf(mesh)) })];
}

function buildVolumeFlaws(mesh: Mesh, { buildVolume }: Limits): Flaw[] {
  const [extents, epsilon] = [extentsOf(mesh), epsilonOf(mesh)];
  if (!buildVolume || fitsWithin(extents, buildVolume, epsilon)) return [];
  const excesses = extents.map((extent, axis) => extent - buildVolume[axis]);
  const axis = excesses.indexOf(Math.max(...excesses));
  const message = `It measures ${brief(extents[axis])} mm along ${'XYZ'[axis]}; the printer takes ${formatSize(buildVolume)} mm`;
  const fitsTurned = fitsWithin([extents[1], extents[0], extents[2]], buildVolume, epsilon);
  const hint = fitsTurned ? 'Turn it by 90° about Z, and it fits.' : RULES.EXCEEDS_BUILD_VOLUME.hint;
  const { min } = boundsOf(mesh);
  const room: Box = { min, max: min.map((low, k) => low + buildVolume[k]) as Vec3 };
  const observed = { message, hint, measured: extents[axis], limit: buildVolume[axis], ...placeOf(boundsOf(mesh)) };
  return [flaw('EXCEEDS_BUILD_VOLUME', observed, { segments: outlineOf(room) })];
}

export const isImplausiblySmall = (mesh: Mesh): boolean =>
  Math.max(...extentsOf(mesh)) < SMALLEST_PLAUSIBLE - epsilonOf(mesh);

function implausibleSizeFlaws(mesh: Mesh, { buildVolume }: Limits, fileUnits: Units): Flaw[] {
  const longest = Math.max(...extentsOf(mesh));
  // A printer that is said to be larger makes a larger part plausible.
  const largest = Math.max(LARGEST_PLAUSIBLE, ...(buildVolume ?? []));
  if (!isImplausiblySmall(mesh) && longest <= largest + epsilonOf(mesh)) return [];
  const sizeIn = (units: Units): number => (longest * MILLIMETRES_PER_UNIT[units]) / MILLIMETRES_PER_UNIT[fileUnits];
  const likely =
    UNITS_BY_LIKELIHOOD.find((units) => sizeIn(units) >= USUAL_LEAST && sizeIn(units) <= USUAL_MOST) ??
    UNITS_BY_LIKELIHOOD.find((units) => sizeIn(units) >= SMALLEST_PLAUSIBLE && sizeIn(units) <= LARGEST_PLAUSIBLE);
  const limit = longest > largest ? largest : SMALLEST_PLAUSIBLE;
  const guess = likely ? `. Its numbers are likely in ${likely}, which makes it ${brief(sizeIn(likely))} mm` : '';
  const message = `The part is ${brief(longest)} mm long, ${longest > largest ? 'over' : 'under'} ${limit} mm${guess}`;
  const hint = likely ? `Export it in millimetres, or audit it with --units ${likely}.` : RULES.IMPLAUSIBLE_SIZE.hint;
  const observed = { message, hint, measured: longest, limit, ...placeOf(boundsOf(mesh)) };
  return [flaw('IMPLAUSIBLE_SIZE', observed, { segments: outlineOf(boundsOf(mesh)) })];
}

/** `fileUnits` is what the file's numbers were taken to mean. */
export function sizeFlaws(mesh: Mesh, limits: Limits, fileUnits: Units): Flaw[] {
  return [
    ...baseFlaws(mesh, limits),
    ...overallThinFlaws(mesh, limits),
    ...buildVolumeFlaws(mesh, limits),
    ...implausibleSizeFlaws(mesh, limits, fileUnits),
  ];
}
