import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { distance, dot } from '../../src/geometry/vector.ts';
import { EXPORTS, exported } from '../support/exports.ts';
import { insideOut, moved, randomMotion, solid, together } from '../support/meshes.ts';
import { fixture, run } from '../support/run.ts';

const rod = (Manifold, diameter, from, to, sides = 32) =>
  Manifold.cylinder(to - from, diameter / 2, diameter / 2, sides).translate([0, 0, from]);
const cone = (Manifold, low, high, from, to, sides = 32) =>
  Manifold.cylinder(to - from, low / 2, high / 2, sides).translate([0, 0, from]);
const arc = (x, y, radius, from, to, steps = 8) =>
  Array.from({ length: steps + 1 }, (_, i) => {
    const angle = ((from + ((to - from) * i) / steps) * Math.PI) / 180;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
const drilled = (Manifold, stock, tools) => stock.subtract(Manifold.union(tools));

async function featuresOf(build, how) {
  const part = await exported(build, how);
  const report = await run('inspect features', { file_path: part.path, full: true });
  const near = (value) => expect.toSatisfy((actual) => Math.abs(actual / part.size - value) < 0.01, `${value}`);
  const holeAt = (center) => report.holes.find((hole) => distance(hole.center, part.point(center)) < 0.02 * part.size);
  return { ...report, part, near, holeAt };
}

describe.each(EXPORTS)('$name', (how) => {
  test('counterbores, countersinks, chamfers and drill tips; a slot and a hexagon are no holes', async () => {
    const { hole_count, fillet_count, boss_count, holeAt, near, part, confidence } = await featuresOf(
      ({ Manifold: M }) => {
        const tools = [
          rod(M, 5, -1, 11, 8),
          rod(M, 3.2, -1, 11, 200),
          rod(M, 4.5, -1, 11).add(rod(M, 8, 6, 11, 48)),
          rod(M, 4, -1, 11).add(cone(M, 4, 10, 8, 11)),
          rod(M, 6, 4, 11).add(
            cone(M, 6, 0, 0, 3 / Math.tan((59 * Math.PI) / 180))
              .mirror([0, 0, 1])
              .translate([0, 0, 4]),
          ),
          M.union([rod(M, 7, -1, 11), cone(M, 7, 10, 9.5, 11), cone(M, 10, 7, -1, 0.5)]),
          rod(M, 8, 5, 11, 6),
          M.hull([rod(M, 4, -1, 11).translate([0, -4, 0]), rod(M, 4, -1, 11).translate([0, 4, 0])]),
        ];
        return drilled(
          M,
          M.cube([108, 20, 10]),
          tools.map((tool, i) => tool.translate([12 * (i + 1), 10, 0])),
        );
      },
      how,
    );
    expect([hole_count, boss_count, fillet_count]).toEqual([6, 0, 0]);
    const degrees = (angle) => expect.closeTo(angle, 0);
    expect(holeAt([12, 10, 5])).toMatchObject({ kind: 'plain', diameter: near(5), depth: near(10), facet_count: 8 });
    expect(holeAt([24, 10, 5])).toMatchObject({ diameter: near(3.2), through: true });
    expect(holeAt([36, 10, 5])).toMatchObject({
      diameter: near(4.5),
      counterbore: { diameter: near(8), depth: near(4) },
    });
    expect(holeAt([48, 10, 5])).toMatchObject({
      diameter: near(4),
      countersink: { diameter: near(8), angle_deg: degrees(90) },
    });
    expect(holeAt([60, 10, 7])).toMatchObject({ through: false, depth: near(6), tip_angle_deg: degrees(118) });
    expect(holeAt([72, 10, 5])).toMatchObject({
      diameter: near(7),
      depth: near(10),
      far_countersink: { diameter: near(8) },
    });
    for (const center of [
      [36, 10, 5],
      [60, 10, 7],
    ])
      expect(dot(holeAt(center).axis, part.direction([0, 0, 1]))).toBeGreaterThan(0.9999);
    expect(Math.abs(holeAt([24, 10, 5]).diameter - 3.2 * part.size)).toBeLessThanOrEqual(confidence.holes.error_abs);
  });

  test('holes that cross, or enter a sloped or curved face', async () => {
    const { hole_count, holeAt, holes, near } = await featuresOf(({ Manifold: M }) => {
      const across = (diameter, x) => rod(M, diameter, -30, 30, 24).rotate([90, 0, 0]).translate([x, 0, 0]);
      const block = M.cube([60, 20, 20], true).trimByPlane([-0.6, 0, -0.8], -20);
      const shaft = rod(M, 20, -10, 10, 64).rotate([0, 90, 0]).translate([-50, 0, 0]);
      const upright = [
        [6, -20],
        [8, 0],
        [4, 25],
        [5, -50],
      ].map(([size, x]) => rod(M, size, -11, 11, 24).translate([x, 0, 0]));
      return drilled(M, block.add(shaft), [...upright, across(6, -20), across(3, 0)]);
    }, how);
    expect(hole_count).toBe(6);
    const crossing = (diameter) => ({ diameter: near(diameter), depth: near(20), through: true });
    expect(holes.filter((hole) => near(20).asymmetricMatch(hole.depth))).toMatchObject([8, 6, 6, 3].map(crossing));
    expect(holeAt([25, 0, -1.875])).toMatchObject({ diameter: near(4), depth: near(16.25), through: true });
    expect(holeAt([-50, 0, 0])).toMatchObject({ diameter: near(5), through: true });
  });

  test('outer and inner fillets, straight and round a boss', async () => {
    const { fillets, bosses, holes, near } = await featuresOf(({ Manifold: M }) => {
      const outline = [
        [-20, -20],
        ...arc(16, -16, 4, -90, 0, 3),
        [20, 20],
        [-9, 20],
        ...arc(-12, 16, 3, 0, -90, 24),
        [-20, 13],
      ];
      const boss = M.revolve([[[0, 1], [7, 1], ...arc(7, 7, 2, -90, -180), ...arc(4, 14, 1, 0, 90), [0, 15]]], 48);
      return M.extrude([outline], 5)
        .add(boss)
        .subtract(rod(M, 3, 9, 16));
    }, how);
    expect(fillets).toMatchObject([
      { kind: 'outer', radius: near(4), length: near(5) },
      { kind: 'inner', radius: near(3), length: near(5) },
      { kind: 'inner', radius: near(2), around_diameter: near(10) },
      { kind: 'outer', radius: near(1), around_diameter: near(10) },
    ]);
    expect(bosses).toMatchObject([{ diameter: near(10), height: near(10) }]);
    expect(holes).toMatchObject([{ diameter: near(3), depth: near(6), through: false }]);
  });

  test('corners of three facets, and a countersink with more sides than its bore', async () => {
    const { fillets, holes, near } = await featuresOf(({ Manifold: M, CrossSection: C }) => {
      const plate = M.extrude(C.square([30, 14], true).offset(5, 'Round', 2, 12), 6);
      return drilled(M, plate, [rod(M, 4, -1, 7, 12), cone(M, 4, 10, 4, 7, 32)]);
    }, how);
    expect(fillets).toMatchObject(Array(4).fill({ kind: 'outer', radius: near(5) }));
    expect(holes).toMatchObject([{ through: true, depth: near(6), countersink: { diameter: near(8) } }]);
  });

  test('bolt circles and rows', async () => {
    const { patterns, near } = await featuresOf(({ Manifold: M }) => {
      const ring = (count, size, radius, step = 360 / count) =>
        Array.from({ length: count }, (_, i) =>
          rod(M, size, -2, 2, 16)
            .translate([radius, 0, 0])
            .rotate([0, 0, i * step]),
        );
      const row = [-2, -1, 0, 1, 2].map((i) => rod(M, 2, -2, 2, 16).translate([5 * i, 0, 0]));
      return drilled(M, rod(M, 80, -1, 1), [...ring(7, 4, 33), ...ring(4, 3, 24), ...ring(5, 2.5, 17, 30), ...row]);
    }, how);
    expect(patterns).toMatchObject([
      { kind: 'polar', count: 7, diameter: near(66), hole_diameter: near(4) },
      { kind: 'polar', count: 4, diameter: near(48), angle_deg: 90 },
      { kind: 'polar', count: 5, diameter: near(34), angle_deg: expect.closeTo(30, 1) },
      { kind: 'linear', count: 5, pitch: near(5) },
    ]);
  });

  test('a ball, a ring, an ellipse, a chamfered square and a ring groove have none', async () => {
    const report = await featuresOf(({ Manifold: M }) => {
      const torus = M.revolve([arc(8, 0, 3, 9, 351, 19)], 40);
      const oval = rod(M, 8, -6, 6, 48).scale([1.5, 1, 1]);
      const square = M.cube([8, 8, 12], true).intersect(M.cube([10, 10, 12], true).rotate([0, 0, 45]));
      const groove = rod(M, 16, 0, 6).subtract(rod(M, 13, -1, 7));
      const pockets = [oval, square, groove].map((tool, i) => tool.translate([20 * i - 20, 0, 0]));
      const plate = drilled(M, M.cube([64, 20, 4], true), pockets);
      return M.union([plate, torus.translate([0, 25, 0]), M.sphere(9, 48).translate([25, 25, 0])]);
    }, how);
    expect(report).toMatchObject({ holes: [], fillets: [] });
  });
});

/** A tube with staggered rows of vertices on its true surface, as a finite-element mesher leaves it. */
function staggeredTube(sides, rows, length, jitter) {
  const random = seededRandom(sides + rows);
  const heights = Array.from({ length: rows + 1 }, (_, row) => row / rows);
  const rings = [...heights.map((z) => [12, z]), ...heights.reverse().map((z) => [4, z])];
  const positions = rings.flatMap(([radius, z], ring) =>
    Array.from({ length: sides }, (_, side) => {
      const angle = (2 * Math.PI * (side + (ring % 2) / 2 + jitter * (random() - 0.5))) / sides;
      const lift = z % 1 ? (jitter * (random() - 0.5)) / rows : 0;
      return [radius * Math.cos(angle), radius * Math.sin(angle), length * (z + lift)];
    }).flat(),
  );
  const at = (ring, side) => (ring % rings.length) * sides + (side % sides);
  const indices = rings.flatMap((_, ring) =>
    Array.from({ length: sides }, (_, side) => {
      const [a, b, c, d] = [at(ring, side), at(ring, side + 1), at(ring + 1, side + 1), at(ring + 1, side)];
      return ring % 2 ? [a, b, c, a, c, d] : [a, b, d, b, c, d];
    }).flat(),
  );
  return { positions, indices };
}

test.each([
  [20, 1, 9, 0],
  [20, 6, 9, 0],
  [12, 3, 6, 0.3],
  [24, 1, 0.8, 0.3],
  [30, 12, 9, 0.4],
  [100, 40, 9, 0.4],
])('a bore of %i by %i triangles that are not along its axis', async (sides, rows, length, jitter) => {
  const { holes } = await run('inspect features', { file_path: staggeredTube(sides, rows, length, jitter) });
  expect(holes).toMatchObject([{ diameter: expect.closeTo(8, 4), depth: expect.closeTo(length, 4), through: true }]);
});

test('a lumpy surface has no features', async () => {
  const random = seededRandom(5);
  const lumps = await solid(({ Manifold }) =>
    Manifold.sphere(10, 128).warp((point) => {
      const swell = 1 + 0.2 * Math.sin(point[0] / 2) * Math.cos(point[1] / 3) + 1e-4 * random();
      for (const axis of [0, 1, 2]) point[axis] *= swell * (axis === 2 ? 3 : 1);
    }),
  );
  expect(await run('inspect features', { file_path: lumps })).toMatchObject({ holes: [], bosses: [], fillets: [] });
});

test('the crests of a wave are no fillets', async () => {
  const outline = arc(0, 0, 1, 0, 359.9, 3599).map(([x, y]) =>
    [x, y].map((each) => each * (30 + Math.cos(50 * Math.atan2(y, x)))),
  );
  const file_path = await solid(({ Manifold }) => Manifold.extrude([outline], 5));
  expect((await run('inspect features', { file_path })).fillets).toEqual([]);
});

test('a pin that is inside out is no hole', async () => {
  const pin = await solid(({ Manifold: M }) => M.cube([9, 9, 2], true).add(rod(M, 4, 0, 6)));
  const report = await run('inspect features', { file_path: insideOut(pin) });
  expect(report).toMatchObject({ hole_count: 0, findings: [{ severity: 'error' }] });
});

test('holes can be asserted', async () => {
  const passes = async (diameter) => {
    const expectations = {
      hole_count: 2,
      holes: [{ count: 1, through: true, diameter: { expected: diameter, abs_tol: 0.1 } }],
    };
    return (await run('inspect features', { file_path: fixture('bracket.stl'), expectations })).passed;
  };
  expect([await passes(8.05), await passes(8.2)]).toEqual([true, false]);
});

test.each([1, 2, 3])('a hole through two stacked bodies is one hole, pose %i', async (seed) => {
  const layer = (from, to) => solid(({ Manifold: M }) => rod(M, 30, from, to, 5).subtract(rod(M, 6, -1, 9)));
  const { positions, indices } = moved(
    together(await layer(0, 3), await layer(3, 8)),
    randomMotion(seededRandom(seed)),
  );
  const { holes } = await run('inspect features', { file_path: { positions: Float32Array.from(positions), indices } });
  expect(holes).toMatchObject([{ through: true, diameter: expect.closeTo(6, 3), depth: expect.closeTo(8, 3) }]);
});
