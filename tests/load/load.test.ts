import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { loadMesh, loadMeshes } from '../../src/load/load.ts';
import { unitMismatchFindings } from '../../src/load/unit-mismatch.ts';
import { boundsOf } from '../../src/mesh/bounds.ts';
import {
  gltfOf,
  meshXml,
  modelXml,
  to3mf,
  toGlb,
  toObj,
  toOff,
  toPly,
  toTextStl,
  triples,
} from '../support/formats.ts';
import { cube, load, refusal, save } from '../support/loading.ts';
import { box, toStl } from '../support/meshes.ts';

afterEach(() => vi.unstubAllEnvs());

const as3mf = (mesh) => to3mf(modelXml(`<object id="1">${meshXml(mesh)}</object>`));
const soupOf = ({ positions, indices }) => ({
  positions: indices.flatMap((vertex) => triples(positions)[vertex]),
  indices: [...indices.keys()],
});
const codesOf = (mesh) => mesh.source.findings.map(({ code }) => code);

test.each([
  ['a.stl', toStl(cube)],
  ['a.stl', toTextStl(cube)],
  ['a.obj', toObj(cube)],
  ['a.off', toOff(cube)],
  ['a.ply', toPly(cube)],
  ['a.3mf', as3mf(cube)],
  ['a.gltf', JSON.stringify(gltfOf(cube))],
])('%s keeps to both limits', async (name, contents) => {
  vi.stubEnv('MESHCHECK_MAX_FACES', '12');
  expect(await refusal({ [name]: contents })).toBeNull();
  vi.stubEnv('MESHCHECK_MAX_FACES', '11');
  expect(await refusal({ [name]: contents })).toMatchObject({
    code: 'MESH_TOO_LARGE',
    hint: expect.stringMatching(/MAX_FACES/),
  });
  vi.stubEnv('MESHCHECK_MAX_FILE_MB', '0.0001');
  expect(await refusal({ [name]: contents })).toMatchObject({
    code: 'MESH_TOO_LARGE',
    hint: expect.stringMatching(/MAX_FILE_MB/),
  });
});

test.each(['stl', 'obj', 'ply', 'off', '3mf', 'glb'])('a .%s that is something else says what', async (format) => {
  const messageFor = async (contents) => (await refusal({ [`a.${format}`]: contents })).message;
  expect(await messageFor('version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 684\n')).toMatch(/Git LFS/);
  expect(await messageFor('\n<!DOCTYPE html>\n<html><body>Not found</body></html>')).toMatch(/web page/);
  if (format !== 'stl') expect(await messageFor(toStl(cube))).toMatch(/is an STL file/);
  expect(await messageFor(format === 'glb' ? toPly(cube) : await toGlb(cube))).toMatch(/is a (PLY|GLB) file/);
});

test('only a 3MF must be closed by its indices', async () => {
  expect(codesOf(await load({ 'a.3mf': as3mf(soupOf(cube)) }))).toEqual(['OPEN_BY_INDEX']);
  expect(codesOf(await load({ 'a.obj': toObj(soupOf(cube)) }))).toEqual([]);
});

test('a hairline crack is closed, and located', async () => {
  const { positions } = soupOf(cube);
  positions[0] = 1e-9;
  const mesh = await loadMesh({ positions: Float32Array.from(positions) });
  expect(mesh.positions.length / 3).toBe(8);
  expect(mesh.source.findings).toMatchObject([{ code: 'HAIRLINE_CRACKS', center: [expect.closeTo(0), 0, 0] }]);
});

describe('a mesh in memory', () => {
  test('has the precision of its array, and is left as it was', async () => {
    const given = {
      positions: Float32Array.from(cube.positions),
      indices: Uint32Array.from(cube.indices),
      name: 'lid',
      units: 'in',
    };
    expect(await loadMesh(given)).toMatchObject({ step: 2 ** -20, units: 'in', source: { name: 'lid', files: [] } });
    expect([[...given.positions], [...given.indices]]).toEqual([cube.positions, cube.indices]);
    expect((await loadMesh(cube)).step).toBe(0);
  });

  test.each([
    [{ ...cube, indices: [0, 1, 8] }, /vertex 8/],
    [{ ...cube, indices: [0, 1, -1] }, /vertex -1/],
    [{ ...cube, indices: [0, 1, 1.5] }, /vertex 1.5/],
    [{ ...cube, indices: [0, 1] }, /multiple of 3/],
    [{ ...cube, indices: [] }, /no faces/],
    [{ ...cube, positions: triples(cube.positions) }, /flat list/],
    [{ ...cube, positions: cube.positions.with(4, Number.NaN) }, /not finite/],
    [{ ...cube, units: 'cubit' }, /cubit/],
  ])('is checked (%#)', (mesh, cause) => expect(loadMesh(mesh)).rejects.toThrow(cause));
});

test('units are declared for all files or for each, and converted to the first', async () => {
  const [, second] = await loadMeshes([cube, cube], { units: ['mm', 'in'] });
  expect(boundsOf(second).max).toEqual([254, 254, 254]);
  await expect(loadMeshes([cube, cube], { up: ['x', 'y', 'z'] })).rejects.toThrow(/3 values, for 2 files/);
  await expect(loadMesh(cube, { units: ['mm', 'in'] })).rejects.toThrow(/2 values, for 1 file/);
});

test('a size ratio of a unit is a finding that says what to declare', async () => {
  const hintsFor = async (size) =>
    unitMismatchFindings(...(await loadMeshes([cube, box([0, 0, 0], [size, size, size])]))).map(({ hint }) => hint);
  expect(await hintsFor(254)).toEqual([expect.stringContaining('--units in,mm')]);
  expect(await hintsFor(0.01)).toEqual([expect.stringContaining('--units mm,m')]);
  expect(await hintsFor(100)).toEqual([]);
});

describe('side files', () => {
  const data = Buffer.from(gltfOf(cube).buffers[0].uri.split(',')[1], 'base64');
  const naming = (uri) => JSON.stringify(gltfOf(cube, { buffers: [{ uri, byteLength: data.length }] }));

  test('are found by an escaped name, and listed', async () => {
    const mesh = await load({ 'a.gltf': naming('my%20data/a.bin'), 'my data/a.bin': data });
    expect(mesh.source.files).toEqual([expect.stringMatching(/a\.gltf$/), expect.stringMatching(/my data.a\.bin$/)]);
  });

  test('are read only as what they claim to be', async () => {
    const path = save({
      'a.gltf': naming('link.bin'),
      'b.gltf': naming('notes.txt'),
      'c.gltf': naming('folder.bin'),
      'notes.txt': data,
    });
    symlinkSync('notes.txt', join(dirname(path), 'link.bin'));
    mkdirSync(join(dirname(path), 'folder.bin'));
    for (const name of ['a.gltf', 'b.gltf', 'c.gltf'])
      await expect(loadMesh(name, {}, dirname(path))).rejects.toThrow(/not a local \.bin file/);
  });

  test('are never a URL, even of a file that is there', async () => {
    expect((await refusal({ 'a.gltf': naming('made-up:a.bin'), 'made-up:a.bin': data })).message).toMatch(
      /not a local/,
    );
  });

  test('count towards the size limit', async () => {
    vi.stubEnv('MESHCHECK_MAX_FILE_MB', '0.01');
    expect((await refusal({ 'a.gltf': naming('a.bin'), 'a.bin': Buffer.alloc(20_000) })).code).toBe('MESH_TOO_LARGE');
  });

  test('that are missing from an OBJ are findings, and are still kept from being written', async () => {
    const mesh = await load({
      'a.obj': `mtllib a.mtl gone.mtl\nusemtl wood\n${toObj(cube)}`,
      'a.mtl': 'newmtl wood\nmap_Kd wood.png',
    });
    expect(codesOf(mesh)).toEqual(['MISSING_TEXTURE', 'MISSING_MTL']);
    expect(mesh.source.files).toContainEqual(expect.stringMatching(/wood\.png$/));
  });
});
