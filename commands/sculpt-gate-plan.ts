import { basename } from 'node:path';
import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { filePath } from '../src/command/inputs.ts';
import { BUSY_NOTE, checkReference } from '../src/sculpt/compare/compare.ts';
import { nonBlank } from '../src/sculpt/comparison.ts';
import { PASSES } from '../src/sculpt/passes.ts';
import { CONTRACT, readingFor, templateFor } from '../src/sculpt/plan.ts';
import { TIERS } from '../src/sculpt/spec-schema.ts';

export default defineCommand({
  input: {
    referencePath: filePath('The reference image', 'image'),
    intent: nonBlank.max(500).meta({ description: 'What is to be built, and what for' }),
    tier: z.enum(TIERS).default('moderate').meta({ description: 'How complex the object is' }),
  },
  positionals: ['referencePath'],
  positionalLabels: ['REFERENCE'],
  example: 'sculpt-gate plan mug.png --intent "a mug for a kitchen scene" --tier simple',

  async run({ referencePath, intent, tier }, context) {
    const path = context.inputPath(referencePath);
    const { isBusy, ...image } = await checkReference(path);
    const report = {
      summary: `Plan for ${basename(path)} (${image.width} × ${image.height}): a ${tier} spec, then ${PASSES.length} passes`,
      reference: { path, ...image },
      intent,
      tier,
      passes: [...PASSES],
      ...readingFor(intent),
      specTemplate: templateFor(tier),
      contract: CONTRACT,
      notes: isBusy ? [BUSY_NOTE] : [],
    };
    return { report };
  },

  view: (report) => [
    { title: 'Passes', rows: report.passes.map((pass, i) => [`${i + 1}`, pass]) },
    { title: 'Read first', list: report.grimoireResources },
    { title: 'Spec template', text: JSON.stringify(report.specTemplate, null, 2) },
    { title: 'Next', list: [...report.notes, report.contract] },
  ],
});
