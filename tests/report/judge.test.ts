import { describe, expect, test } from 'vitest';
import { parseExpectations } from '../../src/report/expectations.ts';
import { field } from '../../src/report/fields.ts';
import { judge } from '../../src/report/judge.ts';
import { cutLists, tidy } from '../../src/report/tidy.ts';

const scale = { diagonal: 100, epsilon: 0.001, precision: 1e-5, volumeRate: 600, areaRate: 200 };
const holes = [9, 9, 9.3, 30].map((diameter) => ({ diameter, through: diameter < 30, axis: [0, 0, 1] }));
const fields = {
  volume: field('volume', '', () => 1000),
  gap: field('length', '', () => 0.1995),
  center: field('position', '', () => [10000, 0, 1e-4]),
  faces: field('count', '', () => 1000),
  quality: field('ratio', '', () => 0.5, { limit: 'floor' }),
  median: field('length', '', () => 2, { confidence: () => ({ tier: 'sampled', error_abs: 0.1, basis: '' }) }),
  unknown: field('volume', '', () => null),
  closed: field('flag', '', () => true),
  move: field({ group: { angle: 'angle' } }, '', () => ({ angle: 37 })),
  holes: field({ list: { diameter: 'length', through: 'flag', axis: 'axis' } }, '', () => holes),
  costly: field('count', '', () => expect.unreachable('a field that nobody asserted was computed')),
};

async function passes(expectations) {
  const checks = await judge(fields, null, scale, parseExpectations(fields, expectations));
  expect(checks.length).toBeGreaterThan(0);
  return checks.every((check) => check.passed);
}

describe('the pass rule', () => {
  test.each([
    [{ volume: 1010 }, true],
    [{ volume: 1011 }, false],
    [{ volume: 1011, tolerance: { relative: 0.02 } }, true],
    [{ volume: { expected: 1005, abs_tol: 1 } }, false],
    [{ volume: { expected: 1005, rel_tol: 0.001 }, tolerance: { absolute: 50 } }, false],
    [{ volume: { expected: 1000.5, abs_tol: 0 } }, true],
    [{ volume: { min: 1001 } }, false],
    [{ gap: { min: 0.2 } }, true],
    [{ gap: { min: 0.201 } }, false],
    [{ center: [10000.9, 0, 0] }, true],
    [{ center: [10002, 0, 0] }, false],
    [{ center: { min: 0, max: [10000, 1, 1] } }, true],
    [{ faces: 1001 }, false],
    [{ faces: { min: 1000, max: 1000 } }, true],
    [{ quality: 0.1 }, true],
    [{ quality: 0.502 }, false],
    [{ median: { min: 1.8 } }, true],
    [{ median: { min: 1.95 } }, false],
    [{ unknown: { min: 0 } }, false],
    [{ closed: false }, false],
    [{ move: { angle: 37.1 } }, true],
    [{ holes: { count: 2, through: true, diameter: { expected: 9, abs_tol: 0.1 }, axis: [0, 0, -5] } }, true],
    [{ holes: [{ diameter: 30 }, { count: 3, diameter: 9 }] }, false],
    [{ holes: { diameter: 12 } }, false],
  ])('%j passes: %s', async (expectations, verdict) => expect(await passes(expectations)).toBe(verdict));
});

describe('what asserts nothing, or cannot be meant, is refused', () => {
  test.each([
    [{}],
    [{ tolerance: { relative: 0.1 } }],
    [{ volume: 1, tolerance: { relative: null } }],
    [{ constructor: 1 }],
    [{ faces: {} }],
    [{ faces: 1.5 }],
    [{ volume: '1,5' }],
    [{ volume: null }],
    [{ volume: { min: 2, max: 1 } }],
    [{ volume: { expected: 1, max: 2 } }],
    [{ volume: { expected: 1, abs_tol: -1 } }],
    [{ volume: { expected: 1, abs: 1 } }],
    [{ center: [1, 2] }],
    [{ closed: 'yes' }],
    [{ holes: [] }],
    [{ move: {} }],
  ])('%j', (expectations) => {
    expect(() => parseExpectations(fields, expectations)).toThrow(
      expect.objectContaining({ code: 'INVALID_EXPECTATION' }),
    );
  });

  test('a misspelt key gets a suggestion', () => {
    expect(() => parseExpectations(fields, { Volum: 1 })).toThrow(
      expect.objectContaining({ hint: 'Did you mean "volume"?' }),
    );
  });
});

test('long lists are cut to 8 KB, and say so; a list to be passed on is not', () => {
  const items = Array.from({ length: 5000 }, (_, id) => ({ id, name: 'a body' }));
  const cut = cutLists({ summary: '', bodies: items, ids: items.map(({ id }) => id).slice(0, 100) });
  expect(JSON.stringify(cut).length).toBeLessThan(8000);
  expect(cut.truncated).toEqual({ bodies: { shown: cut.bodies.length, total: 5000 } });
  expect(cutLists({ summary: '', bodies: items }, ['bodies']).bodies).toHaveLength(5000);
});

test('a tidy report equals its own JSON, and its bounds only grow', () => {
  const report = tidy({
    summary: '',
    zero: -0,
    far: Infinity,
    gone: undefined,
    sum: 0.1 + 0.2,
    bound: { error_abs: 0.010499 },
  });
  expect(report).toStrictEqual({ summary: '', zero: 0, far: null, sum: 0.3, bound: { error_abs: 0.011 } });
});
