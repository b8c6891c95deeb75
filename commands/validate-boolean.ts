import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { booleanEpsilon, compareWithTruth, volumeBounds } from '../src/measure/boolean-check.ts';
import { crossingsOf } from '../src/measure/crossing.ts';
import { findingsOf, VOLUME_DEFECTS } from '../src/measure/defects.ts';
import { massOf } from '../src/measure/mass.ts';
import { NO_REMAINDER, pieceFindings, type Remainder, remainderArea, totalVolume } from '../src/measure/pieces.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { materialOf, requireMaterial, volumeObstacle, volumeOf } from '../src/measure/volume.ts';
import { isWatertight } from '../src/mesh/edges.ts';
import { surfaceArea } from '../src/mesh/faces.ts';
import { faceCount, type Mesh } from '../src/mesh/mesh.ts';
import { closeUpOf, marksOf } from '../src/render/defect-scene.ts';
import { pieceMarks } from '../src/render/piece-marks.ts';
import { drawScene, type Mark } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { checkEqual, checkRange, type Reading } from '../src/report/checks.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { exact, type Fields, field, type Scale } from '../src/report/fields.ts';
import type { Check } from '../src/report/report.ts';
import { formatNumber } from '../src/report/text.ts';
import { combine, type Operation } from '../src/solid/boolean.ts';

interface Trial {
  operation: Operation;
  a: Mesh;
  b: Mesh;
  result: Mesh;
  truth: Mesh;
  /** Null if the result has no inside to compare. */
  missing: Remainder | null;
  extra: Remainder | null;
}

const signedVolume = (mesh: Mesh): number => (faceCount(mesh) > 0 ? massOf(mesh).signedVolume : 0);
const surplusVolume = (surplus: Remainder | null): number | null => surplus && totalVolume(surplus.pieces);
const surplusArea = (surplus: Remainder | null): number => remainderArea(surplus ?? NO_REMAINDER);
const whyNull = ({ result }: Trial): string => `The result has no volume: ${volumeObstacle(result)}.`;

const fields = {
  volume_a: field('volume', 'Volume of A', ({ a }) => signedVolume(a), { rate: ({ a }) => surfaceArea(a) }),
  volume_b: field('volume', 'Volume of B', ({ b }) => signedVolume(b), { rate: ({ b }) => surfaceArea(b) }),
  expected_volume: field('volume', 'Volume of the true result', ({ truth }) => signedVolume(truth)),
  result_volume: field('volume', 'Volume of the given result', ({ result }) => volumeOf(result), { whyNull }),
  missing_volume: field('volume', 'Material that the result lacks', ({ missing }) => surplusVolume(missing), {
    whyNull,
    rate: ({ missing }) => surplusArea(missing),
  }),
  extra_volume: field('volume', 'Material that it should not have', ({ extra }) => surplusVolume(extra), {
    whyNull,
    rate: ({ extra }) => surplusArea(extra),
  }),
} satisfies Fields<Trial>;

function checksOf(trial: Trial, scale: Scale, tolerance: number): Check[] {
  const { operation, a, b, result, missing, extra } = trial;
  const slack = tolerance * Math.max(signedVolume(a), signedVolume(b));
  const reading = (actual: number | null, area: number, rounding: number): Reading => ({
    actual,
    rounding,
    confidence: exact(2 * scale.precision * area),
    whyNull: whyNull(trial),
  });
  // Rounding is already left out of a surplus, so any at all fails.
  const checkNone = (name: string, surplus: Remainder | null): Check =>
    checkRange(name, { max: 0 }, reading(surplusVolume(surplus), surplusArea(surplus), 0), slack);
  const bounds = volumeBounds(operation, signedVolume(a), signedVolume(b));
  const area = surfaceArea(a) + surfaceArea(b);
  const [lacks, exceeds] = [checkNone('missing_volume', missing), checkNone('extra_volume', extra)];
  return [
    checkEqual('watertight', true, isWatertight(result)),
    checkEqual('crossing_face_count', 0, crossingsOf(result).faces.length),
    checkRange('volume_bounds', bounds, reading(volumeOf(result), area, scale.epsilon * area), slack),
    // A union holds both operands if it lacks nothing; the other results stay within theirs if they have nothing more.
    checkEqual('containment', true, (operation === 'union' ? lacks : exceeds).passed),
    lacks,
    exceeds,
  ];
}

export default defineCommand({
  input: {
    file_a: meshFile('The first operand'),
    file_b: meshFile('The second operand; for a difference, the cutter'),
    file_result: meshFile('The result to check'),
    operation: z.enum(['union', 'difference', 'intersection']).describe('What was done'),
    tolerance: z
      .number()
      .min(0)
      .max(1)
      .default(0)
      .describe("Volume forgiven beyond rounding, as a share of the larger operand's"),
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_a', 'file_b', 'file_result'],
  positionalLabels: ['A', 'B', 'RESULT'],
  example: 'validate boolean plate.stl drill.stl drilled.stl --operation difference',
  fields,
  picture: 'on_request',

  async run(input, context) {
    const { operation } = input;
    const meshes = await context.loadAll([input.file_a, input.file_b, input.file_result], input);
    const [a, b, result] = [
      await requireMaterial(meshes[0], operation),
      await requireMaterial(meshes[1], operation),
      meshes[2],
    ];
    context.progress(`Computing the ${operation}`);
    const scale = Object.assign(scaleOf(result, a, b), { epsilon: booleanEpsilon(a, b, result) });
    const truth = await combine(operation, a, b);
    const given = await materialOf(result);
    const { missing, extra } = given
      ? await compareWithTruth(truth, given, scale.epsilon)
      : { missing: null, extra: null };
    const trial = { operation, a, b, result, truth, missing, extra };
    const defects = volumeOf(result) === null ? VOLUME_DEFECTS : [];
    const report = await buildReport(fields, trial, {
      scale,
      checks: checksOf(trial, scale, input.tolerance),
      expectations: input.expectations,
      findings: [
        ...meshes.flatMap(({ source }) => source.findings),
        ...findingsOf(result, defects),
        ...pieceFindings(
          missing?.pieces ?? [],
          'MISSING_MATERIAL',
          'that the result lacks',
          'Too much was cut, or a part was not added. Check the operands and their placement.',
        ),
        ...pieceFindings(
          extra?.pieces ?? [],
          'EXTRA_MATERIAL',
          'that should not be there',
          'A cut was not applied, or too much was added. Check the operands and their placement.',
        ),
      ],
      headline({ result_volume, missing_volume, extra_volume }) {
        const { name } = result.source;
        if (result_volume === null) return `${name} is not a solid (${volumeObstacle(result)})`;
        if (!missing_volume && !extra_volume)
          return `${name} is the ${operation} of ${a.source.name} and ${b.source.name}`;
        return `${name} differs from the ${operation}: ${formatNumber(missing_volume ?? 0)} missing, ${formatNumber(extra_volume ?? 0)} extra`;
      },
    });
    const marks = (): Mark[] => [
      ...defects.flatMap((defect) => marksOf(result, defect)),
      ...pieceMarks(extra ?? NO_REMAINDER, 'extra material', 'red'),
      ...pieceMarks(missing ?? NO_REMAINDER, 'missing material', 'blue'),
    ];
    return {
      report,
      draw: () =>
        drawScene({ layers: [{ mesh: result, marks: marks() }], closeUp: closeUpOf(report.findings) }, report),
    };
  },

  view: (report) => [
    {
      rows: (['volume_a', 'volume_b', 'expected_volume', 'result_volume'] as const).map((name) => [name, report[name]]),
    },
  ],
});
