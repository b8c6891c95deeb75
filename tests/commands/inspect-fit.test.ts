import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { distance, dot } from '../../src/geometry/vector.ts';
import { EXPORTS, exported } from '../support/exports.ts';
import { solid } from '../support/meshes.ts';
import { run } from '../support/run.ts';

/** A plate with a short bore at x = −15, a ball socket at x = 0 and a hexagonal pocket at x = 15. */
const plate = ({ Manifold: M }) =>
  M.cube([50, 20, 2], true)
    .add(M.cube([30, 20, 10], true).translate([10, 0, -4]))
    .subtract(M.cylinder(4, 4, 4, 20, true).translate([-15, 0, 0]))
    .subtract(M.sphere(5, 32).translate([1, 0, 2]))
    .subtract(M.cylinder(8, 4, 4, 6, true).translate([17, 0, 0]));

describe.each(EXPORTS)('$name', (how) => {
  test('each kind is found in a loose region, and only where it is', async () => {
    const part = await exported(plate, how);
    const fitIn = (kind, center, radius) =>
      run('inspect fit', {
        file_path: part.path,
        kind,
        region: { kind: 'sphere', center: part.point(center), radius: radius * part.size },
      });
    const up = part.direction([0, 0, 1]);

    const bore = await fitIn('cylinder', [-15, 0, 0], 9);
    expect(Math.abs(bore.radius - 4 * part.size)).toBeLessThanOrEqual(bore.confidence.radius.error_abs);
    expect(bore.radius / part.size).toBeCloseTo(4, 3);
    expect(Math.abs(dot(bore.axis, up))).toBeCloseTo(1, 6);
    const [wall, mouth] = [320 * Math.sin(Math.PI / 20), 160 * Math.sin(Math.PI / 10)];
    expect(bore.share_used).toBeCloseTo(wall / (wall + 2 * (80 * Math.PI - mouth)), 2);
    expect(bore.concave).toBe(true);

    const socket = await fitIn('sphere', [1, 0, 0], 7);
    expect(socket.radius / part.size).toBeCloseTo(5, 2);
    expect(distance(socket.center, part.point([1, 0, 2])) / part.size).toBeLessThan(0.005);

    const top = await fitIn('plane', [1, 0, 3], 8);
    expect(dot(top.normal, up)).toBeCloseTo(1, 6);

    for (const [kind, center, radius] of [
      ['sphere', [-15, 0, 0], 9],
      ['cylinder', [17, 0, 0], 6],
      ['cylinder', [1, 0, 0], 7],
      ['plane', [1, 0, -3], 3],
    ])
      expect(await fitIn(kind, center, radius), kind).toMatchObject({
        passed: false,
        fits: false,
        findings: [{ code: 'NO_FIT' }],
      });
  });
});

const everything = { kind: 'sphere', center: [0, 0, 0], radius: 100 };

test.each([
  ['cylinder', ({ Manifold }) => Manifold.cylinder(20, 6, 6, 64, true).refineToLength(0.7)],
  ['sphere', ({ Manifold }) => Manifold.sphere(6, 64)],
])('a scanned %s is fitted, with its noise as the residual', async (kind, build) => {
  const random = seededRandom(3);
  const { positions, indices } = await solid(build);
  const file_path = { positions: positions.map((x) => x + 0.04 * (random() - 0.5)), indices };
  const report = await run('inspect fit', { file_path, kind, region: everything });
  expect(report.radius).toBeCloseTo(6, 1);
  expect(report.residual_rms).toBeCloseTo(0.04 / Math.sqrt(12), 2);
  expect(report.confidence.radius.tier).toBe('estimated');
});

test('a value that the shape does not have fails its check', async () => {
  const file_path = await solid(({ Manifold }) => Manifold.cube([3, 4, 5]));
  const report = await run('inspect fit', {
    file_path,
    kind: 'plane',
    region: everything,
    expectations: { radius: 1 },
  });
  expect(report).toMatchObject({ fits: true, area_used: 20, passed: false });
});
