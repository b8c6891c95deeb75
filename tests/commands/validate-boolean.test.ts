import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { transformPoint } from '../../src/geometry/transform.ts';
import { distance } from '../../src/geometry/vector.ts';
import { box, insideOut, moved, randomMotion, solid, together } from '../support/meshes.ts';
import { run } from '../support/run.ts';

const check = (operation, file_a, file_b, file_result, more) =>
  run('validate boolean', { operation, file_a, file_b, file_result, ...more });

describe.each([1, 2, 3])('parts that are refined, tilted and rounded apart (seed %i)', (seed) => {
  const motion = randomMotion(seededRandom(seed));
  const part = async (build, refine = 1) => {
    const data = moved(await solid(({ Manifold }) => build(Manifold).refine(refine)), motion);
    return { ...data, positions: Float32Array.from(data.positions) };
  };
  const plate = (Manifold) => Manifold.cube([60, 40, 5]);
  // It ends flush with the plate's top, so rounding leaves a film over the pocket.
  const tool = (Manifold) =>
    Manifold.cube([10, 10, 2])
      .translate([5, 5, 3])
      .add(Manifold.cylinder(9, 3, 3, 32).translate([40, 20, -2]));
  const speck = (Manifold) => Manifold.cube([0.1, 0.1, 0.2]).translate([30, 30, 4.9]);

  test.each(['union', 'difference', 'intersection'])('a right %s passes', async (operation) => {
    const result = await part((Manifold) => Manifold[operation](plate(Manifold), tool(Manifold)), seed);
    expect(await check(operation, await part(plate, 2), await part(tool), result)).toMatchObject({
      passed: true,
      missing_volume: 0,
      extra_volume: 0,
    });
  });

  test('a speck too many or too few fails, and is placed', async () => {
    const [a, b] = [await part(plate), await part(tool)];
    const nicked = await check('difference', a, b, await part((M) => plate(M).subtract(tool(M)).subtract(speck(M))));
    expect(nicked).toMatchObject({ passed: false, missing_volume: expect.closeTo(0.001, 4), extra_volume: 0 });
    expect(distance(nicked.findings[0].center, transformPoint(motion, [30.05, 30.05, 4.95]))).toBeLessThan(0.02);
    const studded = await part((M) => plate(M).subtract(tool(M)).add(speck(M)));
    expect(await check('difference', a, b, studded)).toMatchObject({
      passed: false,
      extra_volume: expect.closeTo(0.001, 4),
    });
    expect(await check('difference', a, b, studded, { tolerance: 0.001 })).toMatchObject({ passed: true });
  });
});

const [a, b] = [box([0, 0, 0], [10, 10, 10]), box([5, 5, 5], [15, 15, 15])];

test('operands that were only put in one file are no union', async () => {
  expect(await check('union', a, b, together(a, b))).toMatchObject({
    passed: false,
    findings: [{ code: 'SELF_INTERSECTION' }],
  });
});

test('an inside-out result fails', async () => {
  expect(await check('intersection', a, b, insideOut(box([5, 5, 5], [10, 10, 10])))).toMatchObject({
    passed: false,
    missing_volume: null,
  });
});

test('parts that do not meet have no intersection', async () => {
  expect(await check('intersection', a, box([20, 0, 0], [21, 1, 1]), a)).toMatchObject({
    passed: false,
    expected_volume: 0,
    extra_volume: 1000,
  });
});

test('a huge cutter buys no slack', async () => {
  const halfSpace = box([-1e4, -1e4, 8], [1e4, 1e4, 1e4]);
  expect(await check('difference', a, halfSpace, box([0, 0, 0], [10, 10, 8.01]))).toMatchObject({
    passed: false,
    extra_volume: expect.closeTo(1),
  });
});
