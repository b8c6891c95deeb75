import { expect, test } from 'vitest';
import { boundsOf } from '../../src/mesh/bounds.ts';
import { gltfOf, toGlb } from '../support/formats.ts';
import { cube, load, refusal, sums } from '../support/loading.ts';

const file = (changes, mesh = cube) => ({ 'a.gltf': JSON.stringify(gltfOf(mesh, changes)) });

test('nested, mirrored and shared nodes', async () => {
  const nodes = [
    { name: 'pair', children: [1, 2], translation: [100, 0, 0] },
    { name: 'left', mesh: 0, scale: [-1, 2, 1] },
    { name: 'right', mesh: 0, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1] },
    { name: 'in no scene', mesh: 0 },
  ];
  const mesh = await load(file({ nodes }));
  expect(boundsOf(mesh)).toEqual({ min: [90, 0, 0], max: [115, 20, 10] });
  expect(sums(mesh).volume).toBeCloseTo(3000, 9);
  expect([mesh.units, mesh.up, ...mesh.objects.map(({ name }) => name)]).toEqual(['m', 'y', 'left', 'right']);
  expect(sums(await load(file({ nodes }), { object: 'left' })).volume).toBeCloseTo(2000, 9);
  expect((await load(file({ nodes }), { object: 'pair' })).objects).toHaveLength(2);
});

test('GPU instances', async () => {
  const nodes = [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } } }];
  const mesh = await load(file({ nodes }));
  expect([mesh.objects.length, boundsOf(mesh).max]).toEqual([8, [20, 20, 20]]);
});

test.each([
  ['strip', 5, [4, 5, 6, 7]],
  ['fan', 6, [4, 5, 7, 6]],
])('a %s keeps its winding', async (_, mode, indices) => {
  const mesh = await load(
    file({ meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, mode }] }] }, { ...cube, indices }),
  );
  expect(sums(mesh)).toEqual({ area: 100, volume: expect.closeTo(1000 / 3, 9) });
});

test('sparse data', async () => {
  const mesh = await load({ 'a.glb': await toGlb(cube, (_document, _io, accessor) => accessor.setSparse(true)) });
  expect(sums(mesh).volume).toBeCloseTo(1000, 9);
});

const chain = (length, width) => [
  ...Array.from({ length }, (_, i) => ({ children: Array(width).fill(i + 1) })),
  { mesh: 0 },
];
const withPositions = (change) => ({
  accessors: gltfOf(cube).accessors.map((accessor, i) => (i ? accessor : { ...accessor, ...change })),
});

test.each([
  ['a cycle', { nodes: [{ children: [1] }, { mesh: 0, children: [0] }] }, /cycle/],
  ['nodes that multiply', { nodes: chain(60, 2) }, /limit of 10000000 faces/],
  ['deep nodes', { nodes: chain(10_000, 1) }, /nested more than/],
  ['an accessor past its view', withPositions({ count: 9 }), /more than its buffer view holds/],
  ['a huge accessor of zeros', withPositions({ count: 1e9, bufferView: undefined }), /over the limit of 500 MB/],
  ['an index past the vertices', withPositions({ count: 7 }), /vertex 7/],
  ['an unknown way of packing', { extensionsRequired: ['ACME_geometry'] }, /ACME_geometry/],
  ['glTF 1', { asset: { version: '1.0' } }, /not glTF 2/],
])('%s is refused', async (_, changes, cause) => {
  expect((await refusal(file(changes))).message).toMatch(cause);
});

test('a cut-off GLB is refused', async () => {
  expect((await refusal({ 'a.glb': (await toGlb(cube)).subarray(0, -4) })).message).toMatch(/cut off/);
});
