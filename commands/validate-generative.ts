import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { direction, meshFile, meshOptions } from '../src/command/inputs.ts';
import { findingsOf, VOLUME_DEFECTS } from '../src/measure/defects.ts';
import {
  type Generated,
  generativeFields,
  measureGenerated,
  profileFindings,
} from '../src/measure/generative/fields.ts';
import { scaleOf } from '../src/measure/scale.ts';
import { closeUpOf, defectScene } from '../src/render/defect-scene.ts';
import { drawScene, type Scene } from '../src/render/scene.ts';
import { buildReport } from '../src/report/build.ts';
import { MeshcheckError } from '../src/report/errors.ts';
import { expectationsOn } from '../src/report/expectations.ts';
import { judge } from '../src/report/judge.ts';
import type { Finding } from '../src/report/report.ts';
import { formatVector } from '../src/report/text.ts';

/** A revolve gets more, since its facets cut inside the true circle. */
const TOLERANCES = { extrude: 0.02, revolve: 0.05 };
const SIZE_NAMES = { extrude: 'height', revolve: 'profile_centroid_radius' } as const;
const NOUNS = { extrude: 'an extrusion along', revolve: 'a revolve about' };

function deviationScene({ mesh, sweep }: Generated, findings: Finding[], limit: number): Scene {
  if (!sweep) return defectScene(mesh, VOLUME_DEFECTS, findings);
  return {
    layers: [{ mesh: sweep.solid, valueAt: (_, x, y, z) => sweep.distanceFrom(x, y, z) }],
    legend: {
      label: 'distance from the profile',
      min: 0,
      max: Math.max(sweep.deviation.farthest.distance, 10 * limit),
      ramp: 'amount',
    },
    closeUp: closeUpOf(findings),
  };
}

export default defineCommand({
  input: {
    file_path: meshFile('The mesh'),
    operation: z.enum(['extrude', 'revolve']).meta({ description: 'What made it' }),
    profile_area: z.number().positive().meta({ description: "The profile's area" }),
    height: z.number().positive().optional().meta({ description: 'For extrude: its length' }),
    profile_centroid_radius: z
      .number()
      .positive()
      .optional()
      .meta({ description: "For revolve: from the axis to the profile's centroid" }),
    axis: direction('The axis').default([0, 0, 1]),
    tolerance: z
      .number()
      .min(0)
      .max(1)
      .optional()
      .meta({ description: 'Relative, on volume and sizes (default: extrude 0.02, revolve 0.05)' }),
    max_deviation: z.number().min(0).default(0).meta({ description: 'How far the surface may stray from one profile' }),
    expectations: expectationsOn(generativeFields),
    ...meshOptions,
  },
  positionals: ['file_path'],
  positionalLabels: ['MESH'],
  example: 'validate generative rail.stl --operation extrude --profile-area 400 --height 20',
  fields: generativeFields,
  picture: 'on_request',

  async run(input, context) {
    const { operation, profile_area, axis, max_deviation, tolerance = TOLERANCES[operation] } = input;
    const sizeName = SIZE_NAMES[operation];
    const otherName = SIZE_NAMES[operation === 'extrude' ? 'revolve' : 'extrude'];
    const size = input[sizeName];
    if (size === undefined || input[otherName] !== undefined)
      throw new MeshcheckError(
        'INVALID_ARGUMENT',
        size === undefined
          ? `The operation ${operation} needs ${sizeName}.`
          : `The operation ${operation} takes no ${otherName}.`,
        'Give height for extrude, and profile_centroid_radius for revolve.',
      );
    const mesh = await context.load(input.file_path, input);
    context.progress('Comparing with the profile');
    const generated = await measureGenerated(mesh, operation, axis);
    const scale = scaleOf(mesh);
    const expected = {
      volume: { expected: profile_area * size * (operation === 'extrude' ? 1 : 2 * Math.PI) },
      profile_area: { expected: profile_area },
      [sizeName]: { expected: size },
      ...(operation === 'extrude' && { area_variation: { max: tolerance } }),
      profile_deviation: { max: max_deviation },
    };
    const limit = max_deviation + 2 * scale.epsilon;
    const report = await buildReport(generativeFields, generated, {
      scale,
      checks: await judge(generativeFields, generated, scale, {
        expected,
        tolerance: { relative: tolerance, absolute: 0 },
      }),
      expectations: input.expectations,
      findings: [
        ...mesh.source.findings,
        ...(generated.sweep ? profileFindings(generated, limit) : findingsOf(mesh, VOLUME_DEFECTS)),
      ],
      headline: () => `${mesh.source.name} as ${NOUNS[operation]} ${formatVector(axis)}`,
    });
    return { report, draw: () => drawScene(deviationScene(generated, report.findings, limit), report) };
  },

  view: () => [],
});
