import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { direction, meshFile, meshOptions } from '../src/command/inputs.ts';
import { draftFields, lowDraftFindings, undercutFindings } from '../src/measure/draft/fields.ts';
import { measureDraft } from '../src/measure/draft/measure.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { drawScene } from '../src/render/scene.ts';
import { draftScene } from '../src/render/wall-scenes.ts';
import { buildReport } from '../src/report/build.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { formatNumber } from '../src/report/text.ts';

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    pull_direction: direction('The way that a two-part mould opens'),
    min_draft_deg: z
      .number()
      .min(0)
      .max(90)
      .optional()
      .meta({ description: 'Measure the area with less draft than this' }),
    expectations: expectationsOn(draftFields),
    ...meshOptions,
  },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'inspect draft cup.stl --pull-direction 0,0,1 --min-draft-deg 1',
  fields: draftFields,
  picture: 'on_request',

  async run({ file_path, pull_direction, min_draft_deg, expectations, ...options }, context) {
    const mesh = await context.load(file_path, options);
    context.progress('Looking for undercuts');
    const draft = await measureDraft(mesh, pull_direction, min_draft_deg);
    const report = await buildReport(draftFields, draft, {
      scale: scaleOf(mesh),
      expectations,
      findings: [...mesh.source.findings, ...undercutFindings(draft, 'warning'), ...lowDraftFindings(draft, 'warning')],
      headline: ({ min_draft_angle_deg, undercut_area }) =>
        `${mesh.source.name}: least draft ${formatNumber(min_draft_angle_deg)}°, ${undercut_area > 0 ? `undercut area ${formatNumber(undercut_area)}` : 'no undercut'}`,
    });
    return { report, draw: () => drawScene(draftScene(draft, report.findings), report) };
  },

  view(report) {
    const names = Object.keys(draftFields) as (keyof typeof draftFields)[];
    return [
      { title: 'Draft', rows: names.filter((name) => report[name] !== null).map((name) => [name, report[name]]) },
    ];
  },
});
