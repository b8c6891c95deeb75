import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Pool } from '../../src/command/pool.ts';
import { MeshcheckError } from '../../src/report/errors.ts';
import { folderWith } from '../support/run.ts';

/** A worker that does what a call's name says. */
const SCRIPT = `
const { parentPort, threadId } = require('node:worker_threads');
parentPort.on('message', ({ call: { name, args }, meshes }) => {
  if (name === 'exit') process.exit(3);
  if (name === 'throw') throw new Error('aborted');
  if (name === 'load') {
    const mesh = { indices: new Uint32Array(new SharedArrayBuffer(12)), source: { files: [args.file] } };
    parentPort.postMessage({ loaded: { key: 'key', signature: 'signature', mesh } });
  }
  if (name !== 'answer') parentPort.postMessage({ progress: ['Spinning'] });
  while (name !== 'answer');
  parentPort.postMessage({ result: { threadId, given: meshes.length } });
});`;

function startPool(size) {
  const pool = new Pool({ size, script: join(folderWith({ 'worker.cjs': SCRIPT }), 'worker.cjs') });
  onTestFinished(() => pool.close());
  return (name, args = {}, options = {}) => pool.run({ name, args, directory: '/' }, options);
}

test.each(['exit', 'throw'])('a worker that ends by %s gives an error, and the queue goes on', async (name) => {
  const run = startPool(1);
  const [dead, next] = await Promise.all([run(name), run('answer')]);
  expect(dead.error).toMatchObject({ code: 'INTERNAL_ERROR', message: expect.stringContaining('worker thread ended') });
  expect(next.result).toBeDefined();
});

test('a mesh outlives the cancelled worker that loaded it, and is handed over once', async () => {
  const run = startPool(1);
  const args = { file: join(process.cwd(), 'part.stl') };
  const stop = new AbortController();
  const onProgress = () => stop.abort(new MeshcheckError('TIMED_OUT', 'Stopped.', ''));
  expect((await run('load', args, { signal: stop.signal, onProgress })).error.code).toBe('TIMED_OUT');
  expect((await run('answer', args)).result.given).toBe(1);
  expect((await run('answer', args)).result.given).toBe(0);
});

test('a quick call passes a slow one, and a call cancelled in the queue never starts', async () => {
  const run = startPool(2);
  const stop = new AbortController();
  const slow = run('spin', {}, { signal: stop.signal });
  const first = run('answer');
  const queued = new AbortController();
  const cancelled = run('exit', {}, { signal: queued.signal });
  queued.abort();
  expect((await run('answer')).result.threadId).toBe((await first).result.threadId);
  stop.abort();
  expect([(await slow).error, (await cancelled).error]).not.toContain(undefined);
});
