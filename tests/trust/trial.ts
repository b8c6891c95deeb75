// One seeded part, through every gate that applies. A trial returns what the gates got wrong.
import { join } from 'node:path';
import { compose, transformDirection, transformPoint } from '../../src/geometry/transform.ts';
import { distance, normalize } from '../../src/geometry/vector.ts';
import { moved, randomMotion, shuffled } from '../support/meshes.ts';
import { run } from '../support/run.ts';
import { exportMesh } from '../support/writers.ts';
import { anyFormat, blank, block, design, dice, drill, finished, pose, triangulated } from './parts.ts';

const GAP = 0.3;

function setUp(seed, folder) {
  const roll = dice(seed);
  const part = design(roll);
  const { size, transform } = pose(roll);
  const problems = [];
  const save = (name, data, to = transform) =>
    exportMesh(shuffled(moved(data, to), seed), join(folder, `${seed}-${name}`), anyFormat(roll));
  const demand = (what, holds, seen) =>
    holds || problems.push(`seed ${seed}: ${what} (${JSON.stringify(seen)?.slice(0, 300)})`);
  return {
    roll,
    part,
    size,
    transform,
    problems,
    save,
    demand,
    make: async (name, build, to) => save(name, await triangulated(roll, build), to),
    /** Formats differ in their units and up axis, so both are declared. */
    async gate(name, args, passes) {
      const report = await run(name, { ...args, units: 'mm', up: 'z' }).catch((error) => ({
        summary: `${error.code} ${error.message}`,
        findings: [],
        checks: [],
      }));
      demand(
        `${name} must ${passes === false ? 'fail' : 'pass'}`,
        passes === undefined ? report.confidence : report.passed === passes,
        report.summary,
      );
      return report;
    },
    bounded(report, name, truth) {
      const error = report.confidence?.[name]?.error_abs;
      demand(`the bound on ${name} must hold ${truth}`, Math.abs(report[name] - truth) <= error, [report[name], error]);
    },
    placed(what, items, code, point, reach) {
      const near = (items ?? []).some(
        (item) =>
          (item.code ?? item.kind) === code && distance(item.center, transformPoint(transform, point)) <= reach * size,
      );
      demand(
        `${what} must place ${code}`,
        near,
        items?.map((item) => [item.code ?? item.kind, item.center]),
      );
    },
  };
}

const lid = (Manifold, { width, depth, top }) => Manifold.cube([width, depth, 2]).translate([0, 0, top + GAP]);
const holePatterns = ({ holes }, size) =>
  holes.map(({ radius }) => ({ through: true, diameter: { expected: 2 * radius * size, abs_tol: 0.05 * size } }));

async function soundPart({ roll, part, size, transform, make, gate, bounded, demand }) {
  const file_path = await make('part', (Manifold) => finished(Manifold, part));
  const up = normalize(transformDirection(transform, [0, 0, 1]));
  const [volume, area, thinnest] = [part.volume * size ** 3, part.area * size ** 2, part.thinnest * size];

  const exactly = (value) => ({ min: value, max: value });
  const expectations = {
    volume: exactly(volume),
    surface_area: exactly(area),
    genus: part.holes.length,
    solid_count: 1,
    crossing_face_count: 0,
  };
  const inspected = await gate('inspect', { file_path, expectations }, true);
  bounded(inspected, 'volume', volume);
  bounded(inspected, 'surface_area', area);
  await gate(
    'validate',
    {
      file_path,
      expectations: {
        hole_count: part.holes.length,
        boss_count: part.bosses.length,
        holes: holePatterns(part, size),
        min_thickness: thinnest,
      },
    },
    true,
  );
  bounded(await gate('inspect thickness', { file_path, sample_count: 100 }), 'min_thickness', thinnest);
  const plane = { plane_origin: transformPoint(transform, [0, 0, part.floor / 2]), plane_normal: up };
  bounded(await gate('inspect section', { file_path, ...plane }), 'net_area', part.floorArea * size ** 2);
  await gate('audit dfm', { file_path, min_wall_thickness: thinnest, pull_direction: up }, true);
  if (size === 1) await gate('audit', { path: file_path, drop: true, min_wall_mm: part.thinnest }, true);

  const twin = await make('twin', (Manifold) => finished(Manifold, part));
  await gate('compare golden', { file_path, reference_path: twin }, true);
  await gate(
    'validate properties',
    {
      file_path,
      reference_path: twin,
      properties: ['conserves_volume', 'preserves_genus', 'centroid_fixed', 'monotonic_offset'],
    },
    true,
  );
  const elsewhere = await make(
    'moved',
    (Manifold) => finished(Manifold, part),
    compose(transform, randomMotion(roll.random)),
  );
  const { classification } = await gate('compare', { file_a: file_path, file_b: elsewhere, sample_count: 100 });
  demand('a moved copy must be rigid', classification === 'rigid', classification);

  const cover = await make('lid', (Manifold) => lid(Manifold, part));
  bounded(
    await gate('compare clearance', { file_a: file_path, file_b: cover, min_clearance: GAP * size }, true),
    'min_clearance',
    GAP * size,
  );
  const file_a = await make('blank', (Manifold) => blank(Manifold, part));
  const file_b = await make('drills', (Manifold) => Manifold.union(part.holes.map((hole) => drill(Manifold, hole))));
  await gate('validate boolean', { file_a, file_b, file_result: file_path, operation: 'difference' }, true);
}

/** A face that is far larger than rounding, and its centre. */
function largeFace({ positions, indices }, roll) {
  for (;;) {
    const face = Math.floor((roll.random() * indices.length) / 3);
    const [a, b, c] = [0, 1, 2].map((k) => [
      ...positions.slice(3 * indices[3 * face + k], 3 * indices[3 * face + k] + 3),
    ]);
    const sides = [distance(a, b), distance(b, c), distance(c, a)].sort((x, y) => x - y);
    if (sides[0] + sides[1] > sides[2] + 0.3)
      return { face, center: a.map((x, axis) => (x + b[axis] + c[axis]) / 3), reach: sides[2] };
  }
}

const FAULTS = {
  async 'a flipped face'({ roll, part, size, save, gate, placed }) {
    const data = await triangulated(roll, (Manifold) => finished(Manifold, part));
    const { face, center } = largeFace(data, roll);
    data.indices.subarray(3 * face, 3 * face + 3).reverse();
    const file_path = await save('flipped', data);
    placed('validate', (await gate('validate', { file_path }, false)).findings, 'FLIPPED_FACES', center, 0.1);
    if (size === 1)
      placed('audit', (await gate('audit', { path: file_path }, false)).findings, 'FLIPPED_FACES', center, 0.1);
  },

  async 'a crack'({ roll, part, save, gate, placed }) {
    const { positions, indices } = await triangulated(roll, (Manifold) => finished(Manifold, part));
    const { face, center, reach } = largeFace({ positions, indices }, roll);
    const corner = [...positions.subarray(3 * indices[3 * face], 3 * indices[3 * face] + 3)];
    const pulledBack = corner.map((x, axis) => x + ((center[axis] - x) * 0.1) / distance(center, corner));
    const file_path = await save('cracked', {
      positions: [...positions, ...pulledBack],
      indices: indices.with(3 * face, positions.length / 3),
    });
    placed('validate', (await gate('validate', { file_path }, false)).findings, 'OPEN_EDGES', center, reach / 2);
  },

  async 'a stray hole'({ roll, part, make, gate, placed }) {
    const stray = { at: part.spare, radius: roll.between(0.6, 2), sides: 16 };
    const good = await make('part', (Manifold) => finished(Manifold, part));
    const file_path = await make('stray', (Manifold) => finished(Manifold, { ...part, holes: [...part.holes, stray] }));
    await gate('validate', { file_path, expectations: { hole_count: part.holes.length } }, false);
    await gate('compare golden', { file_path, reference_path: good }, false);
    const { changes } = await gate('compare', { file_a: good, file_b: file_path, sample_count: 100 });
    placed('compare', changes, 'removed', [...part.spare, part.floor / 2], 0.3);
  },

  async 'a thin patch'({ roll, part, size, make, gate, placed, bounded }) {
    const [left, side] = [roll.between(0.3, 0.6), roll.between(1, 6)];
    const file_path = await make('thin', (Manifold) =>
      finished(Manifold, part).subtract(block(Manifold, [side, side, 9], part.spare, left)),
    );
    const expectations = { min_thickness: { min: 0.8 * size } };
    placed(
      'validate',
      (await gate('validate', { file_path, expectations }, false)).findings,
      'THIN_WALL',
      [...part.spare, left / 2],
      side,
    );
    bounded(
      await gate('inspect thickness', { file_path, expectations, sample_count: 100 }, false),
      'min_thickness',
      left * size,
    );
    if (size === 1)
      placed(
        'audit',
        (await gate('audit', { path: file_path }, false)).findings,
        'THIN_FEATURE',
        [...part.spare, left / 2],
        side,
      );
  },

  async 'a collision'({ roll, part, size, make, gate, placed, bounded }) {
    const [sunk, side] = [roll.between(0.2, 1), roll.between(0.5, 3)];
    const pin = (Manifold) =>
      block(Manifold, [side, side, part.top + 1 - part.floor + sunk], part.spare, part.floor - sunk);
    const file_a = await make('part', (Manifold) => finished(Manifold, part));
    const file_b = await make('pinned', (Manifold) => lid(Manifold, part).add(pin(Manifold)));
    const report = await gate('compare clearance', { file_a, file_b }, false);
    placed('compare clearance', report.findings, 'INTERFERENCE', [...part.spare, part.floor - sunk / 2], 0.1);
    bounded(report, 'overlap_volume', side * side * sunk * size ** 3);
  },

  async 'a moved hole'({ roll, part, size, transform, make, gate, placed }) {
    const [hole, ...others] = part.holes;
    const shifted = { ...hole, at: [hole.at[0] + roll.between(0.3, 1), hole.at[1]] };
    const file_path = await make('shifted', (Manifold) => finished(Manifold, { ...part, holes: [shifted, ...others] }));
    const middle = [...hole.at, part.floor / 2];
    await gate(
      'validate',
      {
        file_path,
        expectations: { holes: { center: { expected: transformPoint(transform, middle), abs_tol: 0.1 * size } } },
      },
      false,
    );
    const file_a = await make('blank', (Manifold) => blank(Manifold, part));
    const file_b = await make('drills', (Manifold) => Manifold.union(part.holes.map((each) => drill(Manifold, each))));
    const { findings } = await gate(
      'validate boolean',
      { file_a, file_b, file_result: file_path, operation: 'difference' },
      false,
    );
    for (const code of ['EXTRA_MATERIAL', 'MISSING_MATERIAL'])
      placed('validate boolean', findings, code, middle, hole.radius + 1);
  },
};

const KINDS = [['a sound part', soundPart], ...Object.entries(FAULTS)];

/** Of every eight seeds, two are sound parts and six have one planted fault each. */
export async function runTrial(seed, folder) {
  const trial = setUp(seed, folder);
  const [kind, play] = KINDS[(seed % 8) % KINDS.length];
  await play(trial);
  return trial.problems.map((problem) => `${kind}, ${problem}`);
}
