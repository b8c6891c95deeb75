import { expect, test } from 'vitest';
import { fixture, run } from '../support/run.ts';

// Its diagonal is 34.64.
const check = (options) => run('inspect units', { file_path: fixture('cube20.stl'), ...options });

test('units match by any usual name', async () => {
  expect(await check({ units: 'in', expected_units: 'Inches' })).toMatchObject({
    passed: true,
    bbox_extents_mm: [508, 508, 508],
  });
  expect(await check({ units: 'in', expected_units: 'millimetre' })).toMatchObject({
    passed: false,
    units_match: false,
  });
  await expect(check({ expected_units: 'furlong' })).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
});

test('units that the file does not declare are judged by its size, or not passed', async () => {
  expect(await check({ expected_units: 'mm' })).toMatchObject({ passed: false, units_match: null });
  expect(await check({ expected_units: 'mm', plausible_max_diagonal: 100 })).toMatchObject({ passed: true });
});

test.each([
  [{ plausible_min_diagonal: 500, plausible_max_diagonal: 2000 }, 25.4, 'in'],
  [{ plausible_min_diagonal: 5000 }, 1000, 'm'],
  [{ plausible_max_diagonal: 1 }, 0.001, 'um'],
  [{ plausible_min_diagonal: 300, plausible_max_diagonal: 400 }, 10, 'cm'],
  [{ plausible_min_diagonal: 40, plausible_max_diagonal: 50 }, null, null],
])('the mix-up behind %o', async (range, likely_scale_factor, likely_units) => {
  expect(await check(range)).toMatchObject({ passed: false, plausible: false, likely_scale_factor, likely_units });
});

test('with no range, an absurd size is a warning and no verdict', async () => {
  const report = await check({ units: 'm' });
  expect(report.passed).toBeUndefined();
  expect(report.findings).toMatchObject([{ code: 'UNIT_MISMATCH', severity: 'warning' }]);
});

test("two samplings agree on a cube's mean radius", async () => {
  const { probe_seed_a, probe_seed_b, deterministic } = await check({});
  expect(probe_seed_a).not.toBe(probe_seed_b);
  for (const radius of [probe_seed_a, probe_seed_b]) expect(radius).toBeCloseTo(12.808, 0);
  expect(deterministic).toBe(true);
});
