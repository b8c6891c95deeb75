import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { compose, scaling, transformPoint, translation } from '../../src/geometry/transform.ts';
import { distance } from '../../src/geometry/vector.ts';
import { withKernel } from '../../src/solid/kernel.ts';
import { asMesh, box, insideOut, moved, randomMotion, shuffled, solid, together, toStl } from '../support/meshes.ts';
import { run, runCli, scratchFolder } from '../support/run.ts';

const inspect = (file_path, more) => run('inspect', { file_path, ...more });
const near = (values) => values.map((x) => expect.closeTo(x, 6));
const cube = box([0, 0, 0], [10, 10, 10]);

test('a box has its textbook measures', async () => {
  expect(await inspect(box([1, 1, 1], [3, 5, 7]))).toMatchObject({
    volume: 48,
    surface_area: 88,
    centroid: near([2, 3, 4]),
    center_mass: near([2, 3, 4]),
    inertia: {
      principal_moments: near([4 * (4 + 16), 4 * (4 + 36), 4 * (16 + 36)]),
      principal_axes: [near([0, 0, 1]), near([0, 1, 0]), near([1, 0, 0])],
    },
    edge_count: 18,
    euler_number: 2,
    genus: 0,
    sharp_edge_count: 12,
    max_dihedral_deg: expect.closeTo(90),
    mean_dihedral_deg: expect.closeTo(60),
    total_angle_defect_deg: 720,
    max_angle_defect_deg: expect.closeTo(90),
    cross_checks: { volume_matches_bodies: true, euler_matches_angle_defects: true, closed_matches_boundary: true },
    findings: [],
  });
});

test.each([1, 2, 3, 4, 5, 6])('volume, area and genus equal those of manifold-3d (seed %i)', async (seed) => {
  const random = seededRandom(seed);
  const part = await solid(({ Manifold }) => {
    const drills = [0, 1, 2].map(() =>
      Manifold.cylinder(60, 1 + 2 * random(), 2, 24, true).transform(randomMotion(random, 5)),
    );
    return Manifold.difference([Manifold.sphere(12, 32), ...drills]);
  });
  const truth = await withKernel(({ toSolid }) => {
    const made = toSolid(asMesh(part));
    return {
      volume: expect.closeTo(made.volume(), 7),
      surface_area: expect.closeTo(made.surfaceArea(), 7),
      genus: made.genus(),
    };
  });
  expect(await inspect(part)).toMatchObject(truth);
});

const flawed = {
  'a hole': [
    { ...cube, indices: cube.indices.slice(6) },
    { boundary_edge_count: 4, boundary_loop_count: 1, genus: null },
    'OPEN_EDGES',
    [5, 5, 0],
  ],
  'a flipped side': [
    { ...cube, indices: [...cube.indices.slice(0, 6).reverse(), ...cube.indices.slice(6)] },
    { flipped_face_count: 2, winding_consistent: false },
    'FLIPPED_FACES',
    [5, 5, 0],
  ],
  'a doubled face': [
    { ...cube, indices: [...cube.indices, 0, 2, 3] },
    { duplicate_face_count: 1, non_manifold_edge_count: 3 },
    'NON_MANIFOLD',
  ],
  'an inside-out body': [
    together(cube, insideOut(box([20, 0, 0], [22, 2, 2]))),
    { inverted_body_count: 1, solid_count: 1, union_volume: null },
    'INVERTED_BODY',
    [21, 1, 1],
  ],
  'a nested body': [
    together(cube, box([2, 2, 2], [4, 4, 4])),
    { solid_count: 2, self_intersecting_face_count: 0 },
    'NESTED_BODY',
    [3, 3, 3],
  ],
  'a cavity in a cavity': [
    together(cube, insideOut(box([1, 1, 1], [9, 9, 9])), insideOut(box([2, 2, 2], [4, 4, 4]))),
    { void_count: 1, inverted_body_count: 1 },
    'INVERTED_BODY',
    [3, 3, 3],
  ],
  'an overlap': [together(cube, box([5, 6, 7], [15, 16, 17])), { body_count: 2 }, 'SELF_INTERSECTION'],
};

describe.each(Object.entries(flawed))('%s', (_, [data, counts, code, center]) => {
  test.each([1e-6, 1, 1e6])('is found and placed at scale %d, moved and shuffled', async (size) => {
    const motion = compose(scaling(size), randomMotion(seededRandom(7), 1000));
    const [plain, report] = [await inspect(data), await inspect(shuffled(moved(data, motion)))];
    expect(report).toMatchObject({ ...counts, volume: null, volume_reliable: false, euler_number: plain.euler_number });
    expect(report.signed_volume / size ** 3).toBeCloseTo(plain.signed_volume, 6);
    expect(report.surface_area / size ** 2).toBeCloseTo(plain.surface_area, 6);
    expect(distance(report.centroid, transformPoint(motion, plain.centroid)) / size).toBeLessThan(1e-6);
    const finding = report.findings.find((each) => each.code === code);
    expect(finding.severity).toBe('error');
    if (center) expect(distance(finding.center, transformPoint(motion, center)) / size).toBeLessThan(1e-6);
  });
});

test('a ball in a cavity is a second solid', async () => {
  const report = await inspect(together(cube, insideOut(box([1, 1, 1], [9, 9, 9])), box([2, 2, 2], [4, 4, 4])));
  expect(report).toMatchObject({ volume: 496, solid_count: 2, void_count: 1 });
  expect(report.bodies.map(({ kind, volume }) => [kind, volume])).toEqual([
    ['solid', 1000],
    ['void', -512],
    ['solid', 8],
  ]);
});

test('overlap and union leave cavities and far bodies as they are', async () => {
  const data = together(
    cube,
    insideOut(box([1, 1, 1], [2, 2, 2])),
    box([5, 5, 5], [15, 15, 15]),
    box([50, 0, 0], [52, 2, 2]),
  );
  expect(await inspect(data)).toMatchObject({
    overlap_volume: expect.closeTo(125),
    union_volume: expect.closeTo(1875 - 1 + 8),
  });
});

test('bodies that meet in a point have a volume, and a pinched vertex once welded', async () => {
  const data = together(cube, box([10, 10, 10], [20, 20, 20]));
  expect(await inspect(data)).toMatchObject({ volume: 2000, unmerged_vertex_count: 1, non_manifold_vertex_count: 0 });
  expect(await inspect(data, { weld: 'exact' })).toMatchObject({
    volume: 2000,
    unmerged_vertex_count: 0,
    non_manifold_vertex_count: 1,
    genus: 0,
  });
});

test('two faces back to back enclose nothing', async () => {
  const report = await inspect({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 2, 0, 2, 1] });
  expect(report).toMatchObject({ watertight: true, volume: null, solid_count: 0 });
});

test.each([1, 2, 3, 4, 5])('the bounds hold the designed values of a rounded export (seed %i)', async (seed) => {
  const motion = randomMotion(seededRandom(seed), 10 ** seed);
  const file = join(scratchFolder(), 'block.stl');
  writeFileSync(file, toStl(moved(box([0, 0, 0], [20, 30, 5]), motion)));
  const { confidence, ...report } = await inspect(file);
  const middle = transformPoint(motion, [10, 15, 2.5]);
  for (const [name, truth] of Object.entries({
    volume: 3000,
    surface_area: 1700,
    centroid: middle,
    center_mass: middle,
  }))
    for (const [i, x] of [truth].flat().entries())
      expect(Math.abs([report[name]].flat()[i] - x)).toBeLessThanOrEqual(confidence[name].error_abs);
});

test('the report is the same bytes on one thread and on three', async () => {
  const ball = await solid(({ Manifold }) => Manifold.sphere(10, 420));
  const file = join(scratchFolder(), 'balls.stl');
  writeFileSync(file, toStl(together(ball, insideOut(moved(ball, translation([7, 1, 2]))))));
  const [one, three] = ['1', '3'].map(
    (count) => runCli(['inspect', file, '--json'], { env: { ...process.env, MESHCHECK_THREADS: count } }).stdout,
  );
  expect(JSON.parse(one).crossing_face_count).toBeGreaterThan(100);
  expect(three).toBe(one);
});
