import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { vectorAt } from '../src/geometry/vector.ts';
import { DEFECTS, findingsOf } from '../src/measure/defects.ts';
import { type Found, featuresOf } from '../src/measure/features/features.ts';
import { featuredMesh, featureFields } from '../src/measure/features/fields.ts';
import type { Hole } from '../src/measure/features/holes.ts';
import { facesOfFacets, facetsOf } from '../src/measure/fit/facets.ts';
import { meshFields } from '../src/measure/mesh-fields.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { hasInvertedBody } from '../src/measure/shell-kinds.ts';
import type { Mesh } from '../src/mesh/mesh.ts';
import { drawScene, type Mark, type MarkColor, type Scene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { brief, formatNumber, plural } from '../src/report/text.ts';

const fields = { units: meshFields.units, ...featureFields };

/** The first feature of each size gets a callout. */
function markOf<Feature>(
  mesh: Mesh,
  { items, members }: Found<Feature>,
  label: string,
  color: MarkColor,
  sizeOf: (item: Feature) => string,
): Mark[] {
  if (items.length === 0) return [];
  const facets = facetsOf(mesh);
  const sizes = items.map(sizeOf);
  const callouts = [...new Set(sizes)].slice(0, 5).map((size) => {
    const count = sizes.filter((each) => each === size).length;
    const [facet] = members[sizes.indexOf(size)];
    return { at: vectorAt(facets.centers, facet), text: count > 1 ? `${count} × ${size}` : size };
  });
  return [{ label, color, faces: facesOfFacets(facets, members.flat()), callouts }];
}

function sceneOf(mesh: Mesh): Scene {
  const { holes, bosses, fillets } = featuresOf(mesh);
  const marks = [
    ...markOf(mesh, holes, 'holes', 'blue', ({ diameter }) => `Ø${brief(diameter)}`),
    ...markOf(mesh, bosses, 'bosses', 'green', ({ diameter }) => `Ø${brief(diameter)}`),
    ...markOf(mesh, fillets, 'fillets', 'orange', ({ radius }) => `R${brief(radius)}`),
  ];
  return { layers: [{ mesh, marks }], colorMode: 'plain' };
}

function endsOf(hole: Hole): string {
  const counterbores = [hole.counterbore, hole.far_counterbore].map(
    (each) => each && `counterbore Ø${brief(each.diameter)} × ${brief(each.depth)}`,
  );
  const countersinks = [hole.countersink, hole.far_countersink].map(
    (each) => each && `countersink Ø${brief(each.diameter)} × ${brief(each.angle_deg)}°`,
  );
  const tip = hole.tip_angle_deg && `tip ${brief(hole.tip_angle_deg)}°`;
  return [hole.through ? 'through' : 'blind', ...counterbores, ...countersinks, tip].filter(Boolean).join(', ');
}

export default defineCommand({
  input: { file_path: meshFile('The mesh'), expectations: expectationsOn(fields), ...meshOptions },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: `inspect features flange.stl --expectations '{"holes": [{"count": 6, "through": true, "diameter": 9}]}'`,
  fields,
  picture: 'on_request',

  async run(input, context) {
    const mesh = await context.load(input.file_path, input);
    context.progress('Finding features');
    const hiding = [
      DEFECTS.openEdges,
      DEFECTS.flippedFaces,
      ...(hasInvertedBody(mesh) ? [DEFECTS.invertedBodies] : []),
    ];
    const report = await buildReport(fields, mesh, {
      scale: scaleOf(mesh),
      expectations: input.expectations,
      findings: [...mesh.source.findings, ...findingsOf(mesh, hiding)],
      headline: ({ hole_count, boss_count, fillet_count, patterns }) =>
        `${mesh.source.name}: ${plural(hole_count, 'hole')}, ${plural(boss_count, 'boss', 'bosses')}, ` +
        `${plural(fillet_count, 'fillet')}, ${plural(patterns.length, 'pattern')} of holes`,
    });
    return { report, draw: async () => drawScene(sceneOf(await featuredMesh(mesh)), report) };
  },

  view: ({ holes, bosses, fillets, patterns }) => [
    {
      title: 'Holes',
      columns: ['id', 'diameter', 'depth', 'center', 'axis', 'ends'],
      table: holes.map((hole, id) => [id, hole.diameter, hole.depth, hole.center, hole.axis, endsOf(hole)]),
    },
    {
      title: 'Patterns',
      columns: ['kind', 'holes', 'pitch', 'circle', 'center'],
      table: patterns.map(({ kind, count, hole_diameter, pitch, diameter, center }) => [
        kind,
        `${count} × Ø${brief(hole_diameter)}`,
        pitch,
        diameter ? `Ø${formatNumber(diameter)}` : '',
        center,
      ]),
    },
    {
      title: 'Bosses',
      columns: ['diameter', 'height', 'center', 'axis'],
      table: bosses.map(({ diameter, height, center, axis }) => [diameter, height, center, axis]),
    },
    {
      title: 'Fillets',
      columns: ['kind', 'radius', 'angle', 'length', 'center', 'axis'],
      table: fillets.map((each) => [each.kind, each.radius, each.angle_deg, each.length, each.center, each.axis]),
    },
  ],
});
