import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { DEFECTS, type Defect, findingsOf, poorFaces, UNMERGED_VERTICES } from '../src/measure/defects.ts';
import { describeMesh, meshFields } from '../src/measure/mesh-fields.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { volumeObstacle } from '../src/measure/volume.ts';
import type { Mesh } from '../src/mesh/mesh.ts';
import { defectScene } from '../src/render/defect-scene.ts';
import { drawScene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { checkEqual } from '../src/report/checks.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { judge } from '../src/report/judge.ts';
import type { Check } from '../src/report/report.ts';

const assertable = { ...meshFields };

/** These cost nothing beyond loading, so every report has them. */
const { units, vertex_count, face_count, bbox_min, bbox_max, bbox_extents } = meshFields;
const summaryFields = { units, vertex_count, face_count, bbox_min, bbox_max, bbox_extents };

const { openEdges, nonManifoldEdges, flippedFaces, crossingFaces, invertedBodies, nestedBodies, flatBodies } = DEFECTS;
const VOLUME_DEFECTS = [
  openEdges,
  nonManifoldEdges,
  flippedFaces,
  crossingFaces,
  invertedBodies,
  nestedBodies,
  flatBodies,
];

const DEFECTS_BY_CHECK: Partial<Record<string, Defect[]>> = {
  watertight: [openEdges, nonManifoldEdges],
  genus: [openEdges, nonManifoldEdges],
  boundary_edge_count: [openEdges],
  boundary_loop_count: [openEdges],
  non_manifold_edge_count: [nonManifoldEdges],
  non_manifold_vertex_count: [DEFECTS.pinchedVertices],
  winding_consistent: [flippedFaces],
  flipped_face_count: [flippedFaces],
  self_intersecting_face_count: [crossingFaces, DEFECTS.touchingFaces],
  crossing_face_count: [crossingFaces],
  overlap_volume: [crossingFaces, nestedBodies],
  inverted_body_count: [invertedBodies],
  degenerate_face_count: [DEFECTS.degenerateFaces],
  duplicate_face_count: [DEFECTS.duplicateFaces],
  sliver_face_count: [poorFaces()],
  unmerged_vertex_count: [UNMERGED_VERTICES],
  volume_reliable: VOLUME_DEFECTS,
};

/** The defects that a failed check points to. Having failed a check, each is an error. */
function defectsBehind(checks: Check[]): Defect[] {
  const defects = checks
    .filter(({ passed }) => !passed)
    .flatMap(({ name, expected, actual }) => {
      if (name === 'min_triangle_quality') return [poorFaces((expected as { min?: number }).min)];
      return actual === null && name !== 'genus' ? VOLUME_DEFECTS : (DEFECTS_BY_CHECK[name] ?? []);
    });
  return [...new Set(defects)].map((defect) => ({ ...defect, severity: 'error' }));
}

function checkSoundness(mesh: Mesh): Check {
  const obstacle = volumeObstacle(mesh);
  const check = checkEqual('volume_reliable', true, obstacle === null);
  return obstacle === null ? check : { ...check, caveats: [`The mesh has no volume: ${obstacle}.`] };
}

export default defineCommand({
  input: { file_path: meshFile('The mesh'), expectations: expectationsOn(assertable), ...meshOptions },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'validate bracket.stl --volume 11387 --bbox-extents 60,30,40 --genus 2',
  fields: assertable,
  hasExpectationFlags: true,
  picture: 'on_request',

  async run({ file_path, expectations, ...options }, context) {
    const mesh = await context.load(file_path, options);
    context.progress('Checking');
    const scale = scaleOf(mesh);
    const checks = expectations ? await judge(assertable, mesh, scale, expectations) : [checkSoundness(mesh)];
    const defects = defectsBehind(checks);
    const report = await buildReport(summaryFields, mesh, {
      scale,
      checks,
      findings: [...mesh.source.findings, ...findingsOf(mesh, defects)],
      headline: () =>
        describeMesh(
          mesh,
          checks.some(({ name }) => name === 'volume' || name === 'volume_reliable'),
        ),
    });
    return { report, draw: () => drawScene(defectScene(mesh, defects, report.findings), report) };
  },

  view: () => [],
});
