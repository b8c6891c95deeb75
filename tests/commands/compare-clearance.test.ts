import { describe, expect, test } from 'vitest';
import { closestPoints } from '../../src/geometry/closest.ts';
import { NearestSearch } from '../../src/geometry/nearest.ts';
import { seededRandom } from '../../src/geometry/random.ts';
import { compose, rotation, transformPoint, translation } from '../../src/geometry/transform.ts';
import { distance } from '../../src/geometry/vector.ts';
import { faceNormals, faceTree } from '../../src/mesh/faces.ts';
import { withKernel } from '../../src/solid/kernel.ts';
import { asMesh, box, moved, randomMotion, solid } from '../support/meshes.ts';
import { run } from '../support/run.ts';

const exported = (data, motion) => ({ ...data, positions: Float32Array.from(moved(data, motion).positions) });
const clearance = (file_a, file_b, min_clearance) => run('compare clearance', { file_a, file_b, min_clearance });

test("the least gap equals manifold-3d's, and its points lie on the parts", async () => {
  const random = seededRandom(1);
  const shapes = [
    await solid(({ Manifold }) => Manifold.cylinder(20, 3, 1, 7, true)),
    await solid(({ Manifold }) => Manifold.sphere(4, 12)),
    box([-1, -9, -2], [1, 9, 2]),
  ];
  for (let trial = 0; trial < 60; trial++) {
    const meshes = [shapes[trial % 3], shapes[(trial >> 1) % 3]].map((shape) =>
      asMesh(moved(shape, randomMotion(random, 9))),
    );
    const found = closestPoints(...meshes.map((mesh) => ({ tree: faceTree(mesh), normals: faceNormals(mesh) })), 0);
    expect(found.distance).toBeCloseTo(
      await withKernel(({ toSolid }) => toSolid(meshes[0]).minGap(toSolid(meshes[1]), 100)),
      7,
    );
    expect(distance(...found.points)).toBeCloseTo(found.distance, 9);
    for (const [i, mesh] of meshes.entries())
      expect(new NearestSearch(faceTree(mesh)).distanceFrom(...found.points[i])).toBeCloseTo(0, 9);
  }
});

describe.each([1, 2, 3])('a shaft and its bush, refined, tilted and rounded (seed %i)', async (seed) => {
  const motion = randomMotion(seededRandom(seed));
  const bush = exported(
    await solid(({ Manifold }) =>
      Manifold.cube([20, 20, 10], true)
        .subtract(Manifold.cylinder(20, 5, 5, 48, true))
        .refine(seed),
    ),
    motion,
  );
  const shaft = async (radius, add = (made) => made) =>
    exported(await solid(({ Manifold }) => add(Manifold.cylinder(30, radius, radius, 48, true), Manifold)), motion);
  const facetGap = 0.2 * Math.cos(Math.PI / 48);

  test('a gap at its limit passes, and one under it fails', async () => {
    expect(await clearance(bush, await shaft(4.8), facetGap)).toMatchObject({
      passed: true,
      min_clearance: expect.closeTo(facetGap, 4),
    });
    expect(await clearance(bush, await shaft(4.8), 0.21)).toMatchObject({
      passed: false,
      interfering: false,
      findings: [{ code: 'GAP_TOO_SMALL' }],
    });
  });

  test('a line-to-line fit only touches', async () => {
    expect(await clearance(bush, await shaft(5))).toMatchObject({ passed: true, touching: true, overlap_volume: 0 });
  });

  test('a small key in the wall is found among the touching faces', async () => {
    const keyed = await shaft(5, (made, Manifold) =>
      made.add(Manifold.cube([3, 0.02, 0.5]).translate([2.5, -0.01, 0])),
    );
    const report = await clearance(bush, keyed);
    expect(report).toMatchObject({
      passed: false,
      interfering: true,
      overlap_volume: expect.closeTo(0.005, 3),
      max_penetration: expect.closeTo(0.5, 1),
    });
    expect(distance(report.findings[0].center, transformPoint(motion, [5.25, 0, 0.25]))).toBeLessThan(0.1);
  });
});

test('crossed edges are nearest between their ends', async () => {
  const bar = box([-10, 0, 0], [10, 1, 1]);
  const under = moved(bar, rotation([1, 0, 0], (5 * Math.PI) / 4));
  const over = moved(
    bar,
    compose(translation([0, 0, 0.3]), compose(rotation([0, 0, 1], 1), rotation([1, 0, 0], Math.PI / 4))),
  );
  expect(await clearance(under, over)).toMatchObject({ min_clearance: expect.closeTo(0.3, 9) });
});

test('a part wholly inside another interferes, though their surfaces are apart', async () => {
  expect(await clearance(box([0, 0, 0], [9, 9, 9]), box([3, 3, 3], [5, 5, 5]))).toMatchObject({
    passed: false,
    min_clearance: 0,
    overlap_volume: 8,
  });
});

test('an open part passes only if it stays clear', async () => {
  const sheet = (z) => ({ positions: [0, 0, z, 9, 0, z, 0, 9, z], indices: [0, 1, 2] });
  expect(await clearance(box([0, 0, 0], [9, 9, 9]), sheet(10))).toMatchObject({ passed: true, min_clearance: 1 });
  expect(await clearance(box([0, 0, 0], [9, 9, 9]), sheet(9))).toMatchObject({ passed: false, overlap_volume: null });
});
