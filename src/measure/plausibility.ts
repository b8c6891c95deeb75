// Whether a mesh is the size that it should be, and if not, which units it was probably drawn in.
import { distance, vectorAt } from '../geometry/vector.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { sampleSurface } from '../mesh/sampling.ts';
import { MILLIMETRES_PER_UNIT, type Units } from '../mesh/units.ts';
import { massOf } from './mass.ts';

export interface MixUp {
  /** What the coordinates must be multiplied by. */
  factor: number;
  /** What the numbers in the file are then in; null if no usual unit fits. */
  units: Units | null;
}

/** Outside these diagonals, in millimetres, a mesh is seldom what was meant. */
export const USUAL_DIAGONALS = { min: 0.5, max: 20_000 };

/** The common mix-ups, then the rarer ones. */
const FACTORS = [
  [25.4, 1000, 1 / 25.4, 1 / 1000],
  [10, 100, 304.8, 12, 1000 / 25.4].flatMap((factor) => [factor, 1 / factor]),
];
const PROBE_SAMPLES = 2000;

/** The usual factor that brings a diagonal into a range: nearest its middle, or nearest its one end. */
export function likelyMixUp(diagonal: number, range: { min?: number; max?: number }, units: Units): MixUp | null {
  const { min = 0, max = Infinity } = range;
  const aim = Math.sqrt((min || max) * (max < Infinity ? max : min));
  const missOf = (factor: number): number => Math.abs(Math.log((diagonal * factor) / aim));
  const unitsFor = (factor: number): Units | null =>
    (Object.keys(MILLIMETRES_PER_UNIT) as Units[]).find(
      (each) => Math.abs(MILLIMETRES_PER_UNIT[each] / MILLIMETRES_PER_UNIT[units] / factor - 1) < 1e-9,
    ) ?? null;
  const [factor] = FACTORS.flatMap((factors) =>
    factors.filter((each) => diagonal * each >= min && diagonal * each <= max).sort((a, b) => missOf(a) - missOf(b)),
  );
  return factor ? { factor, units: unitsFor(factor) } : null;
}

/** The mean distance of the surface from its centroid, by one sampling. Two seeds should give the same. */
export function sampledRadius(mesh: Mesh, seed: number): number {
  const { points } = sampleSurface(mesh, PROBE_SAMPLES, seed);
  let sum = 0;
  for (let i = 0; i < PROBE_SAMPLES; i++) sum += distance(vectorAt(points, i), massOf(mesh).centroid);
  return sum / PROBE_SAMPLES;
}

/** A bound on the error of `sampledRadius`, by Hoeffding's inequality, that fails once in a million samplings. */
export const samplingError = (diagonal: number): number => diagonal * Math.sqrt(Math.log(2e6) / (2 * PROBE_SAMPLES));
