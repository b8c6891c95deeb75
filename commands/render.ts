import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { direction, meshFile, meshOptions, point } from '../src/command/inputs.ts';
import { describeMesh, meshFields } from '../src/measure/mesh-fields.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { regionSchema } from '../src/mesh/region.ts';
import { boxOfRegion, checkCutaway } from '../src/render/focus.ts';
import { COLOR_MODES, colorModeOf, drawScene, STYLES } from '../src/render/scene.ts';
import { DEFAULT_VIEWS, VIEW_NAMES, viewNamed, viewsOfCut } from '../src/render/views.ts';
import { buildReport } from '../src/report/build.ts';

const [NARROWEST, WIDEST] = [256, 2048];
const { units, face_count, bbox_extents } = meshFields;

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    views: z
      .array(z.string())
      .min(1)
      .max(12)
      .optional()
      .meta({
        description: `${VIEW_NAMES.join(', ')}, or AZIMUTH:ELEVATION in degrees (default ${DEFAULT_VIEWS})`,
        errorCode: 'INVALID_VIEW',
      }),
    style: z.enum(STYLES).default('shaded_edges').describe('How the surface is drawn'),
    resolution: z.int().positive().default(1024).describe(`Width in pixels, kept within ${NARROWEST} to ${WIDEST}`),
    combine: z.boolean().default(true).describe('One sheet, instead of a picture for each view'),
    color_mode: z.enum(COLOR_MODES).default('auto').describe("auto is the file's colours, else a tint for each body"),
    cut_normal: direction('Cut away the side that this points to').optional(),
    cut_origin: point("A point on the cut (default: the part's centre)").optional(),
    region: regionSchema.optional(),
    ...meshOptions,
  },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'render bracket.stl --views iso,top --cut-normal 0,-1,0 -o bracket.png',
  picture: 'always',

  async run({ file_path, style, combine, cut_normal, cut_origin, region, ...input }, context) {
    const mesh = await context.load(file_path, input);
    const cutaway = checkCutaway(mesh, cut_normal, cut_origin);
    const chosen = input.views ?? (cutaway ? undefined : DEFAULT_VIEWS);
    const named = chosen?.map((name) => viewNamed(name, mesh.up)) ?? viewsOfCut(cut_normal ?? [0, 0, 1], mesh.up);
    const views = [...new Map(named.map((view) => [view.name, view])).values()];
    const zoomTo = region && (await boxOfRegion(mesh, region));
    const width = Math.min(Math.max(input.resolution, NARROWEST), WIDEST);
    const colorMode = colorModeOf(mesh, input.color_mode);
    const report = {
      ...(await buildReport({ units, face_count, bbox_extents }, mesh, {
        scale: scaleOf(mesh),
        findings: mesh.source.findings,
        headline: () => describeMesh(mesh, false),
      })),
      views: views.map(({ name }) => name),
      cameras: views.map(({ name, azimuth, elevation, toward, up }) => ({ name, azimuth, elevation, toward, up })),
      style,
      color_mode: colorMode,
      resolution: width,
    };
    const scene = { layers: [{ mesh }], views, style, colorMode, width, cutaway, zoomTo, isSeparate: !combine };
    return { report, draw: () => drawScene(scene, report) };
  },

  view: ({ views, style, color_mode }) => [{ rows: Object.entries({ views: views.join(', '), style, color_mode }) }],
});
