import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { edgesOf } from '../../src/mesh/edges.ts';
import { plyOf, toObj, toOff, toPly, toTextStl, triples } from '../support/formats.ts';
import { cube, load, refusal, sums } from '../support/loading.ts';
import { box, moved, randomMotion, toStl } from '../support/meshes.ts';

const part = box([0.5, 0.5, 0.5], [10.5, 10.5, 10.5]);
const TEXTS = { 'a.stl': toTextStl(part), 'a.obj': toObj(part), 'a.off': toOff(part), 'a.ply': String(toPly(part)) };

async function expectCube(files, options = {}) {
  const mesh = await load(files, options);
  expect(sums(mesh).volume).toBeCloseTo(1000, 9);
  expect([mesh.positions.length / 3, mesh.indices.length / 3]).toEqual([8, 12]);
  return mesh;
}

describe.each(Object.entries(TEXTS))('%s', (name, text) => {
  test.each([
    ['a byte-order mark and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['carriage returns alone', text.replaceAll('\n', '\r')],
    ['tabs and blank lines', text.replaceAll(' ', ' \t').replaceAll('\n', ' \n\n')],
    ['capitals', text.toUpperCase()],
    ['decimal commas', text.replaceAll('.5', ',5')],
    ['no last line break', text.trimEnd()],
  ])('with %s', (_, variant) => expectCube({ [name.toUpperCase()]: variant }));

  test('is refused as UTF-16, by that name', async () => {
    expect((await refusal({ [name]: Buffer.from(`\ufeff${text}`, 'utf16le') })).message).toMatch(/UTF-16/);
  });
});

test.each([
  ['a.stl', toTextStl(cube), 40],
  ['a.stl', toStl(cube), 1],
  ['a.off', toOff(cube), 2],
  ['a.ply', toPly(cube), 2],
  ['a.ply', toPly(cube, 'binary_big_endian'), 1],
])('%s is refused wherever it is cut', async (name, contents, spare) => {
  for (let length = 1; length <= contents.length - spare; length += 11)
    expect((await refusal({ [name]: contents.slice(0, length) }))?.code, `at ${length}`).toMatch(
      /LOAD_FAILED|EMPTY_MESH/,
    );
});

describe('STL', () => {
  test('binary, with "solid" in its header and bytes after its faces', async () => {
    const bytes = Buffer.concat([toStl(cube), Buffer.from('\r\n')]);
    bytes.write('solid cube\nfacet normal');
    await expectCube({ 'a.stl': bytes });
  });

  test('binary, with its count left at zero', () => expectCube({ 'a.stl': toStl(cube).fill(0, 80, 84) }));
  test('on one line', () => expectCube({ 'a.stl': toTextStl(cube).replaceAll('\n', ' ') }));
  test('closed, without its last line', () => expectCube({ 'a.stl': toTextStl(cube).replace('endsolid part', '') }));
  test('with normals that are not numbers', () =>
    expectCube({ 'a.stl': toTextStl(cube).replaceAll('normal 0 0 0', 'normal nan -1.#IND inf') }));

  test('keeps the names of its solids, whatever they are', async () => {
    const text = toTextStl(cube, 'the vertex facet') + toTextStl(box([20, 0, 0], [21, 1, 1]), 'Büchse #2');
    expect((await load({ 'a.stl': text })).objects.map(({ name }) => name)).toEqual(['the vertex facet', 'Büchse #2']);
    await expectCube({ 'a.stl': text }, { object: 'the vertex facet' });
  });

  test('a facet that lacks a vertex is refused with its line', async () => {
    expect((await refusal({ 'a.stl': toTextStl(cube).replace(/vertex.*\n/, '') })).message).toMatch(
      /line 7 ends a facet of 2/,
    );
  });
});

describe('OBJ', () => {
  test('negative indices, slashes, weights, continued lines, and what is not a face', async () => {
    const text =
      'v 0 0 0 1\nv 2 0 \\\r\n 0\nv 2 3 0 # corner\nv 0 3 0\nvt nan 0\nl 1 2\np 1\nf 1 2\nf -4/1/1 -3//1 \\\n -2/1 4/\n';
    expect(sums(await load({ 'a.obj': text })).area).toBe(6);
  });

  test('a group is chosen by its own name or by its object', async () => {
    const text = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no lid\ng top\nf 1 2 3\ng rim\nf 1 2 4\no base\nf 1 3 4\n';
    const faceCount = async (object) => (await load({ 'a.obj': text }, { object })).indices.length / 3;
    expect([await faceCount('lid'), await faceCount('rim'), await faceCount('base')]).toEqual([2, 1, 1]);
    expect((await refusal({ 'a.obj': text }, { object: 'cap' })).hint).toMatch(/"top".*"lid".*"base"/);
  });

  test('a face that stops at the end of the file is a cut', async () => {
    expect((await refusal({ 'a.obj': `${toObj(cube)}f 1 2` })).message).toMatch(/cut off/);
  });

  test('concave polygons with corners on their sides keep their area and their outline', async () => {
    const random = seededRandom(5);
    for (let trial = 0; trial < 60; trial++) {
      const count = 4 + Math.floor(12 * random());
      const star = Array.from({ length: count }, (_, i) => {
        const [radius, angle] = [20 + 80 * random(), (2 * Math.PI * i) / count];
        return [2 * Math.round(radius * Math.cos(angle)), 2 * Math.round(radius * Math.sin(angle)), 0];
      });
      const next = (i) => star[(i + 1) % count];
      const area = star.reduce((sum, [x, y], i) => sum + (x * next(i)[1] - y * next(i)[0]) / 2, 0);
      const corners = star.flatMap((point, i) =>
        random() < 0.5 ? [point] : [point, point.map((x, k) => (x + next(i)[k]) / 2)],
      );
      const flat = { positions: corners.flat(), indices: [] };
      const text = `${toObj(trial % 2 ? flat : moved(flat, randomMotion(random)))}f ${corners.map((_, i) => i + 1).join(' ')}\n`;
      const mesh = await load({ 'a.obj': text });
      expect(sums(mesh).area).toBeCloseTo(area, 6);
      expect(mesh.indices.length / 3).toBe(corners.length - 2);
      expect([edgesOf(mesh).boundary.length, edgesOf(mesh).misoriented.length]).toEqual([corners.length, 0]);
    }
  });
});

describe.each(['ascii', 'binary_little_endian', 'binary_big_endian'])('PLY in %s', (encoding) => {
  test.each(['char', 'uchar', 'short', 'ushort', 'int', 'uint', 'float', 'double'])('with %s coordinates', (type) =>
    expectCube({ 'a.ply': toPly(cube, encoding, type) }),
  );

  test('with faces first, and unknown elements and properties', () =>
    expectCube({
      'a.ply': plyOf(encoding, [
        ['face', ['short flags', 'list int ushort vertex_index'], triples(cube.indices).map((face) => [7, face])],
        ['edge', ['list uchar double weights'], [[[1, 2]], [[]]]],
        [
          'vertex',
          ['float z', 'float quality', 'float y', 'float x'],
          triples(cube.positions).map(([x, y, z]) => [z, Number.NaN, y, x]),
        ],
      ]),
    }));

  test('with strips', async () => {
    const vertices = ['vertex', ['float x', 'float y', 'float z'], triples(cube.positions)];
    const strips = [4, 0, 5, 1, 7, 3, 6, 2, 4, 0, -1, 0, 2, 1, 3, -1, 4, 5, 6, 7];
    await expectCube({
      'a.ply': plyOf(encoding, [vertices, ['tristrips', ['list int int vertex_indices'], [[strips]]]]),
    });
  });
});

test('a PLY row with a value too many is refused, and rows past the count are reported', async () => {
  const text = String(toPly(cube));
  expect((await refusal({ 'a.ply': text.replace('10 0 0', '10 0 0 1') })).message).toMatch(/line 11/);
  expect((await load({ 'a.ply': text.replace('face 12', 'face 11') })).source.findings).toMatchObject([
    { code: 'TRAILING_BYTES' },
  ]);
});

test('OFF with normals, colours, comments and counts on the first line', async () => {
  const mesh = await load({
    'a.off':
      '# a triangle\nCNOFF 3 1 0\n0 0 0 0 0 1 255 0 0 255\n4 0 0 0 0 1 0 255 0 255 # b\n0 3 0 0 0 1 0 0 255 255\n3 0 1 2\n',
  });
  expect(sums(mesh).area).toBe(6);
  expect([...mesh.appearance.cornerColors]).toEqual([255, 0, 0, 0, 255, 0, 0, 0, 255]);
});

test.each([
  ['a.stl', toStl(cube).fill(0xff, 80, 83)],
  ['a.off', 'OFF\n2000000000 2000000000 0\n0 0 0\n'],
  ['a.ply', String(toPly(cube)).replace('vertex 8', 'vertex 4000000000')],
])('%s that promises more than it holds is refused', async (name, contents) => {
  expect((await refusal({ [name]: contents })).message).toMatch(/cut off/);
});
