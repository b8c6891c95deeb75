import { toDegrees, toRadians, type Vec3 } from '../../geometry/vector.ts';
import { faceAreas } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { surfaceOf } from '../surface.ts';
import { wallSolid } from '../wall-solid.ts';
import { type Leaning, leaningOf } from './leaning.ts';
import { findUndercuts, type Undercut } from './undercuts.ts';

/** Draft is taken over the surface that a mould half reaches, towards that half. Angles are in degrees. */
export interface Draft {
  solid: Mesh;
  pull: Vec3;
  leaning: Leaning;
  undercuts: Undercut[];
  least: { face: number; degrees: number; error: number };
  mean: { degrees: number; error: number };
  /** The surface that is surely under the threshold, and the area that rounding leaves in doubt. Null without one. */
  below: { threshold: number; faces: number[]; area: number; doubtfulArea: number } | null;
}

/** A face that is hidden but for this share of it is hidden. */
const LEAST_REACHED_SHARE = 1e-3;

export const degreesOf = (sine: number): number => toDegrees(Math.asin(Math.min(Math.abs(sine), 1)));

function reachedAreas(solid: Mesh, undercuts: Undercut[]): Float64Array {
  const { isSliver } = surfaceOf(solid);
  const whole = faceAreas(solid);
  const reached = whole.map((area, face) => (isSliver[face] ? 0 : area));
  for (const { faces, faceAreas: hidden } of undercuts)
    for (const [i, face] of faces.entries()) {
      const left = whole[face] - hidden[i];
      reached[face] = left > LEAST_REACHED_SHARE * whole[face] ? left : 0;
    }
  return reached;
}

function surfaceBelow(threshold: number, { sines, doubts }: Leaning, reached: Float64Array): Draft['below'] {
  const limit = Math.sin(toRadians(threshold));
  const below = { threshold, faces: [] as number[], area: 0, doubtfulArea: 0 };
  for (let face = 0; face < reached.length; face++) {
    if (reached[face] === 0) continue;
    const sine = Math.abs(sines[face]);
    if (sine + doubts[face] < limit) {
      below.faces.push(face);
      below.area += reached[face];
    } else if (sine - doubts[face] < limit) below.doubtfulArea += reached[face];
  }
  return below;
}

export async function measureDraft(mesh: Mesh, pull: Vec3, threshold?: number): Promise<Draft> {
  const solid = await wallSolid(mesh, 'inside for a mould to form');
  const leaning = leaningOf(solid, pull);
  const { sines, doubts } = leaning;
  const undercuts = findUndercuts(solid, leaning);
  const reached = reachedAreas(solid, undercuts);
  let [leastFace, leastBound, area, sum, doubtSum] = [0, Infinity, 0, 0, 0];
  for (let face = 0; face < reached.length; face++) {
    if (reached[face] === 0) continue;
    // Going by the most that a face's draft could be keeps a tiny face's rounding from passing for none.
    const bound = Math.abs(sines[face]) + doubts[face];
    if (bound < leastBound) [leastFace, leastBound] = [face, bound];
    area += reached[face];
    sum += reached[face] * degreesOf(sines[face]);
    doubtSum += reached[face] * doubts[face];
  }
  const degrees = degreesOf(sines[leastFace]);
  return {
    solid,
    pull,
    leaning,
    undercuts,
    least: { face: leastFace, degrees, error: degreesOf(leastBound) - degrees },
    mean: { degrees: sum / area, error: 2 * toDegrees(doubtSum / area) },
    below: threshold === undefined ? null : surfaceBelow(threshold, leaning, reached),
  };
}
