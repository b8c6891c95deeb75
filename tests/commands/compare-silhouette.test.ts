import { expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { compose, scaling } from '../../src/geometry/transform.ts';
import { withKernel } from '../../src/solid/kernel.ts';
import { asMesh, box, insideOut, moved, randomMotion, solid, together } from '../support/meshes.ts';
import { SOLIDS } from '../support/pairs.ts';
import { run } from '../support/run.ts';

const silhouette = (file_a, file_b, view_axis) => run('compare silhouette', { file_a, file_b, view_axis });

test.each([
  ['x', 6, 1],
  ['y', 3, 1 / 3],
  ['z', 2, 1 / 3],
])('boxes along %s', async (axis, area, iou) => {
  const report = await silhouette(box([0, 0, 0], [1, 2, 3]), insideOut(box([0.5, 0, 0], [1.5, 2, 3])), axis);
  expect(report.area_a).toBeCloseTo(area, 9);
  expect(report.iou).toBeCloseTo(iou, 9);
});

test.each([1e-6, 1, 1e6])(
  "a tilted part has the kernel's shadow, even open and wound at random, at scale %d",
  async (size) => {
    const random = seededRandom(4);
    const pose = randomMotion(random, 1000);
    const part = moved(await solid(SOLIDS.flange), pose);
    const area = await withKernel(({ own, toSolid }) => own(toSolid(asMesh(part)).project()).area());
    const scaled = moved(await solid(SOLIDS.flange), compose(scaling(size), pose));
    const faces = Array.from({ length: part.indices.length / 3 }, (_, face) => [
      ...part.indices.slice(3 * face, 3 * face + 3),
    ]);
    const scrambled = {
      ...scaled,
      indices: faces.flatMap((corners) => (random() < 0.5 ? corners : corners.reverse())),
    };
    const report = await silhouette(scaled, scrambled, 'z');
    expect(report.area_a / size ** 2).toBeCloseTo(area, 4);
    expect(report.iou).toBeCloseTo(1, 6);
  },
);

test('bodies behind each other count once, and a sheet seen edge on has no ratio', async () => {
  const cube = box([0, 0, 0], [1, 1, 1]);
  expect((await silhouette(together(cube, box([0, 0, 2], [1, 1, 3])), cube, 'z')).area_a).toBeCloseTo(1, 9);
  const sheet = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 2] };
  expect(await silhouette(sheet, sheet, 'x')).toMatchObject({ iou: null, area_a: 0 });
});
