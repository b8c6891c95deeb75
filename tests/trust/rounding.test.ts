// Six digits, far from the origin, leave a step of about a three-hundredth of a hole's radius.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { compose, transformDirection, translation } from '../../src/geometry/transform.ts';
import { moved, randomMotion, solid } from '../support/meshes.ts';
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
