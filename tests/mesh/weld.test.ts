import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { edgesOf } from '../../src/mesh/edges.ts';
import { weldMesh } from '../../src/mesh/weld.ts';
import { box, together } from '../support/meshes.ts';

const lower = box([0, 0, 0], [10, 10, 10]);
const upper = box([0, 0, 10], [10, 10, 20]);
const soupOf = ({ positions, indices }) => ({
  positions: indices.flatMap((vertex) => positions.slice(3 * vertex, 3 * vertex + 3)),
  indices: [...indices.keys()],
});

function weld(data, mode, faceCounts = [data.indices.length / 3]) {
  const objects = faceCounts.map((faceCount, i) => ({
    name: `${i}`,
    faceCount,
    firstFace: faceCounts.slice(0, i).reduce((a, b) => a + b, 0),
  }));
  const welded = weldMesh(
    { positions: Float64Array.from(data.positions), indices: Uint32Array.from(data.indices), objects, step: 0 },
    mode,
  );
  const { boundary, nonManifold } = edgesOf(welded);
  return { ...welded, counts: [welded.positions.length / 3, boundary.length, nonManifold.length > 0] };
}

describe('auto', () => {
  test('leaves pieces that their indices close', () =>
    expect(weld(together(lower, upper), 'auto').counts).toEqual([16, 0, false]));

  test('joins seams, within each object first', () => {
    expect(weld(soupOf(together(lower, upper)), 'auto', [12, 12])).toMatchObject({
      counts: [16, 0, false],
      wasOpenByIndex: true,
    });
  });

  test('joins objects that are open apart', () =>
    expect(weld(soupOf(lower), 'auto', [5, 7]).counts).toEqual([8, 0, false]));

  test('closes a crack of one float32 step, but not of four', () => {
    const cracked = (gap) => ({ ...soupOf(lower), positions: soupOf(lower).positions.with(4, 10 + gap) });
    expect(weld(cracked(2 ** -20), 'auto')).toMatchObject({ counts: [8, 0, false], crackVertices: { length: 1 } });
    expect(weld(cracked(2 ** -18), 'auto').counts).toEqual([9, 4, false]);
    expect(weld(cracked(2 ** -18), 1e-5).counts).toEqual([8, 0, false]);
  });

  test('does not collapse an open float64 part far from the origin', () => {
    const { positions, indices } = box([1e8, 0, 0], [1e8 + 1, 1, 1]);
    expect(weld({ positions, indices: indices.slice(3) }, 'auto').counts).toEqual([8, 3, false]);
  });
});

test('exact fuses parts that touch, and none joins nothing', () => {
  expect(weld(together(lower, upper), 'exact').counts).toEqual([12, 0, true]);
  expect(weld(soupOf(lower), 'none').counts).toEqual([36, 36, false]);
});

test('−0 joins 0', () => {
  const soup = soupOf(lower);
  expect(
    weld({ ...soup, positions: soup.positions.map((x, i) => (x === 0 && i % 2 ? -0 : x)) }, 'exact').counts,
  ).toEqual([8, 0, false]);
});

test('every corner keeps its position, and every file vertex can be traced', () => {
  const random = seededRandom(1);
  const positions = Array.from({ length: 3 * 120_000 }, () => Math.floor(random() * 40));
  const indices = Array.from({ length: 150_000 }, () => Math.floor(random() * 120_000));
  const welded = weld({ positions, indices }, 'exact');
  const keyOf = (array, vertex) => array.slice(3 * vertex, 3 * vertex + 3).join();
  expect(welded.positions.length / 3).toBe(new Set(indices.map((vertex) => keyOf(positions, vertex))).size);
  expect(welded.unreferencedVertexCount).toBe(120_000 - new Set(indices).size);
  expect(indices.every((vertex, corner) => welded.indices[corner] === welded.fileVertices[vertex])).toBe(true);
  expect(
    indices.every((vertex, corner) => keyOf(positions, vertex) === keyOf(welded.positions, welded.indices[corner])),
  ).toBe(true);
});
