import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { borderConfidence } from '../src/measure/color/extents.ts';
import { colorFindings, type Palette, paletteOf } from '../src/measure/color/palette.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { drawScene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { defaultConfidence, type FieldOptions, field } from '../src/report/fields.ts';
import { formatPercent, formatVector, plural } from '../src/report/text.ts';

const MOST_IN_SUMMARY = 4;

const asShare: FieldOptions<Palette> = {
  confidence: ({ borders }, scale) =>
    borderConfidence(borders.unsureArea / scale.volumeRate || 0, defaultConfidence('ratio', scale)),
};

const fields = {
  has_color: field('flag', 'Whether any of the surface has a colour', ({ colorCount }: Palette) => colorCount > 0),
  color_count: field('count', 'Groups of like colours', ({ colorCount }: Palette) => colorCount),
  colors: field(
    {
      list: {
        name: 'text',
        hex: 'text',
        patch_count: 'count',
        area: 'area',
        area_share: 'ratio',
        bbox_min: 'position',
        bbox_max: 'position',
        centroid: 'position',
        location: 'text',
      },
    },
    'Each colour, largest first',
    ({ colors }: Palette) => colors,
  ),
  other_area_share: field(
    'ratio',
    'Share of the colours that are not listed',
    ({ otherShare }: Palette) => otherShare,
    asShare,
  ),
  uncolored_area_share: field('ratio', 'Share with no colour', ({ uncoloredShare }: Palette) => uncoloredShare),
  blended_face_count: field(
    'count',
    'Faces that fade from one colour to another',
    ({ blendedFaceCount }: Palette) => blendedFaceCount,
  ),
  blended_area_share: field(
    'ratio',
    'Their share, which is divided among those colours',
    ({ blendedShare }: Palette) => blendedShare,
  ),
  color_boundary_resolution: field(
    'length',
    'How finely a border between colours can be placed',
    ({ borders }: Palette) => borders.resolution,
    { whyNull: () => 'no two colours meet' },
  ),
};

function describe({ colors, colorCount }: Palette, name: string): string {
  if (colorCount === 0) return `${name} has no colour`;
  const largest = colors.slice(0, MOST_IN_SUMMARY).map((color) => `${color.name} ${formatPercent(color.area_share)}`);
  const more = colorCount > largest.length ? ` and ${colorCount - largest.length} more` : '';
  return `${name} has ${plural(colorCount, 'colour')}: ${largest.join(', ')}${more}`;
}

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    merge_tolerance: z.number().nonnegative().default(10).meta({ description: 'Colours within this ΔE are one' }),
    max_colors: z.int().min(1).default(12).meta({ description: 'How many to list' }),
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'inspect colors part.glb',
  fields,
  picture: 'on_request',

  async run(input, context) {
    const mesh = await context.load(input.file_path, input);
    context.progress('Reading colours');
    const palette = await paletteOf(mesh, input.merge_tolerance, input.max_colors);
    const scale = scaleOf(mesh);
    const report = await buildReport(fields, palette, {
      scale,
      expectations: input.expectations,
      findings: await colorFindings(mesh),
      headline: () => describe(palette, mesh.source.name),
    });
    if (report.has_color) report.confidence['colors.area_share'] = report.confidence.other_area_share;
    return {
      report,
      draw: () => drawScene({ layers: [{ mesh }], colorMode: report.has_color ? 'true_color' : 'plain' }, report),
    };
  },

  view(report) {
    if (!report.has_color) return [];
    const table = report.colors.map(({ name, hex, area_share, patch_count, location, bbox_min, bbox_max }) => [
      name,
      hex,
      formatPercent(area_share),
      patch_count,
      location,
      `${formatVector(bbox_min)} to ${formatVector(bbox_max)}`,
    ]);
    const names = [
      'other_area_share',
      'uncolored_area_share',
      'blended_face_count',
      'blended_area_share',
      'color_boundary_resolution',
    ] as const;
    return [
      { title: 'Colours', columns: ['name', 'hex', 'share', 'patches', 'place', 'box'], table },
      { rows: names.filter((name) => report[name]).map((name) => [name, report[name]]) },
    ];
  },
});
