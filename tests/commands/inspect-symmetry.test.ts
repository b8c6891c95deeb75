import { describe, expect, test } from 'vitest';
import { distance, dot } from '../../src/geometry/vector.ts';
import { EXPORTS, exported } from '../support/exports.ts';
import { run } from '../support/run.ts';

const around = (M, count, item) =>
  M.union(Array.from({ length: count }, (_, i) => item.rotate([0, 0, (360 * i) / count])));
const cube = (M) => M.cube([20, 20, 20], true);
const pit = (M, x, y) => M.cylinder(2, 0.3, 0.3, 16).translate([x, y, 9]);
const gear = (M) => M.cylinder(3, 15, 15, 74).add(around(M, 37, M.cube([3, 1, 3]).translate([14, -0.5, 0])));
const GOLDEN = (1 + Math.sqrt(5)) / 2;
const icosahedron = [-5, 5].flatMap((a) =>
  [-5 * GOLDEN, 5 * GOLDEN].flatMap((b) => [
    [0, a, b],
    [a, b, 0],
    [b, 0, a],
  ]),
);

const PARTS = [
  ['a cube', 4, 9, cube],
  ['a tetrahedron', 3, 6, (M) => M.tetrahedron().scale(8)],
  ['an icosahedron', 5, 15, (M) => M.hull(icosahedron)],
  ['a coarse ball', 4, 9, (M) => M.sphere(10, 16)],
  ['a brick', 2, 3, (M) => M.cube([10, 20, 30])],
  ['a cube with a pit in the middle of a face', 4, 4, (M) => cube(M).subtract(pit(M, 0, 0))],
  ['a cube with a pit on a diagonal', 1, 1, (M) => cube(M).subtract(pit(M, 4, 4))],
  ['a cube with a stray pit', 1, 0, (M) => cube(M).subtract(pit(M, 2, 5))],
  ['a prism with equal moments', 12, 13, (M) => M.cylinder(17, 10, 10, 12)],
  ['a gear', 37, 38, gear],
  ['a gear with a chipped tooth', 2, 2, (M) => gear(M).subtract(M.cube([2, 2, 5]).translate([16.5, -1, -1]))],
  ['a propeller', 3, 0, (M) => around(M, 3, M.cube([12, 4, 1]).translate([0, -2, -0.5]).rotate([30, 0, 0]))],
  [
    'a bar with two pegs at an angle',
    2,
    0,
    (M) =>
      M.union([
        M.cube([4, 4, 40], true),
        ...[0, 1].map((i) =>
          M.cube([6, 1, 1])
            .translate([0, -0.5, 20 * i - 10.5])
            .rotate([0, 0, 90 * i]),
        ),
      ]),
  ],
];

describe.each(EXPORTS.slice(0, 4))('$name', (how) => {
  test.each(PARTS)('%s has fold %i and %i planes', async (_, fold, planes, build) => {
    const { path } = await exported(({ Manifold }) => build(Manifold), how);
    const report = await run('inspect symmetry', { file_path: path });
    expect([report.rotational_fold, report.mirror_plane_count, report.continuous]).toEqual([fold, planes, null]);
  });

  test('a fine cone is round, with the fold of its facets', async () => {
    const part = await exported(({ Manifold }) => Manifold.cylinder(6, 10, 7, 150), how);
    const report = await run('inspect symmetry', { file_path: part.path });
    expect(report).toMatchObject({ continuous: 'axial', rotational_fold: 150, mirror_plane_count: 150 });
    expect(Math.abs(dot(report.rotational_axis, part.direction([0, 0, 1])))).toBeCloseTo(1, 6);
  });
});

test('a fine ball is spherical', async () => {
  const { path } = await exported(({ Manifold }) => Manifold.sphere(10, 96), EXPORTS[2]);
  const report = await run('inspect symmetry', { file_path: path });
  expect(report).toMatchObject({ continuous: 'spherical', rotational_fold: 4, mirror_plane_count: 9 });
});

test('a pinhole in a fine disc leaves two planes, and is pointed out', async () => {
  const part = await exported(
    ({ Manifold: M }) => M.cylinder(4, 30, 30, 2000).subtract(M.cylinder(6, 0.2, 0.2, 4).translate([20, 0, -1])),
    EXPORTS[2],
  );
  const report = await run('inspect symmetry', { file_path: part.path });
  expect(report).toMatchObject({ continuous: null, rotational_fold: 2, mirror_plane_count: 2 });
  expect(distance(report.findings[0].center, part.point([20, 0, 2]))).toBeLessThan(2.1);
});
