// One comparison of two meshes, and the fields of its report.

import { determinant, IDENTITY, invert, type Transform } from '../../geometry/transform.ts';
import { epsilonOf, extentsOf } from '../../mesh/bounds.ts';
import { transformMesh } from '../../mesh/copies.ts';
import { isClosed, isWatertight } from '../../mesh/edges.ts';
import { surfaceArea } from '../../mesh/faces.ts';
import { faceCount, type Mesh, vertexCount } from '../../mesh/mesh.ts';
import { type FieldOptions, type Fields, field } from '../../report/fields.ts';
import { type Classification, classify } from '../alignment/classify.ts';
import type { TransformParts } from '../alignment/describe.ts';
import { hausdorff, type Interval } from '../distance/hausdorff.ts';
import { confidenceOfInterval } from '../distance/verdicts.ts';
import { massOf } from '../mass.ts';
import { scaleOf } from '../scale.ts';
import { volumeOf } from '../volume.ts';
import {
  type Change,
  type Changes,
  FEW_FACES,
  findChanges,
  NO_CHANGES,
  outlineChanges,
  volumeOfKind,
  wholeChange,
} from './changes.ts';
import type { LocalizedStats } from './localized.ts';
import { distancesFrom, meanSize, sampleOffsets } from './offsets.ts';

export interface CompareOptions {
  tolerance?: number;
  precision?: number;
  /** A distance that the Hausdorff interval should end up on one side of. */
  limit?: number;
  align?: boolean;
  /** Measure each place, even if the part moved as a whole. */
  volumes?: boolean;
  sampleCount: number;
}

export interface Comparison {
  a: Mesh;
  /** B as given, and as measured: moved back onto A, if it was aligned. */
  given: Mesh;
  b: Mesh;
  classification: Classification;
  transform: Transform | null;
  parts: TransformParts | null;
  interval: Interval;
  /** Sampled distances, both ways. */
  offsets: Float64Array;
  changes: Changes;
  localized?: LocalizedStats & { passed: boolean };
}

const MOTIONS: Classification[] = ['identical', 'translation', 'rotation', 'rigid'];

export async function compareMeshes(a: Mesh, given: Mesh, options: CompareOptions): Promise<Comparison> {
  const { tolerance = 0, precision, align } = options;
  const epsilon = epsilonOf(a, given);
  const threshold = tolerance + epsilon;
  const accuracy = { precision, limit: options.limit === undefined ? undefined : options.limit + epsilon };
  const inPlace = hausdorff(a, given, align ? {} : accuracy);
  const { classification, transform: exact } = await classify(a, given, inPlace, tolerance);
  const isMotion = MOTIONS.includes(classification);
  let motion: Transform | null = null;
  if (align) motion = isMotion ? exact : (await import('../alignment/align.ts')).bestRigidFit(a, given, threshold);
  const b = motion && motion !== IDENTITY ? transformMesh(given, invert(motion)) : given;
  const interval = align ? hausdorff(a, b, accuracy) : inPlace;

  let changes: Changes;
  if (classification === 'identical' || (align && isMotion)) changes = NO_CHANGES;
  else if (options.volumes) changes = await findChanges(a, b, threshold);
  else if (isMotion || (classification === 'mirrored' && !align)) changes = wholeChange(a, b, interval);
  else changes = await outlineChanges(a, b, threshold, interval);

  const transform = exact ?? motion;
  const parts =
    transform &&
    (await import('../alignment/describe.ts')).describeTransform(transform, a, given, classification === 'affine');
  const offsets = sampleOffsets(a, b, options.sampleCount, distancesFrom);
  return { a, given, b, classification, transform, parts, interval, offsets, changes };
}

function distancesOf({ a, interval: { lower, upper, witness }, offsets, parts }: Comparison) {
  return {
    chamfer_mean: meanSize(offsets),
    hausdorff_lower: lower,
    hausdorff_upper: upper,
    hausdorff_point: witness?.point ?? null,
    hausdorff_point_on: witness && (witness.side.source === a ? 'a' : 'b'),
    aligned_residual_rms: parts?.residual_rms ?? null,
  };
}

function metricDeltasOf({ a, given, changes }: Comparison) {
  const ofBoth = <Value>(measure: (mesh: Mesh) => Value): Value[] => [measure(a), measure(given)];
  // Trusting a volume takes a search for crossings, which is skipped along with the booleans.
  const isSkipped = changes.list[0]?.skins.old === a && faceCount(a) + faceCount(given) > FEW_FACES;
  return {
    volume: isSkipped ? undefined : ofBoth(volumeOf),
    signed_volume: ofBoth((mesh) => massOf(mesh).signedVolume),
    surface_area: ofBoth(surfaceArea),
    centroid: ofBoth((mesh) => massOf(mesh).centroid),
    bbox_extents: ofBoth(extentsOf),
    vertex_count: ofBoth(vertexCount),
    face_count: ofBoth(faceCount),
    watertight: ofBoth(isWatertight),
  };
}

/** What the class implies for B's volume and area, beside what they are. */
function invariantsOf({ a, given, classification, transform }: Comparison) {
  if (!transform || classification === 'deformed') return [];
  const { epsilon, volumeRate, areaRate } = scaleOf(given, transformMesh(a, transform));
  const factor = Math.abs(determinant(transform));
  const invariant = (name: string, expected: number, actual: number, rate: number) => ({
    name,
    expected,
    actual,
    passed: Math.abs(actual - expected) <= epsilon * rate,
  });
  const volume = invariant('volume', factor * massOf(a).signedVolume, massOf(given).signedVolume, volumeRate);
  const area = invariant('surface_area', factor ** (2 / 3) * surfaceArea(a), surfaceArea(given), areaRate);
  return [...(isClosed(a) && isClosed(given) ? [volume] : []), ...(classification === 'affine' ? [] : [area])];
}

function heatmapOf({ offsets, interval }: Comparison) {
  const min = offsets.reduce((least, offset) => Math.min(least, offset), interval.lower);
  return { min, mean: meanSize(offsets), max: interval.lower };
}

const ofKind = (kind: Change['kind']): FieldOptions<Comparison> => ({
  whyNull: ({ changes }) => changes.whyNoVolumes ?? '',
  rate: ({ changes }) => changes.list.reduce((sum, change) => sum + (change.kind === kind ? change.area : 0), 0),
});

export const comparisonFields = {
  classification: field(
    'text',
    'identical, translation, rotation, rigid, similarity, mirrored, affine or deformed',
    ({ classification }) => classification,
  ),
  method: field('text', 'How the surfaces were compared', ({ b, given }) =>
    b === given ? 'surface_distance' : 'surface_distance_aligned',
  ),
  transform: field(
    {
      group: {
        translation: 'size',
        rotation_axis: 'direction',
        rotation_angle_deg: 'angle',
        uniform_scale: 'ratio',
        includes_reflection: 'flag',
        residual_rms: 'length',
      },
    },
    'The map that takes A onto B',
    ({ parts }) => parts,
    { whyNull: () => 'No one map takes A onto B.' },
  ),
  distances: field(
    {
      group: {
        chamfer_mean: 'length',
        hausdorff_lower: 'length',
        hausdorff_upper: 'length',
        hausdorff_point: 'position',
      },
    },
    'Mean and greatest distance between the surfaces',
    distancesOf,
    { confidence: ({ interval }, { precision }) => confidenceOfInterval(interval, precision) },
  ),
  added_volume: field(
    'volume',
    'Material in B that A lacks',
    ({ changes }) => volumeOfKind(changes, 'added'),
    ofKind('added'),
  ),
  removed_volume: field(
    'volume',
    'Material in A that B lacks',
    ({ changes }) => volumeOfKind(changes, 'removed'),
    ofKind('removed'),
  ),
  change_count: field('count', 'Places that changed', ({ changes }) => changes.list.length),
  changes: field(
    {
      list: {
        kind: 'text',
        volume: 'volume',
        height: 'length',
        area: 'area',
        center: 'position',
        bbox_min: 'position',
        bbox_max: 'position',
      },
    },
    'Each place that changed, largest first',
    ({ changes }): Change[] => changes.list.map(({ skins, ...change }) => change),
  ),
  localized: field('detail', 'What changed in and outside the region', ({ localized }) => localized ?? null),
  metric_deltas: field('detail', 'Measures of both, as [A, B]', metricDeltasOf),
  transform_invariants: field('detail', 'What the class implies for volume and area', invariantsOf),
  heatmap: field('detail', 'Least, mean and greatest distance', heatmapOf),
  units: field('text', 'Units of the report, or null', ({ a }) => a.units),
} satisfies Fields<Comparison>;
