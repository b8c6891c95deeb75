import { reflection } from '../../geometry/transform.ts';
import { canonicalAxis, dot, planeBasis, type Vec3 } from '../../geometry/vector.ts';
import { epsilonOf, precisionOf } from '../../mesh/bounds.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { withoutHeaps } from '../../mesh/repeats.ts';
import { anchorAxes, type Candidate, surfaceAxisOf } from './axes.ts';
import { type Axial, crossAxisOf, isRoundAbout, symmetryAbout } from './axial.ts';
import { Verifier } from './verifier.ts';

export interface MirrorPlane {
  normal: Vec3;
  origin: Vec3;
  /** The widest gap between the probe points' mirror images and the surface. */
  symmetry_error: number;
}

export interface Symmetry {
  center: Vec3;
  /** How far the surface reaches from the centre. */
  reach: number;
  tolerance: number;
  planes: MirrorPlane[];
  /** 1 for none. That of a round part is the count of its facets, or null if they are not regular. */
  fold: number | null;
  axis: Vec3 | null;
  /** Any turn about the axis, or about every axis, maps it onto itself within the tolerance. */
  continuous: 'axial' | 'spherical' | null;
  /** Places that spoil a symmetry which the rest of the part has. */
  breaks: Vec3[];
}

/** A part with several axes of more than two folds has none of more than five. */
const HIGHEST_POLYHEDRAL_FOLD = 5;
/** Its mirror planes are 36° apart or more. */
const SAME_PLANE = Math.cos(0.1);
/** Past this many planes, they are all copies of the first two under the part's turns. */
const MOST_PLANES_MEASURED = 24;

/** The highest fold about any of the axes, and the mirrors about them all. */
function searchAxes(verifier: Verifier, candidates: Candidate[]): Axial {
  const mirrors: Vec3[] = [];
  const found: Axial[] = [];
  for (const { axis, mostFold } of candidates) {
    const axial = symmetryAbout(verifier, axis, mirrors, mostFold);
    if ((axial.fold ?? Infinity) > HIGHEST_POLYHEDRAL_FOLD) return axial;
    mirrors.push(
      ...axial.mirrors.filter((normal) => mirrors.every((each) => Math.abs(dot(each, normal)) < SAME_PLANE)),
    );
    found.push(axial);
  }
  const best = found.reduce((highest, each) => ((each.fold ?? 1) > (highest.fold ?? 1) ? each : highest));
  if (best.fold !== 1) return { ...best, mirrors };
  for (const { axis } of candidates.filter(({ mostFold }) => mostFold === Infinity)) {
    const crossAxis = crossAxisOf(verifier, axis);
    if (crossAxis) return { axis: crossAxis, fold: 2, isRound: false, mirrors };
  }
  return { ...best, mirrors };
}

function planesOf(verifier: Verifier, normals: Vec3[]): MirrorPlane[] {
  const origin = verifier.center;
  const errors: number[] = [];
  return normals.flatMap((normal, i) => {
    const isMeasured = i < MOST_PLANES_MEASURED || i === normals.length - 1;
    errors[i] = isMeasured ? verifier.gapUnder(reflection(normal, origin)) : errors[i % 2];
    // The errors of two symmetries can add up to more than the tolerance in their product.
    return errors[i] > verifier.tolerance ? [] : [{ normal: canonicalAxis(normal), origin, symmetry_error: errors[i] }];
  });
}

/** Every mirror plane, and the highest fold, that maps the surface to within `tolerance` of itself. */
export function findSymmetry(given: Mesh, tolerance: number): Symmetry {
  const mesh = withoutHeaps(given);
  const verifier = new Verifier(mesh, tolerance);
  const { center, reach, breaks } = verifier;
  const main = surfaceAxisOf(mesh);
  const isBall =
    main.isDoubtful && (verifier.isBall || planeBasis(main.axis).every((axis) => isRoundAbout(verifier, axis)));
  // A ball has every symmetry, so those of its facets are given, where rounding lets them be told.
  const finest = 4 * precisionOf(mesh);
  if (isBall && tolerance > finest) {
    const faceted = findSymmetry(mesh, Math.max(Math.min(tolerance / 8, epsilonOf(mesh)), finest));
    const unknown = {
      fold: null,
      axis: null,
      planes: planesOf(verifier, [
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ]),
    };
    return { ...faceted, ...(faceted.fold === 1 && unknown), tolerance, continuous: 'spherical', breaks: [] };
  }
  const candidates = [...(main.isDoubtful ? anchorAxes(verifier) : []), { axis: main.axis, mostFold: Infinity }];
  const { axis, fold, isRound, mirrors } = searchAxes(verifier, candidates);
  const axial = isRound ? 'axial' : null;
  return {
    center,
    reach,
    tolerance,
    planes: planesOf(verifier, mirrors),
    fold,
    axis: fold === 1 ? null : canonicalAxis(axis),
    continuous: isBall ? 'spherical' : axial,
    breaks,
  };
}
