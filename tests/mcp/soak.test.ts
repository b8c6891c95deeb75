// MESHCHECK_SOAK_CALLS=2000 runs the whole soak.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { connect } from '../support/mcp.ts';
import { box, together, toStl } from '../support/meshes.ts';
import { folderWith } from '../support/run.ts';
import { cubeStl, openStl, torusStl } from '../support/stl-files.ts';

const CALLS = Number(process.env.MESHCHECK_SOAK_CALLS) || 80;
const AT_ONCE = 4;

function megabytesOf(pid) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', pid], { encoding: 'utf8' })) / 1024;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

test(`the server lives through ${CALLS} good, bad, concurrent and cancelled calls`, {
  timeout: 1000 * CALLS,
}, async () => {
  const { call, errors, pid } = await connect({ env: { MESHCHECK_CACHE_MB: '128' } });
  const torus = torusStl(80);
  const folder = folderWith({
    'open.stl': openStl(),
    'cut.stl': cubeStl(10).subarray(0, 300),
    'overlap.stl': toStl(together(box([0, 0, 0], [2, 2, 2]), box([1, 1, 1], [3, 3, 3]))),
  });
  const on = (name) => ({ file_path: join(folder, name) });
  const random = seededRandom(7);
  const kinds = [
    async (lane, side = 1 + Math.floor(50 * random())) => {
      writeFileSync(join(folder, `${lane}.stl`), cubeStl(side));
      expect((await call('inspect_mesh', on(`${lane}.stl`))).report.volume).toBeCloseTo(side ** 3);
    },
    async (lane) => {
      writeFileSync(join(folder, `torus${lane}.stl`), torus);
      expect((await call('inspect_mesh', on(`torus${lane}.stl`))).report.genus).toBe(1);
    },
    async () =>
      expect((await call('validate_mesh', { ...on('open.stl'), include_render: true })).content).toHaveLength(2),
    async () => expect((await call('inspect_mesh', on('overlap.stl'))).report.union_volume).toBeCloseTo(15),
    async () => expect((await call('inspect_mesh', on('cut.stl'))).report.code).toBe('LOAD_FAILED'),
    async () => expect((await call('inspect_mesh', on('missing.stl'))).report.code).toBe('FILE_NOT_FOUND'),
    async () => expect((await call('validate_mesh', { file_path: 7 })).report.code).toBe('INVALID_ARGUMENT'),
    async () => {
      const signal = AbortSignal.timeout(Math.floor(200 * random()));
      const args = { ...on('overlap.stl'), resolution: 2048, include_render: true };
      await call('render_mesh', args, { signal }).catch((error) => expect(signal.aborted, error.message).toBe(true));
    },
  ];

  const memory = [];
  let started = 0;
  const lanes = Array.from({ length: AT_ONCE }, async (_, lane) => {
    while (started++ < CALLS) {
      if (started % 10 === 0) memory.push(megabytesOf(pid));
      await kinds[Math.floor(random() * kinds.length)](lane);
    }
  });
  await Promise.all(lanes);

  // Anything but protocol on stdout would be an error too. A reply may cross its cancellation on the way.
  expect(errors.filter((message) => !message.includes('unknown message ID'))).toEqual([]);
  const quarter = (n) => median(memory.slice((n * memory.length) / 4, ((n + 1) * memory.length) / 4));
  if (process.env.MESHCHECK_SOAK_CALLS)
    console.log('Median MB, by quarter:', [0, 1, 2, 3].map(quarter).map(Math.round));
  expect(quarter(3)).toBeLessThan(1.25 * quarter(1) + 100);
});
