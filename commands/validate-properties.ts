import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { unitMismatchFindings } from '../src/load/unit-mismatch.ts';
import { checkProperty, needsReference, propertiesSchema } from '../src/measure/changes/properties.ts';
import { type Defect, findingsOf } from '../src/measure/defects.ts';
import { hausdorff } from '../src/measure/distance/hausdorff.ts';
import { describeMesh, meshFields } from '../src/measure/mesh-fields.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { changeScene } from '../src/render/change-scene.ts';
import { defectScene, marksOf } from '../src/render/defect-scene.ts';
import { drawScene, type Scene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { MeshcheckError } from '../src/report/errors.ts';
import { expectationsOn } from '../src/report/expectations.ts';

const { units, vertex_count, face_count, bbox_min, bbox_max, bbox_extents } = meshFields;
const fields = { units, vertex_count, face_count, bbox_min, bbox_max, bbox_extents };

export default defineCommand({
  input: {
    file_path: meshFile('The result of an operation'),
    properties: propertiesSchema,
    reference_path: meshFile('The mesh before it').optional(),
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'validate properties after.stl --reference before.stl --properties conserves_volume,no_new_defects',
  fields,
  picture: 'on_request',

  async run({ file_path, properties, reference_path, expectations, ...options }, context) {
    const needy = properties.find(needsReference);
    if (needy && !reference_path) {
      const hint = 'Give the mesh before the operation as reference_path (--reference).';
      throw new MeshcheckError('INVALID_ARGUMENT', `${needy.name} needs a reference mesh.`, hint);
    }
    const meshes = await context.loadAll(reference_path ? [file_path, reference_path] : [file_path], options);
    const [mesh, reference = mesh] = meshes;
    const outcomes = [];
    for (const property of properties) {
      context.progress(`Checking ${property.name}`, outcomes.length, properties.length);
      outcomes.push(await checkProperty(property, mesh, reference));
    }
    const defects = [...new Set(outcomes.flatMap((outcome) => outcome.defects))].map(
      (defect): Defect => ({ ...defect, severity: 'error' }),
    );
    const report = await buildReport(fields, mesh, {
      scale: scaleOf(mesh),
      checks: outcomes.map(({ check }) => check),
      expectations,
      findings: [
        ...meshes.flatMap(({ source }) => source.findings),
        ...unitMismatchFindings(mesh, reference),
        ...outcomes.flatMap(({ findings }) => findings),
        ...findingsOf(mesh, defects),
      ],
      headline: () => describeMesh(mesh, false),
    });
    const scene = (): Scene =>
      reference_path
        ? changeScene(reference, mesh, {
            reach: hausdorff(reference, mesh).lower,
            focus: report.findings.find(({ severity }) => severity === 'error'),
            marks: defects.flatMap((defect) => marksOf(mesh, defect)),
          })
        : defectScene(mesh, defects, report.findings);
    return { report, draw: () => drawScene(scene(), report) };
  },

  view: () => [],
});
