import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import {
  compose,
  fromColumns,
  IDENTITY,
  rotation,
  scaling,
  transformPoint,
  translation,
} from '../../src/geometry/transform.ts';
import { distance, toRadians } from '../../src/geometry/vector.ts';
import { box, insideOut, randomMotion, solid } from '../support/meshes.ts';
import { drill, plate, SOLIDS, stlOf } from '../support/pairs.ts';
import { block, polygonArea } from '../support/parts.ts';
import { run, runFully } from '../support/run.ts';

const compare = (file_a, file_b, options = {}) => run('compare', { file_a, file_b, sample_count: 100, ...options });
const mapOf = ({ matrix_4x4 }) => [0, 1, 2, 3].flatMap((column) => matrix_4x4.map((row) => row[column]));
const angleOf = (m) => (Math.acos((m[0] + m[5] + m[10] - 1) / 2) * 180) / Math.PI;
const MIRROR = fromColumns([-1, 0, 0], [0, 1, 0], [0, 0, 1]);
const emboss = (kernel, height = 1.5) => plate(kernel).add(block(kernel, [-10, -2, 4], [10, 2, 5 + height]));

describe.each(Object.keys(SOLIDS))('the %s, in other triangles and rounded', (name) => {
  const build = SOLIDS[name];

  test('is recovered under a motion, a scale, a mirror and an affine map', async () => {
    const random = seededRandom(name.length);
    const pose = randomMotion(random);
    const a = await stlOf(build, pose);
    const shear = fromColumns([1.3, 0.2 * random(), 0], [0, 0.8, 0.3], [0.1, 0, 1 + random()]);
    for (const [map, expected] of [
      [IDENTITY, 'identical'],
      [translation([300 * random(), -7, 1]), 'translation'],
      [rotation([0.6, 0, 0.8], 1 + random()), 'rotation'],
      [randomMotion(random), 'rigid'],
      [compose(scaling(10 ** (8 * random() - 4)), randomMotion(random)), 'similarity'],
      [compose(MIRROR, randomMotion(random)), name === 'bracket' ? 'mirrored' : 'rigid'],
      [compose(shear, randomMotion(random)), 'affine'],
    ]) {
      const { classification, transform } = await compare(a, await stlOf(build, compose(map, pose), 9));
      expect(classification).toBe(expected);
      if (name === 'bracket')
        for (const [i, x] of mapOf(transform).entries())
          expect(Math.abs(x - map[i])).toBeLessThan(1e-3 * (1 + Math.abs(map[i])));
      // Placing A by the map that was found must give B, whichever of a symmetric part's maps it is.
      const placed = await stlOf(build, compose(mapOf(transform), pose));
      const golden = { file_path: placed, reference_path: await stlOf(build, compose(map, pose)) };
      expect((await run('compare golden', golden)).matches).toBe(true);
    }
  });

  test('is aligned though it has a local edit', async () => {
    const random = seededRandom(name.length + 20);
    const at = {
      plate: [-20, 5, 5],
      bracket: [25, 20, 4],
      cube: [3, 5, 10],
      flange: [5, 3, 14],
      ball: [0, 0, 20],
      rod: [0, 0, 200],
    }[name];
    const knob = (kernel) => block(kernel, [-1, -1, -1], [1, 0.8, 2]).translate(at);
    const edited = (kernel) => build(kernel).add(knob(kernel));
    const gain = await solid((kernel) => knob(kernel).subtract(build(kernel)));
    const { volume } = await run('inspect', { file_path: gain });
    for (let round = 0; round < 2; round++) {
      const b = await stlOf(edited, randomMotion(random), round % 2 ? 9 : 0);
      const report = await compare(await stlOf(build), b, { align: true });
      expect(report).toMatchObject({ classification: 'deformed', change_count: 1, removed_volume: 0 });
      expect(report.added_volume).toBeCloseTo(volume, 1);
    }
  });
});

test('of the motions that fit a symmetric part, it gives the smallest', async () => {
  const a = await stlOf(SOLIDS.flange);
  const turn = (degrees) => rotation([0, 0, 1], toRadians(degrees));
  const { transform } = await compare(a, await stlOf(SOLIDS.flange, turn(127), 9));
  expect(transform.rotation_angle_deg).toBeCloseTo(7, 3);
  const marked = (kernel) => SOLIDS.flange(kernel).subtract(drill(kernel, 1, 16, 4));
  const aligned = await compare(a, await stlOf(marked, turn(127)), { align: true });
  expect(aligned.transform.rotation_angle_deg).toBeCloseTo(7, 3);
});

test('a tiny mark tells the motions of a nearly symmetric part apart, and a moved mark is a change', async () => {
  const marked = (x) => (kernel) => SOLIDS.flange(kernel).add(block(kernel, [x, 3, 13], [x + 0.1, 3.1, 14.02]));
  const motion = compose(translation([1, 2, 3]), rotation([0, 0, 1], toRadians(170)));
  const a = await stlOf(marked(5));
  expect((await compare(a, await stlOf(marked(5), motion))).transform.rotation_angle_deg).toBeCloseTo(
    angleOf(motion),
    3,
  );
  expect(await compare(a, await stlOf(marked(6)))).toMatchObject({ classification: 'deformed', change_count: 2 });
});

test('a remeshed part is recovered within a tolerance, and only within one', async () => {
  const tube = (sides) => (kernel) =>
    SOLIDS.bracket(kernel).add(kernel.Manifold.cylinder(25, 9, 9, sides).translate([60, 30, 0]));
  const [a, b] = [await stlOf(tube(40)), await stlOf(tube(57), randomMotion(seededRandom(5)))];
  expect((await compare(a, b, { tolerance: 0.06 })).classification).toBe('rigid');
  expect((await compare(a, b)).classification).toBe('deformed');
});

test('an inside-out copy is not identical, and says why', async () => {
  const cube = box([0, 0, 0], [1, 2, 3]);
  const report = await compare(cube, insideOut(cube));
  expect(report.classification).toBe('deformed');
  expect(report.findings.map(({ code }) => code)).toEqual(['OPPOSITE_FACING']);
});

test.each([1e-6, 1, 1e6])('each change of a tilted part is found and measured, at scale %d', async (size) => {
  const pose = compose(scaling(size), randomMotion(seededRandom(9)));
  const edited = (kernel) =>
    emboss(kernel)
      .subtract(drill(kernel, 3, -30, -15))
      .subtract(block(kernel, [15, -20, 0.5], [18, -10, 9]));
  const { changes } = await compare(await stlOf(plate, pose), await stlOf(edited, pose, 12));
  expect(changes.map(({ kind }) => kind)).toEqual(['removed', 'removed', 'added']);
  for (const [i, [volume, height]] of [
    [5 * polygonArea(3, 24), -5],
    [135, -4.5],
    [120, 1.5],
  ].entries()) {
    expect(changes[i].volume / size ** 3).toBeCloseTo(volume, 1);
    expect(changes[i].height / size).toBeCloseTo(height, 2);
  }
  expect(distance(changes[2].center, transformPoint(pose, [0, 0, 5.75])) / size).toBeLessThan(0.01);
});

test('an open surface has places that moved, and no volumes', async () => {
  const open = async (build) => {
    const { positions, indices } = await solid(build);
    const faces = Array.from({ length: indices.length / 3 }, (_, face) => [...indices.slice(3 * face, 3 * face + 3)]);
    return {
      positions,
      indices: faces.filter((corners) => corners.some((vertex) => positions[3 * vertex + 2] > 0)).flat(),
    };
  };
  const twice = (kernel) => emboss(kernel).subtract(block(kernel, [20, -9, 4], [24, -5, 9]));
  const report = await compare(await open(plate), await open(twice));
  expect(report.added_volume).toBeNull();
  expect(report.changes).toMatchObject([
    { kind: 'moved', volume: null, height: 1.5, bbox_min: [-10, -2, 5], bbox_max: [10, 2, 6.5] },
    { kind: 'moved', height: -1, bbox_min: [20, -9, 4], bbox_max: [24, -5, 5] },
  ]);
});

test('a face that went missing is a loss, and one that came is a gain', async () => {
  const cube = box([0, 0, 0], [10, 10, 10]);
  const open = { ...cube, indices: cube.indices.slice(6) };
  expect((await compare(cube, open)).changes).toMatchObject([{ kind: 'moved', height: expect.closeTo(-5, 2) }]);
  expect((await compare(open, cube)).changes).toMatchObject([{ kind: 'moved', height: expect.closeTo(5, 2) }]);
});

test('a part that only moved has volumes when they are asked for', async () => {
  const [a, b] = [box([0, 0, 0], [10, 10, 10]), box([1, 0, 0], [11, 10, 10])];
  expect(await compare(a, b)).toMatchObject({ classification: 'translation', added_volume: null, change_count: 1 });
  expect((await compare(a, b, { expectations: { added_volume: 100, removed_volume: 100 } })).passed).toBe(true);
});

describe('localized', () => {
  const around = { kind: 'box', min: [-12, -12, 4], max: [12, 12, 6] };
  const check = async (build, localized) =>
    compare(await stlOf(plate), await stlOf(build, IDENTITY, 15), { localized });
  const failures = ({ checks }) => checks.filter(({ passed }) => !passed).map(({ name }) => name);

  test.each([
    around,
    { kind: 'sphere', center: [0, 0, 7], radius: 11 },
    { kind: 'plane', origin: [0, 0, 4.9], normal: [0, 0, 1] },
  ])('a $kind takes an emboss and a deep pocket, but no stray hole', async (region) => {
    expect(failures(await check((kernel) => emboss(kernel, 20), { region, emboss_height: 20 }))).toEqual([]);
    const pocket = (kernel) => plate(kernel).subtract(block(kernel, [-1, -1, 0.5], [1, 1, 9]));
    expect(failures(await check(pocket, { region, pocket_depth: 4.5 }))).toEqual([]);
    const stray = await check((kernel) => emboss(kernel).subtract(drill(kernel, 0.2, -30, -15)), { region });
    expect(failures(stray)).toEqual(['max_unchanged_deviation']);
    expect(stray.findings[0].center[0]).toBeCloseTo(-30, 2);
  });

  test('faces and vertices select by id', async () => {
    const cube = box([0, 0, 0], [10, 10, 10]);
    const bossed = await solid((kernel) =>
      block(kernel, [0, 0, 0], [10, 10, 10]).add(block(kernel, [2, 2, 9], [6, 6, 12])),
    );
    const passes = async (after, region, asked) =>
      (await compare(cube, after, { localized: { region, ...asked } })).passed;
    expect(await passes(bossed, { kind: 'face_ids', face_ids: [2, 3] }, { emboss_height: 2 })).toBe(true);
    expect(await passes(bossed, { kind: 'face_ids', face_ids: [2] })).toBe(false);
    const pulled = { ...cube, positions: cube.positions.with(23, 11) };
    expect(await passes(pulled, { kind: 'vertex_ids', vertex_ids: [7] })).toBe(true);
    expect(await passes(pulled, { kind: 'vertex_ids', vertex_ids: [0] })).toBe(false);
  });

  test('what spreads past the region, under or over the surface, is outside it', async () => {
    const undercut = (kernel) =>
      plate(kernel)
        .subtract(block(kernel, [-2, -2, 2], [2, 2, 9]))
        .subtract(block(kernel, [-20, -2, 2], [2, 2, 3]));
    const overhang = (kernel) => emboss(kernel).add(block(kernel, [0, -2, 6], [20, 2, 6.5]));
    const wide = (kernel) => plate(kernel).add(block(kernel, [-10, -2, 4], [12.5, 2, 6]));
    const holed = (kernel) => plate(kernel).subtract(drill(kernel, 2, 0, 0));
    for (const build of [undercut, overhang, wide, holed])
      expect(failures(await check(build, { region: around }))).toEqual(['max_unchanged_deviation']);
  });

  test('every feature in the region must have the height, and no edit has none', async () => {
    const twoPads = (kernel) => emboss(kernel).add(block(kernel, [6, 6, 4], [10, 10, 5.5]));
    for (const build of [twoPads, plate])
      expect(failures(await check(build, { region: around, emboss_height: 1.5 }))).toEqual(['emboss_height']);
  });

  test('a misspelt key and a region that holds nothing are refused', async () => {
    await expect(check(emboss, { region: around, height: 1 })).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
    const region = { kind: 'sphere', center: [0, 0, 99], radius: 1 };
    await expect(check(emboss, { region })).rejects.toMatchObject({ code: 'INVALID_REGION' });
  });
});

test('a surface of no area is compared, and drawn', async () => {
  const line = { positions: [0, 0, 0, 1, 0, 0, 2, 0, 0], indices: [0, 1, 2] };
  const { report, pictures } = await runFully(
    'compare',
    { file_a: line, file_b: box([0, 0, 0], [2, 3, 4]), align: true },
    { wantsPictures: true },
  );
  expect(report.classification).toBe('deformed');
  expect(report.distances.hausdorff_lower).toBeCloseTo(5, 3);
  expect(pictures).toHaveLength(1);
});
