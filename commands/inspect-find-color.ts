import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import { subtract, type Vec3 } from '../src/geometry/vector.ts';
import { borderConfidence } from '../src/measure/color/extents.ts';
import { type ColorSearch, findColor, type Match } from '../src/measure/color/find.ts';
import { parseColorQuery } from '../src/measure/color/names.ts';
import { colorFindings } from '../src/measure/color/palette.ts';
import { scaleOf } from '../src/measure/scale.ts';
import type { Region } from '../src/mesh/region.ts';
import { drawScene, type Mark, type Picture } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { defaultConfidence, type Field, field, type Kind } from '../src/report/fields.ts';
import { formatNumber, formatPercent, formatVector, plural } from '../src/report/text.ts';

const MOST_FACE_IDS = 200;

interface Found extends ColorSearch {
  color: string | Vec3;
  tolerance?: number;
}

/** A measurement of the surface found, which is only as sure as its borders. */
function measured<Value>(kind: Kind, description: string, value: (match: Match | null) => Value): Field<Found, Value> {
  return field(kind, description, ({ match }: Found) => value(match), {
    whyNull: () => 'the colour was not found',
    confidence({ match }, scale) {
      const { unsureArea = 0, unsureSize = 0 } = match?.borders ?? {};
      const error = kind === 'area' ? unsureArea : kind === 'ratio' ? unsureArea / scale.volumeRate : 2 * unsureSize;
      return borderConfidence(error || 0, defaultConfidence(kind, scale));
    },
  });
}

function regionOf({ match, color, tolerance }: Found): Region | null {
  if (!match) return null;
  const { faces, isWhole } = match.selection;
  if (faces.length <= MOST_FACE_IDS && faces.every(isWhole)) return { kind: 'face_ids', face_ids: [...faces] };
  return { kind: 'color', color, tolerance };
}

const fields = {
  matched: field('flag', 'Whether the colour is on the surface', ({ match }: Found) => match !== null),
  has_color: field('flag', 'Whether any of the surface has a colour', ({ hasColor }: Found) => hasColor),
  area: measured('area', 'Area that has the colour', (match) => match?.area ?? 0),
  area_share: measured('ratio', 'Its share of the surface', (match) => match?.area_share ?? 0),
  bbox_min: measured('position', 'Lowest corner of its box', (match) => match?.bbox_min ?? null),
  bbox_max: measured('position', 'Highest corner of its box', (match) => match?.bbox_max ?? null),
  span: measured('size', 'Size of its box', (match) => match && subtract(match.bbox_max, match.bbox_min)),
  centroid: measured('position', 'Its centre of area', (match) => match?.centroid ?? null),
  location: field('text', 'Its place in words', ({ match }: Found) => match?.location ?? null),
  patch_count: field('count', 'Separate patches', ({ match }: Found) => match?.patchCount ?? 0),
  patches: field(
    {
      list: {
        area: 'area',
        area_share: 'ratio',
        bbox_min: 'position',
        bbox_max: 'position',
        centroid: 'position',
        location: 'text',
      },
    },
    'The largest patches',
    ({ match }: Found) => match?.patches ?? [],
  ),
  region: field('detail', 'The surface found, for other commands', regionOf),
  nearest: field('detail', 'If nothing matched, the nearest colour that is there', ({ nearest }: Found) => nearest),
};

function describe({ match, nearest, color }: Found, name: string): string {
  if (match)
    return `${color} covers ${formatPercent(match.area_share)} of ${name} in ${plural(match.patchCount, 'patch', 'patches')}: ${match.location}`;
  if (!nearest) return `No ${color}: ${name} has no colour`;
  return `No ${color} on ${name}; the nearest is ${nearest.name} ${nearest.hex}, at ΔE ${formatNumber(Number(nearest.delta_e.toFixed(1)))}`;
}

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    color: z
      .union([z.string(), z.tuple([z.number(), z.number(), z.number()])])
      .meta({ type: 'string', description: 'A name, hex or r,g,b' }),
    tolerance: z
      .number()
      .nonnegative()
      .optional()
      .meta({ description: 'In ΔE; by default 15, or every shade of a plain name such as red' }),
    max_patches: z.int().min(1).default(10).meta({ description: 'How many to list' }),
    expectations: expectationsOn(fields),
    ...meshOptions,
  },
  positionals: ['file_path', 'color'],
  positionalLabels: ['MESH', 'COLOR'],
  example: 'inspect find-color part.glb red',
  fields,
  picture: 'on_request',

  async run(input, context) {
    const { color, tolerance } = input;
    const query = parseColorQuery(color, tolerance, 'INVALID_ARGUMENT');
    const mesh = await context.load(input.file_path, input);
    context.progress('Reading colours');
    const found = { ...(await findColor(mesh, query, input.max_patches)), color, tolerance };
    const report = await buildReport(fields, found, {
      scale: scaleOf(mesh),
      expectations: input.expectations,
      findings: await colorFindings(mesh),
      headline: () => describe(found, mesh.source.name),
    });
    const draw = (): Promise<Picture[]> => {
      const selection = found.match?.selection;
      if (!selection) return drawScene({ layers: [{ mesh }] }, report);
      const { faces, isWhole, partsOf } = selection;
      const triangles = [...faces]
        .filter((face) => !isWhole(face))
        .flatMap(partsOf)
        .flat(2);
      const mark: Mark = { label: `matches ${color}`, color: 'magenta', faces: faces.filter(isWhole), triangles };
      return drawScene({ layers: [{ mesh, marks: [mark] }], colorMode: 'plain' }, report);
    };
    return { report, draw };
  },

  view(report) {
    if (!report.matched) return [];
    const names = ['area', 'bbox_min', 'bbox_max', 'span', 'centroid'] as const;
    const table = report.patches.map(({ area, location, bbox_min, bbox_max }) => [
      area,
      location,
      `${formatVector(bbox_min)} to ${formatVector(bbox_max)}`,
    ]);
    return [
      {
        rows: [
          ...names.map((name): [string, unknown] => [name, report[name]]),
          ['region', JSON.stringify(report.region)],
        ],
      },
      { title: 'Patches', columns: ['area', 'place', 'box'], table: report.patch_count > 1 ? table : [] },
    ];
  },

  // Expectations decide where there are any, since one may be that the colour is absent.
  exitCode: ({ passed, matched }) => ((passed ?? matched) ? 0 : 1),
});
