import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { filePath } from '../src/command/inputs.ts';
import { recordSpec } from '../src/sculpt/ledger.ts';
import { gateSpec } from '../src/sculpt/spec-gate.ts';
import { DEPTH_KEYS } from '../src/sculpt/spec-schema.ts';

export default defineCommand({
  input: {
    spec: z.looseObject({}).meta({ description: "The ObjectSculptSpec: the plan's specTemplate, filled in" }),
    ledger: filePath('A .json ledger to record the result in; made if it is new').optional(),
  },
  positionals: [],
  positionalLabels: [],
  example: 'sculpt-gate spec --spec mug.spec.json --ledger mug.ledger.json',
  writesFiles: true,
  rejectsWithError: true,
  keepWhole: ['issues'],

  async run({ spec, ledger }, context) {
    const report = gateSpec(spec);
    if (ledger !== undefined) recordSpec(context.outputPath(ledger), spec, report);
    return { report };
  },

  view: ({ actualDepth, requiredDepth, issues }) => [
    {
      title: 'Depth',
      columns: ['count', 'has', 'needs'],
      table: DEPTH_KEYS.map((key) => [key, actualDepth[key], requiredDepth?.[key] ?? '?']),
    },
    { title: 'Issues', list: issues.map(({ message }) => message) },
  ],
});
