import { expect, test } from 'vitest';
import { box } from '../support/meshes.ts';
import { drill, plate, stlOf } from '../support/pairs.ts';
import { block } from '../support/parts.ts';
import { run, runFully } from '../support/run.ts';

test('on the same faces, each vertex is followed', async () => {
  const args = { file_a: box([0, 0, 0], [10, 10, 10]), file_b: box([0, 0, 0], [10, 10, 8]) };
  const { report, pictures } = await runFully('compare displacement', args, { wantsPictures: true });
  expect(report).toMatchObject({
    same_topology: true,
    signed_peak: -2,
    mean_displacement: 1,
    outward_fraction: 0,
    direction_consistency: 1,
    volume_delta: -200,
    area_delta: -80,
  });
  expect(pictures).toHaveLength(1);
});

test('a narrow pocket is measured from the surface that it was cut into', async () => {
  const file_b = await stlOf((kernel) => plate(kernel).subtract(block(kernel, [0, 0, 1], [0.5, 0.5, 9])));
  const report = await run('compare displacement', { file_a: await stlOf(plate), file_b });
  expect(report).toMatchObject({ same_topology: false, outward_fraction: 0 });
  expect(report.signed_peak).toBeCloseTo(-4, 3);
});

test('a hole that went is seen, though no vertex left the surface', async () => {
  const file_a = await stlOf((kernel) => plate(kernel).subtract(drill(kernel, 1, 0, 0)));
  expect((await run('compare displacement', { file_a, file_b: await stlOf(plate) })).signed_peak).toBeCloseTo(2.5, 2);
});
