import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { type ArrayMatch, arrayFindings, matchArray, offsetOf } from '../src/measure/array/array.ts';
import type { Instance } from '../src/measure/array/instances.ts';
import { patternSchema } from '../src/measure/array/pattern.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { closeUpOf } from '../src/render/defect-scene.ts';
import { drawScene, type Mark } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { checkEqual, checkRange } from '../src/report/checks.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { defaultConfidence, field } from '../src/report/fields.ts';

const areCongruent = ({ instances }: ArrayMatch): boolean => instances.every(({ isCongruent }) => isCongruent);
const worstOffset = ({ instances }: ArrayMatch): number =>
  instances.reduce((worst, each) => Math.max(worst, offsetOf(each)), 0);

const fields = {
  instance_count: field('count', 'Copies in the result', ({ count }: ArrayMatch) => count),
  instances_congruent: field('flag', "Every copy has the base's shape and the pattern's facing", areCongruent),
  max_position_error: field('length', 'How far the worst copy is from its place', worstOffset, { limit: 'ceiling' }),
  fused: field('flag', 'The copies overlap, and the result is their union', ({ isFused }: ArrayMatch) => isFused),
  instances: field(
    { list: { index: 'count', position: 'position', position_error: 'length', congruent: 'flag' } },
    'Each copy that was found',
    ({ instances }: ArrayMatch) =>
      instances.flatMap((each, index) =>
        each.actual
          ? [{ index, position: each.actual, position_error: offsetOf(each), congruent: each.isCongruent }]
          : [],
      ),
  ),
};

function marksOf({ instances, strays }: ArrayMatch, tolerance: number): Mark[] {
  const facesWhere = (holds: (instance: Instance) => boolean): number[] =>
    instances.filter(holds).flatMap(({ faces }) => faces);
  const marks: Mark[] = [
    { label: 'in place', color: 'green', faces: facesWhere((each) => each.isCongruent && offsetOf(each) <= tolerance) },
    {
      label: 'out of place',
      color: 'orange',
      faces: facesWhere((each) => each.isCongruent && offsetOf(each) > tolerance),
    },
    { label: 'differs', color: 'red', faces: facesWhere(({ isCongruent }) => !isCongruent) },
    { label: 'extra', color: 'purple', faces: strays.flatMap((faces) => [...faces]) },
    {
      label: 'where a copy should be',
      color: 'blue',
      points: instances.filter((each) => !each.actual || offsetOf(each) > tolerance).map(({ expected }) => expected),
    },
  ];
  return marks.filter(({ faces, points }) => (faces ?? points)?.length);
}

export default defineCommand({
  input: {
    file_result: meshFile('The array'),
    file_base: meshFile('One copy, standing where the first does'),
    pattern: patternSchema,
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_result', 'file_base'],
  positionalLabels: ['RESULT', 'BASE'],
  example: `validate array pins.stl pin.stl --pattern '{"kind": "linear", "count": 8, "step": [2.54, 0, 0]}'`,
  fields,
  picture: 'on_request',

  async run({ file_result, file_base, pattern, expectations, ...options }, context) {
    const [result, base] = await context.loadAll([file_result, file_base], options);
    context.progress('Matching copies');
    const scale = scaleOf(result, base);
    const tolerance = Math.max((pattern.tolerance ?? 0) * scale.diagonal, scale.epsilon);
    const match = await matchArray(result, base, pattern, tolerance);
    const offset = { actual: worstOffset(match), rounding: tolerance, confidence: defaultConfidence('length', scale) };
    const checks = [
      checkEqual('instance_count', pattern.count, match.count),
      checkEqual('instances_congruent', true, areCongruent(match), {
        tier: 'exact',
        error_abs: tolerance,
        basis: 'surfaces agree within the tolerance',
      }),
      checkRange('instance_positions', { max: 0 }, offset),
    ];
    const report = await buildReport(fields, match, {
      scale,
      checks,
      expectations,
      findings: [
        ...result.source.findings,
        ...base.source.findings,
        ...arrayFindings(result, base, match, pattern, tolerance),
      ],
      headline: () => `${result.source.name} against a ${pattern.kind} array of ${pattern.count} × ${base.source.name}`,
    });
    const draw = () =>
      drawScene(
        {
          layers: [{ mesh: result, marks: marksOf(match, tolerance) }],
          closeUp: closeUpOf(report.findings),
          colorMode: 'plain',
        },
        report,
      );
    return { report, draw };
  },

  view: () => [],
});
