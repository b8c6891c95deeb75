import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { unitMismatchFindings } from '../src/load/unit-mismatch.ts';
import { DEFECTS, type Defect, findingsOf } from '../src/measure/defects.ts';
import { greatestVertexGap } from '../src/measure/distance/correspondence.ts';
import type { Interval } from '../src/measure/distance/hausdorff.ts';
import { checkInterval, checkSameShape, confidenceOfInterval } from '../src/measure/distance/verdicts.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { isConsistentlyWound, isWatertight } from '../src/mesh/edges.ts';
import type { Mesh } from '../src/mesh/mesh.ts';
import { changeScene } from '../src/render/change-scene.ts';
import { marksOf } from '../src/render/defect-scene.ts';
import { drawScene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { checkEqual } from '../src/report/checks.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { type Fields, field } from '../src/report/fields.ts';
import { formatNumber } from '../src/report/text.ts';

interface Match {
  matches: boolean;
  /** One of these two is known. */
  vertexGap: number | null;
  interval: Interval | null;
}

const fields = {
  matches: field('flag', 'The mesh is the reference, within the tolerance', ({ matches }) => matches),
  exact_match: field('flag', 'It matches vertex for vertex', ({ matches, vertexGap }) => matches && vertexGap !== null),
  method: field('text', 'vertex or surface_distance', ({ interval }) => (interval ? 'surface_distance' : 'vertex')),
  max_vertex_delta: field('length', 'Farthest that a vertex moved', ({ vertexGap }) => vertexGap, {
    whyNull: () => 'The vertices do not correspond.',
  }),
  surface_distance: field(
    'length',
    'Greatest distance between the surfaces',
    ({ interval, vertexGap }) => interval?.lower ?? vertexGap,
    {
      confidence: ({ interval, vertexGap }, { precision }) =>
        confidenceOfInterval(interval ?? { lower: 0, upper: vertexGap ?? 0 }, precision),
    },
  ),
} satisfies Fields<Match>;

/** A crack or a flipped face may be narrower than the tolerance, so what the reference is free of is checked too. */
const SOUNDNESS: { name: string; holds(mesh: Mesh): boolean; defects: Defect[] }[] = [
  { name: 'watertight', holds: isWatertight, defects: [DEFECTS.openEdges, DEFECTS.nonManifoldEdges] },
  { name: 'winding_consistent', holds: isConsistentlyWound, defects: [DEFECTS.flippedFaces] },
];

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    reference_path: meshFile('The mesh that it should be'),
    tolerance: z.number().nonnegative().optional().describe('Distance allowed, beyond rounding'),
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_path', 'reference_path'],
  positionalLabels: ['MESH', 'REFERENCE'],
  example: 'compare golden build/bracket.stl golden/bracket.stl',
  fields,
  picture: 'on_request',

  async run({ file_path, reference_path, tolerance = 0, expectations, ...options }, context) {
    const [mesh, reference] = await context.loadAll([file_path, reference_path], options);
    context.progress('Comparing');
    const scale = scaleOf(reference, mesh);
    const vertexGap = greatestVertexGap(mesh, reference, tolerance + scale.epsilon);
    const shape = vertexGap === null ? checkSameShape('surface_distance', reference, mesh, tolerance) : null;
    const lost = SOUNDNESS.filter(({ holds }) => holds(reference) && !holds(mesh));
    const defects = lost.flatMap((each) => each.defects);
    const gap = { lower: vertexGap ?? 0, upper: vertexGap ?? 0 };
    const checks = [
      ...(shape?.checks ?? [checkInterval('max_vertex_delta', gap, tolerance, scale.epsilon)]),
      ...lost.map(({ name }) => checkEqual(name, true, false)),
    ];
    const match = { matches: checks.every(({ passed }) => passed), vertexGap, interval: shape?.interval ?? null };
    const report = await buildReport(fields, match, {
      scale,
      checks,
      expectations,
      findings: [
        ...[mesh, reference].flatMap(({ source }) => source.findings),
        ...unitMismatchFindings(mesh, reference),
        ...(shape?.findings ?? []),
        ...findingsOf(mesh, defects),
      ],
      headline: ({ matches, surface_distance }) =>
        `${mesh.source.name} ${matches ? 'matches' : 'differs from'} ${reference.source.name}; up to ${formatNumber(surface_distance ?? 0)} apart`,
    });
    const scene = () =>
      changeScene(reference, mesh, {
        reach: report.surface_distance ?? 0,
        focus: report.findings.find(({ severity }) => severity === 'error'),
        marks: defects.flatMap((defect) => marksOf(mesh, defect)),
        roles: ['reference', 'mesh'],
      });
    return { report, draw: () => drawScene(scene(), report) };
  },

  view: () => [],
});
