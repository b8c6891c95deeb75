import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { placeOf } from '../src/geometry/box.ts';
import { addScaled, planeBasis, type Vec3 } from '../src/geometry/vector.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { findSymmetry, type Symmetry } from '../src/measure/symmetry/symmetry.ts';
import { diagonalOf, epsilonOf } from '../src/mesh/bounds.ts';
import type { Mesh } from '../src/mesh/mesh.ts';
import { drawScene, type Mark, type Scene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { type FieldOptions, field } from '../src/report/fields.ts';
import type { Finding } from '../src/report/report.ts';
import { formatVector, plural } from '../src/report/text.ts';

const MOST_PLANES_DRAWN = 24;
const RING_SIDES = 48;

const verified: FieldOptions<Symmetry> = {
  confidence: ({ tolerance }) => ({
    tier: 'exact',
    error_abs: tolerance,
    basis: 'surfaces agree within the tolerance',
  }),
};

const fields = {
  rotational_fold: field('count', 'The highest fold; 1 for none', ({ fold }: Symmetry) => fold, {
    whyNull: () => 'The part is round, so it has every fold. Assert "continuous" instead.',
  }),
  rotational_axis: field('axis', 'The axis of that fold', ({ axis }: Symmetry) => axis, {
    whyNull: () => 'The part has no rotational symmetry.',
    confidence: ({ tolerance, reach }) => ({
      tier: 'exact',
      error_abs: tolerance / reach,
      basis: 'tolerance over reach',
    }),
  }),
  center: field('position', 'On every axis and mirror plane', ({ center }: Symmetry) => center),
  continuous: field('text', 'axial or spherical, if any turn holds', ({ continuous }: Symmetry) => continuous),
  mirror_plane_count: field('count', 'Mirror planes', ({ planes }: Symmetry) => planes.length),
  mirror_planes: field(
    { list: { normal: 'axis', origin: 'position', symmetry_error: 'length' } },
    'Planes like these: [{"normal": [1, 0, 0]}]',
    ({ planes }: Symmetry) => planes,
    verified,
  ),
  symmetry_tolerance: field(
    'detail',
    'How far the surface may be from its image',
    ({ tolerance }: Symmetry) => tolerance,
  ),
};

function describe({ fold, axis, planes, continuous }: Symmetry): string {
  const mirrors = planes.length === 0 ? 'no mirror plane' : plural(planes.length, 'mirror plane');
  const turns = axis ? `${fold ? `${fold}-fold` : 'round'} about ${formatVector(axis)}` : 'no rotational symmetry';
  if (continuous === 'spherical' && !fold) return 'spherical';
  if (!continuous || !fold) return `${turns}, ${mirrors}`;
  return `${continuous === 'axial' ? 'round' : 'spherical'}; by its facets ${turns}, ${mirrors}`;
}

function breakFindings({ breaks }: Symmetry): Finding[] {
  return breaks.slice(0, 1).map((point) => ({
    code: 'NEARLY_SYMMETRIC',
    severity: 'info',
    message: 'A detail breaks a symmetry that most of the part has',
    hint: 'If it is not meant, compare it with its counterparts. A larger rel_tolerance overlooks shallow details.',
    count: 1,
    ...placeOf({ min: point, max: point }),
  }));
}

function sceneOf(mesh: Mesh, { center, reach, planes, axis, fold, breaks }: Symmetry): Scene {
  const ringOf = (normal: Vec3): number[] => {
    const [u, v] = planeBasis(normal);
    const pointAt = (side: number): Vec3 => {
      const angle = (2 * Math.PI * side) / RING_SIDES;
      return addScaled(addScaled(center, u, reach * Math.cos(angle)), v, reach * Math.sin(angle));
    };
    return Array.from({ length: RING_SIDES }, (_, side) => [...pointAt(side), ...pointAt(side + 1)]).flat();
  };
  const drawn = planes.length > MOST_PLANES_DRAWN ? [planes[0], planes[planes.length - 1]] : planes;
  const marks: Mark[] = [];
  if (drawn.length > 0) {
    const label = drawn === planes ? 'mirror planes' : `2 of ${planes.length} mirror planes`;
    marks.push({ label, color: 'blue', segments: drawn.flatMap(({ normal }) => ringOf(normal)) });
  }
  if (axis) {
    const segments = [-reach, reach].flatMap((height) => addScaled(center, axis, height));
    marks.push({ label: fold ? `${fold}-fold axis` : 'axis', color: 'magenta', segments });
  }
  if (breaks.length > 0) marks.push({ label: 'breaks a symmetry', color: 'orange', points: breaks.slice(0, 1) });
  return { layers: [{ mesh, marks }], colorMode: 'plain' };
}

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    rel_tolerance: z
      .number()
      .min(0)
      .max(0.05)
      .default(1e-3)
      .meta({ description: 'How far the surface may be from its image, as a share of the diagonal' }),
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: `inspect symmetry gear.stl --expectations '{"rotational_fold": 20}'`,
  fields,
  picture: 'on_request',

  async run({ file_path, rel_tolerance, expectations, ...options }, context) {
    const mesh = await context.load(file_path, options);
    context.progress('Finding symmetries');
    const symmetry = findSymmetry(mesh, Math.max(rel_tolerance * diagonalOf(mesh), epsilonOf(mesh)));
    const report = await buildReport(fields, symmetry, {
      scale: scaleOf(mesh),
      expectations,
      findings: [...mesh.source.findings, ...breakFindings(symmetry)],
      headline: () => `${mesh.source.name}: ${describe(symmetry)}`,
    });
    return { report, draw: () => drawScene(sceneOf(mesh, symmetry), report) };
  },

  view: (report) => [
    {
      rows: (['rotational_fold', 'rotational_axis', 'center', 'symmetry_tolerance'] as const).map((name) => [
        name,
        report[name],
      ]),
    },
    {
      title: 'Mirror planes',
      columns: ['normal', 'error'],
      table: report.mirror_planes.map(({ normal, symmetry_error }) => [normal, Number(symmetry_error.toPrecision(2))]),
    },
  ],
});
