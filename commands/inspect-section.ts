import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { direction, meshFile, meshOptions, point } from '../src/command/inputs.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { type Sectioned, sectionFields, sectionFindings } from '../src/measure/section/fields.ts';
import { sectionOf, slicesAlong, surfaceToCut } from '../src/measure/section/measure.ts';
import { drawScene, type Scene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { formatNumber, formatVector, plural } from '../src/report/text.ts';

function sectionScene({ surface, cut, loops }: Sectioned): Scene {
  const { origin, normal, axes } = cut;
  const pathsOf = (isClosed: boolean): number[][] =>
    loops.filter((loop) => loop.isClosed === isClosed).map(({ path }) => path);
  const shapes = [
    { label: 'material', color: 'orange' as const, isFilled: true, paths: pathsOf(true) },
    { label: 'open chain', color: 'red' as const, isFilled: false, paths: pathsOf(false) },
  ].filter(({ paths }) => paths.length > 0);
  if (shapes.length === 0) return { layers: [{ mesh: surface }] };
  return {
    layers: [{ mesh: surface }],
    cutaway: { origin, normal },
    drawing: { title: `section through ${formatVector(origin)}`, axes, shapes },
  };
}

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    plane_origin: point('A point on the plane'),
    plane_normal: direction("The plane's normal"),
    slice_count: z
      .int()
      .min(0)
      .max(200)
      .default(0)
      .meta({ description: 'Also give a profile of this many areas along the normal' }),
    expectations: expectationsOn(sectionFields),
    ...meshOptions,
  },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'inspect section flange.stl --plane-origin 0,0,5 --plane-normal 0,0,1',
  fields: sectionFields,
  picture: 'on_request',

  async run({ file_path, plane_origin, plane_normal, slice_count, expectations, ...options }, context) {
    const mesh = await context.load(file_path, options);
    context.progress('Cutting');
    const { surface, crossingFaces } = await surfaceToCut(mesh);
    const plane = { origin: plane_origin, normal: plane_normal };
    const slices = slicesAlong(surface, plane, slice_count, crossingFaces);
    const section = { ...sectionOf(surface, plane, crossingFaces), surface, slices };
    const report = await buildReport(sectionFields, section, {
      scale: scaleOf(mesh),
      expectations,
      findings: [...mesh.source.findings, ...sectionFindings(section)],
      headline({ intersects, loop_count, hole_count, open_chain_count, net_area }) {
        const parts = [
          plural(loop_count, 'loop') + (hole_count > 0 ? ` (${plural(hole_count, 'hole')})` : ''),
          ...(open_chain_count > 0 ? [plural(open_chain_count, 'open chain')] : []),
          net_area === null ? 'no area' : `net area ${formatNumber(net_area)}`,
        ];
        return `${mesh.source.name}: ${intersects ? parts.join(', ') : 'the plane cuts no material'}`;
      },
    });
    return { report, draw: () => drawScene(sectionScene(section), report) };
  },

  view(report) {
    const names = ['net_area', 'gross_area', 'total_perimeter', 'centroid', 'units'] as const;
    const shown = {
      ...report,
      centroid: report.centroid && formatVector(report.centroid, Math.sqrt(report.net_area ?? 0)),
    };
    return [
      { title: 'Section', rows: report.intersects ? names.map((name) => [name, shown[name]]) : [] },
      {
        title: 'Loops',
        columns: ['#', 'kind', 'in', 'area', 'perimeter', 'centroid'],
        table: report.loops.map(({ is_closed, is_hole, parent, area, perimeter, centroid }, i) => [
          i,
          is_closed ? (is_hole ? 'hole' : 'outline') : 'open',
          parent ?? '',
          area,
          perimeter,
          formatVector(centroid, Math.sqrt(area ?? 0)),
        ]),
      },
      {
        title: 'Profile',
        columns: ['offset', 'net area', 'loops'],
        table: report.profile.map(({ offset, net_area, loop_count }) => [offset, net_area, loop_count]),
      },
    ];
  },
});
