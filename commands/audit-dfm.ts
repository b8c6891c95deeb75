import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { direction, meshFile, meshOptions } from '../src/command/inputs.ts';
import { findingsOf, VOLUME_DEFECTS } from '../src/measure/defects.ts';
import { describeMesh } from '../src/measure/mesh-fields.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { type Criteria, dfmFields, dfmFindings, type Manufacture, measureManufacture } from '../src/print/dfm.ts';
import { closeUpOf, defectScene } from '../src/render/defect-scene.ts';
import { drawScene, type Scene } from '../src/render/scene.ts';
import { thinMarks, undercutMarks } from '../src/render/wall-scenes.ts';
import { buildReport } from '../src/report/build.ts';
import { MeshcheckError } from '../src/report/errors.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import type { Values } from '../src/report/fields.ts';
import { judge } from '../src/report/judge.ts';
import type { Finding } from '../src/report/report.ts';
import { formatValue, plural } from '../src/report/text.ts';

/** The criteria that were given, as expectations on the report. */
function expectedBy(criteria: Criteria): Record<string, unknown> {
  const { min_wall_thickness, pull_direction, min_draft_deg, max_undercut_area, check_trapped_voids } = criteria;
  if (!pull_direction && (min_draft_deg > 0 || max_undercut_area > 0))
    throw new MeshcheckError(
      'INVALID_ARGUMENT',
      'Draft and undercuts need pull_direction.',
      'Give the way that the mould opens, such as 0,0,1.',
    );
  return {
    ...(min_wall_thickness !== undefined && { min_wall_thickness: { min: min_wall_thickness } }),
    ...(pull_direction && { undercut_area: { max: max_undercut_area } }),
    ...(min_draft_deg > 0 && { min_draft_angle: { min: min_draft_deg } }),
    ...(check_trapped_voids && { no_trapped_voids: true }),
  };
}

function dfmScene({ mesh, solid, patches, draft, voids, criteria }: Manufacture, findings: Finding[]): Scene {
  if (!solid) return defectScene(mesh, VOLUME_DEFECTS, findings);
  const marks = [
    ...thinMarks(patches, criteria.min_wall_thickness ?? 0).map((mark) => ({ ...mark, color: 'red' as const })),
    ...(draft ? undercutMarks(draft) : []),
    { label: 'low draft', color: 'orange' as const, faces: draft?.below?.faces ?? [] },
    {
      label: 'trapped void',
      color: 'cyan' as const,
      faces: criteria.check_trapped_voids ? voids.flatMap(({ faces }) => [...faces]) : [],
    },
  ].filter(({ faces }) => faces?.length !== 0);
  return { layers: [{ mesh: solid, marks }], closeUp: closeUpOf(findings) };
}

/** It says what was left unmeasured, so that a pass is not read as more than it is. */
function headlineOf({ mesh, solid, criteria }: Manufacture, values: Values<typeof dfmFields>): string {
  if (!solid) return describeMesh(mesh, true);
  const { min_wall_thickness, undercut_area, void_count } = values;
  const walls = criteria.min_wall_thickness ? `thinnest wall ${formatValue(min_wall_thickness)}` : 'walls not measured';
  const draft = criteria.pull_direction ? `undercut area ${formatValue(undercut_area)}` : 'draft not measured';
  return `${mesh.source.name}: ${walls}, ${draft}, ${plural(void_count ?? 0, 'sealed cavity', 'sealed cavities')}`;
}

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    min_wall_thickness: z.number().positive().optional().meta({ description: 'The thinnest wall allowed' }),
    pull_direction: direction('The way that a two-part mould opens').optional(),
    min_draft_deg: z.number().min(0).max(90).default(0).meta({ description: 'The least draft allowed' }),
    max_undercut_area: z.number().min(0).default(0).meta({ description: 'The most undercut allowed' }),
    check_trapped_voids: z.boolean().default(true).meta({ description: 'Fail on a sealed cavity' }),
    expectations: expectationsOn(dfmFields),
    ...meshOptions,
  },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'audit dfm cup.stl --min-wall-thickness 1.5 --pull-direction 0,0,1 --min-draft-deg 1',
  fields: dfmFields,
  picture: 'on_request',

  async run(input, context) {
    const expected = expectedBy(input);
    if (Object.keys(expected).length === 0 && !input.expectations)
      throw new MeshcheckError(
        'INVALID_ARGUMENT',
        'There is nothing to check.',
        'Give min_wall_thickness or pull_direction, or leave check_trapped_voids on.',
      );
    const mesh = await context.load(input.file_path, input);
    context.progress('Checking walls, draft and voids');
    const part = await measureManufacture(mesh, input);
    const scale = scaleOf(mesh);
    const checks = await judge(dfmFields, part, scale, { expected, tolerance: { relative: 0, absolute: 0 } });
    const report = await buildReport(dfmFields, part, {
      scale,
      checks,
      expectations: input.expectations,
      findings: [
        ...mesh.source.findings,
        ...(part.solid ? dfmFindings(part, checks) : findingsOf(mesh, VOLUME_DEFECTS)),
      ],
      headline: (values) => headlineOf(part, values),
    });
    return { report, draw: () => drawScene(dfmScene(part, report.findings), report) };
  },

  view: () => [],
});
