// Meshes on which a careless search takes the square of the time.
import { expect, test } from 'vitest';
import { NearestSearch } from '../../src/geometry/nearest.ts';
import { selfIntersectingFaces } from '../../src/measure/self-intersection.ts';
import { faceTree } from '../../src/mesh/faces.ts';
import { asMesh, box, together } from '../support/meshes.ts';
import { run } from '../support/run.ts';

const cubes = together(...Array(200).fill(box([0, 0, 0], [2, 2, 2])));

function book(angles) {
  return {
    positions: [0, 0, 0, 0, 0, 2, ...angles.flatMap((angle) => [Math.cos(angle), Math.sin(angle), 1])],
    indices: angles.flatMap((_, page) => (page % 2 ? [0, 1, page + 2] : [page + 2, 1, 0])),
  };
}
const spread = Array.from({ length: 2000 }, (_, page) => (2 * Math.PI * page) / 2000);

test('a heap of cubes has the union, the printed volume and the symmetry of one', async () => {
  const other = box([1, 0, 0], [3, 2, 2]);
  expect((await run('inspect', { file_path: together(cubes, other) })).union_volume).toBeCloseTo(12, 6);
  expect((await run('audit', { path: cubes })).volume_mm3).toBeCloseTo(8, 6);
  expect(await run('inspect symmetry', { file_path: cubes })).toMatchObject({
    rotational_fold: 4,
    mirror_plane_count: 9,
  });
});

test('a face among copies of another with the same box is still the nearest', () => {
  const positions = [0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0];
  const copies = Array(50).fill([0, 1, 2]).flat();
  const search = new NearestSearch(faceTree(asMesh({ positions, indices: [...copies, 0, 3, 1, ...copies] })));
  expect([search.distanceFrom(0.1, 0.9, 2), search.distanceFrom(0.9, 0.1, 1)]).toEqual([2, 1]);
});

test('pages of a book meet only where two lie together', () => {
  expect([...selfIntersectingFaces(asMesh(book(spread)))]).toEqual([]);
  expect([...selfIntersectingFaces(asMesh(book([...spread, spread[7]])))].sort((a, b) => a - b)).toEqual([7, 2000]);
});

test('a section of a book pairs its pages into open chains', async () => {
  const plane = { plane_origin: [0, 0, 0.5], plane_normal: [0, 0, 1] };
  expect((await run('inspect section', { file_path: book(spread), ...plane })).summary).toContain('1000 open chains');
});

test('a part that is smaller than one wall is thin, and is not searched for gaps', async () => {
  const path = together(box([0, 0, 0], [0.1, 0.3, 0.3]), box([0.2, 0, 0], [0.3, 0.3, 0.3]));
  const codes = (await run('audit', { path })).findings.map(({ code }) => code);
  expect(codes).toContain('THIN_FEATURE');
  expect(codes).not.toContain('NARROW_GAP');
});
