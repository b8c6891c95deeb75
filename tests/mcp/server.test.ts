import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commands } from '../../commands/index.ts';
import { parametersOf } from '../../src/command/parameters.ts';
import { INSTRUCTIONS } from '../../src/mcp/instructions.ts';
import { toolResult } from '../../src/mcp/results.ts';
import { connect } from '../support/mcp.ts';
import { fixture, folderWith, runCli } from '../support/run.ts';
import { cubeStl, torusStl } from '../support/stl-files.ts';

const file_path = fixture('cube20.stl');

test('every command is a tool, in a list that any client can take', async () => {
  const { tools } = await (await connect()).client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(commands.map(({ tool }) => tool));
  expect(JSON.stringify(tools).length).toBeLessThan(36_000);
  expect(JSON.stringify(tools)).not.toMatch(/"\$schema"|"\$ref"|"prefixItems"|"items":\[|"isCommon"|"errorCode"/);
  for (const { annotations } of tools) expect(Object.keys(annotations)).toHaveLength(4);
});

test('the instructions are short, and explain what the schemas leave out', async () => {
  expect(INSTRUCTIONS.length).toBeLessThan(2048);
  for (const { load } of commands)
    for (const { name, isCommon } of parametersOf((await load()).default))
      if (isCommon) expect(INSTRUCTIONS).toMatch(new RegExp(`(^- |and )${name}\\b`, 'm'));
});

test('--tools picks groups and names', async () => {
  const { client, call } = await connect({ args: ['--tools', 'render, inspect_mesh'] });
  expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual(['inspect_mesh', 'render_mesh']);
  expect((await call('validate_mesh', { file_path })).isError).toBe(true);
  expect(runCli(['mcp', '--tools', 'inspekt'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"inspect"'),
  });
});

test("a result is the command line's report, then its picture", async () => {
  const { call } = await connect();
  const result = await call('validate_mesh', { file_path, expectations: '{"volume":9000}', include_render: undefined });
  expect(result.content[0].text).toBe(runCli(['validate', file_path, '--volume', '9000', '--json']).stdout.trim());
  expect(result.isError).toBeFalsy();
  expect(Buffer.from(result.content[1].data, 'base64').toString('latin1', 1, 4)).toBe('PNG');
  expect((await call('validate_mesh', { file_path, include_render: 'false' })).content).toHaveLength(1);
});

test('whatever is wrong with a call, the answer is the envelope', async () => {
  const { call } = await connect();
  for (const [name, args, code] of [
    ['inspect_mesh', {}, 'INVALID_ARGUMENT'],
    ['inspect_mush', { file_path }, 'INVALID_ARGUMENT'],
    ['inspect_mesh', { file_path, include_render: 'maybe' }, 'INVALID_ARGUMENT'],
    ['inspect_mesh', { file_path: 'no\0where.stl' }, 'FILE_NOT_FOUND'],
    ['validate_mesh', { file_path, expectations: { volum: 1 } }, 'INVALID_EXPECTATION'],
  ])
    expect(await call(name, args)).toMatchObject({ isError: true, report: { code, hint: expect.any(String) } });
});

test('a file that is rewritten at once, at the same size, is read again', async () => {
  const { call } = await connect();
  const path = join(folderWith({}), 'part.stl');
  for (let side = 1; side <= 30; side++) {
    writeFileSync(path, cubeStl(side));
    for (let again = 0; again < 2; again++)
      expect((await call('inspect_mesh', { file_path: path })).report.volume).toBeCloseTo(side ** 3);
  }
});

test('a call reports progress and can be cancelled, and the next is answered', async () => {
  const { call } = await connect();
  const large = { file_path: join(folderWith({ 'torus.stl': torusStl(200) }), 'torus.stl') };
  const stop = new AbortController();
  const onprogress = ({ message }) => message === 'Measuring' && stop.abort('enough');
  await expect(call('inspect_mesh', large, { signal: stop.signal, onprogress })).rejects.toThrow('enough');
  const steps = [];
  const { report } = await call('inspect_mesh', large, { onprogress: (step) => steps.push(step) });
  expect(report).toMatchObject({ genus: 1, face_count: 80_000 });
  expect(steps).toEqual([
    { progress: 1, message: 'Loading' },
    { progress: 2, message: 'Measuring' },
  ]);
});

test('a call past the time limit gets no verdict', async () => {
  const { call } = await connect({ env: { MESHCHECK_TIMEOUT_SECONDS: '0.001' } });
  const path = join(folderWith({ 'torus.stl': torusStl(100) }), 'torus.stl');
  expect(await call('inspect_mesh', { file_path: path })).toMatchObject({
    isError: true,
    report: { code: 'TIMED_OUT' },
  });
});

test('a suite runs inside a call', async () => {
  const { report } = await (await connect()).call('validate_suite', { file_path: fixture('suite/meshcheck.yaml') });
  expect(report.totals).toEqual({ passed: 4, failed: 0, errored: 0 });
});

test('lines piped in by hand are all answered before the server exits', () => {
  const call = {
    method: 'tools/call',
    params: { name: 'inspect_mesh', arguments: { file_path, include_render: false } },
  };
  const lines = [{ method: 'initialize' }, call, call].map((each, i) =>
    JSON.stringify({ jsonrpc: '2.0', id: i + 1, ...each }),
  );
  const { status, stdout } = runCli(['mcp'], { input: ['oops', ...lines].join('\r\n') });
  const [refusal, ...replies] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(status).toBe(0);
  expect(refusal.error.code).toBe(-32700);
  expect(
    replies
      .filter(({ result }) => result)
      .map(({ id }) => id)
      .sort(),
  ).toEqual([1, 2, 3]);
});

test('the grimoire and the last five audits are resources', async () => {
  const { client, call } = await connect();
  const page = (await client.listResources()).resources.find(({ uri }) => uri.startsWith('sculpt://grimoire/'));
  expect((await client.readResource(page)).contents[0].text.length).toBeGreaterThan(100);
  await expect(client.readResource({ uri: 'sculpt://grimoire/nothing' })).rejects.toThrow('no topic');
  for (let i = 0; i < 5; i++) await call('audit_stl', { path: file_path });
  const rejected = await call('audit_stl', { path: fixture('cube_missing_face.stl'), include_render: true });
  expect(rejected).toMatchObject({ isError: true, content: [{ type: 'text' }] });
  const audits = JSON.parse((await client.readResource({ uri: 'meshcheck://audit/last' })).contents[0].text);
  expect(audits.map(({ approved }) => approved)).toEqual([false, true, true, true, true]);
});

test('a reply stays under the 10 MB that clients take', () => {
  const pictures = Array(4).fill({ png: new Uint8Array(3e6) });
  const cut = toolResult({ report: { summary: 'fine' }, pictures }, false);
  expect(JSON.stringify(cut).length).toBeLessThan(1e7);
  expect(JSON.parse(cut.content[0].text).truncated).toEqual({ pictures: { shown: 2, total: 4 } });
  expect(toolResult({ report: { summary: 'long', text: '"'.repeat(3e6) }, pictures: [] }, false).isError).toBe(true);
});
