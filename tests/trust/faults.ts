// Parts with one planted fault, which the right check must fail, with a finding at the right place.
import { distance } from '../../src/geometry/vector.ts';
import { blank, block, drill, finished, lid, polygonArea, triangulated } from './parts.ts';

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

export const FAULTS = {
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

  async 'a stray hole'({ roll, part, size, make, gate, placed, bounded }) {
    const stray = { at: part.spare, radius: roll.between(0.6, 2), sides: 16 };
    const good = await make('part', (Manifold) => finished(Manifold, part));
    const file_path = await make('stray', (Manifold) => finished(Manifold, { ...part, holes: [...part.holes, stray] }));
    await gate('validate', { file_path, expectations: { hole_count: part.holes.length } }, false);
    await gate('compare golden', { file_path, reference_path: good }, false);
    const report = await gate('compare', { file_a: good, file_b: file_path, sample_count: 100 });
    placed('compare', report.changes, 'removed', [...part.spare, part.floor / 2], 0.3);
    bounded(report, 'removed_volume', polygonArea(stray) * part.floor * size ** 3);
    bounded(report, 'added_volume', 0);
    // From the middle of the hole's wall to the faces of the floor, or from the middle of its lost cap to its rim.
    const farthest = Math.max(part.floor / 2, stray.radius * Math.cos(Math.PI / stray.sides));
    bounded(report, 'distances', farthest * size, report.distances?.hausdorff_lower);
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

  async 'a moved hole'({ roll, part, size, at, make, gate, placed }) {
    const [hole, ...others] = part.holes;
    const shifted = { ...hole, at: [hole.at[0] + roll.between(0.3, 1), hole.at[1]] };
    const file_path = await make('shifted', (Manifold) => finished(Manifold, { ...part, holes: [shifted, ...others] }));
    const middle = [...hole.at, part.floor / 2];
    await gate(
      'validate',
      {
        file_path,
        expectations: { holes: { center: { expected: at(middle), abs_tol: 0.1 * size } } },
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
