import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/geometry/random.ts';
import { distance } from '../../../src/geometry/vector.ts';
import { changesByKernel, changesByPatches } from '../../../src/measure/changes/changes.ts';
import { epsilonOf } from '../../../src/mesh/bounds.ts';
import { asMesh, moved, randomMotion, solid } from '../../support/meshes.ts';
import { drill, plate } from '../../support/pairs.ts';
import { block } from '../../support/parts.ts';

const ball = ({ Manifold }) => Manifold.sphere(15, 64);
/** Moves the top of the ball along z by a smooth swell, times `sway` of x. */
const swell = (sway) => (kernel) =>
  ball(kernel).warp((point) => {
    const across = Math.hypot(point[0], point[1]) / 7;
    if (point[2] > 0 && across < 1) point[2] += sway(point[0]) * Math.cos((Math.PI * across) / 2) ** 2;
  });

const EDITS = {
  'a drilled ball': [ball, (kernel) => ball(kernel).subtract(drill(kernel, 2, 3, 1))],
  'a swelling': [ball, swell(() => 1)],
  'a swelling beside a dent': [ball, swell((x) => x / 2)],
  'a cross, with a pad in its corner and a pocket round an island': [
    plate,
    (kernel) =>
      plate(kernel)
        .add(block(kernel, [-10, -2, 4], [10, 2, 7]))
        .add(block(kernel, [-2, -10, 4], [2, 10, 7]))
        .add(block(kernel, [5, 5, 4], [9, 9, 6]))
        .subtract(block(kernel, [-35, -9, 2], [-20, 9, 9]).subtract(drill(kernel, 2, -28, 0))),
  ],
  'a moved hole, a cavity and a loose body': [
    (kernel) => plate(kernel).subtract(drill(kernel, 5, 0, 0)),
    (kernel) =>
      plate(kernel)
        .subtract(drill(kernel, 5, 1, 0.3))
        .subtract(block(kernel, [20, 0, 2], [22, 3, 3]))
        .add(block(kernel, [0, 0, 20], [1, 2, 23])),
  ],
};

test.each(Object.keys(EDITS))("patches give the kernel's changes for %s", async (name) => {
  const pose = randomMotion(seededRandom(name.length));
  const [a, b] = await Promise.all(EDITS[name].map(async (build) => asMesh(moved(await solid(build), pose))));
  const epsilon = epsilonOf(a, b);
  const inOrder = (changes) => changes.toSorted((x, y) => x.kind.localeCompare(y.kind) || x.volume - y.volume);
  const expected = inOrder(await changesByKernel(a, b, epsilon));
  const summed = inOrder(changesByPatches(a, b, epsilon));
  expect(summed.map(({ kind }) => kind)).toEqual(expected.map(({ kind }) => kind));
  for (const [i, { volume, height, center, area }] of expected.entries()) {
    expect(Math.abs(summed[i].volume - volume)).toBeLessThan(epsilon * area);
    expect(summed[i].height).toBeCloseTo(height, 2);
    expect(distance(summed[i].center, center)).toBeLessThan(0.1);
  }
});
