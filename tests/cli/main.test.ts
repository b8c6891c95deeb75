import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { commands } from '../../commands/index.ts';
import { pagesOf } from '../../src/cli/manual.ts';
import { box, together, toStl } from '../support/meshes.ts';
import { fixture, folderWith, runCli, scratchFolder } from '../support/run.ts';
import { cubeStl, openStl } from '../support/stl-files.ts';

const BIN = resolve('bin/meshcheck.js');
const json = (args, options) => JSON.parse(runCli([...args, '--json'], options).stdout);

function repository(files) {
  const cwd = folderWith(files);
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
  git('init');
  git('add', '.');
  git('commit', '-m', 'First');
  return { cwd, git };
}

test('the help lists every command, and every example uses flags that exist', async () => {
  const help = runCli([]).stdout;
  for (const { name, example, program } of await pagesOf(commands)) {
    expect(help).toContain(`\n  ${name} `);
    expect(example.startsWith(name)).toBe(true);
    for (const flag of example.match(/(?<= )--?[a-z][a-z-]*/g) ?? [])
      expect(program.options.flatMap(({ long, short }) => [long, short])).toContain(flag);
  }
});

test.each([
  [['inspekt', 'a.stl'], 'inspect'],
  [['validate', 'suit'], 'suite'],
  [['validate', 'a.stl', '--volum', '1'], '--volume'],
  [['completions', 'csh'], 'completions --help'],
])('%j is a usage error with a hint', (args, hint) => {
  expect(json(args)).toMatchObject({ code: 'INVALID_ARGUMENT', hint: expect.stringContaining(hint) });
});

test('several files give one report, in order, and a bad argument one error', () => {
  const cwd = folderWith({ 'a.stl': cubeStl(1), 'b.stl': cubeStl(2), 'open.stl': openStl() });
  const { results, passed } = json(['inspect', 'b.stl', 'a.stl', '--units', 'mm,in'], { cwd });
  expect(results.map(({ report }) => [report.volume, report.units])).toEqual([
    [8, 'mm'],
    [1, 'in'],
  ]);
  expect(passed).toBeUndefined();
  expect(runCli(['validate', 'a.stl', 'open.stl'], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^FAIL 1 failed, 1 passed/),
  });
  expect(json(['validate', 'a.stl', 'b.stl', '--volume', 'big'], { cwd }).code).toBe('INVALID_EXPECTATION');
});

test.each([
  [1e-6, 0],
  [1, 0],
  [1, 1e4],
  [1e6, 0],
])('pinned expectations hold a part of size %d at %d, and no other', (size, offset) => {
  const part = (stretch) => toStl(box([offset, 0, 0], [offset + Math.PI * size, Math.E * size, stretch * size]));
  const cwd = folderWith({ 'a.stl': part(1), 'b.stl': part(1.005) });
  writeFileSync(join(cwd, 'a.yaml'), runCli(['inspect', 'a.stl', '--emit-expectations'], { cwd }).stdout);
  const { results } = json(['validate', 'a.stl', 'b.stl', '--expectations', 'a.yaml'], { cwd });
  expect(results.map(({ status }) => status)).toEqual(['passed', 'failed']);
});

test('several pinned files are a suite, which a broken part passes too until it changes', () => {
  const cwd = folderWith({ 'a.stl': cubeStl(1), 'open.stl': openStl() });
  writeFileSync(
    join(cwd, 'meshcheck.yaml'),
    runCli(['inspect', 'a.stl', 'open.stl', '--emit-expectations'], { cwd }).stdout,
  );
  expect(runCli(['validate', 'suite'], { cwd }).status).toBe(0);
  writeFileSync(join(cwd, 'a.stl'), cubeStl(1.001));
  expect(json(['validate', 'suite'], { cwd }).totals).toEqual({ passed: 1, failed: 1, errored: 0 });
});

test('--rev compares a file with its committed self, and leaves nothing behind', () => {
  const { cwd } = repository({ 'parts/my part.stl': cubeStl(10) });
  writeFileSync(join(cwd, 'parts/my part.stl'), cubeStl(11));
  writeFileSync(join(cwd, 'my part@HEAD.stl'), cubeStl(10));
  const options = { cwd, env: { ...process.env, TMPDIR: scratchFolder() } };
  const [now, then] = ['parts/my part.stl', 'my part@HEAD.stl'];
  expect(json(['compare', now, '--rev', 'HEAD'], options)).toEqual(json(['compare', then, now], options));
  expect(json(['compare', 'golden', now, '--rev', 'HEAD'], options)).toEqual(
    json(['compare', 'golden', now, then], options),
  );
  for (const revision of ['HEAD~1', '--output=x'])
    expect(json(['compare', now, '--rev', revision], options).message).toContain('There is no revision');
  expect(json(['compare', then, '--rev', 'HEAD'], options).message).toContain('is not in HEAD');
  expect(readdirSync(options.env.TMPDIR)).toEqual([]);
});

test('--rev takes side files from the same revision', () => {
  const triangle = (z) => new Float32Array([0, 0, z, 1, 0, z, 0, 1, z]);
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: '../data/my%20points.bin', byteLength: 36 }],
  };
  const { cwd } = repository({ 'parts/a.gltf': JSON.stringify(gltf), 'data/my points.bin': triangle(0) });
  writeFileSync(join(cwd, 'data/my points.bin'), triangle(2));
  expect(json(['compare', 'clearance', 'parts/a.gltf', '--rev', 'HEAD'], { cwd }).min_clearance).toBeCloseTo(2);
});

test('as a textconv, it makes git diff show only what changed', () => {
  const { cwd, git } = repository({ 'a.stl': cubeStl(2), '.gitattributes': '*.stl diff=mesh\n' });
  git('config', 'diff.mesh.textconv', `"${process.execPath}" "${BIN}" inspect --emit-expectations`);
  writeFileSync(join(cwd, 'a.stl'), toStl(together(box([0, 0, 0], [2, 2, 3]))));
  const changed = git('diff')
    .split('\n')
    .filter((line) => /^[+-]\w/.test(line));
  expect(changed).toEqual(expect.arrayContaining(['-volume: 8', '+volume: 12']));
  expect(changed).toHaveLength(8);
});

test('a closed pipe ends quietly, with the verdict', async () => {
  const child = spawn(process.execPath, [BIN, 'validate', fixture('cube_missing_face.stl')]);
  child.stdout.destroy();
  const [errors, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect([errors, code]).toEqual([[], 1]);
});

test('output larger than a pipe arrives whole', () => {
  const bodies = Array.from({ length: 1500 }, (_, i) => box([2 * i, 0, 0], [2 * i + 1, 1, 1]));
  const cwd = folderWith({ 'many.stl': toStl(together(...bodies)) });
  const { stdout } = spawnSync(
    'sh',
    ['-c', '"$0" "$1" inspect many.stl --full --json | (sleep 1; cat)', process.execPath, BIN],
    { cwd },
  );
  expect(JSON.parse(stdout).bodies).toHaveLength(1500);
});

test.each([
  ['thickness part.stl', 'meshcheck inspect thickness'],
  ['inspect part.stl thickness', 'meshcheck inspect thickness part.stl'],
  ['validate part.stl --watertight false', '--no-name'],
  ['inspect section part.stl', '--plane-origin is missing'],
])('the mistake in "%s" is explained', (line, words) => {
  expect(runCli(line.split(' '))).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});

test('a direction may be named, and a tolerance may be a flag', () => {
  const reportOf = (...args) => JSON.parse(runCli([...args, 'fixtures/cube20.stl', '--json']).stdout);
  expect(reportOf('inspect', 'draft', '--pull-direction', '-y').pull_direction).toEqual([0, -1, 0]);
  expect(reportOf('validate', '--volume', '8400', '--tolerance', '{"relative": 0.05}').passed).toBe(true);
});

test('a repeated flag drops no check', () => {
  const validate = (line) => runCli(['validate', 'fixtures/cube20.stl', ...line.split(' ')]).status;
  expect(validate('--solid-at 5,5,5 --solid-at 6,6,6')).toBe(0);
  expect(validate('--solid-at 50,5,5 --solid-at 6,6,6')).toBe(1);
  expect(validate('--bodies {"volume":1} --bodies [{"volume":8000}]')).toBe(1);
  expect(validate('--volume 1 --volume 8000')).toBe(2);
});
