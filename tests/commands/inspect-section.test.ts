import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { distance } from '../../src/geometry/vector.ts';
import { withKernel } from '../../src/solid/kernel.ts';
import { EXPORTS, exported } from '../support/exports.ts';
import { box, solid, together } from '../support/meshes.ts';
import { block, polygonArea } from '../support/parts.ts';
import { run } from '../support/run.ts';

const cut = (file_path, plane_origin, plane_normal, more) =>
  run('inspect section', { file_path, plane_origin, plane_normal, ...more });

describe.each(EXPORTS)('$name', (pose) => {
  const sectionOf = async (build, origin, normal, more) => {
    const part = await exported(build, pose);
    const report = await cut(part.path, part.point(origin), part.direction(normal), more);
    return { ...part, report, area: report.net_area / part.size ** 2 };
  };
  const cube = (k) => block(k, [0, 0, 0], [10, 10, 10]);
  const step = (k) => cube(k).add(block(k, [5, 0, 10], [20, 10, 15]));

  test('an island in a hole is nested two deep', async () => {
    const { report, area, point, size } = await sectionOf(
      (k) =>
        block(k, [-10, -10, 0], [20, 10, 6])
          .subtract(k.Manifold.cylinder(9, 8, 8, 32).translate([0, 0, 2]))
          .add(k.Manifold.cylinder(6, 2, 2, 16).translate([3, 0, 0])),
      [0, 0, 4],
      [0, 0, 1],
    );
    expect(report.loops.map(({ depth, parent, is_hole }) => [depth, parent, is_hole])).toEqual([
      [0, null, false],
      [1, 0, true],
      [2, 1, false],
    ]);
    const error = Math.abs(area - (600 - polygonArea(8, 32) + polygonArea(2, 16)));
    expect(error * size ** 2).toBeLessThanOrEqual(report.confidence.net_area.error_abs);
    expect(report.gross_area / size ** 2).toBeCloseTo(600, 1);
    expect(distance(report.loops[2].centroid, point([3, 0, 4])) / size).toBeLessThan(1e-3);
  });

  // biome-ignore format: one plane a line
  test.each([
    ['a top face', cube, [0, 0, 10], [0, 0, 1], 100],
    ['a bottom face', cube, [0, 0, 0], [0, 0, 1], 100],
    ['two opposite edges', cube, [0, 0, 0], [1, -1, 0], 100 * Math.SQRT2],
    ['three corners', cube, [10, 0, 0], [1, 1, 1], 50 * Math.sqrt(3)],
    ['a ledge and an overhang', step, [0, 0, 10], [0, 0, 1], 200],
    ['the same, from the other side', step, [0, 0, 10], [0, 0, -1], 200],
    ['one edge only', cube, [0, 0, 0], [1, 1, 0], 0],
    ['one edge only, from the other side', cube, [0, 0, 0], [-1, -1, 0], 0],
    ['one corner only', cube, [10, 10, 10], [1, 1, 1], 0],
  ])('a plane through %s', async (_, build, origin, normal, expected) => {
    const { report, area } = await sectionOf(build, origin, normal);
    expect(area).toBeCloseTo(expected, 1);
    expect(report).toMatchObject({ loop_count: expected > 0 ? 1 : 0, open_chain_count: 0, intersects: expected > 0 });
  });

  test("a pyramid's profile falls as a square", async () => {
    const { report, size } = await sectionOf(
      (k) => k.CrossSection.square(10, true).extrude(8, 0, 0, [0, 0]),
      [0, 0, 0],
      [0, 0, 1],
      { slice_count: 4 },
    );
    expect(report.profile.map(({ offset, net_area }) => [offset / size, net_area / size ** 2])).toEqual(
      [1, 3, 5, 7].map((z) => [expect.closeTo(z, 2), expect.closeTo(100 * (1 - z / 8) ** 2, 1)]),
    );
  });
});

test("areas equal the kernel's on piles of whole-numbered boxes, cut through their corners and edges", async () => {
  const random = seededRandom(3);
  const whole = (most) => Math.floor(random() * most);
  for (let trial = 0; trial < 12; trial++) {
    const corners = Array.from({ length: 6 }, () => [whole(4), whole(4), whole(4)]).map((min) => [
      min,
      min.map((x) => x + 1 + whole(3)),
    ]);
    const pile = (k) => k.Manifold.union(corners.map(([min, max]) => block(k, min, max)));
    const part = await solid(pile);
    for (const z of [1, 2, 2.5, 3]) {
      const touched = await withKernel(({ kernel }) =>
        pile(kernel)
          .slice(z - 0.01)
          .add(pile(kernel).slice(z + 0.01))
          .area(),
      );
      expect((await cut(part, [0, 0, z], [0, 0, 1])).net_area).toBeCloseTo(touched);
    }
  }
});

test('overlapping bodies are cut as their union', async () => {
  const report = await cut(together(box([0, 0, 0], [4, 4, 4]), box([2, 2, 1], [6, 6, 5])), [0, 0, 2], [0, 0, 1]);
  expect(report).toMatchObject({ loop_count: 1, net_area: expect.closeTo(28) });
});

test('an open mesh gives an open chain, and no area that could pass', async () => {
  const { positions, indices } = box([0, 0, 0], [4, 4, 4]);
  const report = await cut({ positions, indices: indices.slice(0, -6) }, [0, 0, 2], [0, 0, 1], {
    expectations: { net_area: { max: 99 } },
  });
  expect(report).toMatchObject({
    passed: false,
    net_area: null,
    loop_count: 0,
    open_chain_count: 1,
    total_perimeter: 12,
  });
  expect(report.findings).toMatchObject([{ code: 'OPEN_SECTION' }]);
});

test('a flipped face does not break a loop', async () => {
  const { positions, indices } = box([0, 0, 0], [4, 4, 4]);
  const flipped = [...indices.slice(0, -3), ...indices.slice(-3).reverse()];
  expect(await cut({ positions, indices: flipped }, [0, 0, 2], [0, 0, 1])).toMatchObject({
    loop_count: 1,
    net_area: 16,
  });
});
