import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { box, insideOut, solid, together } from '../support/meshes.ts';
import { fixture, run, runCli, scratchFolder } from '../support/run.ts';

const validate = (file_path, expectations) => run('validate', { file_path, expectations });
const cube = box([0, 0, 0], [10, 10, 10]);

test('with nothing asserted, several bodies and a face of no area pass, and inside out fails', async () => {
  const withNeedle = { ...cube, indices: [...cube.indices, 0, 0, 1] };
  expect(await validate(together(withNeedle, box([20, 0, 0], [21, 1, 1])))).toMatchObject({ passed: true });
  expect(await validate(insideOut(cube))).toMatchObject({ passed: false, findings: [{ code: 'INVERTED_BODY' }] });
});

test('only the defects behind a failed check are reported', async () => {
  const file = fixture('cube_missing_face.stl');
  expect(await validate(file, { face_count: 11 })).toMatchObject({ passed: true, findings: [] });
  expect(await validate(file, { watertight: true })).toMatchObject({
    passed: false,
    findings: [{ code: 'OPEN_EDGES', count: 3 }],
  });
});

test.each([
  [{ solid_at: [1, 1, 1] }, true],
  [
    {
      solid_at: [
        [1, 1, 1],
        [5, 5, 5],
      ],
    },
    false,
  ],
  [
    {
      empty_at: [
        [5, 5, 5],
        [50, 0, 0],
      ],
    },
    true,
  ],
  [{ empty_at: { kind: 'box', min: [3, 3, -5], max: [7, 7, 15] } }, true],
  [{ empty_at: { kind: 'box', min: [3, 3, -5], max: [7.01, 7, 15] } }, false],
  [{ empty_at: { kind: 'sphere', center: [5, 5, 5], radius: 2 } }, true],
  [{ empty_at: { kind: 'sphere', center: [5, 5, 5], radius: 2.01 } }, false],
  [{ empty_at: { kind: 'sphere', center: [1, 1, 5], radius: 0.5 } }, false],
  [{ empty_at: { kind: 'plane', origin: [0, 0, 10], normal: [0, 0, 1] } }, true],
  [{ solid_at: { kind: 'box', min: [0, 0, 0], max: [3, 10, 10] } }, true],
  [{ solid_at: { kind: 'box', min: [0, 0, 0], max: [3.01, 10, 10] } }, false],
  [{ solid_at: { kind: 'box', min: [-9, -9, -9], max: [19, 19, 19] } }, false],
  [{ min_thickness: 3 }, true],
  [{ min_thickness: 3.1 }, false],
])('on a square tube, %j passes: %s', async (expectations, passed) => {
  const tube = await solid(({ Manifold }) =>
    Manifold.cube(10).subtract(Manifold.cube([4, 4, 20]).translate([3, 3, -5])),
  );
  const report = await validate(tube, expectations);
  expect(report.passed).toBe(passed);
  expect(report.findings.some(({ center }) => center)).toBe(!passed);
});

test('an open mesh has no inside to assert', async () => {
  expect(await validate(fixture('cube_missing_face.stl'), { empty_at: [99, 0, 0] })).toMatchObject({ passed: false });
});

test('flags add to a YAML file, and override it', () => {
  const file = join(scratchFolder(), 'cube.yaml');
  writeFileSync(file, '\ufeffvolume: 1\r\n\r\ngenus: 0\r\n');
  const { status, stdout } = runCli([
    'validate',
    fixture('cube20.stl'),
    '--expectations',
    file,
    '--volume',
    '8000',
    '--face-count',
    '{"max":12}',
    '--json',
  ]);
  expect(JSON.parse(stdout).checks.map(({ name }) => name)).toEqual(['volume', 'genus', 'face_count']);
  expect(status).toBe(0);
});

test('a failed pattern names the nearest miss, and where it is', async () => {
  const { checks, findings } = await validate(fixture('bracket.stl'), { holes: [{ count: 1, diameter: 9 }] });
  expect(checks[0].found).toEqual([{ index: 0, diameter: expect.closeTo(8, 3) }]);
  expect(findings).toMatchObject([{ code: 'FEATURE_MISMATCH', center: [45, 10, 2].map((x) => expect.closeTo(x, 3)) }]);
});

test('a stray body is located, and so is the side of the box that it moves', async () => {
  const withCrumb = together(box([20, 0, 0], [21, 1, 1]), cube);
  expect((await validate(withCrumb, { body_count: 1 })).findings).toMatchObject([{ center: [20.5, 0.5, 0.5] }]);
  expect((await validate(withCrumb, { bbox_max: [10, 10, 10] })).findings).toMatchObject([{ center: [21, 0.5, 0.5] }]);
});

test('a hole that another body plugs is no hole, and one with a loose pin in it is', async () => {
  const rod = (radius, height) => (kernel) => kernel.Manifold.cylinder(height, radius, radius, 24);
  const washer = await solid((kernel) => rod(9, 4)(kernel).subtract(rod(3, 4)(kernel)));
  const holesWith = async (radius, height) =>
    (await validate(together(washer, await solid(rod(radius, height))), { hole_count: 1 })).checks[0].actual;
  expect([await holesWith(3, 4), await holesWith(4, 6), await holesWith(1, 6)]).toEqual([0, 0, 1]);
});

test('an inside-out part does not pass for one with no holes', async () => {
  const report = await validate(insideOut(cube), { hole_count: 0 });
  expect(report).toMatchObject({ passed: false, findings: [{ code: 'INVERTED_BODY' }] });
});

test('allowing no flipped face allows no inside-out body, but a cavity', async () => {
  const passes = async (mesh, more) => (await validate(mesh, { flipped_face_count: 0, ...more })).passed;
  expect(await passes(insideOut(cube))).toBe(false);
  expect(await passes(insideOut(cube), { inverted_body_count: 1 })).toBe(true);
  expect(await passes(together(cube, insideOut(box([2, 2, 2], [4, 4, 4]))))).toBe(true);
});
