import { defineCommand } from '../src/command/define.ts';
import { filePath, meshOptions } from '../src/command/inputs.ts';
import { compareImages, isMeshPath } from '../src/sculpt/compare/compare.ts';
import { allCorrections, nonBlank, regionsSchema } from '../src/sculpt/comparison.ts';
import { recordComparison } from '../src/sculpt/ledger.ts';
import { plainName } from '../src/sculpt/spec-gate.ts';

export default defineCommand({
  input: {
    referencePath: filePath('The reference image', 'image'),
    capturePath: filePath('An image of the model, or its mesh file'),
    regions: regionsSchema.default([]).meta({
      description: 'Parts of the reference to score too: {id, x, y, width, height}, 0 to 1 from the top left',
    }),
    view: nonBlank
      .default('front')
      .meta({ description: 'Where a mesh is seen from: a view name, or AZIMUTH:ELEVATION' }),
    viewpoint: nonBlank
      .optional()
      .meta({ description: "Which of the spec's review viewpoints this is; for a mesh, its view by default" }),
    ledger: filePath('The ledger to record this viewpoint in').optional(),
    ...meshOptions,
  },
  positionals: ['referencePath', 'capturePath'],
  positionalLabels: ['REFERENCE', 'CAPTURE'],
  example: 'sculpt-gate compare mug.png capture.png -o difference.png',
  picture: 'on_request',
  writesFiles: true,
  keepWhole: ['regions'],

  async run({ referencePath, capturePath, regions, view, viewpoint, ledger, weld, object, units, up }, context) {
    const mesh = isMeshPath(capturePath) ? { view, weld, object, units, up } : undefined;
    const name = viewpoint ?? mesh?.view;
    const outcome = await compareImages(
      { referencePath, capturePath, viewpoint: name && plainName(name), mesh },
      regions,
      context,
    );
    if (ledger !== undefined) recordComparison(context.outputPath(ledger), outcome.report);
    return outcome;
  },

  view({ regions, corrections, notes }) {
    const brief = (value: number | null): string => value?.toFixed(2) ?? '-';
    return [
      {
        columns: ['region', 'score', 'confidence', 'silhouette', 'structure', 'colour'],
        table: regions.map(({ id, score, confidence, signals }) => [
          id,
          ...[
            score,
            confidence,
            signals.silhouetteSimilarity,
            signals.structuralSimilarity,
            signals.colorSimilarity,
          ].map(brief),
        ]),
      },
      { title: 'Corrections', list: allCorrections({ regions, corrections }) },
      { title: 'Notes', list: notes },
    ];
  },
});
