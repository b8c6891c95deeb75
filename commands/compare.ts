import * as z from 'zod';
import { type Block, defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions, sampleCount } from '../src/command/inputs.ts';
import { unitMismatchFindings } from '../src/load/unit-mismatch.ts';
import { volumeOfKind } from '../src/measure/changes/changes.ts';
import { type Comparison, compareMeshes, comparisonFields } from '../src/measure/changes/comparison.ts';
import { checkLocalized, localizedSchema } from '../src/measure/changes/localized.ts';
import { confidenceOfMean } from '../src/measure/changes/offsets.ts';
import { checkFacing } from '../src/measure/distance/verdicts.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { changeScene } from '../src/render/change-scene.ts';
import { drawScene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { type Expectations, expectationsOn } from '../src/report/expectations.ts';
import { formatNumber, formatVector, plural } from '../src/report/text.ts';

function describeMotion({ classification, parts }: Comparison): string[] {
  if (!parts || classification === 'identical') return [];
  const { rotation_axis, rotation_angle_deg, translation, uniform_scale, mirror_normal, affine } = parts;
  const isScaled = !affine && Math.abs(uniform_scale - 1) > 1e-6;
  return [
    mirror_normal && `mirrored along ${formatVector(mirror_normal)}`,
    affine && `stretched by ${formatVector(affine.singular_values)}`,
    isScaled && `scaled by ${formatNumber(uniform_scale)}`,
    rotation_axis && `turned ${formatNumber(rotation_angle_deg)}° about ${formatVector(rotation_axis)}`,
    translation.some((x) => x !== 0) && `moved by ${formatVector(translation)}`,
  ].filter((phrase) => typeof phrase === 'string');
}

function describeChanges({ changes, interval, classification }: Comparison): string[] {
  if (classification === 'identical' || changes.list.length === 0) return [];
  const farthest = `up to ${formatNumber(interval.lower)} apart`;
  const [added, removed] = (['added', 'removed'] as const).map((kind) => volumeOfKind(changes, kind));
  if (added === null || removed === null) return [farthest];
  return [
    plural(changes.list.length, 'change'),
    `${formatNumber(added)} added`,
    `${formatNumber(removed)} removed`,
    farthest,
  ];
}

function headlineOf(comparison: Comparison): string {
  const { a, given, classification } = comparison;
  const details = [...describeMotion(comparison), ...describeChanges(comparison)];
  return `${classification}: ${a.source.name} to ${given.source.name}${details.length > 0 ? `; ${details.join(', ')}` : ''}`;
}

/** An asserted ceiling on the distance, which the search should settle. */
function assertedLimit(expectations?: Expectations): number | undefined {
  const distances = expectations?.expected.distances as { hausdorff_upper?: { max?: number } } | undefined;
  return distances?.hausdorff_upper?.max;
}

const asksForVolumes = (expectations?: Expectations): boolean =>
  ['added_volume', 'removed_volume', 'changes', 'change_count'].some(
    (name) => expectations?.expected[name] !== undefined,
  );

export default defineCommand({
  input: {
    file_a: meshFile('The mesh before'),
    file_b: meshFile('The mesh after'),
    localized: z
      .looseObject({})
      .pipe(localizedSchema)
      .optional()
      .describe(
        'Check an edit: {region, emboss_height, pocket_depth, max_unchanged_deviation, change_threshold, tolerance}',
      ),
    align: z.boolean().default(false).describe('First undo a rigid motion of B'),
    tolerance: z.number().nonnegative().optional().describe('Distance that counts as no change, beyond rounding'),
    precision: z
      .number()
      .positive()
      .optional()
      .describe('Width of the Hausdorff interval (default 1e-4 of the diagonal)'),
    volumes: z.boolean().default(false).describe('Measure volumes even if the part moved as a whole'),
    sample_count: sampleCount('Samples behind the mean distance'),
    expectations: expectationsOn(comparisonFields),
    ...meshOptions,
  },
  positionals: ['file_a', 'file_b'],
  positionalLabels: ['A', 'B'],
  example: 'compare before.stl after.stl -o changes.png',
  fields: comparisonFields,
  picture: 'on_request',

  async run(input, context) {
    const { expectations, tolerance = 0 } = input;
    const [a, given] = await context.loadAll([input.file_a, input.file_b], input);
    context.progress('Comparing');
    const comparison = await compareMeshes(a, given, {
      ...input,
      limit: assertedLimit(expectations),
      volumes: input.volumes || input.localized !== undefined || asksForVolumes(expectations),
      sampleCount: input.sample_count,
    });
    const { b, changes, interval, offsets } = comparison;
    const scale = scaleOf(a, b);
    const local = input.localized && (await checkLocalized(a, b, changes.list, input.localized));
    // Distances do not see a surface that only faces the other way.
    const liesTogether = comparison.classification === 'deformed' && interval.lower <= tolerance + scale.epsilon;
    const facing = liesTogether ? [checkFacing(a, b, tolerance)].filter(({ check }) => !check.passed) : [];
    const checks = local ? [...local.checks, ...facing.map(({ check }) => check)] : [];
    const localized = local && { passed: checks.every(({ passed }) => passed), ...local.stats };
    const report = await buildReport(
      comparisonFields,
      { ...comparison, localized },
      {
        scale,
        expectations,
        checks,
        findings: [
          ...[a, given].flatMap(({ source }) => source.findings),
          ...unitMismatchFindings(a, given),
          ...facing.flatMap(({ findings }) => findings),
          ...(local?.findings ?? []),
        ],
        headline: () => headlineOf(comparison),
      },
    );
    report.confidence['distances.chamfer_mean'] = confidenceOfMean(offsets, interval.upper);
    const focus = local?.findings[0] ?? changes.list.find(({ skins }) => skins.old !== a);
    return { report, draw: () => drawScene(changeScene(a, b, { reach: interval.lower, focus }), report) };
  },

  view({ distances, changes, metric_deltas, localized }) {
    const { hausdorff_lower, hausdorff_upper, hausdorff_point, chamfer_mean } = distances;
    const where = hausdorff_point ? `, at ${formatVector(hausdorff_point)}` : '';
    const blocks: Block[] = [
      {
        title: 'Changes',
        columns: ['kind', 'volume', 'height', 'center', 'box'],
        table: changes.map(({ kind, volume, height, center, bbox_min, bbox_max }) => [
          kind,
          volume,
          height,
          center,
          `${formatVector(bbox_min)} to ${formatVector(bbox_max)}`,
        ]),
      },
      {
        title: 'Distance',
        rows: [
          ['hausdorff', `${formatNumber(hausdorff_lower)} to ${formatNumber(hausdorff_upper)}${where}`],
          ['chamfer_mean', chamfer_mean],
        ],
      },
      {
        title: 'Measures',
        columns: ['', 'A', 'B'],
        table: (['volume', 'surface_area', 'bbox_extents', 'face_count', 'watertight'] as const).flatMap((name) =>
          metric_deltas[name] ? [[name, ...metric_deltas[name]]] : [],
        ),
      },
    ];
    if (!localized) return blocks;
    const { inside_max_displacement, outside_max_displacement } = localized;
    return [
      { title: 'Region', rows: Object.entries({ inside_max_displacement, outside_max_displacement }) },
      ...blocks,
    ];
  },
});
