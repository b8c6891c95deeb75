import { expect, test } from 'vitest';
import { insideOut, solid } from '../support/meshes.ts';
import { drill, plate } from '../support/pairs.ts';
import { run } from '../support/run.ts';

const failures = async (file_before, file_after, options) =>
  (await run('validate remesh', { file_before, file_after, ...options })).checks
    .filter(({ passed }) => !passed)
    .map(({ name }) => name);
const rod = (sides) => solid(({ Manifold }) => Manifold.cylinder(30, 10, 10, sides));

test('halving the sides of a cylinder moves it by the sagitta', async () => {
  const [fine, coarse] = [await rod(64), await rod(32)];
  const sagitta = 10 * (1 - Math.cos(Math.PI / 32));
  expect(await failures(fine, coarse, { max_deviation: sagitta })).toEqual([]);
  expect(await failures(fine, coarse, { max_deviation: sagitta - 0.002 })).toEqual(['shape_preserved']);
  expect(await failures(fine, insideOut(coarse), { max_deviation: 1 })).toEqual(['same_facing']);
  expect(await failures(fine, coarse, { max_deviation: 1, min_triangle_quality: 0.5 })).toEqual([
    'min_triangle_quality',
  ]);
});

test('a hole within the deviation still changes the topology', async () => {
  const [before, after] = [await solid(plate), await solid((kernel) => plate(kernel).subtract(drill(kernel, 1, 0, 0)))];
  expect(await failures(before, after, { max_deviation: 3 })).toEqual(['genus_preserved']);
  expect(await failures(before, after, { max_deviation: 3, preserve_topology: false })).toEqual([]);
});
