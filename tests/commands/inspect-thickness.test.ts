import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { distance } from '../../src/geometry/vector.ts';
import { EXPORTS, exported } from '../support/exports.ts';
import { box, moved, randomMotion, solid, together } from '../support/meshes.ts';
import { block } from '../support/parts.ts';
import { run } from '../support/run.ts';

const thickness = (args) => run('inspect thickness', args);
const prism = ({ Manifold }, corners, height) => Manifold.extrude([corners], height);
const plate = (k) => block(k, [0, 0, 0], [30, 20, 5]);
const drillPoint = ({ Manifold }) => Manifold.cylinder(6, 0, 8, 64);
const tray = (k) => block(k, [0, 0, 0], [30, 20, 12]).subtract(block(k, [2, 2, 2], [28, 18, 13]));
const pocketedTray = (k) => tray(k).subtract(block(k, [10, 0.4, 5], [13, 3, 7]));

// biome-ignore format: one part a line
const PARTS = [
  ['a cube', 20, (k) => k.Manifold.cube(20)],
  ['a tray', 2, tray],
  ['a tube', 2 * Math.cos(Math.PI / 48), ({ Manifold }) => Manifold.cylinder(20, 10, 10, 48).subtract(Manifold.cylinder(20, 8, 8, 48))],
  ['a pinhole that stops short', 0.2, (k) => plate(k).subtract(k.Manifold.cylinder(9, 0.05, 0.05, 8).translate([7, 9, 0.2]))],
  ['a V groove', 0.3, (k) => prism(k, [[0, 0], [30, 0], [30, 5], [19.7, 5], [15, 0.3], [10.3, 5], [0, 5]], 10)],
  ['two grooves, back to back', 0.4, (k) => prism(k, [[0, 0], [12, 0], [15, 2.3], [18, 0], [30, 0], [30, 5], [18, 5], [15, 2.7], [12, 5], [0, 5]], 10)],
  ['a drill point', 0.25, (k) => plate(k).subtract(drillPoint(k).translate([15, 10, 0.25]))],
  ['two drill points', 0.5, (k) => plate(k).subtract(drillPoint(k).translate([15, 10, 2.75])).subtract(drillPoint(k).mirror([0, 0, 1]).translate([15, 10, 2.25]))],
  ['a groove over a bore', 0.5, (k) => prism(k, [[-15, -10], [15, -10], [15, 10], [4.5, 10], [0, 5.5], [-4.5, 10], [-15, 10]], 10).subtract(k.Manifold.cylinder(10, 5, 5, 48))],
  ['a triangular rod', 1, (k) => prism(k, [[0, 0], [1.2, 0], [0.6, 1]], 40).add(block(k, [-5, -5, -5], [5, 5, 0]))],
  ['a countersink that leaves a narrow land', 5, (k) => plate(k).subtract(k.Manifold.cylinder(9, 2, 2, 32).translate([15, 10, -1])).subtract(k.Manifold.cylinder(5, 2, 4.9, 32).translate([15, 10, 0.1]))],
  ['a slanted pin', 4 * Math.cos(Math.PI / 24), (k) => block(k, [-15, -15, -10], [15, 15, 0]).add(k.Manifold.cylinder(14, 2, 2, 24).translate([0, 0, -3]).rotate([0, 50, 0]))],
  ['a blade on a block', 5, (k) => plate(k).add(prism(k, [[30, 8], [40, 9], [30, 10]], 5))],
  ['a needle on a block', 5, (k) => plate(k).add(k.Manifold.cylinder(10, 1, 0, 24).translate([15, 10, 5]))],
];

describe.each(EXPORTS)('$name', (pose) => {
  test.each(PARTS)('%s is %f thick', async (_, least, build) => {
    const { path: file_path, size } = await exported(build, pose);
    const report = await thickness({ file_path, sample_count: 100 });
    expect(report.min_thickness / size).toBeCloseTo(least, 2);
    expect(distance(...report.thinnest_ends) / report.min_thickness).toBeCloseTo(1, 2);
  });

  test('a thin patch is found with its area and place, and fails a floor', async () => {
    const { path: file_path, size, point } = await exported(pocketedTray, pose);
    const report = await thickness({ file_path, expectations: { min_thickness: 0.8 * size } });
    expect(report).toMatchObject({ passed: false, thin_patch_count: 1, findings: [{ code: 'THIN_WALL' }] });
    expect(Math.abs(report.min_thickness - 0.4 * size)).toBeLessThanOrEqual(report.confidence.min_thickness.error_abs);
    expect(report.thin_patches[0].area / size ** 2).toBeCloseTo(6, 1);
    expect(distance(report.thin_patches[0].center, point([11.5, 0.2, 6])) / size).toBeLessThan(0.02);
  });

  test('a uniform wall meets expectations at its own thickness', async () => {
    const { path: file_path, size } = await exported(tray, pose);
    const expectations = { min_thickness: 2 * size, p5_thickness: 2 * size, median_thickness: 2 * size };
    expect(await thickness({ file_path, expectations })).toMatchObject({ passed: true, findings: [] });
  });

  test('an asserted maximum is searched for, so it passes at the truth and finds what no sample does', async () => {
    const shell = (k) => k.Manifold.sphere(10, 32).subtract(k.Manifold.sphere(8, 32));
    const judged = async (build, max) => {
      const { path: file_path, size } = await exported(build, pose);
      const report = await thickness({
        file_path,
        sample_count: 100,
        expectations: { max_thickness: { max: max * size } },
      });
      return [report.passed, report.max_thickness / size];
    };
    expect(await judged(shell, 2.1)).toEqual([true, expect.closeTo(2.05, 1)]);
    expect(await judged(tray, 30)).toEqual([true, expect.closeTo(30, 2)]);
    // The pin's end looks down the pin and through the plate under it.
    const pinned = (k) => plate(k).add(block(k, [7, 7, 0], [7.05, 7.05, 33]));
    expect(await judged(pinned, 32)).toEqual([false, expect.closeTo(33, 2)]);
  });

  test('a knife edge is a finding with its angle and length', async () => {
    const { path: file_path } = await exported(
      (k) =>
        prism(
          k,
          [
            [0, 0],
            [30, 0],
            [30, 30 * Math.tan(Math.PI / 6)],
          ],
          10,
        ),
      pose,
    );
    const report = await thickness({ file_path });
    expect(report.findings.filter(({ code }) => code === 'KNIFE_EDGE')).toMatchObject([
      { message: expect.stringContaining('30°') },
    ]);
    expect(report.min_thickness / (pose.size ?? 1)).toBeCloseTo(10, 2);
  });
});

test('two thin places on one large face are two patches', async () => {
  const file_path = await solid((k) =>
    plate(k)
      .subtract(block(k, [2, 2, 0.3], [4, 4, 6]))
      .subtract(block(k, [20, 2, 0.5], [23, 5, 6])),
  );
  const { thin_patches } = await thickness({ file_path, thin_limit: 1 });
  expect(thin_patches.map(({ min_thickness, area }) => [min_thickness, area])).toEqual([
    [expect.closeTo(0.3), expect.closeTo(4)],
    [expect.closeTo(0.5), expect.closeTo(9)],
  ]);
});

test.each([0, 1, 2, 3])('an inlay is no thin wall, but two thin layers are one (pose %i)', async (seed) => {
  const posed = (mesh) => {
    const { positions, indices } = seed ? moved(mesh, randomMotion(seededRandom(seed))) : mesh;
    return { positions: Float32Array.from(positions), indices };
  };
  const base = await solid((k) => plate(k).subtract(block(k, [5, 5, 4.8], [15, 12, 6])));
  const inlaid = await thickness({ file_path: posed(together(base, box([5, 5, 4.8], [15, 12, 5]))) });
  expect(inlaid.min_thickness).toBeCloseTo(5, 3);
  const layers = await thickness({
    file_path: posed(together(box([0, 0, 0], [30, 20, 0.3]), box([0, 0, 0.3], [30, 20, 0.5]))),
  });
  expect(layers.min_thickness).toBeCloseTo(0.5, 3);
});

test('overlapping bodies are measured as their union', async () => {
  const file_path = together(box([0, 0, 0], [20, 20, 1]), box([0, 0, 0.5], [20, 20, 3]));
  expect((await thickness({ file_path })).min_thickness).toBeCloseTo(3);
});

test('a tetrahedron has no wall, and is as thick as it is high', async () => {
  const file_path = await solid(({ Manifold }) => Manifold.tetrahedron());
  const report = await thickness({ file_path, expectations: { min_thickness: 1 } });
  expect(report).toMatchObject({
    passed: true,
    thinnest_kind: 'body',
    median_thickness: null,
    findings: [{ code: 'NO_WALL' }],
  });
  expect(report.min_thickness).toBeCloseTo(4 / Math.sqrt(3));
  expect((await thickness({ file_path, expectations: { min_thickness: 3 } })).findings[0].code).toBe('THIN_WALL');
});

test('a region takes only its part of a long face, or of a groove', async () => {
  const file_path = await solid(pocketedTray);
  const least = async (min, max) => (await thickness({ file_path, region: { kind: 'box', min, max } })).min_thickness;
  expect(await least([11, -1, 5.5], [12, 0.1, 6])).toBeCloseTo(0.4);
  expect(await least([20, -1, 4], [25, 0.1, 8])).toBeCloseTo(2);
  const grooved = await solid(PARTS[4][2]);
  const underside = { kind: 'box', min: [14, -1, 1], max: [16, 0.1, 2] };
  expect((await thickness({ file_path: grooved, region: underside })).min_thickness).toBeCloseTo(0.3);
});

test('sampled values hold the true ones within their bounds', async () => {
  // Of a 2 × 5 × 10 box's 160 of surface, 100 is 2 thick, 40 is 5 and 20 is 10.
  const truth = { p5_thickness: 2, median_thickness: 2, mean_thickness: 3.75, max_thickness: 10, wall_fraction: 1 };
  for (const sample_count of [100, 333, 2000]) {
    const report = await thickness({ file_path: box([0, 0, 0], [2, 5, 10]), sample_count });
    for (const [name, value] of Object.entries(truth))
      expect(Math.abs(report[name] - value)).toBeLessThanOrEqual(report.confidence[name].error_abs);
  }
});

test('a long face over a fine one is thin only where it is', async () => {
  // The underside is two long faces, and a rib crosses the top between any few rays.
  const build = (k) => {
    const top = block(k, [0, 0, 0], [100, 1, 0.4])
      .add(block(k, [12, 0, 0], [15, 1, 3]))
      .refineToLength(0.5);
    return top.trimByPlane([0, 0, 1], 0.1).add(block(k, [0, 0, 0], [100, 1, 0.2]));
  };
  const { thin_patches } = await thickness({ file_path: await solid(build), thin_limit: 0.5 });
  expect(thin_patches.reduce((sum, { area }) => sum + area, 0)).toBeCloseTo(97, 1);
});

test('the searched maximum is just over what dense samples find', async () => {
  const file_path = await solid(({ Manifold: { sphere } }) =>
    sphere(10, 24).subtract(sphere(6, 20).translate([1, 2, 0])),
  );
  const sampled = await thickness({ file_path, sample_count: 30_000 });
  const searched = await thickness({ file_path, sample_count: 100, expectations: { max_thickness: { min: 0 } } });
  const error = searched.confidence.max_thickness.error_abs;
  expect(error).toBeLessThan(0.01);
  expect(searched.max_thickness + error).toBeGreaterThanOrEqual(sampled.max_thickness);
  expect(searched.max_thickness).toBeLessThan(1.02 * sampled.max_thickness);
});

test('an open mesh is an error', async () => {
  const { positions, indices } = box([0, 0, 0], [1, 1, 1]);
  await expect(thickness({ file_path: { positions, indices: indices.slice(3) } })).rejects.toMatchObject({
    code: 'NOT_A_SOLID',
  });
});
