import { describe, expect, test } from 'vitest';
import { distance, times } from '../../src/geometry/vector.ts';
import { EXPORTS, exported } from '../support/exports.ts';
import { solid } from '../support/meshes.ts';
import { run } from '../support/run.ts';

const blade = (M) =>
  M.cube([6, 2, 1])
    .add(M.cube([1, 2, 4]))
    .translate([20, -1, 0]);
const ring = (M, change = (copy) => copy) =>
  M.union([0, 1, 2, 3, 4].flatMap((i) => change(blade(M), i)?.rotate([0, 0, 72 * i]) ?? []));
const onlyThird = (change) => (copy, i) => (i === 3 ? change(copy) : copy);
const failed = ({ checks }) => checks.filter(({ passed }) => !passed).map(({ name }) => name);

describe.each(EXPORTS.slice(1, 4))('$name', (how) => {
  const check = async (build) => {
    const result = await exported(({ Manifold }) => build(Manifold), how);
    const base = await exported(({ Manifold }) => blade(Manifold), { ...how, edge: 0 });
    const pattern = { kind: 'polar', count: 5, axis: base.direction([0, 0, 1]), center: base.point([0, 0, 0]) };
    return { ...(await run('validate array', { file_result: result.path, file_base: base.path, pattern })), base };
  };

  test('a sound polar array passes', async () => {
    expect(await check(ring)).toMatchObject({ passed: true, instance_count: 5, findings: [] });
  });

  test('a copy a tenth of a degree out is misplaced, but congruent', async () => {
    const report = await check((M) =>
      ring(
        M,
        onlyThird((copy) => copy.rotate([0, 0, 0.1])),
      ),
    );
    expect(failed(report)).toEqual(['instance_positions']);
    expect(report.findings).toMatchObject([{ code: 'INSTANCE_MISPLACED', message: expect.stringContaining('Copy 3') }]);
  });

  test('a nick in one copy is found where it is', async () => {
    const report = await check((M) =>
      ring(M, (copy, i) => (i ? copy : copy.subtract(M.cube([0.2, 0.2, 0.2]).translate([24, 0, 0.9])))),
    );
    expect(failed(report)).toContain('instances_congruent');
    expect(distance(report.findings[0].center, report.base.point([24.1, 0.1, 1])) / report.base.size).toBeLessThan(0.2);
  });

  test('a missing copy and a stray body are named', async () => {
    const missing = await check((M) =>
      ring(
        M,
        onlyThird(() => null),
      ),
    );
    expect(missing).toMatchObject({ passed: false, instance_count: 4, findings: [{ code: 'MISSING_INSTANCE' }] });
    const extra = await check((M) => ring(M).add(M.cube([1, 1, 1])));
    expect(extra).toMatchObject({ passed: false, findings: [{ code: 'EXTRA_BODY' }] });
  });
});

async function passes(make, place, pattern) {
  const file_base = await solid(({ Manifold }) => make(Manifold));
  const copies = (M) => M.union(Array.from({ length: pattern.count }, (_, i) => place(make(M), i)));
  return (
    await run('validate array', { file_result: await solid(({ Manifold }) => copies(Manifold)), file_base, pattern })
  ).passed;
}

test('hollow copies, and copies that are fused, in a row', async () => {
  const hollow = (M) => M.cube([4, 4, 4], true).subtract(M.cube([1, 1, 1], true));
  const row = (step) => (copy, i) => copy.translate(times(step, i));
  for (const step of [
    [5, 0, 0],
    [3, 1, 0],
  ]) {
    expect(await passes(hollow, row(step), { kind: 'linear', count: 4, step })).toBe(true);
    expect(await passes(hollow, row(times(step, 1.01)), { kind: 'linear', count: 4, step })).toBe(false);
  }
  expect(await passes(hollow, row([5.05, 0, 0]), { kind: 'linear', count: 4, step: [5, 0, 0], tolerance: 0.02 })).toBe(
    true,
  );
});

test('copies round a circle must turn with it, unless they are round or it is said that they do not', async () => {
  const pin = (sides) => (M) => M.cylinder(30, 2, 2, sides).translate([20, 0, 0]);
  const unturned = (copy, i) =>
    copy.translate([20 * Math.cos(0.4 * Math.PI * i) - 20, 20 * Math.sin(0.4 * Math.PI * i), 0]);
  const pattern = { kind: 'polar', count: 5, axis: [0, 0, 1], center: [0, 0, 0] };
  expect(await passes(pin(6), unturned, pattern)).toBe(false);
  expect(await passes(pin(6), unturned, { ...pattern, rotate: false })).toBe(true);
  expect(await passes(pin(24), unturned, pattern)).toBe(true);
});
