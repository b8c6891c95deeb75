import { statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { MeshCache } from '../../src/load/cache.ts';
import { folderWith } from '../support/run.ts';
import { cubeStl, torusStl } from '../support/stl-files.ts';

const settle = () => sleep(60);
const sideOf = (mesh) => Math.max(...mesh.positions);
const OBJ = 'mtllib part.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';

test('an unchanged file gives the same mesh, and other options another', async () => {
  const folder = folderWith({ 'a.stl': cubeStl(1) });
  const { load } = new MeshCache();
  await settle();
  const mesh = await load('a.stl', {}, folder);
  expect(await load(join(folder, 'a.stl'), { weld: 'auto' })).toBe(mesh);
  expect((await load('a.stl', { units: ['in'] }, folder)).units).toBe('in');
  expect((await load('a.stl', { weld: 'none' }, folder)).positions).toHaveLength(108);
});

test('a large file is kept even when it has only just been written', async () => {
  const path = join(folderWith({ 'torus.stl': torusStl(110) }), 'torus.stl');
  const { load } = new MeshCache();
  const first = await load(path);
  expect((await load(path)) === first).toBe(true);
});

test('a change shows even with the same size and modification time', async () => {
  const path = join(folderWith({ 'a.stl': cubeStl(1) }), 'a.stl');
  const { load } = new MeshCache();
  utimesSync(path, 1000.5, 1000.5);
  await settle();
  await load(path);
  writeFileSync(path, cubeStl(2));
  utimesSync(path, 1000.5, 1000.5);
  expect(statSync(path).mtimeMs).toBe(1_000_500);
  expect(sideOf(await load(path))).toBe(2);
});

test('a side file that appears or changes is read', async () => {
  const folder = folderWith({ 'part.obj': OBJ });
  const { load } = new MeshCache();
  const redOf = async () => (await load('part.obj', {}, folder)).appearance?.cornerColors[0];
  await settle();
  expect(await redOf()).toBeUndefined();
  for (const red of [1, 0, 1, 0]) {
    writeFileSync(join(folder, 'part.mtl'), `newmtl paint\nKd ${red} 0 0\n`);
    expect(await redOf()).toBe(255 * red);
    if (red === 0) await settle();
    expect(await redOf()).toBe(255 * red);
  }
});

test('past its budget it drops the least recently used', async () => {
  const folder = folderWith({ 'a.stl': cubeStl(1), 'b.stl': cubeStl(2), 'c.stl': cubeStl(3) });
  const cache = new MeshCache(5 / 768);
  await settle();
  for (const name of ['a', 'b', 'a', 'c']) await cache.load(`${name}.stl`, {}, folder);
  const held = cache.entriesFor(['a', 'b', 'c'].map((name) => join(folder, `${name}.stl`)));
  expect(held.map(({ mesh }) => sideOf(mesh))).toEqual([1, 3]);
});
