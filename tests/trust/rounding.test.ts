// Six digits, far from the origin, leave a step of about a three-hundredth of a hole's radius.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { compose, transformDirection, translation } from '../../src/geometry/transform.ts';
import { leaningOf } from '../../src/measure/draft/leaning.ts';
import { asMesh, box, moved, randomMotion, solid } from '../support/meshes.ts';
import { run, scratchFolder } from '../support/run.ts';
import { exportMesh } from '../support/writers.ts';

async function* coarseExports(part) {
  const stem = join(scratchFolder(), 'part');
  for (let seed = 0; seed < 60; seed++) {
    const motion = compose(translation([1200, 1300, 1400]), randomMotion(seededRandom(seed)));
    yield [await exportMesh(moved(part, motion), stem, 'obj'), transformDirection(motion, [0, 0, 1])];
  }
}

const drilled = () =>
  solid(({ Manifold }) => Manifold.cube([20, 20, 3], true).subtract(Manifold.cylinder(9, 3, 3, 16, true)));

test('a coarsely rounded hole is found whole', async () => {
  for await (const [file_path] of coarseExports(await drilled()))
    expect((await run('inspect features', { file_path })).hole_count).toBe(1);
});

test('a coarsely rounded extrusion keeps to its profile', async () => {
  for await (const [file_path, axis] of coarseExports(await drilled())) {
    const extrusion = { operation: 'extrude', profile_area: 400 - 72 * Math.sin(Math.PI / 8), height: 3, axis };
    expect((await run('validate generative', { file_path, ...extrusion })).summary).toMatch(/^PASS/);
  }
});

test('a sliver that rounding turned over does not face the wrong way', async () => {
  const cube = box([1000, 1000, 1000], [1010, 1010, 1010]);
  const split = {
    positions: [...cube.positions, 1005, 1005.01, 1010],
    indices: cube.indices.toSpliced(6, 3, 4, 5, 8, 5, 7, 8, 7, 4, 8),
  };
  const file_b = await exportMesh(split, join(scratchFolder(), 'cube'), 'obj');
  expect((await run('compare', { file_a: cube, file_b })).classification).toBe('identical');
});

test('a wall whose ends were rounded in opposite ways does not lean', () => {
  const { positions, indices } = box([0, 0, 0], [10, 10, 10]);
  const leaningFaces = (shift) => {
    const sheared = positions.map((x, at) => (at % 3 === 0 && positions[at + 2] > 0 ? x + shift : x));
    const { sines } = leaningOf({ ...asMesh({ positions: sheared, indices }), step: 0.01 }, [0, 0, 1]);
    return sines.filter((sine) => sine !== 0 && Math.abs(sine) < 0.5).length;
  };
  expect([leaningFaces(0.016), leaningFaces(0.03)]).toEqual([0, 4]);
});
