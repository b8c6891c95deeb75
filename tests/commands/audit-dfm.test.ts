import { describe, expect, test } from 'vitest';
import { EXPORTS, exported } from '../support/exports.ts';
import { box, together } from '../support/meshes.ts';
import { block } from '../support/parts.ts';
import { run } from '../support/run.ts';

const cone = ({ Manifold }, height, radius, degrees) =>
  Manifold.cylinder(height, radius, radius + height * Math.tan((degrees * Math.PI) / 180), 48);
const cup = (k, degrees = 2) => cone(k, 16, 12, degrees).subtract(cone(k, 16, 10, degrees).translate([0, 0, 2]));

describe.each(EXPORTS)('$name', (pose) => {
  // biome-ignore format: one part a line
  test.each([
    ['a tapered cup', cup, [], []],
    ['a straight cup', (k) => cup(k, 0), ['min_draft_angle'], ['LOW_DRAFT']],
    ['a thin floor', (k) => cup(k).subtract(cone(k, 3, 1, 5).translate([0, 0, 0.5])), ['min_wall_thickness'], ['THIN_WALL']],
    ['a cup wider at its floor', (k) => cone(k, 16, 14, 2).subtract(cone(k, 16, 10, -2).translate([0, 0, 2])), ['undercut_area'], ['UNDERCUT']],
    ['a sealed cavity', (k) => cone(k, 16, 12, 2).subtract(block(k, [-2, -2, 4], [2, 2, 8])), ['undercut_area', 'no_trapped_voids'], ['TRAPPED_VOID', 'UNDERCUT']],
  ])('%s', async (_, build, failed, codes) => {
    const { path: file_path, size, direction } = await exported(build, pose);
    const report = await run('audit dfm', { file_path, min_wall_thickness: 1.5 * size, pull_direction: direction([0, 0, 1]), min_draft_deg: 1 });
    expect(report.checks.filter(({ passed }) => !passed).map(({ name }) => name)).toEqual(failed);
    expect([...new Set(report.findings.map(({ code }) => code))].sort()).toEqual(codes);
  });
});

test('a body inside another is no void', async () => {
  const file_path = together(box([0, 0, 0], [9, 9, 9]), box([3, 3, 3], [4, 4, 4]));
  expect(await run('audit dfm', { file_path, min_wall_thickness: 9 })).toMatchObject({ passed: true, void_count: 0 });
});

test('an open mesh fails, and criteria that check nothing are errors', async () => {
  const file_path = box([0, 0, 0], [1, 1, 1]);
  const open = await run('audit dfm', { file_path: { ...file_path, indices: file_path.indices.slice(3) } });
  expect(open).toMatchObject({ passed: false, findings: [{ code: 'OPEN_EDGES' }] });
  for (const criteria of [{ check_trapped_voids: false }, { min_draft_deg: 1 }])
    await expect(run('audit dfm', { file_path, ...criteria })).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
});
