import { expect, test } from 'vitest';
import { NearestSearch } from '../../../src/geometry/nearest.ts';
import { seededRandom } from '../../../src/geometry/random.ts';
import { compose, scaling, translation } from '../../../src/geometry/transform.ts';
import { vectorAt } from '../../../src/geometry/vector.ts';
import { agreementOf, hausdorff, surfacesAgree } from '../../../src/measure/distance/hausdorff.ts';
import { diagonalOf, epsilonOf } from '../../../src/mesh/bounds.ts';
import { faceTree } from '../../../src/mesh/faces.ts';
import { sampleSurface } from '../../../src/mesh/sampling.ts';
import { asMesh, box, insideOut, moved, randomMotion, shuffled, solid } from '../../support/meshes.ts';

const rounded = ({ positions, indices }) => ({ positions: Float32Array.from(positions), indices });
const plate = (Manifold) => Manifold.cube([80, 50, 5]);
const drilled = (Manifold) => plate(Manifold).subtract(Manifold.cylinder(9, 3, 3, 32).translate([20, 20, -1]));

function sampledFarthest(a, b) {
  return Math.max(
    ...[
      [a, b],
      [b, a],
    ].map(([from, to]) => {
      const search = new NearestSearch(faceTree(to));
      const { faces, points } = sampleSurface(from, 4000);
      return Math.max(...Array.from(faces, (_, i) => search.distanceFrom(...vectorAt(points, i))));
    }),
  );
}

test.each([1e-6, 1, 1e6])('the middle of a hole is the farthest point, at scale %d', async (scale) => {
  const pose = compose(scaling(scale), randomMotion(seededRandom(3), 500));
  const a = asMesh(moved(await solid(({ Manifold }) => plate(Manifold)), pose));
  const b = asMesh(moved(await solid(({ Manifold }) => drilled(Manifold)), pose));
  const { lower, upper } = hausdorff(a, b, { precision: 1e-6 * scale });
  const apothem = 3 * Math.cos(Math.PI / 32) * scale;
  expect(lower).toBeLessThanOrEqual(apothem);
  expect(upper).toBeGreaterThanOrEqual(apothem);
  expect(upper - lower).toBeLessThanOrEqual(1e-6 * scale);
});

test('dense sampling never exceeds the upper bound, on solids and on soups', async () => {
  const random = seededRandom(7);
  const soup = () => ({ positions: Array.from({ length: 90 }, random), indices: [...Array(30).keys()] });
  const blob = (sides) =>
    solid(({ Manifold }) =>
      Manifold.sphere(5, sides)
        .add(Manifold.cube([3, 3, 4 + 4 * random()]))
        .subtract(Manifold.cylinder(20, 0.2 + random(), -1, sides).translate([-2, random(), -10]))
        .rotate([random(), random(), random()]),
    );
  for (let round = 0; round < 24; round++) {
    const pair = round % 3 === 0 ? [soup(), soup()] : [await blob(8 + round), await blob(20)];
    if (round % 3 === 1) pair[0].indices = pair[0].indices.slice(30);
    const [a, b] = pair.map(asMesh);
    const { lower, upper, witness } = hausdorff(a, b);
    expect(sampledFarthest(a, b)).toBeLessThanOrEqual(upper);
    expect(upper - lower).toBeLessThanOrEqual(1e-4 * diagonalOf(a));
    expect(new NearestSearch(faceTree(witness.side.target)).distanceFrom(...witness.point)).toBeCloseTo(lower, 9);
  }
});

test('long thin faces far from each other are bounded too', async () => {
  const random = seededRandom(11);
  const rod = await solid(({ Manifold }) => Manifold.cylinder(50, 20, 20, 300));
  for (let round = 0; round < 4; round++) {
    const [a, b] = [rod, moved(rod, randomMotion(random, 10))].map(asMesh);
    const { lower, upper } = hausdorff(a, b);
    expect(sampledFarthest(a, b)).toBeLessThanOrEqual(upper);
    expect(upper - lower).toBeLessThanOrEqual(1e-4 * diagonalOf(a));
  }
});

test('other triangles, tilted and rounded, agree', async () => {
  const random = seededRandom(2);
  for (let round = 0; round < 6; round++) {
    const pose = randomMotion(random);
    const a = asMesh(rounded(moved(await solid(({ Manifold }) => drilled(Manifold)), pose)));
    const fine = await solid(({ Manifold }) => drilled(Manifold).refineToLength(2 + round));
    const b = asMesh(shuffled(rounded(moved(fine, pose))));
    expect(surfacesAgree(a, b, epsilonOf(a, b))).toBe(true);
  }
});

test('facing counts, but the wall of a step under the tolerance opposes nothing', async () => {
  const cube = box([0, 0, 0], [10, 10, 10]);
  expect(hausdorff(asMesh(cube), asMesh(insideOut(cube))).upper).toBeLessThan(2e-3);
  expect(surfacesAgree(asMesh(cube), asMesh(insideOut(cube)), 0.1)).toBe(false);
  const stepped = await solid(({ Manifold }) =>
    Manifold.cube(10).add(Manifold.cube([2, 2, 10.05]).translate([4, 4, 0])),
  );
  expect(surfacesAgree(asMesh(cube), asMesh(stepped), 0.051)).toBe(true);
  expect(agreementOf(asMesh(cube), asMesh(stepped), 0.049).counterExample.point[2]).toBeGreaterThan(9.99);
});

test('a limit narrows the interval until it is on one side', () => {
  const cube = box([0, 0, 0], [10, 10, 10]);
  const [a, b] = [cube, moved(cube, translation([0.3, 0.4, 0]))].map(asMesh);
  expect(hausdorff(a, b, { precision: 1, limit: 0.501 }).upper).toBeLessThanOrEqual(0.501);
  expect(hausdorff(a, b, { precision: 1, limit: 0.499 }).lower).toBeGreaterThan(0.499);
});

/** A disc of radius 20 fanned from a hub, less its first `lost` faces. */
function disc(sides, hub, lost = 0) {
  const rim = Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides);
  return {
    positions: [...hub, ...rim.flatMap((angle) => [20 * Math.cos(angle), 20 * Math.sin(angle), 0])],
    indices: rim.flatMap((_, i) => (i < lost ? [] : [0, 1 + i, 1 + ((i + 1) % sides)])),
  };
}

test('fans from different hubs agree, and a slit or a turned-over fan shows', () => {
  const pose = randomMotion(seededRandom(5));
  const posed = (data) => asMesh(rounded(moved(data, pose)));
  const [a, b] = [disc(2000, [0, 0, 0]), disc(2000, [7, 3, 0])].map(posed);
  const epsilon = epsilonOf(a, b);
  expect(surfacesAgree(a, b, epsilon)).toBe(true);
  expect(surfacesAgree(a, posed(insideOut(disc(2000, [7, 3, 0]))), epsilon)).toBe(false);
  const slit = posed(disc(2000, [7, 3, 0], 1));
  expect(surfacesAgree(a, slit, epsilon)).toBe(false);
  // On the rim, one point is as far from the slit's slanting side as from its far corner.
  const cosine = 13 / Math.hypot(13, 3);
  const farthest = (((20 * 2 * Math.PI) / 2000) * cosine) / (1 + cosine);
  const { lower, upper } = hausdorff(a, slit, { precision: 1e-3 });
  expect(lower).toBeLessThan(farthest + 2e-5);
  expect(upper).toBeGreaterThan(farthest - 2e-5);
});

test('a fan whose hub is lifted is as far from the flat one as that hub', () => {
  const { lower, upper } = hausdorff(asMesh(disc(1500, [0, 0, 0])), asMesh(disc(1400, [0.3, 0.1, 0.4])), {
    precision: 1e-3,
  });
  expect(lower).toBeLessThanOrEqual(0.4);
  expect(upper).toBeGreaterThanOrEqual(0.4);
  expect(upper - lower).toBeLessThanOrEqual(1e-3);
});

test('a measured distance spares work but changes no verdict on facing', async () => {
  const ball = (sides) => solid(({ Manifold }) => Manifold.sphere(10, sides));
  const [a, b] = [await ball(48), await ball(40)];
  const flipped = { ...b, indices: Array.from(b.indices, (_, i) => b.indices[i < 600 ? i + 2 - 2 * (i % 3) : i]) };
  for (const [other, agrees] of [
    [b, true],
    [flipped, false],
    [insideOut(b), false],
  ]) {
    const [first, second] = [a, other].map(asMesh);
    expect(agreementOf(first, second, 0.1, hausdorff(first, second)).agrees).toBe(agrees);
  }
});
