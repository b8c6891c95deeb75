import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { findingsOf } from '../src/measure/defects.ts';
import { checkFacing, checkSoundness, defectsBehind, meshAssertions } from '../src/measure/mesh-checks.ts';
import { describeMesh, meshFields } from '../src/measure/mesh-fields.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { defectScene } from '../src/render/defect-scene.ts';
import { drawScene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { judge } from '../src/report/judge.ts';

/** These cost nothing beyond loading, so every report has them. */
const { units, vertex_count, face_count, bbox_min, bbox_max, bbox_extents } = meshFields;
const summaryFields = { units, vertex_count, face_count, bbox_min, bbox_max, bbox_extents };

export default defineCommand({
  input: { file_path: meshFile('The mesh'), expectations: expectationsOn(meshAssertions), ...meshOptions },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'validate bracket.stl --volume 11387 --bbox-extents 60,30,40 --genus 2',
  fields: meshAssertions,
  hasExpectationFlags: true,
  picture: 'on_request',

  async run({ file_path, expectations, ...options }, context) {
    const mesh = await context.load(file_path, options);
    context.progress('Checking');
    const scale = scaleOf(mesh);
    const asked = expectations ? await judge(meshAssertions, mesh, scale, expectations) : [checkSoundness(mesh)];
    const checks = [...asked, ...checkFacing(mesh, asked)];
    const defects = defectsBehind(checks);
    const failed = checks.filter(({ passed }) => !passed);
    const culprits =
      failed.length > 0 ? await (await import('../src/measure/culprits.ts')).culpritsOf(mesh, failed) : [];
    const hasVolumeCheck = checks.some(({ name }) => name === 'volume' || name === 'volume_reliable');
    const report = await buildReport(summaryFields, mesh, {
      scale,
      checks,
      findings: [...mesh.source.findings, ...findingsOf(mesh, defects), ...culprits.map(({ finding }) => finding)],
      headline: () => describeMesh(mesh, hasVolumeCheck),
    });
    return { report, draw: () => drawScene(defectScene(mesh, defects, report.findings, culprits), report) };
  },

  view: () => [],
});
