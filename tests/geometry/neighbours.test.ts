import { expect, test } from 'vitest';
import { NearestSearch } from '../../src/geometry/nearest.ts';
import { PointSearch } from '../../src/geometry/neighbours.ts';
import { seededRandom } from '../../src/geometry/random.ts';
import { distance } from '../../src/geometry/vector.ts';
import { faceTree } from '../../src/mesh/faces.ts';
import { asMesh } from '../support/meshes.ts';

const random = seededRandom(4);
const point = () => [random(), random(), random()];

test.each([0, 1, 3, 500])('the nearest of %d points are those that sorting gives', (count) => {
  const points = Array.from({ length: count }, point);
  const search = new PointSearch(points);
  const isEven = (index) => index % 2 === 0;
  for (const to of Array.from({ length: 30 }, point)) {
    const sorted = [...points.keys()].sort((a, b) => distance(points[a], to) - distance(points[b], to));
    expect(search.nearest(to, 4, isEven)).toEqual(sorted.filter(isEven).slice(0, 4));
  }
});

test('leeway costs no more than its share of the room, and never loses a face within the limit', () => {
  const centers = Array.from({ length: 400 }, point);
  const positions = centers.flatMap((center) => [0, 1, 2].flatMap(() => center.map((x) => x + random() / 20)));
  const tree = faceTree(asMesh({ positions, indices: [...Array(1200).keys()] }));
  const [exact, rough] = [new NearestSearch(tree), new NearestSearch(tree)];
  for (const from of Array.from({ length: 300 }, point)) {
    const [least, found] = [exact.distanceFrom(...from), rough.distanceFrom(...from, 0.1, 0.25)];
    expect(found < Infinity).toBe(least < 0.1);
    if (found < Infinity) expect(found - least).toBeLessThanOrEqual(0.25 * (0.1 - found) + 1e-12);
  }
});
