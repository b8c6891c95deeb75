import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { boxAround, placeOf } from '../src/geometry/box.ts';
import { unitMismatchFindings } from '../src/load/unit-mismatch.ts';
import { type Clearance, measureClearance, penetrationOf } from '../src/measure/clearance.ts';
import type { Interval } from '../src/measure/distance/hausdorff.ts';
import { pieceFindings, remainderArea, totalVolume } from '../src/measure/pieces.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { closeUpOf } from '../src/render/defect-scene.ts';
import { pieceMarks } from '../src/render/piece-marks.ts';
import { drawScene, type Layer, type Mark } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { checkEqual, checkRange, undecided } from '../src/report/checks.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { exact, type Fields, field } from '../src/report/fields.ts';
import type { Check, Finding } from '../src/report/report.ts';
import { formatNumber } from '../src/report/text.ts';

type Fit = Clearance & { gap: number; penetration: Interval | null; checks: Check[] };

const NO_SOLID = 'A part is not a solid, and it touches or lies in the other, so an overlap cannot be ruled out.';

const fields = {
  interfering: field('flag', 'The parts share material thicker than rounding', (fit) => fit.isInterfering),
  touching: field('flag', 'The surfaces come within rounding of each other', (fit) => fit.isTouching),
  meets_requirement: field('flag', 'No interference, and the gap is wide enough', (fit) =>
    fit.checks.every(({ passed }) => passed),
  ),
  min_clearance: field('length', 'The least gap; 0 where the parts interfere', (fit) => fit.gap),
  closest_point_a: field('position', 'Where A is nearest to B', (fit) => fit.closest.points[0]),
  closest_point_b: field('position', 'Where B is nearest to A', (fit) => fit.closest.points[1]),
  overlap_volume: field(
    'volume',
    'The material that they share',
    ({ overlap }) => overlap && totalVolume(overlap.pieces),
    {
      rate: ({ overlap }) => (overlap ? remainderArea(overlap) : 0),
      whyNull: () => NO_SOLID,
    },
  ),
  max_penetration: field(
    'length',
    'How deep either surface reaches into the other part',
    (fit) => fit.overlap && (fit.penetration?.lower ?? 0),
    {
      confidence: ({ penetration }, { precision }) =>
        exact(2 * precision + (penetration ? penetration.upper - penetration.lower : 0)),
      whyNull: () => NO_SOLID,
    },
  ),
} satisfies Fields<Fit>;

function findingsOf({ closest, overlap, isInterfering, checks }: Fit, limit: number): Finding[] {
  if (overlap && isInterfering)
    return pieceFindings(
      overlap.pieces,
      'INTERFERENCE',
      'in both parts',
      'Cut it from one of them, or move them apart.',
    );
  if (checks.every(({ passed }) => passed)) return [];
  const at = { severity: 'error', count: 1, ...placeOf(boxAround(closest.points.flat())) } as const;
  if (!overlap)
    return [
      {
        code: 'INTERFERENCE',
        message: 'A part that is not a solid touches or lies in the other',
        hint: 'Run meshcheck validate on both, and repair the one that fails.',
        ...at,
      },
    ];
  const message = `A gap of ${formatNumber(closest.distance)}, under the ${formatNumber(limit)} required`;
  return [
    {
      code: 'GAP_TOO_SMALL',
      message,
      hint: `Take ${formatNumber(limit - closest.distance)} off either part here.`,
      ...at,
    },
  ];
}

export default defineCommand({
  input: {
    file_a: meshFile('One part, in its assembled place'),
    file_b: meshFile('The other part'),
    min_clearance: z.number().nonnegative().default(0).describe('The least gap allowed; 0 lets the parts touch'),
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_a', 'file_b'],
  positionalLabels: ['A', 'B'],
  example: 'compare clearance box.stl lid.stl --min-clearance 0.2',
  fields,
  picture: 'on_request',

  async run(input, context) {
    const [a, b] = await context.loadAll([input.file_a, input.file_b], input);
    context.progress('Finding the least gap');
    const scale = scaleOf(a, b);
    const clearance = await measureClearance(a, b);
    const { closest, overlap, isInterfering } = clearance;
    const gap = isInterfering ? 0 : closest.distance;
    const checks = [
      overlap ? checkEqual('interfering', false, isInterfering) : undecided('interfering', false, NO_SOLID),
    ];
    const reading = { actual: gap, rounding: scale.epsilon, confidence: exact(2 * scale.precision) };
    if (input.min_clearance > 0) checks.push(checkRange('min_clearance', { min: input.min_clearance }, reading));
    const penetration = overlap && isInterfering ? penetrationOf(a, b, overlap) : null;
    const fit = { ...clearance, gap, penetration, checks };
    const report = await buildReport(fields, fit, {
      scale,
      checks,
      expectations: input.expectations,
      findings: [
        ...a.source.findings,
        ...b.source.findings,
        ...unitMismatchFindings(a, b),
        ...findingsOf(fit, input.min_clearance),
      ],
      headline({ overlap_volume, touching }) {
        const names = `${a.source.name} and ${b.source.name}`;
        if (overlap_volume === null) return `${names} may overlap`;
        if (isInterfering) return `${names} overlap by a volume of ${formatNumber(overlap_volume)}`;
        return touching ? `${names} touch without overlapping` : `${names} are ${formatNumber(gap)} apart`;
      },
    });
    const marks = (): Mark[] => {
      if (overlap && isInterfering) return pieceMarks(overlap, 'overlap', 'red');
      const callouts = [{ at: closest.points[0], text: formatNumber(gap) }];
      return [
        {
          label: 'least gap',
          color: report.meets_requirement ? 'green' : 'red',
          segments: closest.points.flat(),
          points: closest.points,
          callouts,
        },
      ];
    };
    const closeUp = closeUpOf(report.findings) ?? { box: boxAround(closest.points.flat()) };
    const layers = (): Layer[] => [
      { mesh: a, label: a.source.name, marks: marks() },
      { mesh: b, label: b.source.name, isGhost: true },
    ];
    return { report, draw: () => drawScene({ layers: layers(), closeUp }, report) };
  },

  view(report) {
    const names = report.interfering
      ? (['overlap_volume', 'max_penetration'] as const)
      : (['min_clearance', 'closest_point_a', 'closest_point_b'] as const);
    return [{ rows: names.map((name) => [name, report[name]]) }];
  },
});
