import { describe, expect, test } from 'vitest';
import { PairSearch, startProgress } from '../../src/geometry/pairs.ts';
import { seededRandom } from '../../src/geometry/random.ts';
import { facesMeet } from '../../src/geometry/triangles-meet.ts';
import { indexFaces, selfIntersectingFaces } from '../../src/measure/self-intersection.ts';
import { suspectFaces } from '../../src/measure/sheets.ts';
import { faceIsDegenerate } from '../../src/mesh/faces.ts';
import { asMesh, moved, randomMotion, solid, together } from '../support/meshes.ts';

// The oracle shares nothing with the product. On integer corners it clips one triangle by the other in exact
// homogeneous BigInt arithmetic, and asks whether any corner of what is left lies outside the shared vertices or edge.
const sub = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const isZero = (vector) => vector.every((x) => x === 0n);
const from = (origin, point) =>
  sub(
    point,
    origin.map((x) => x * point[3]),
  );

function clip(polygon, origin, normal) {
  const heights = polygon.map((point) => dot(from(origin, point), normal));
  return polygon.flatMap((point, i) => {
    const j = (i + 1) % polygon.length;
    const [here, there] = [heights[i], heights[j]].map((h) => (h < 0n ? -h : h));
    const crossing = heights[i] * heights[j] < 0n ? [point.map((x, k) => x * there + polygon[j][k] * here)] : [];
    return heights[i] >= 0n ? [point, ...crossing] : crossing;
  });
}

function meetByClipping(points, face, other) {
  const shared = face.filter((vertex) => other.includes(vertex)).map((vertex) => points[vertex]);
  const corners = other.map((vertex) => points[vertex]);
  const normal = cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]));
  let common = face.map((vertex) => [...points[vertex], 1n]);
  for (const side of [normal, normal.map((x) => -x)]) common = clip(common, corners[0], side);
  for (let k = 0; k < 3; k++) common = clip(common, corners[k], cross(normal, sub(corners[(k + 1) % 3], corners[k])));
  if (shared.length === 1) return common.some((point) => !isZero(from(shared[0], point)));
  if (shared.length === 2)
    return common.some((point) => !isZero(cross(from(shared[0], point), sub(shared[1], shared[0]))));
  return common.length > 0;
}

function bruteForce(faceCount, isDegenerate, meet) {
  const found = new Set();
  for (let a = 0; a < faceCount; a++)
    for (let b = 0; b < a; b++) if (!isDegenerate(a) && !isDegenerate(b) && meet(a, b)) found.add(a).add(b);
  return [...found].sort((a, b) => a - b);
}

function expectOracle(positions, indices) {
  const points = Array.from({ length: positions.length / 3 }, (_, i) => positions.slice(3 * i, 3 * i + 3).map(BigInt));
  const faces = Array.from({ length: indices.length / 3 }, (_, i) => indices.slice(3 * i, 3 * i + 3));
  const isDegenerate = (face) => {
    const [a, b, c] = faces[face].map((vertex) => points[vertex]);
    return isZero(cross(sub(b, a), sub(c, a)));
  };
  const expected = bruteForce(faces.length, isDegenerate, (a, b) => meetByClipping(points, faces[a], faces[b]));
  expect([...selfIntersectingFaces(asMesh({ positions, indices }))]).toEqual(expected);
}

function expectAllPairs(data) {
  const mesh = asMesh(data);
  const isDegenerate = faceIsDegenerate(mesh);
  const expected = bruteForce(
    isDegenerate.length,
    (face) => isDegenerate[face],
    (a, b) => facesMeet(mesh.positions, mesh.indices, a, b),
  );
  expect([...selfIntersectingFaces(mesh)]).toEqual(expected);
  return expected.length;
}

describe('equals exact clipping', () => {
  test('on small soups from a tiny grid, full of coplanar, collinear and coincident corners', () => {
    const random = seededRandom(1);
    const below = (n) => Math.floor(random() * n);
    for (let trial = 0; trial < 4000; trial++) {
      const [size, depth] = [2 + below(4), 1 + below(3)];
      const positions = Array.from({ length: 21 }, (_, i) => below(i % 3 === trial % 3 ? depth : size));
      expectOracle(
        positions,
        Array.from({ length: 3 * (2 + below(2)) }, () => below(7)),
      );
    }
  });

  test('on fans that go round once, twice or backwards', () => {
    const random = seededRandom(2);
    for (let trial = 0; trial < 600; trial++) {
      const spokes = 3 + (trial % 9);
      const turns = [1, 2, 0.9, 1.2][trial % 4];
      const rim = Array.from({ length: spokes }, (_, i) => {
        const angle = (2 * Math.PI * turns * (i + random() * 1.3)) / spokes;
        return [6 * Math.cos(angle), 6 * Math.sin(angle), (trial % 3) * (random() - 0.5) * 4].map(Math.round);
      });
      const faces = rim.slice(trial % 5 === 0 ? 1 : 0).flatMap((_, i) => [0, i + 1, ((i + 1) % spokes) + 1]);
      expectOracle([0, 0, 0, ...rim.flat()], faces);
    }
  });

  test('on crumpled sheets', () => {
    const random = seededRandom(3);
    for (let trial = 0; trial < 30; trial++) {
      const jitter = () => Math.round((random() - 0.5) * (2 + (trial % 6)));
      const positions = Array.from({ length: 49 }, (_, i) => [
        4 * (i % 7) + jitter(),
        4 * Math.floor(i / 7) + jitter(),
        trial % 2 ? jitter() : 0,
      ]);
      const cells = [...positions.keys()].filter((i) => i % 7 < 6 && i < 42);
      expectOracle(
        positions.flat(),
        cells.flatMap((i) => [i, i + 1, i + 8, i, i + 8, i + 7]),
      );
    }
  });
});

describe('the search skips no pair', () => {
  test.each([1, 2, 3, 4])('of tilted fans and strips that cross (seed %i)', async (seed) => {
    const random = seededRandom(seed);
    const cylinder = await solid(({ Manifold }) => Manifold.cylinder(60, 10, seed % 2 ? 10 : 0, 300));
    expect(
      expectAllPairs(together(moved(cylinder, randomMotion(random, 4)), moved(cylinder, randomMotion(random, 4)))),
    ).toBeGreaterThan(0);
  });

  test.each([1, 2, 3, 4, 5, 6])('of a sphere with vertices thrown about (seed %i)', async (seed) => {
    const random = seededRandom(seed);
    const { positions, indices } = await solid(({ Manifold }) => Manifold.sphere(10, 64));
    const thrown = positions.map((x) => (random() < 0.002 * seed ? x * (1 - 3 * random()) : x));
    expect(expectAllPairs({ positions: thrown, indices })).toBeGreaterThan(0);
  });

  test.each([0, 1e-9, 0.5])('of a flat ramp that winds over itself, rising by %d', (rise) => {
    const [steps, rings] = [100, 13];
    const positions = Array.from({ length: steps * rings }, (_, i) => {
      const [angle, radius] = [Math.floor(i / rings) / 12, 5 + (i % rings) / 3];
      return [radius * Math.cos(angle), radius * Math.sin(angle), rise * Math.sin(angle / 2 - 0.4) * (radius - 7.3)];
    });
    const cells = [...positions.keys()].filter((i) => i % rings < rings - 1 && i < (steps - 1) * rings);
    const indices = cells.flatMap((i) => [i, i + 1, i + rings + 1, i, i + rings + 1, i + rings]);
    expect(expectAllPairs({ positions: positions.flat(), indices })).toBeGreaterThan(0);
  });

  test('of two tiny clusters far apart', async () => {
    const ball = await solid(({ Manifold }) => Manifold.sphere(1e-4, 24));
    const at = (x) => ({ ...ball, positions: ball.positions.map((value, i) => (i % 3 === 0 ? value + x : value)) });
    expect(expectAllPairs(together(at(0), at(1e-4), at(1000)))).toBeGreaterThan(0);
  });
});

test.each([4, 5, 6, 7, 8, 9])(
  'sheets leave out most of a fine mesh, and no face that meets another: %i',
  async (seed) => {
    const random = seededRandom(seed);
    const ball = await solid(({ Manifold }) => Manifold.sphere(10, 280));
    // Vertices slid across their neighbours fold a sheet where it still faces one way.
    const positions = Float64Array.from(ball.positions);
    for (let fold = 0; fold < 4; fold++) {
      const at = 3 * Math.floor((random() * positions.length) / 3);
      const slid = [0, 1, 2].map((axis) => positions[at + axis] + 2 * random() - 1);
      positions.set(
        slid.map((x) => (10.001 * x) / Math.hypot(...slid)),
        at,
      );
    }
    const folded = { ...ball, positions };
    const mesh = asMesh(seed % 2 ? folded : together(ball, moved(ball, randomMotion(random, 10))));
    const suspects = new Set(suspectFaces(mesh));
    const index = indexFaces(mesh, null);
    const meeting = new Set();
    new PairSearch(
      index,
      startProgress(index),
      (a, b) => facesMeet(mesh.positions, mesh.indices, a, b) && meeting.add(a).add(b),
    ).search(0, 0);
    expect(suspects.size).toBeGreaterThan(0);
    expect(meeting.size).toBeGreaterThan(0);
    expect(new Set(selfIntersectingFaces(mesh))).toEqual(meeting);
  },
);

test('100,000 copies of one triangle all meet', () => {
  const mesh = asMesh({
    positions: [0, 0, 0, 1, 0, 0, 0, 1, 0],
    indices: Array.from({ length: 300_000 }, (_, i) => i % 3),
  });
  expect(selfIntersectingFaces(mesh)).toHaveLength(100_000);
});

test('thousands of faces collapsed to one point meet nothing', () => {
  const mesh = asMesh({ positions: [1, 2, 3], indices: new Uint32Array(6000) });
  expect(suspectFaces(mesh)).toBeNull();
  expect(selfIntersectingFaces(mesh)).toHaveLength(0);
});
