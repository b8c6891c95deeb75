import { readdirSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { box, together } from '../support/meshes.ts';
import { fixture, run, runCli, runFully, scratchFolder } from '../support/run.ts';

const file_path = box([0, 0, 0], [3, 2, 1]);
const towards = ({ cameras }) => cameras.map(({ toward }) => toward.map((part) => Math.sign(part) || 0));

test('named cameras stand where the conventions say, and follow the up axis', async () => {
  const views = ['iso', 'iso_back', 'front', 'right', 'top', '90:0'];
  expect(towards(await run('render', { file_path, views })).join(' ')).toBe('1,-1,1 -1,1,1 0,-1,0 1,0,0 0,0,1 1,0,0');
  expect(towards(await run('render', { file_path, views, up: 'y' })).join(' ')).toBe(
    '1,1,1 -1,1,-1 0,0,1 1,0,0 0,1,0 1,0,0',
  );
});

test('the report names the colour mode that was really used', async () => {
  const two = together(file_path, box([5, 0, 0], [6, 1, 1]));
  expect((await run('render', { file_path: two })).color_mode).toBe('body');
  expect((await run('render', { file_path, color_mode: 'true_color' })).color_mode).toBe('plain');
});

test.each([
  [{ views: ['sideways'] }, 'INVALID_VIEW', /front/],
  [{ views: ['0:91'] }, 'INVALID_VIEW', /elevation/],
  [{ cut_origin: [1, 1, 1] }, 'INVALID_ARGUMENT', /side/],
  [{ cut_normal: [0, 0, 1], cut_origin: [0, 0, 5] }, 'INVALID_ARGUMENT', /between/],
  [{ region: { kind: 'sphere', center: [9, 9, 9], radius: 1 } }, 'INVALID_REGION', /widen/],
])('%j is refused', async (args, code, hint) => {
  await expect(run('render', { file_path, ...args })).rejects.toMatchObject({
    code,
    hint: expect.stringMatching(hint),
  });
});

test('the same input gives the same bytes, at a width kept within the limits', async () => {
  const draw = async () =>
    (await runFully('render', { file_path, resolution: 10 }, { wantsPictures: true })).pictures[0].png;
  const png = await draw();
  expect(Buffer.compare(png, await draw())).toBe(0);
  expect((await sharp(png).metadata()).width).toBe(256);
});

test('the command line names its pictures after the mesh', () => {
  const cwd = scratchFolder();
  for (const more of [[], ['--no-combine', '--views', 'top,30:-20']])
    expect(runCli(['render', fixture('cube20.stl'), '--resolution', '256', ...more], { cwd }).status).toBe(0);
  expect(readdirSync(cwd).sort()).toEqual(['cube20-az30_el-20.png', 'cube20-top.png', 'cube20.png']);
});
