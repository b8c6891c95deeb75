// The arguments that each command is timed with.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, photograph } from './inputs.ts';
import { timeMeshcheck } from './routes.ts';

const one =
  (more = () => ({})) =>
  async (inputs) => ({ file_path: await inputs.mesh(), ...(await more(inputs)) });
const two = (second, more) => async (inputs) => ({
  file_a: await inputs.mesh(),
  file_b: await inputs[second](),
  ...more,
});

export const MESH_CASES = {
  validate: one(),
  'validate properties': one(async ({ edited }) => ({
    reference_path: await edited(),
    properties: [
      'conserves_volume',
      'no_new_defects',
      'preserves_genus',
      { name: 'bounded_hausdorff', max_distance: 1 },
    ],
  })),
  'validate boolean': async (inputs) => ({
    ...(await two('cutter')(inputs)),
    file_result: await inputs.cut(),
    operation: 'difference',
  }),
  'validate array': async ({ pair, mesh, step }) => ({
    file_result: await pair(),
    file_base: await mesh(),
    pattern: { kind: 'linear', count: 2, step },
  }),
  'validate generative': one(() => ({ operation: 'revolve', profile_area: 250, profile_centroid_radius: 30 })),
  'validate remesh': async ({ mesh, remeshed }) => ({
    file_before: await mesh(),
    file_after: await remeshed(),
    max_deviation: 0.5,
  }),
  'validate suite': async ({ mesh, edited }) => {
    const file_path = join(folder, 'suite.json');
    writeFileSync(file_path, JSON.stringify({ checks: [{ run: 'validate', files: [await mesh(), await edited()] }] }));
    return { file_path };
  },
  inspect: one(),
  'inspect colors': one(),
  'inspect find-color': one(() => ({ color: 'red' })),
  'inspect section': one(({ center }) => ({ plane_origin: center, plane_normal: [0.1, 0.2, 1] })),
  'inspect thickness': one(),
  'inspect draft': one(() => ({ pull_direction: [0, 0, 1] })),
  'inspect fit': one(({ region }) => ({ region, kind: 'cylinder' })),
  'inspect features': one(),
  'inspect symmetry': one(),
  'inspect units': one(),
  compare: two('edited'),
  'compare golden': one(async ({ remeshed }) => ({ reference_path: await remeshed(), tolerance: 0.5 })),
  'compare displacement': two('edited'),
  'compare silhouette': two('edited'),
  'compare clearance': two('beside'),
  audit: async ({ mesh }) => ({ path: await mesh(), drop: true }),
  'audit dfm': one(() => ({ min_wall_thickness: 1, pull_direction: [0, 0, 1] })),
  'audit orient': one(),
  render: one(),
};

const photographs = async () => ({
  referencePath: await photograph('reference', 235, 1),
  capturePath: await photograph('capture', 40, 0.8),
});

/** The commands that read no mesh. */
export const OTHER_CASES = {
  'audit reference-box': () => ({ out_path: join(folder, 'box.stl') }),
  'audit presets': () => ({}),
  'sculpt-gate plan': async () => ({ referencePath: (await photographs()).referencePath, intent: 'a mug' }),
  'sculpt-gate spec': () => ({
    spec: JSON.parse(readFileSync('docs/schemas/object-sculpt-spec.example.json', 'utf8')),
  }),
  'sculpt-gate compare': photographs,
  'sculpt-gate pass': async () => ({
    passId: 'blockout',
    compareResult: JSON.parse(timeMeshcheck('sculpt-gate', 'compare', ...Object.values(await photographs())).stdout),
  }),
  'sculpt-gate grimoire': () => ({ topic: 'review/self_correction' }),
};
