import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { placeOf } from '../src/geometry/box.ts';
import { times } from '../src/geometry/vector.ts';
import { likelyMixUp, type MixUp, sampledRadius, samplingError, USUAL_DIAGONALS } from '../src/measure/plausibility.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { boundsOf, diagonalOf, epsilonOf, extentsOf } from '../src/mesh/bounds.ts';
import type { Mesh } from '../src/mesh/mesh.ts';
import { MILLIMETRES_PER_UNIT, type Units, unitsNamed } from '../src/mesh/units.ts';
import { drawScene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { checkEqual, checkRange, undecided } from '../src/report/checks.ts';
import { MeshcheckError } from '../src/report/errors.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { defaultConfidence, type FieldOptions, field } from '../src/report/fields.ts';
import type { Check, Finding } from '../src/report/report.ts';
import { formatNumber, formatSize } from '../src/report/text.ts';

interface Subject {
  mesh: Mesh;
  expected?: Units;
  /** Null without a range. */
  plausible: boolean | null;
  mixUp: MixUp | null;
  radii: number[];
}

const UNIT_NAMES = Object.keys(MILLIMETRES_PER_UNIT);
const LARGEST_DISAGREEMENT = 0.05;
const UNDECLARED = 'The file declares no units. Give a plausible size to judge it by, or declare them with units.';

const disagreementOf = ({ radii: [a, b] }: Subject): number => Math.abs(a - b) / (Math.max(a, b) || 1);
const sampled: FieldOptions<Subject> = {
  confidence: (_, { diagonal }) => ({ tier: 'sampled', error_abs: samplingError(diagonal), basis: 'even samples' }),
};

const fields = {
  declared_units: field('text', 'um, mm, cm, m, in, ft, or null', ({ mesh }: Subject) => mesh.units),
  units_match: field(
    'flag',
    'The declared units are the expected ones',
    ({ mesh, expected }: Subject) => (mesh.units && expected ? mesh.units === expected : null),
    { whyNull: ({ expected }) => (expected ? UNDECLARED : 'No expected_units were given.') },
  ),
  bbox_diagonal: field('length', "In the file's units", ({ mesh }: Subject) => diagonalOf(mesh)),
  bbox_extents: field('size', "In the file's units", ({ mesh }: Subject) => extentsOf(mesh)),
  bbox_extents_mm: field(
    'size',
    'In millimetres, if units are declared',
    ({ mesh }: Subject) => mesh.units && times(extentsOf(mesh), MILLIMETRES_PER_UNIT[mesh.units]),
    { rate: ({ mesh }) => MILLIMETRES_PER_UNIT[mesh.units ?? 'mm'], whyNull: () => UNDECLARED },
  ),
  plausible: field('flag', 'The diagonal is in the plausible range', ({ plausible }: Subject) => plausible, {
    whyNull: () => 'No plausible diagonal was given.',
  }),
  likely_scale_factor: field('detail', 'What would put the size right', ({ mixUp }: Subject) => mixUp?.factor ?? null),
  likely_units: field('text', 'What the numbers are then in', ({ mixUp }: Subject) => mixUp?.units ?? null),
  probe_seed_a: field('length', 'Mean radius by one sampling', ({ radii }: Subject) => radii[0], sampled),
  probe_seed_b: field('length', 'Mean radius by another', ({ radii }: Subject) => radii[1], sampled),
  probe_agreement: field('ratio', 'Their relative difference', disagreementOf),
  deterministic: field('flag', 'They agree within 5%', (of: Subject) => disagreementOf(of) <= LARGEST_DISAGREEMENT),
};

function sizeFinding(mesh: Mesh, mixUp: MixUp | null, severity: Finding['severity']): Finding {
  const size = `A diagonal of ${formatNumber(diagonalOf(mesh))}${mesh.units ? ` ${mesh.units}` : ''} is not plausible`;
  const common = { severity, count: 1, ...placeOf(boundsOf(mesh)) };
  if (!mixUp) {
    const hint = 'Check the scale in the program that made it, and look for stray geometry far from the part.';
    return { code: 'IMPLAUSIBLE_SIZE', message: `${size}, and no usual mix-up explains it.`, hint, ...common };
  }
  const { factor, units } = mixUp;
  const by = `${formatNumber(Math.max(factor, 1 / factor))} times too ${factor > 1 ? 'small' : 'large'}`;
  return {
    code: 'UNIT_MISMATCH',
    message: `${size}. It is probably ${by}${units ? `, as if drawn in "${units}"` : ''}`,
    hint: `Scale it by ${formatNumber(factor)}, or export it again in the right units.`,
    ...common,
  };
}

const plausibleDiagonal = (description: string) => z.number().nonnegative().optional().meta({ description });

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    expected_units: z
      .string()
      .refine(unitsNamed, `Expected one of ${UNIT_NAMES.join(', ')}, or a name for one such as "inches"`)
      .transform(unitsNamed)
      .optional()
      .meta({ description: 'The units that the file should declare', choices: UNIT_NAMES }),
    plausible_min_diagonal: plausibleDiagonal("Least plausible diagonal, in the file's units"),
    plausible_max_diagonal: plausibleDiagonal("Greatest plausible diagonal, in the file's units"),
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'inspect units bracket.3mf --expected-units mm --plausible-min-diagonal 20',
  fields,
  picture: 'on_request',

  async run(input, context) {
    const { expected_units: expected, plausible_min_diagonal: min, plausible_max_diagonal: max } = input;
    if ((min ?? 0) > (max ?? Infinity))
      throw new MeshcheckError(
        'INVALID_ARGUMENT',
        `No diagonal is at least ${min} and at most ${max}.`,
        'Swap the two limits.',
      );
    const mesh = await context.load(input.file_path, input);
    const scale = scaleOf(mesh);
    const units = mesh.units ?? expected ?? 'mm';
    const hasRange = (min ?? max) !== undefined;
    const perUnit = MILLIMETRES_PER_UNIT[units];
    const range = hasRange ? { min, max } : { min: USUAL_DIAGONALS.min / perUnit, max: USUAL_DIAGONALS.max / perUnit };
    const reading = {
      actual: scale.diagonal,
      rounding: epsilonOf(mesh),
      confidence: defaultConfidence('length', scale),
    };
    const size = checkRange('plausible', range, reading);
    const mixUp = size.passed ? null : likelyMixUp(scale.diagonal, range, units);
    const checks: Check[] = hasRange ? [size] : [];
    if (expected && mesh.units) checks.unshift(checkEqual('units_match', expected, mesh.units));
    // Where the file is silent, its size is the only evidence of its units.
    else if (expected && !hasRange) checks.push(undecided('units_match', expected, UNDECLARED));
    const radii = [1, 2].map((seed) => sampledRadius(mesh, seed));
    const subject = { mesh, expected, plausible: hasRange ? size.passed : null, mixUp, radii };
    const report = await buildReport(fields, subject, {
      scale,
      checks,
      expectations: input.expectations,
      findings: [
        ...mesh.source.findings,
        ...(size.passed ? [] : [sizeFinding(mesh, mixUp, hasRange ? 'error' : 'warning')]),
      ],
      headline: () =>
        `${mesh.source.name}: ${formatSize(extentsOf(mesh))}${mesh.units ? ` ${mesh.units}` : ', in no declared units'}`,
    });
    return { report, draw: () => drawScene({ layers: [{ mesh }] }, report) };
  },

  view(report) {
    const names = [
      'declared_units',
      'bbox_diagonal',
      'bbox_extents_mm',
      'likely_scale_factor',
      'likely_units',
    ] as const;
    return [{ rows: names.filter((name, i) => i === 0 || report[name] !== null).map((name) => [name, report[name]]) }];
  },
});
