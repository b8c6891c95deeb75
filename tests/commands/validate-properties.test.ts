import { expect, test } from 'vitest';
import { IDENTITY, translation } from '../../src/geometry/transform.ts';
import { box, insideOut, together } from '../support/meshes.ts';
import { drill, plate, stlOf } from '../support/pairs.ts';
import { block } from '../support/parts.ts';
import { run } from '../support/run.ts';

const ALL = [
  'preserves_watertight',
  'non_self_intersecting',
  'conserves_volume',
  'preserves_genus',
  'preserves_euler',
  'no_new_defects',
  'centroid_fixed',
  'monotonic_offset',
  { name: 'bounded_hausdorff', max_distance: 0 },
];
const validate = (file_path, reference_path, properties) =>
  run('validate properties', { file_path, reference_path, properties });
const failures = async (...args) =>
  (await validate(...args)).checks.filter(({ passed }) => !passed).map(({ name }) => name);
const cube = box([0, 0, 0], [10, 10, 10]);

test('other triangles keep every property, and a shift keeps those of shape', async () => {
  const reference = await stlOf(plate);
  expect(await failures(await stlOf(plate, IDENTITY, 9), reference, ALL)).toEqual([]);
  expect(await failures(await stlOf(plate, translation([0.1, 0, 0])), reference, ALL)).toEqual([
    'centroid_fixed',
    'monotonic_offset',
    'bounded_hausdorff',
  ]);
});

test('a fine hole loses volume, however little beside the whole, unless a tolerance allows it', async () => {
  const [mesh, reference] = [
    await stlOf((kernel) => plate(kernel).subtract(drill(kernel, 0.3, 0, 0))),
    await stlOf(plate),
  ];
  expect(await failures(mesh, reference, 'conserves_volume, Preserves_Genus,no_new_defects')).toEqual([
    'conserves_volume',
    'preserves_genus',
  ]);
  expect(await failures(mesh, reference, [{ name: 'conserves_volume', tolerance: { relative: 0.001 } }])).toEqual([]);
});

test('monotonic_offset finds material that went the other way', async () => {
  const edited = (kernel) =>
    plate(kernel)
      .add(block(kernel, [0, 0, 4], [9, 9, 9]))
      .subtract(block(kernel, [20, 0, 4.9], [20.2, 0.2, 9]));
  const report = await validate(await stlOf(edited), await stlOf(plate), ['monotonic_offset']);
  expect(report.findings).toMatchObject([
    { code: 'MATERIAL_REMOVED', center: [expect.closeTo(20.1), expect.closeTo(0.1), expect.closeTo(4.95)] },
  ]);
  expect(await failures(box([1, 1, 0], [9, 9, 9]), cube, [{ name: 'monotonic_offset', direction: 'inward' }])).toEqual(
    [],
  );
});

test('what needs a solid fails on a mesh that is none', async () => {
  const open = { ...cube, indices: cube.indices.slice(3) };
  const needy = ['conserves_volume', 'monotonic_offset', 'no_new_defects'];
  for (const mesh of [open, insideOut(cube)]) expect(await failures(mesh, cube, needy)).toEqual(needy);
  const crossing = together(cube, box([5, 5, 5], [15, 15, 15]));
  expect(await failures(crossing, undefined, ALL.slice(0, 2))).toEqual(['non_self_intersecting']);
});

test.each([
  [['conserves_volume'], /needs a reference/],
  [['bounded_hausdorff'], /needs max_distance/],
  [[{ name: 'preserves_watertight', direction: 'inward' }], /applies only to/],
  [['watertight'], /cannot be/],
  [[], /at least one/],
])('%j is refused', async (properties, message) => {
  await expect(validate(cube, undefined, properties)).rejects.toThrow(message);
});
