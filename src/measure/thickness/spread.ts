// How thickness is spread over the surface, from samples, with bounds that hold the true values.

import { sequence } from '../../geometry/arrays.ts';
import { vectorAt } from '../../geometry/vector.ts';
import { diagonalOf } from '../../mesh/bounds.ts';
import { surfaceArea } from '../../mesh/faces.ts';
import { createMesh, type Mesh } from '../../mesh/mesh.ts';
import type { Selection } from '../../mesh/region.ts';
import { type Samples, sampleFaces, sampleSurface } from '../../mesh/sampling.ts';
import { surfaceOf } from '../surface.ts';
import { Probe } from './probe.ts';
import { Screen } from './screen.ts';

export interface Estimate {
  value: number;
  error: number;
}

/** The members are null where no sample found a wall. */
export interface Spread {
  sampleCount: number;
  /** The share of the surface that has a face opposite, and so a thickness. */
  wallShare: Estimate;
  p5: Estimate | null;
  median: Estimate | null;
  mean: Estimate | null;
  max: Estimate | null;
}

/** Bounds are this many standard errors wide, which independent samples exceed once in 15,000; stratified ones, less. */
const STANDARD_ERRORS = 4;
/** As rarely, a part of the surface that should hold this many samples gets none. */
const UNSEEN_SAMPLES = 10;

function sampleSelection(solid: Mesh, selection: Selection, count: number): Samples {
  const [corners, owners]: number[][] = [[], []];
  for (const face of selection.faces)
    for (const part of selection.partsOf(face))
      for (let i = 2; i < part.length; i++) {
        corners.push(...part[0], ...part[i - 1], ...part[i]);
        owners.push(face);
      }
  const parts = createMesh(corners, sequence(3 * owners.length), solid);
  const { faces, points } = sampleFaces(parts, sequence(owners.length), surfaceArea(parts), count);
  return { faces: faces.map((part) => owners[part]), points };
}

/** The true percentile lies between the samples a few standard errors of rank to either side. */
function percentileOf(sorted: Float64Array, share: number, least: number, greatest: number): Estimate {
  const count = sorted.length;
  const ranks = STANDARD_ERRORS * Math.sqrt(count * share * (1 - share)) + 2;
  const value = sorted[Math.floor(share * count)];
  const low = sorted[Math.floor(share * count - ranks)] ?? Math.min(least, value);
  const high = sorted[Math.ceil(share * count + ranks)] ?? greatest;
  return { value, error: Math.max(value - low, high - value) };
}

function meanOf(values: Float64Array, greatest: number): Estimate {
  const count = values.length;
  const value = values.reduce((sum, each) => sum + each) / count;
  const variance = values.reduce((sum, each) => sum + (each - value) ** 2, 0) / count;
  const unseen = Math.min(UNSEEN_SAMPLES / count, 1) * Math.max(greatest - value, value);
  return { value, error: Math.max(STANDARD_ERRORS * Math.sqrt(variance / count), unseen) };
}

/** `least` is the searched minimum, which bounds the low percentiles. */
export function thicknessSpread(solid: Mesh, sampleCount: number, least: number, selection?: Selection): Spread {
  const { faces, points } = selection
    ? sampleSelection(solid, selection, sampleCount)
    : sampleSurface(solid, sampleCount);
  const probe = new Probe(solid, 1, new Screen(solid, 1));
  const readings = Float64Array.from(faces, (face, i) => probe.thicknessAt(face, vectorAt(points, i)));
  const sorted = readings.filter((thickness) => thickness > 0).sort();
  const wallShare = meanOf(
    readings.map((thickness) => (thickness > 0 ? 1 : 0)),
    1,
  );
  if (sorted.length === 0) return { sampleCount, wallShare, p5: null, median: null, mean: null, max: null };
  const greatest = diagonalOf(solid);
  const widened = ({ value, error }: Estimate): Estimate => ({ value, error: error + surfaceOf(solid).noise });
  const max = sorted[sorted.length - 1];
  return {
    sampleCount,
    wallShare,
    p5: widened(percentileOf(sorted, 0.05, least, greatest)),
    median: widened(percentileOf(sorted, 0.5, least, greatest)),
    mean: widened(meanOf(sorted, greatest)),
    max: widened({ value: max, error: greatest - max }),
  };
}
