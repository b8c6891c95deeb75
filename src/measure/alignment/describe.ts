// A map in the terms that people use.
import { principalAxes } from '../../geometry/eigen.ts';
import { NearestSearch } from '../../geometry/nearest.ts';
import {
  columnOf,
  compose,
  determinant,
  fromColumns,
  invert,
  scaling,
  type Transform,
} from '../../geometry/transform.ts';
import { canonicalAxis, dot, norm, normalize, times, toDegrees, type Vec3 } from '../../geometry/vector.ts';
import { precisionOf } from '../../mesh/bounds.ts';
import { faceTree } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { missOf, probePoints } from './probes.ts';

export interface TransformParts {
  /** Row by row, for column vectors. */
  matrix_4x4: number[][];
  translation: Vec3;
  rotation_axis: Vec3 | null;
  rotation_angle_deg: number;
  uniform_scale: number;
  includes_reflection: boolean;
  /** With a reflection, the map is a mirror in the plane of this normal, then the rotation about it. */
  mirror_normal?: Vec3;
  residual_rms: number;
  affine: {
    singular_values: number[];
    determinant: number;
    rotation_angle_deg: number;
    anisotropic: boolean;
    has_shear: boolean;
    residual_rms: number;
  } | null;
}

/** Stretches and angles that differ by less than this share are taken as equal. */
const EVEN = 1e-3;
/** A turn of fewer radians than this has no axis worth giving. */
const NO_TURN = 1e-6;

const withoutDust = (vector: Vec3, dust: number): Vec3 => vector.map((x) => (Math.abs(x) > dust ? x : 0)) as Vec3;
const columnsOf = (m: Transform): Vec3[] => [0, 1, 2].map((column) => columnOf(m, column));

/** The polar decomposition: a stretch along three square axes, then a turn or a mirror. */
function polarOf(m: Transform): { turn: Transform; stretches: number[] } {
  const columns = columnsOf(m);
  const { values, axes } = principalAxes(columns.map((u) => columns.map((v) => dot(u, v))));
  const stretches = values.map(Math.sqrt);
  const [x, y, z] = axes.map((axis, k) => times(axis, 1 / stretches[k]));
  const unstretch = compose(fromColumns(x, y, z), invert(fromColumns(...axes)));
  return { turn: compose(m, unstretch), stretches: stretches.toReversed() };
}

function axisAndAngle(r: Transform): { axis: Vec3; radians: number } {
  const skew: Vec3 = [r[6] - r[9], r[8] - r[2], r[1] - r[4]];
  const cosine = (r[0] + r[5] + r[10] - 1) / 2;
  const radians = Math.atan2(norm(skew) / 2, cosine);
  if (cosine > 0) return { axis: normalize(skew), radians };
  // Near half a turn the skew part vanishes, and the symmetric part holds the axis.
  const k = [0, 1, 2].reduce((best, i) => (r[5 * i] > r[5 * best] ? i : best));
  const axis = normalize([0, 1, 2].map((i) => (r[4 * k + i] + r[4 * i + k]) / 2 - (i === k ? cosine : 0)) as Vec3);
  return { axis: norm(skew) < 1e-5 ? canonicalAxis(axis) : times(axis, Math.sign(dot(axis, skew))), radians };
}

/** How far points of A land from B, as a root mean square. */
function residualOf(a: Mesh, b: Mesh, transform: Transform): number {
  const search = new NearestSearch(faceTree(b));
  const points = probePoints(a, 400);
  return Math.sqrt(points.reduce((sum, point) => sum + missOf(point, transform, search) ** 2, 0) / points.length);
}

export function describeTransform(m: Transform, a: Mesh, b: Mesh, isAffine: boolean): TransformParts {
  const residual = residualOf(a, b, m);
  const { turn, stretches } = polarOf(m);
  const isMirrored = determinant(m) < 0;
  // A mirror and a turn about its normal is the opposite of a turn by half a circle more.
  const { axis, radians } = axisAndAngle(isMirrored ? compose(scaling(-1), turn) : turn);
  const angle = isMirrored ? Math.PI - radians : radians;
  const degrees = angle < NO_TURN ? 0 : toDegrees(angle);
  const [x, y, z] = columnsOf(m).map(normalize);
  const affine = {
    singular_values: stretches,
    determinant: determinant(m),
    rotation_angle_deg: degrees,
    anisotropic: stretches[0] / stretches[2] > 1 + EVEN,
    has_shear: Math.max(Math.abs(dot(x, y)), Math.abs(dot(y, z)), Math.abs(dot(z, x))) > EVEN,
    residual_rms: residual,
  };
  return {
    matrix_4x4: [0, 1, 2, 3].map((row) => [0, 1, 2, 3].map((column) => m[4 * column + row])),
    translation: withoutDust(columnOf(m, 3), precisionOf(a, b)),
    rotation_axis: degrees === 0 || norm(axis) === 0 ? null : withoutDust(times(axis, isMirrored ? -1 : 1), NO_TURN),
    rotation_angle_deg: degrees,
    uniform_scale: Math.cbrt(Math.abs(determinant(m))),
    includes_reflection: isMirrored,
    mirror_normal: isMirrored && norm(axis) > 0 ? withoutDust(canonicalAxis(axis), NO_TURN) : undefined,
    residual_rms: residual,
    affine: isAffine ? affine : null,
  };
}
