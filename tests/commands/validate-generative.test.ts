import { describe, expect, test } from 'vitest';
import { distance } from '../../src/geometry/vector.ts';
import { EXPORTS, exported } from '../support/exports.ts';
import { box } from '../support/meshes.ts';
import { block } from '../support/parts.ts';
import { run } from '../support/run.ts';

const failedChecks = ({ checks }) => checks.filter(({ passed }) => !passed).map(({ name }) => name);

describe.each(EXPORTS)('$name', (pose) => {
  const judged = async (build, operation, area, length) => {
    const part = await exported(build, pose);
    const sizeName = operation === 'extrude' ? 'height' : 'profile_centroid_radius';
    const { path: file_path, size, direction } = part;
    const args = {
      file_path,
      operation,
      axis: direction([0, 0, 1]),
      profile_area: area * size ** 2,
      [sizeName]: length * size,
    };
    return { ...part, ...(await run('validate generative', args)) };
  };
  const tube = ({ CrossSection }) => CrossSection.square(10, true).subtract(CrossSection.circle(2, 64));
  const TUBE_AREA = 100 - 4 * Math.PI;
  const ring = (k, sides) => k.CrossSection.square([5, 8]).translate([10, 0]).revolve(sides);

  test('an extrusion passes', async () => {
    expect(await judged((k) => tube(k).extrude(20), 'extrude', TUBE_AREA, 20)).toMatchObject({
      passed: true,
      findings: [],
    });
  });

  test.each([
    ['a twist', (k) => tube(k).extrude(20, 20, 3)],
    [
      'a shear',
      (k) =>
        tube(k)
          .extrude(20)
          .warp((point) => point.splice(0, 1, point[0] + point[2] / 50)),
    ],
    [
      'a small pocket in its end',
      (k) =>
        tube(k)
          .extrude(20)
          .subtract(block(k, [3, 3, 19.8], [4, 4, 21])),
    ],
  ])('%s has the volume, but is no extrusion', async (_, build) => {
    expect(failedChecks(await judged(build, 'extrude', TUBE_AREA, 20))).toEqual(['profile_deviation']);
  });

  // biome-ignore format: one part a line
  test.each([
    ['a coarse ring', (k) => ring(k, 12), 40, 12.5],
    ['a fine ring', (k) => ring(k, 300), 40, 12.5],
    ['a torus', (k) => k.CrossSection.circle(3, 40).translate([9, 0]).revolve(37), 9 * Math.PI, 9],
    ['a cone', (k) => k.Manifold.cylinder(12, 9, 0, 31), 54, 3],
    ['a geodesic sphere', (k) => k.Manifold.sphere(9, 48), 40.5 * Math.PI, 12 / Math.PI],
    ['a tube whose bore has other facets', (k) => k.Manifold.cylinder(8, 15, 15, 90).subtract(k.Manifold.cylinder(8, 5, 5, 13)), 80, 10],
  ])('%s is a revolve', async (_, build, area, radius) => {
    expect(failedChecks(await judged(build, 'revolve', area, radius))).toEqual([]);
  });

  // biome-ignore format: one part a line
  test.each([
    ['a flat', (k) => ring(k, 128).subtract(block(k, [14.8, -9, -1], [20, 9, 9])), [14.8, 0, 4]],
    ['a small hole', (k) => ring(k, 48).subtract(k.Manifold.cylinder(8, 0.4, 0.4, 12).translate([0, 12.5, 0])), [0, 12.5, 4]],
    ['a slit', (k) => ring(k, 48).subtract(block(k, [-20, -0.05, -1], [0, 0.05, 9])), [-12.5, 0, 4]],
  ])('a ring with %s is not, and the finding says where', async (_, build, place) => {
    const report = await judged(build, 'revolve', 40, 12.5);
    expect(failedChecks(report)).toEqual(['profile_deviation']);
    expect(distance(report.findings[0].center, report.point(place)) / report.size).toBeLessThan(5);
  });
});

test('the right volume from the wrong profile fails', async () => {
  const report = await run('validate generative', {
    file_path: box([0, 0, 0], [10, 10, 20]),
    operation: 'extrude',
    profile_area: 200,
    height: 10,
  });
  expect(failedChecks(report)).toEqual(['profile_area', 'height']);
});

test('an open mesh fails, and a missing size is an error', async () => {
  const { positions, indices } = box([0, 0, 0], [1, 1, 1]);
  const args = { file_path: { positions, indices: indices.slice(3) }, operation: 'extrude', profile_area: 1 };
  expect(await run('validate generative', { ...args, height: 1 })).toMatchObject({
    passed: false,
    findings: [{ code: 'OPEN_EDGES' }],
  });
  await expect(run('validate generative', args)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
});
