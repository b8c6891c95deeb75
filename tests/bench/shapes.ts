// The kinds of mesh that the benchmark times, at any number of faces.
import { seededRandom } from '../../src/geometry/random.ts';
import { rotation } from '../../src/geometry/transform.ts';
import { normalize } from '../../src/geometry/vector.ts';
import { box, moved, together } from '../support/meshes.ts';

const TURN = 2 * Math.PI;

/** A closed grid of quads, both ways round. */
function ring(around, across, pointAt) {
  const positions = new Float64Array(3 * around * across);
  const indices = new Uint32Array(6 * around * across);
  const at = (i, j) => (i % around) * across + (j % across);
  for (let i = 0; i < around; i++)
    for (let j = 0; j < across; j++) {
      positions.set(pointAt((TURN * i) / around, (TURN * j) / across), 3 * at(i, j));
      indices.set([at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j), at(i + 1, j + 1), at(i, j + 1)], 6 * at(i, j));
    }
  return { positions, indices };
}

/** A lumpy ring with no symmetry. */
function scan(faces) {
  const across = Math.round(Math.sqrt(faces / 5));
  return ring(Math.round(faces / 2 / across), across, (u, v) => {
    const radius =
      9 + Math.sin(5 * u + 1) * Math.cos(3 * v) + 0.6 * Math.sin(2 * u + v) + 0.3 * Math.cos(u - 2 * v + 2);
    const reach = 28 + radius * Math.cos(v);
    return [1.2 * reach * Math.cos(u), reach * Math.sin(u), radius * Math.sin(v)];
  });
}

/** A tilted cup: fans on its floor and base, and long thin strips for its walls and rim. */
function cad(faces) {
  const sides = Math.round(faces / 8);
  const profile = [
    [20, 0],
    [21, 40],
    [18, 40],
    [17, 3],
  ];
  const rims = Array.from({ length: sides }, (_, i) =>
    profile.map(([radius, z]) => [radius * Math.cos((TURN * i) / sides), radius * Math.sin((TURN * i) / sides), z]),
  );
  const at = (i, j) => 2 + 4 * (i % sides) + j;
  const indices = rims.flatMap((_, i) => [
    ...[0, at(i + 1, 0), at(i, 0), 1, at(i, 3), at(i + 1, 3)],
    ...[0, 1, 2].flatMap((j) => [at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j), at(i + 1, j + 1), at(i, j + 1)]),
  ]);
  return moved({ positions: [0, 0, 0, 0, 0, 3, ...rims.flat(2)], indices }, rotation(normalize([1, 2, 0.5]), 0.5));
}

/** Small boxes of uneven sizes, on a grid. */
function bodies(faces) {
  const random = seededRandom(1);
  const count = Math.round(faces / 12);
  const side = Math.ceil(Math.cbrt(count));
  const boxes = Array.from({ length: count }, (_, i) => {
    const low = [i % side, Math.floor(i / side) % side, Math.floor(i / side ** 2)].map((cell) => 5 * cell);
    return box(
      low,
      low.map((x) => x + 2 + 2 * random()),
    );
  });
  const rows = Array.from({ length: Math.ceil(count / 1000) }, (_, i) =>
    together(...boxes.slice(1000 * i, 1000 * i + 1000)),
  );
  return together(...rows);
}

/** The scan with a tenth of its faces lost, flipped or doubled, and a twentieth of its vertices thrown about. */
function soup(faces) {
  const random = seededRandom(2);
  const { positions, indices } = scan(faces);
  const reach = 600 / Math.sqrt(faces);
  const damaged = Array.from({ length: indices.length / 3 }, (_, face) => {
    const corners = [...indices.subarray(3 * face, 3 * face + 3)];
    return [[], corners.toReversed(), [...corners, ...corners]][Math.floor(random() * 30)] ?? corners;
  });
  return {
    positions: positions.map((x) => (random() < 0.017 ? x + (random() - 0.5) * reach : x)),
    indices: damaged.flat(),
  };
}

export const SHAPES = { scan, cad, bodies, soup };

/** The same mesh with a small local edit: the vertices near its first one are raised. */
export function edited({ positions, indices }) {
  const weightAt = (i) =>
    Math.max(0, 1 - Math.hypot(...[0, 1, 2].map((axis) => positions[i - 2 + axis] - positions[axis])) / 2);
  return { positions: positions.map((x, i) => (i % 3 === 2 ? x + 0.4 * weightAt(i) : x)), indices };
}
