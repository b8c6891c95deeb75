import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { box, insideOut, moved, randomMotion, solid } from '../support/meshes.ts';
import { drill, plate } from '../support/pairs.ts';
import { run, scratchFolder } from '../support/run.ts';
import { exportMesh } from '../support/writers.ts';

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

test("the bound on the deviation allows for the files' rounding", async () => {
  const cube = moved(box([0, 0, 0], [10, 10, 10]), randomMotion(seededRandom(1), 1000));
  const file_after = await exportMesh(cube, join(scratchFolder(), 'cube'), 'obj');
  const { deviation, confidence } = await run('validate remesh', { file_before: cube, file_after, max_deviation: 1 });
  expect(deviation).toBeGreaterThan(0);
  expect(deviation).toBeLessThanOrEqual(confidence.deviation.error_abs);
});
