import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { auditMesh, errorsIn } from '../../src/print/audit.ts';
import { piecesOf } from '../../src/print/pieces.ts';
import { limitsOf } from '../../src/print/printer.ts';
import { asMesh, box, insideOut, moved, randomMotion, together } from '../support/meshes.ts';
import { savedAsStl } from '../support/run.ts';
import { audit, part } from './parts.ts';

const cube = box([0, 0, 0], [10, 10, 10]);
const cavity = insideOut(box([2, 2, 2], [8, 8, 8]));

/** The bodies beside the cube, the number of pieces, and the volume of their union. */
const ARRANGEMENTS = {
  'a gap': [[box([11, 0, 0], [21, 10, 10])], 2, 2000],
  'a shared corner': [[box([10, 10, 10], [20, 20, 20])], 2, 2000],
  'part of an edge': [[box([10, 10, 2], [20, 20, 8])], 2, 1600],
  'a whole face': [[box([0, 0, 10], [10, 10, 20])], 1, 2000],
  'part of a face': [[box([2, 2, 10], [8, 8, 15])], 1, 1180],
  'a thin coat': [[box([0, 0, 10], [10, 10, 10.2])], 1, 1020],
  'an overlap': [[box([5, 5, 5], [15, 15, 15])], 1, 1875],
  'an overlap from a shared edge': [[box([0, 0, 0], [20, 10, 4])], 1, 1400],
  'a solid inside': [[box([2, 2, 2], [8, 8, 8])], 1, 1000],
  'a cavity': [[cavity], 1, 784],
  'a ball bearing in a cavity': [[cavity, box([4, 4, 4], [6, 6, 6])], 2, 792],
  'a filled cavity': [[cavity, box([2, 2, 2], [8, 8, 8.0])], 1, 1000],
};

describe.each(Object.entries(ARRANGEMENTS))('bodies with %s', (_, [others, pieces, volume]) => {
  const mesh = together(cube, ...others);
  const expected = {
    shell_count: pieces,
    errors: pieces > 1 ? ['MULTIPLE_SHELLS'] : [],
    volume_mm3: expect.closeTo(volume, 0),
  };

  test('as they were made', async () => {
    expect(await audit(mesh)).toMatchObject(expected);
  });

  test('turned and exported', async () => {
    for (const seed of [1, 2, 3])
      expect(await audit(savedAsStl(moved(mesh, randomMotion(seededRandom(seed)))), { drop: true })).toMatchObject(
        expected,
      );
  });
});

test('a thin inlay is measured with the part that holds it', async () => {
  const inlay = ({ rod }) => rod(12, 0.3).subtract(rod(11.4, 0.3)).translate([10, 10, 3.7]);
  const mesh = together(await part((kit) => kit.block([0, 0, 0], [20, 20, 4]).subtract(inlay(kit))), await part(inlay));
  for (const each of [mesh, savedAsStl(mesh)])
    expect(await audit(each)).toMatchObject({ findings: [], volume_mm3: 1600 });
});

test('cubes that share only an edge are non-manifold in an STL, and loose with vertices of their own', async () => {
  const mesh = together(cube, box([10, 10, 0], [20, 20, 10]));
  expect((await audit(savedAsStl(mesh))).errors).toEqual(['NON_MANIFOLD']);
  expect((await audit(mesh)).errors).toEqual(['MULTIPLE_SHELLS']);
});

test('a body that was exported twice is no joint', async () => {
  expect((await audit(savedAsStl(together(cube, cube)))).errors).toContain('NON_MANIFOLD');
});

test('a heap of copies is one piece', () => {
  expect(piecesOf(asMesh(together(...Array.from({ length: 200 }, () => cube))))).toHaveLength(1);
});

test('the two sides of a crack are not loose pieces', async () => {
  const lid = {
    positions: [0, 0, 10, 10, 0, 10, 10, 10, 10, 0, 10, 10].map((x, i) => (i % 3 < 2 ? 1.2 * x - 1 : x)),
    indices: [0, 1, 2, 0, 2, 3],
  };
  const report = await audit(together({ ...cube, indices: cube.indices.toSpliced(6, 6) }, lid));
  expect(report).toMatchObject({ errors: ['NON_MANIFOLD'], shell_count: 1 });
});

test('a cavity that breaks through the wall is a crossing', async () => {
  const report = await audit(together(cube, insideOut(box([2, 2, 2], [8, 8, 10.5]))));
  expect(report.errors).toEqual(['SELF_INTERSECTION']);
});

test('more pieces can be allowed, and the smallest are the ones reported', async () => {
  const mesh = together(box([20, 0, 0], [24, 4, 4]), cube, box([30, 0, 0], [38, 8, 8]));
  expect((await audit(mesh, { max_shells: 3 })).approved).toBe(true);
  expect((await audit(mesh, { max_shells: 2 })).findings).toMatchObject([
    { center: [22, 2, 2], measured: 3, limit: 2 },
  ]);
});

describe('build items', () => {
  const plate = (...items) => ({
    ...asMesh(together(...items)),
    objects: items.map((_, item) => ({ name: `item ${item}`, firstFace: 12 * item, faceCount: 12, item })),
  });
  const errorsByItem = async (mesh, drops = false) =>
    (await auditMesh(mesh, limitsOf({ build_volume_mm: [25, 25, 25] }), drops)).items.map((item) => errorsIn([item]));

  test('those apart are audited one by one', async () => {
    const mesh = plate(cube, box([40, 0, 3], [50, 10, 13]));
    expect(await errorsByItem(mesh)).toEqual([[], ['FLOATING_BASE']]);
    expect(await errorsByItem(mesh, true)).toEqual([[], []]);
  });

  test('those that touch are audited together', async () => {
    const far = box([40, 0, 0], [50, 10, 10]);
    expect(await errorsByItem(plate(cube, far, box([2, 2, 10], [8, 8, 15])))).toEqual([[], []]);
    expect(await errorsByItem(plate(cube, far, box([10, 10, 0], [20, 20, 10])))).toEqual([['MULTIPLE_SHELLS'], []]);
  });
});
