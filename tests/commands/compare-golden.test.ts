import { expect, test } from 'vitest';
import { IDENTITY, translation } from '../../src/geometry/transform.ts';
import { box, insideOut, moved, shuffled, solid } from '../support/meshes.ts';
import { drill, plate, stlOf } from '../support/pairs.ts';
import { run } from '../support/run.ts';

const golden = (file_path, reference_path, tolerance) =>
  run('compare golden', { file_path, reference_path, tolerance });
const cube = box([0, 0, 0], [10, 10, 10]);

test('the same faces in any order match vertex for vertex, and other faces by their surface', async () => {
  const nudged = shuffled(moved(cube, translation([3e-5, 4e-5, 0])));
  const report = await golden(nudged, cube);
  expect(report).toMatchObject({ matches: true, exact_match: true, method: 'vertex' });
  expect(report.max_vertex_delta).toBeCloseTo(5e-5, 9);
  expect(await golden(await stlOf(plate, IDENTITY, 9), await stlOf(plate))).toMatchObject({
    matches: true,
    exact_match: false,
    method: 'surface_distance',
  });
});

test('a distance at the tolerance passes, and one just over it fails', async () => {
  const taller = await solid(({ Manifold }) => Manifold.cube([10, 10, 10.25]).refine(2));
  expect((await golden(taller, cube, 0.25)).passed).toBe(true);
  expect((await golden(taller, cube, 0.249)).passed).toBe(false);
});

test('a pinhole fails, and is located', async () => {
  const report = await golden(
    await stlOf((kernel) => plate(kernel).subtract(drill(kernel, 0.01, 7, 8))),
    await stlOf(plate),
  );
  expect(report.matches).toBe(false);
  expect(report.findings[0].center.slice(0, 2).map(Math.round)).toEqual([7, 8]);
});

test('no tolerance hides a missing face, a flipped face, or a thin part that is inside out', async () => {
  const flipped = { ...cube, indices: [...cube.indices.slice(0, 3).reverse(), ...cube.indices.slice(3)] };
  const sheet = box([0, 0, 0], [10, 10, 0.1]);
  for (const [mesh, reference] of [
    [{ ...cube, indices: cube.indices.slice(3) }, cube],
    [flipped, cube],
    [insideOut(sheet), sheet],
  ])
    expect((await golden(mesh, reference, 6)).matches).toBe(false);
});
