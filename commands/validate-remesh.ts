import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { unitMismatchFindings } from '../src/load/unit-mismatch.ts';
import { DEFECTS, type Defect, findingsOf, poorFaces } from '../src/measure/defects.ts';
import type { Interval } from '../src/measure/distance/hausdorff.ts';
import { checkSameShape, confidenceOfInterval } from '../src/measure/distance/verdicts.ts';
import { meshFields } from '../src/measure/mesh-fields.ts';
import { qualityOf } from '../src/measure/quality.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { boundaryLoopCount, eulerNumber, genusOf } from '../src/measure/topology.ts';
import { isConsistentlyWound, isWatertight } from '../src/mesh/edges.ts';
import { faceCount, type Mesh } from '../src/mesh/mesh.ts';
import { changeScene } from '../src/render/change-scene.ts';
import { marksOf } from '../src/render/defect-scene.ts';
import { drawScene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { checkEqual, checkRange } from '../src/report/checks.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { confidenceOf, type Fields, field } from '../src/report/fields.ts';
import type { Check } from '../src/report/report.ts';
import { formatNumber } from '../src/report/text.ts';

interface Remesh {
  before: Mesh;
  after: Mesh;
  interval: Interval;
  keepsShape: boolean;
}

/** An open surface has no genus; its Euler number and its holes say as much. */
const topologyOf = (mesh: Mesh): string =>
  genusOf(mesh) === null
    ? `euler ${eulerNumber(mesh)}, boundary loops ${boundaryLoopCount(mesh)}`
    : `genus ${genusOf(mesh)}`;
const qualityConfidence = (mesh: Mesh) => confidenceOf(meshFields.min_triangle_quality, mesh, scaleOf(mesh));

const fields = {
  shape_preserved: field('flag', 'The surfaces agree within max_deviation', ({ keepsShape }) => keepsShape),
  watertight_preserved: field(
    'flag',
    'Both are closed, or both open',
    ({ before, after }) => isWatertight(before) === isWatertight(after),
  ),
  genus_preserved: field(
    'flag',
    'The same handles and holes',
    ({ before, after }) => topologyOf(before) === topologyOf(after),
  ),
  deviation: field('length', 'Greatest distance between the surfaces', ({ interval }) => interval.lower, {
    confidence: ({ interval }, { precision }) => confidenceOfInterval(interval, precision),
  }),
  min_triangle_quality: field(
    'ratio',
    'Worst triangle after; a bare number is a floor',
    ({ after }) => qualityOf(after).min,
    {
      limit: 'floor',
      confidence: ({ after }) => qualityConfidence(after),
    },
  ),
  face_count_before: field('count', 'Triangles before', ({ before }) => faceCount(before)),
  face_count_after: field('count', 'Triangles after', ({ after }) => faceCount(after)),
} satisfies Fields<Remesh>;

/** Each check, and the defects that show where it fails. */
function topologyChecks(before: Mesh, after: Mesh): [Check, Defect[]][] {
  const isUnwound = isConsistentlyWound(before) && !isConsistentlyWound(after);
  return [
    [
      checkEqual('watertight_preserved', isWatertight(before), isWatertight(after)),
      [DEFECTS.openEdges, DEFECTS.nonManifoldEdges],
    ],
    [checkEqual('genus_preserved', topologyOf(before), topologyOf(after)), []],
    [checkEqual('winding_preserved', true, !isUnwound), [DEFECTS.flippedFaces]],
  ];
}

export default defineCommand({
  input: {
    file_before: meshFile('The mesh before'),
    file_after: meshFile('The remeshed one'),
    max_deviation: z.number().positive().describe('Farthest that the surface may move'),
    preserve_topology: z.boolean().default(true).describe('Require the same closedness and genus'),
    min_triangle_quality: z.number().min(0).max(1).optional().describe('Floor for the worst triangle, 0 to 1'),
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_before', 'file_after'],
  positionalLabels: ['BEFORE', 'AFTER'],
  example: 'validate remesh scan.ply decimated.ply --max-deviation 0.05',
  fields,
  picture: 'on_request',

  async run(input, context) {
    const [before, after] = await context.loadAll([input.file_before, input.file_after], input);
    context.progress('Comparing');
    const shape = checkSameShape('shape_preserved', before, after, input.max_deviation);
    const others = input.preserve_topology ? topologyChecks(before, after) : [];
    const min = input.min_triangle_quality;
    if (min !== undefined) {
      const confidence = await qualityConfidence(after);
      const reading = { actual: qualityOf(after).min, rounding: confidence.error_abs, confidence };
      others.push([checkRange('min_triangle_quality', { min }, reading), [{ ...poorFaces(min), severity: 'error' }]]);
    }
    const defects = others.flatMap(([{ passed }, behind]) => (passed ? [] : behind));
    const remesh = { before, after, interval: shape.interval, keepsShape: shape.checks.every(({ passed }) => passed) };
    const report = await buildReport(fields, remesh, {
      scale: scaleOf(before, after),
      checks: [...shape.checks, ...others.map(([check]) => check)],
      expectations: input.expectations,
      findings: [
        ...[before, after].flatMap(({ source }) => source.findings),
        ...unitMismatchFindings(before, after),
        ...shape.findings,
        ...findingsOf(after, defects),
      ],
      headline: ({ deviation, face_count_before, face_count_after }) =>
        `${after.source.name} is up to ${formatNumber(deviation)} from ${before.source.name}; ${face_count_before} faces became ${face_count_after}`,
    });
    const scene = () =>
      changeScene(before, after, {
        reach: report.deviation,
        focus: report.findings.find(({ severity }) => severity === 'error'),
        marks: defects.flatMap((defect) => marksOf(after, defect)),
      });
    return { report, draw: () => drawScene(scene(), report) };
  },

  view: () => [],
});
