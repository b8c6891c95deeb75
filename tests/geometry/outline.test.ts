import { expect, test } from 'vitest';
import { isSimpleOutline } from '../../src/geometry/outline.ts';
import { turnAbout } from '../../src/geometry/predicates.ts';
import { seededRandom } from '../../src/geometry/random.ts';
import { facesMeet } from '../../src/geometry/triangles-meet.ts';

test('the outline of anticlockwise triangles is simple exactly when no two of them meet', () => {
  const random = seededRandom(1);
  const below = (n) => Math.floor(random() * n);
  const verdicts = new Set();
  for (let trial = 0; trial < 20_000; trial++) {
    const size = 3 + below(6);
    const points = Float64Array.from({ length: 24 }, (_, i) => (i % 3 === 2 ? 0 : below(size)));
    const faces = Array.from({ length: 2 + below(5) }, () => [below(8), below(8), below(8)]).filter(
      (face) => turnAbout(points, 2, ...face) > 0,
    );
    const edges = [];
    for (const [from, to] of faces.flatMap(([a, b, c]) => [
      [a, b],
      [b, c],
      [c, a],
    ])) {
      const twin = edges.findIndex((edge) => edge[0] === to && edge[1] === from);
      if (twin < 0) edges.push([from, to]);
      else edges.splice(twin, 1);
    }
    const indices = Uint32Array.from(faces.flat());
    const areApart = faces.every((_, a) => faces.every((__, b) => b >= a || !facesMeet(points, indices, a, b)));
    expect(isSimpleOutline(points, edges.flat(), 2)).toBe(areApart);
    if (faces.length > 2) verdicts.add(areApart);
  }
  expect(verdicts.size).toBe(2);
});
