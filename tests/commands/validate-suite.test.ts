import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { commands } from '../../commands/index.ts';
import { suiteSchema } from '../../src/suite/schema.ts';
import { fixture, folderWith, run, runCli, runFully } from '../support/run.ts';
import { cubeStl, openStl } from '../support/stl-files.ts';

const PARTS = {
  'parts/a.stl': cubeStl(1),
  'parts/B.STL': cubeStl(2),
  'parts/deep/c [2] é.stl': cubeStl(3),
  'parts/open.stl': openStl(),
  'parts/cut.stl': cubeStl(4).subarray(0, 200),
};

function runSuite(text, args = {}) {
  const file_path = join(folderWith({ ...PARTS, 'suite.yaml': text }), 'suite.yaml');
  return runFully('validate suite', { file_path, ...args });
}

const filesOf = ({ report }) => report.results.map(({ files }) => files[0]);
const ALL = 'checks: [{run: validate, files: "parts/**/*.stl"}]';

test('the frozen sample still opens and passes, under its default name', () => {
  const { status, stdout } = runCli(['validate', 'suite', '--json'], { cwd: fixture('suite') });
  expect([status, JSON.parse(stdout).totals]).toEqual([0, { passed: 4, failed: 0, errored: 0 }]);
});

test('jobs are reported in order, and an unreadable file stops nothing', async () => {
  const { report, exitCode } = await runSuite(ALL);
  expect(report.results.map(({ files, status }) => `${files} ${status}`)).toEqual([
    'parts/B.STL passed',
    'parts/a.stl passed',
    'parts/cut.stl errored',
    'parts/deep/c [2] é.stl passed',
    'parts/open.stl failed',
  ]);
  expect([exitCode, report.passed, report.totals]).toEqual([2, false, { passed: 3, failed: 1, errored: 1 }]);
  expect(report.failures).toMatchObject([{ error: { code: 'LOAD_FAILED' } }, { findings: [{ code: 'OPEN_EDGES' }] }]);
});

test('shards deal the jobs round-robin, and one may be empty', async () => {
  expect(filesOf(await runSuite(ALL, { shard: '1/3' }))).toEqual(['parts/B.STL', 'parts/deep/c [2] é.stl']);
  expect(filesOf(await runSuite(ALL, { shard: '3/3' }))).toEqual(['parts/cut.stl']);
  expect(await runSuite(ALL, { shard: '6/6' })).toMatchObject({ exitCode: 0, report: { results: [] } });
  for (const shard of ['0/2', '3/2', '1', 'a/b']) await expect(runSuite(ALL, { shard })).rejects.toThrow('I/N');
});

test('files may be plain names, repeated, excluded or written with backslashes', async () => {
  const files = ['parts/deep/c [2] é.stl', 'parts\\*.stl', './parts/a.stl', '!**/{open,cut}.stl', 'gone.stl'];
  const result = await runSuite(JSON.stringify({ checks: [{ run: 'validate', files }] }));
  expect(filesOf(result)).toEqual(['parts/deep/c [2] é.stl', 'parts/B.STL', './parts/a.stl', 'gone.stl']);
  expect(result.report.totals).toEqual({ passed: 3, failed: 0, errored: 1 });
});

test.each([
  ['', 'is empty'],
  ['checks: []', 'no list of "checks"'],
  ['check: [{run: validate}]', 'unknown key "check"'],
  ['checks: [validate]', 'check 1: It has no "run"'],
  ['checks: [{run: validat}]', 'no command "validat"'],
  ['checks: [{run: validate suite}]', 'cannot run in a suite'],
  ['checks: [{run: render, files: parts/a.stl}]', 'cannot run in a suite'],
  ['checks: [{run: validate}]', '"file_path" is missing'],
  ['checks: [{run: validate, file: parts/a.stl}]', 'no parameter "file"'],
  ['checks: [{run: validate, files: []}]', 'must be a pattern'],
  ['checks: [{run: validate, files: [parts/a.stl, "*.obj"]}]', 'No file matches "*.obj"'],
  ['checks: [{run: validate, files: [parts/a.stl, "!**/*.stl"]}]', 'No file matches'],
  ['checks: [{run: validate, files: parts/a.stl, file_path: parts/a.stl}]', 'both'],
  ['checks: [{run: validate, files: parts/a.stl, expectations: }]', '"expectations" has no value'],
  ['checks: [{run: validate, files: parts/a.stl, expectations: {volum: 1}}]', '"volum" is not known'],
])('the suite %j is refused before any work', async (text, message) => {
  await expect(runSuite(text)).rejects.toThrow(message);
});

test('a check that judges nothing does not pass', async () => {
  const { exitCode, report } = await runSuite('checks: [{run: inspect, files: parts/open.stl}]');
  expect([exitCode, report.failures[0].error.code]).toEqual([2, 'INVALID_EXPECTATION']);
});

test('a suite writes no file', async () => {
  const { report } = await runSuite('checks: [{run: audit reference-box}]');
  expect(report.failures[0].error.code).toBe('WRITE_FAILED');
});

test('a byte-order mark, CR, CRLF and blank lines change nothing', async () => {
  const clean = 'checks:\n  - run: validate\n    files: parts/a.stl\n    expectations:\n      volume: 1\n';
  expect((await runSuite(`\ufeff${clean.replaceAll('\n', ' \r\n\r')}`)).report).toEqual((await runSuite(clean)).report);
});

test('a long report is cut, but still shows its failures', async () => {
  const files = Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`part${i}.stl`, cubeStl(1)]));
  const folder = folderWith({ ...files, 'z.stl': openStl(), 's.yaml': 'checks: [{run: validate, files: "*.stl"}]' });
  const report = await run('validate suite', { file_path: join(folder, 's.yaml') });
  expect(report).toMatchObject({ failures: [{ files: ['z.stl'] }], truncated: { results: { total: 151 } } });
});

test('the schema takes the frozen sample, and refuses a misspelt key', async () => {
  const check = new AjvJsonSchemaValidator().getValidator(await suiteSchema(commands));
  expect(check(parse(readFileSync(fixture('suite/meshcheck.yaml'), 'utf8'))).valid).toBe(true);
  for (const entry of [
    { run: 'validat' },
    { run: 'validate', wled: 1 },
    { run: 'validate', expectations: { volum: 1 } },
  ])
    expect(check({ checks: [entry] }).valid).toBe(false);
});
