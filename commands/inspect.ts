import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { DEFECTS, findingsOf } from '../src/measure/defects.ts';
import { describeMesh, meshFields, startSums } from '../src/measure/mesh-fields.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { defectScene } from '../src/render/defect-scene.ts';
import { drawScene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { formatVector } from '../src/report/text.ts';

export default defineCommand({
  input: { file_path: meshFile('The mesh'), expectations: expectationsOn(meshFields), ...meshOptions },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'inspect bracket.stl',
  fields: meshFields,
  pins: {
    judgedBy: 'validate',
    fields: [
      'volume_reliable',
      'watertight',
      'body_count',
      'void_count',
      'genus',
      'volume',
      'surface_area',
      'bbox_min',
      'bbox_max',
      'center_mass',
    ],
  },
  picture: 'on_request',

  async run(input, context) {
    const mesh = await context.load(input.file_path, input);
    context.progress('Measuring');
    startSums(mesh);
    const defects = Object.values(DEFECTS);
    const report = await buildReport(meshFields, mesh, {
      scale: scaleOf(mesh),
      expectations: input.expectations,
      findings: [...mesh.source.findings, ...findingsOf(mesh, defects)],
      headline: () => describeMesh(mesh, true),
    });
    const shown = defects.filter(({ severity }) => severity !== 'info');
    return { report, draw: () => drawScene(defectScene(mesh, shown, report.findings), report) };
  },

  view(report) {
    const rows = (...names: (keyof typeof meshFields)[]): [string, unknown][] =>
      names.map((name) => [name, report[name]]);
    const faults = rows(
      'boundary_edge_count',
      'boundary_loop_count',
      'non_manifold_edge_count',
      'non_manifold_vertex_count',
      'flipped_face_count',
      'inverted_body_count',
      'self_intersecting_face_count',
      'crossing_face_count',
      'degenerate_face_count',
      'duplicate_face_count',
      'unmerged_vertex_count',
      'unreferenced_vertex_count',
    ).filter(([, count]) => count !== 0);
    const volumes =
      report.volume === null ? rows('volume', 'signed_volume', 'union_volume', 'overlap_volume') : rows('volume');
    const bodies = report.bodies.map(({ id, kind, object, face_count, volume, bbox_min, bbox_max }) => [
      object ? `${id} ${object}` : id,
      kind,
      face_count,
      volume,
      `${formatVector(bbox_min)} to ${formatVector(bbox_max)}`,
    ]);
    return [
      {
        title: 'Size',
        rows: [
          ...volumes,
          ...rows('surface_area', 'bbox_min', 'bbox_max', 'bbox_extents', 'centroid', 'center_mass', 'units'),
        ],
      },
      {
        title: 'Topology',
        rows: [
          ...rows(
            'watertight',
            'winding_consistent',
            'vertex_count',
            'face_count',
            'body_count',
            'void_count',
            'genus',
          ),
          ...faults,
        ],
      },
      { title: 'Triangles', rows: rows('min_triangle_quality', 'sliver_face_count', 'sharp_edge_count') },
      {
        title: 'Bodies',
        columns: ['id', 'kind', 'faces', 'volume', 'box'],
        table: report.body_count > 1 ? bodies : [],
      },
    ];
  },
});
