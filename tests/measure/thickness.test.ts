import { expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { vectorAt } from '../../src/geometry/vector.ts';
import { clearShells } from '../../src/measure/thickness/convex.ts';
import { leastThickness } from '../../src/measure/thickness/least.ts';
import { narrowGaps, thinPatches } from '../../src/measure/thickness/patches.ts';
import { Probe } from '../../src/measure/thickness/probe.ts';
import { Screen } from '../../src/measure/thickness/screen.ts';
import { surfaceArea } from '../../src/mesh/faces.ts';
import { sampleSurface } from '../../src/mesh/sampling.ts';
import { asMesh, box, moved, randomMotion, solid, together } from '../support/meshes.ts';
import { block } from '../support/parts.ts';

/** A block with pockets and bores at random. */
function machined(k, seed) {
  const random = seededRandom(seed);
  const place = () => [20 * random(), 20 * random(), 10 * random()];
  let part = block(k, [0, 0, 0], [20, 20, 10]);
  for (let cut = 0; cut < 3; cut++) {
    part = part.subtract(k.Manifold.cube([2 + 6 * random(), 2 + 6 * random(), 12]).translate(place()));
    part = part.subtract(
      k.Manifold.cylinder(12, 1 + 2 * random(), -1, 20)
        .rotate([cut === 0 ? 90 : 0, 0, 0])
        .translate(place()),
    );
  }
  return part;
}

test.each([1, 2, 3, 4, 5, 6])(
  'the search finds what rays find, and its thin area is theirs (seed %i)',
  async (seed) => {
    const mesh = asMesh(moved(await solid((k) => machined(k, seed)), randomMotion(seededRandom(seed))));
    const probe = new Probe(mesh, 1, new Screen(mesh, 1));
    const { faces, points } = sampleSurface(mesh, 6000);
    const readings = Array.from(faces, (face, i) => probe.thicknessAt(face, vectorAt(points, i))).filter((x) => x > 0);
    const least = leastThickness(mesh).thickness;
    expect(least).toBeLessThanOrEqual(Math.min(...readings) + 1e-6);
    const patches = thinPatches(mesh, 6);
    expect(patches[0].least.thickness).toBeCloseTo(least, 4);
    const share = (2 * patches.reduce((sum, { area }) => sum + area, 0)) / surfaceArea(mesh);
    expect(Math.abs(share - readings.filter((x) => x < 6).length / faces.length)).toBeLessThan(0.015);
  },
);

test('a disc of fans is one thin patch, with its whole area', async () => {
  const sides = 600;
  const rim = Array.from({ length: sides }, (_, i) => [
    Math.cos((2 * Math.PI * i) / sides),
    Math.sin((2 * Math.PI * i) / sides),
  ]);
  const positions = [0, 0, 0, 0, 0, 0.5, ...rim.flatMap(([x, y]) => [20 * x, 20 * y, 0, 20 * x, 20 * y, 0.5])];
  const indices = rim.flatMap((_, i) => {
    const [a, b] = [2 + 2 * i, 2 + 2 * ((i + 1) % sides)];
    return [0, b, a, 1, a + 1, b + 1, a, b, b + 1, a, b + 1, a + 1];
  });
  const patches = thinPatches(asMesh(moved({ positions, indices }, randomMotion(seededRandom(1)))), 0.8);
  expect(patches.map(({ area, least }) => [area / (400 * Math.PI), least.thickness])).toEqual([
    [expect.closeTo(1, 3), expect.closeTo(0.5)],
  ]);
});

test('gaps are found in a slot and between bodies, and a wall at the limit is not thin', async () => {
  const slotted = await solid((k) => block(k, [0, 0, 0], [10, 10, 10]).subtract(block(k, [4, -1, 5], [4.2, 11, 11])));
  const mesh = asMesh(together(slotted, box([10.3, 0, 0], [11.1, 4, 5])));
  expect(narrowGaps(mesh, 0.4).map(({ least, area }) => [least.thickness, area])).toEqual([
    [expect.closeTo(0.2), expect.closeTo(50)],
    [expect.closeTo(0.3), expect.closeTo(20)],
  ]);
  expect(thinPatches(mesh, 0.8)).toEqual([]);
});

test('a convex body is never passed over at a limit above its thinnest wall', async () => {
  const random = seededRandom(7);
  let passedOver = 0;
  for (let i = 0; i < 40; i++) {
    const points = Array.from({ length: 6 + i }, () => [4 + 4 * (i % 3), 5, 4].map((size) => size * random()));
    const hull = asMesh(await solid(({ Manifold }) => Manifold.hull(points)));
    const { thickness } = leastThickness(hull);
    expect(clearShells(hull, 1, 1.001 * thickness)).toEqual([false]);
    passedOver += Number(clearShells(hull, 1, thickness / 20)[0]);
  }
  expect(passedOver).toBeGreaterThan(0);
  expect(clearShells(asMesh(box([0, 0, 0], [2, 2, 2])), 1, 1)).toEqual([true]);
});
