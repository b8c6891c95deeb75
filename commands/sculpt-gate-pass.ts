import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { filePath } from '../src/command/inputs.ts';
import { isRecord } from '../src/report/expectations.ts';
import { gatePass } from '../src/sculpt/pass-gate.ts';
import { PASSES } from '../src/sculpt/passes.ts';
import { reviewSchema, thresholdSchema } from '../src/sculpt/review.ts';

export default defineCommand({
  input: {
    passId: z.enum(PASSES).meta({ description: 'The pass to judge' }),
    compareResult: z
      .custom<object>(isRecord, 'Expected an object')
      .meta({ type: 'object', description: "The comparison's whole report, unchanged" }),
    semanticReview: reviewSchema.optional().meta({
      description: 'Your review: {score, confidence, notes, criticalFeatures: [{id, score, threshold, critical}]}',
    }),
    threshold: thresholdSchema.default(0.7).meta({ description: "The review's least score, from 0.5 to 1" }),
    minimumConfidence: thresholdSchema
      .default(0.65)
      .meta({ description: "The review's least confidence, from 0.5 to 1" }),
    attempt: z.int().min(1).default(1).meta({ description: 'Which try this is; a ledger counts for itself' }),
    maxAttempts: z.int().min(1).default(3).meta({ description: 'Tries allowed for this pass' }),
    ledger: filePath('The ledger that enforces the spec gate, pass order, viewpoints and attempts').optional(),
  },
  positionals: [],
  positionalLabels: [],
  example: 'sculpt-gate pass --pass-id blockout --compare-result front.json --semantic-review review.json',
  writesFiles: true,

  async run({ ledger, ...request }, context) {
    return { report: await gatePass(request, context, ledger && context.outputPath(ledger)) };
  },

  exitCode: ({ decision }) => ({ advance: 0, retry: 1, stop: 3 })[decision],

  view: ({ reasons, corrections, notes, nextPassId }) => [
    { title: 'Also', list: reasons.slice(1) },
    { title: 'Corrections', list: corrections },
    { title: 'Notes', list: notes },
    { rows: [['next pass', nextPassId]] },
  ],
});
