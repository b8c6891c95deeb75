import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import type { Vec3 } from '../src/geometry/vector.ts';
import { unitMismatchFindings } from '../src/load/unit-mismatch.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { overlayShadows, PICTURE_AXES, perimeterOf } from '../src/measure/silhouette.ts';
import { type Drawing, drawScene, type MarkColor } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { type FieldOptions, type Fields, field } from '../src/report/fields.ts';
import { formatNumber } from '../src/report/text.ts';
import type { Figure, Overlay } from '../src/solid/overlay.ts';

const AXES = ['x', 'y', 'z'] as const;

const areaA = ({ both, onlyA }: Overlay): number => both.area + onlyA.area;
const areaB = ({ both, onlyB }: Overlay): number => both.area + onlyB.area;
const unionArea = (overlay: Overlay): number => areaA(overlay) + overlay.onlyB.area;
const edgeLength = ({ both, onlyA, onlyB }: Overlay): number =>
  perimeterOf(both) + perimeterOf(onlyA) + perimeterOf(onlyB);
const asArea: FieldOptions<Overlay> = { rate: edgeLength };

const shareOf = (description: string, whole: (overlay: Overlay) => number) =>
  field('ratio', description, (overlay: Overlay) => (whole(overlay) > 0 ? overlay.both.area / whole(overlay) : null), {
    rate: (overlay) => edgeLength(overlay) / whole(overlay),
    whyNull: () => 'Seen along this axis, the outline has no area.',
  });

const fields = {
  iou: shareOf('Area in both outlines over area in either', unionArea),
  a_covered_fraction: shareOf("Share of A's outline that B's covers", areaA),
  b_covered_fraction: shareOf("Share of B's outline that A's covers", areaB),
  area_a: field('area', "Area of A's outline", areaA, asArea),
  area_b: field('area', "Area of B's outline", areaB, asArea),
  intersection_area: field('area', 'Area in both', ({ both }) => both.area, asArea),
  union_area: field('area', 'Area in either', unionArea, asArea),
} satisfies Fields<Overlay>;

function drawingOf({ both, onlyA, onlyB }: Overlay, axis: number): Drawing {
  const [right, up] = PICTURE_AXES[axis].map((along) => [0, 1, 2].map((k) => +(k === along)) as Vec3);
  const shape = (label: string, color: MarkColor, { paths }: Figure) =>
    paths.length > 0 ? [{ label, color, isFilled: true, paths: paths.map((path) => path.flat()) }] : [];
  return {
    title: `outlines along ${AXES[axis]}`,
    axes: [right, up],
    shapes: [
      ...shape('in both', 'green', both),
      ...shape('only in A', 'blue', onlyA),
      ...shape('only in B', 'red', onlyB),
    ],
  };
}

export default defineCommand({
  input: {
    file_a: meshFile('The mesh before'),
    file_b: meshFile('The mesh after'),
    view_axis: z.enum(AXES).default('z').describe('The axis to look along'),
    resolution: z.int().positive().optional().describe('Width of the picture in pixels'),
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_a', 'file_b'],
  positionalLabels: ['A', 'B'],
  example: 'compare silhouette before.stl after.stl --view-axis y',
  fields,
  picture: 'on_request',

  async run(input, context) {
    const [a, b] = await context.loadAll([input.file_a, input.file_b], input);
    context.progress('Outlining');
    const axis = AXES.indexOf(input.view_axis);
    const overlay = await overlayShadows(a, b, axis);
    const report = await buildReport(fields, overlay, {
      scale: scaleOf(a, b),
      expectations: input.expectations,
      findings: [...[a, b].flatMap(({ source }) => source.findings), ...unitMismatchFindings(a, b)],
      headline: ({ iou }) =>
        `Along ${input.view_axis}, the outlines of ${a.source.name} and ${b.source.name} ${iou === null ? 'have no area' : `overlap by ${formatNumber(100 * iou)}%`}`,
    });
    const layers = [
      { mesh: a, label: `A: ${a.source.name}`, isGhost: true },
      { mesh: b, label: `B: ${b.source.name}` },
    ];
    const width = input.resolution && Math.min(Math.max(input.resolution, 256), 1280);
    return { report, draw: () => drawScene({ layers, drawing: drawingOf(overlay, axis), width }, report) };
  },

  view: (report) => [{ rows: (Object.keys(fields) as (keyof typeof fields)[]).map((name) => [name, report[name]]) }],
});
