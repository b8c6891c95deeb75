import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions, sampleCount } from '../src/command/inputs.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { thicknessFields } from '../src/measure/thickness/fields.ts';
import { knifeEdgeFinding, NO_WALL, thinWallFinding } from '../src/measure/thickness/findings.ts';
import { measureWalls } from '../src/measure/thickness/measure.ts';
import { regionSchema } from '../src/mesh/region.ts';
import { drawScene } from '../src/render/scene.ts';
import { thicknessScene } from '../src/render/wall-scenes.ts';
import { buildReport } from '../src/report/build.ts';
import { type Expectations, expectationsOn, type NumberExpectation } from '../src/report/expectations.ts';
import { formatNumber, formatVector, plural } from '../src/report/text.ts';

/** The least wall that the expectations allow, if they say. */
function floorOf(expectations?: Expectations): number | undefined {
  const { min, expected, abs_tol = 0, rel_tol = 0 } = (expectations?.expected.min_thickness ?? {}) as NumberExpectation;
  return typeof expected === 'number' ? expected - Math.max(abs_tol, rel_tol * expected) : (min as number | undefined);
}

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    thin_limit: z
      .number()
      .positive()
      .optional()
      .meta({ description: 'List walls under this (default: the asserted minimum, or half the median)' }),
    region: regionSchema.optional(),
    sample_count: sampleCount('Samples behind the percentiles'),
    expectations: expectationsOn(thicknessFields),
    ...meshOptions,
  },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'inspect thickness case.stl --thin-limit 1.2',
  fields: thicknessFields,
  picture: 'on_request',

  async run({ file_path, thin_limit, region, sample_count, expectations, ...options }, context) {
    const mesh = await context.load(file_path, options);
    context.progress('Searching for the thinnest wall');
    const floor = floorOf(expectations);
    const walls = await measureWalls(mesh, {
      sampleCount: sample_count,
      region,
      limit: thin_limit ?? floor,
      findsGreatest: expectations?.expected.max_thickness !== undefined,
    });
    const scale = scaleOf(mesh);
    const tooThin = walls.patches.filter(({ least }) => least.thickness < (floor ?? 0) - scale.epsilon);
    const report = await buildReport(thicknessFields, walls, {
      scale,
      expectations,
      findings: [
        ...mesh.source.findings,
        ...tooThin.map((patch) => thinWallFinding(patch, floor ?? 0)),
        ...walls.knifeEdges.map(knifeEdgeFinding),
        ...(walls.spread.median ? [] : [NO_WALL]),
      ],
      headline: ({ min_thickness, thinnest_point, median_thickness, knife_edge_count }) =>
        [
          `${mesh.source.name}: ${min_thickness && thinnest_point ? `thinnest ${formatNumber(min_thickness)} at ${formatVector(thinnest_point)}` : 'no wall here'}`,
          ...(median_thickness ? [`median ${formatNumber(median_thickness)}`] : []),
          ...(knife_edge_count > 0 ? [plural(knife_edge_count, 'knife edge')] : []),
        ].join(', '),
    });
    return { report, draw: () => drawScene(thicknessScene(walls, walls.selection), report) };
  },

  view(report) {
    const names = [
      'min_thickness',
      'p5_thickness',
      'median_thickness',
      'mean_thickness',
      'max_thickness',
      'wall_fraction',
      'thinnest_point',
      'thinnest_kind',
      'units',
    ] as const;
    return [
      { title: 'Thickness', rows: names.map((name) => [name, report[name]]) },
      {
        title: `Thinner than ${formatNumber(report.thin_limit ?? 0)}`,
        columns: ['thickness', 'kind', 'area', 'center'],
        table: report.thin_patches.map(({ min_thickness, kind, area, center }) => [min_thickness, kind, area, center]),
      },
    ];
  },
});
