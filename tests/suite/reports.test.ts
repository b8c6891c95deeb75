import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/run.ts';
import { cubeStl, openStl } from '../support/stl-files.ts';

const ODD = '<img src=x> & "q" [a](b) 50%,::x\n\u0001.stl';
const SHOWN = '<img src=x> & "q" [a](b) 50%,::x\\u000a\\u0001.stl';

function report(args) {
  const cwd = folderWith({ 'good.stl': cubeStl(1), [ODD]: openStl(), 'empty.stl': '', 'summary.md': 'earlier\n' });
  const env = { ...process.env, GITHUB_WORKSPACE: cwd, GITHUB_STEP_SUMMARY: join(cwd, 'summary.md') };
  return { ...runCli(args, { cwd, env }), read: (name) => readFileSync(join(cwd, name), 'utf8') };
}

function elementsOf(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ tag: name, ...attributes }));
  parser.write(xml).close();
  return elements;
}

const VALIDATE_ALL = ['validate', 'good.stl', ODD, 'empty.stl'];

test('JUnit is well-formed, and names stay text', () => {
  const { status, read } = report([...VALIDATE_ALL, '--junit', 'out/r.xml']);
  expect(status).toBe(2);
  expect(elementsOf(read('out/r.xml')).slice(1)).toMatchObject([
    { tag: 'testsuite', tests: '3', failures: '1', errors: '1' },
    { tag: 'testcase', name: 'validate good.stl' },
    { tag: 'testcase', name: `validate ${SHOWN}` },
    { tag: 'failure' },
    { tag: 'testcase' },
    { tag: 'error', type: 'EMPTY_MESH' },
  ]);
});

test('a command that cannot run still leaves its report', () => {
  const { status, read } = report(['validate', 'gone.stl', '--junit', 'r.xml']);
  expect([status, elementsOf(read('r.xml')).at(-1).type]).toEqual([2, 'FILE_NOT_FOUND']);
});

test('GitHub gets a line for each failure and a summary, and the JSON stays whole', () => {
  const { stdout, stderr, read } = report([...VALIDATE_ALL, '--github', '--json']);
  expect(JSON.parse(stdout).totals).toEqual({ passed: 1, failed: 1, errored: 1 });
  const lines = stderr.trimEnd().split('\n');
  expect(lines.map((line) => decodeURIComponent(/^::error file=([^,:]*),title=[^,:]*::/.exec(line)[1]))).toEqual([
    SHOWN,
    'empty.stl',
  ]);
  expect(read('summary.md')).toMatch(/^earlier\n## meshcheck: ERROR 1 failed, 1 could not run, 1 passed\n/);
  expect(read('summary.md')).not.toMatch(/[^\\]<img|[^\\]\[a/);
});

test('the page has failures first, with their pictures, and loads nothing', () => {
  const page = report([...VALIDATE_ALL, '--html', 'r.html']).read('r.html');
  expect([...page.matchAll(/<details class="(\w+)"/g)].map(([, status]) => status)).toEqual([
    'failed',
    'errored',
    'passed',
  ]);
  expect(page.match(/<img [^>]*/g)).toEqual([expect.stringContaining('" src="data:image/png;base64,')]);
  expect(page).not.toMatch(/<script|https?:/);
});

test('a report needs its own extension, so it cannot replace a mesh', () => {
  const { status, stderr } = report(['validate', '--junit', 'good.stl', 'empty.stl']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('wrong extension')]);
});
