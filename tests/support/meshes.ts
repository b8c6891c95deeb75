// Meshes with known answers, as plain { positions, indices } that any command accepts.
import { seededRandom } from '../../src/geometry/random.ts';
import { compose, rotation, transformPoints, translation } from '../../src/geometry/transform.ts';
import { normalize } from '../../src/geometry/vector.ts';
import { createMesh } from '../../src/mesh/mesh.ts';
import { withKernel } from '../../src/solid/kernel.ts';

export const asMesh = ({ positions, indices }) => createMesh(positions, indices);

export function box(min, max) {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
    [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? max : min)[axis]),
  );
  const sides = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ];
  return { positions, indices: sides.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]) };
}

/** A solid made with manifold-3d: `solid(({ Manifold }) => Manifold.cube([1, 2, 3]))`. */
export function solid(build) {
  return withKernel(({ kernel, own }) => {
    const made = own(build(kernel));
    const { vertProperties, triVerts } = made.getMesh64();
    return { positions: vertProperties, indices: triVerts };
  });
}

/** Several meshes in one, with nothing joined. */
export function together(...meshes) {
  const positions = [];
  const indices = [];
  for (const mesh of meshes) {
    const first = positions.length / 3;
    for (const x of mesh.positions) positions.push(x);
    for (const vertex of mesh.indices) indices.push(vertex + first);
  }
  return { positions, indices };
}

export function insideOut({ positions, indices }) {
  return { positions, indices: [...indices].reverse() };
}

export function moved({ positions, indices }, transform) {
  return { positions: transformPoints(transform, positions, new Float64Array(positions.length)), indices };
}

/** A random turn, and a shift of up to `reach` along each axis. */
export function randomMotion(random, reach = 50) {
  const vector = () => [random() - 0.5, random() - 0.5, random() - 0.5];
  return compose(
    translation(vector().map((x) => 2 * reach * x)),
    rotation(normalize(vector()), 2 * Math.PI * random()),
  );
}

/** The same surface with its faces in another order, each starting at another corner. */
export function shuffled({ positions, indices }, seed = 1) {
  const random = seededRandom(seed);
  const faces = Array.from({ length: indices.length / 3 }, (_, face) => ({
    face,
    key: random(),
    turn: Math.floor(3 * random()),
  }));
  faces.sort((a, b) => a.key - b.key);
  return {
    positions,
    indices: faces.flatMap(({ face, turn }) => [0, 1, 2].map((k) => indices[3 * face + ((k + turn) % 3)])),
  };
}

/** A binary STL, which rounds to float32 as a real export does. */
export function toStl({ positions, indices }) {
  const bytes = Buffer.alloc(84 + (50 * indices.length) / 3);
  bytes.writeUInt32LE(indices.length / 3, 80);
  for (let corner = 0; corner < indices.length; corner++)
    for (let axis = 0; axis < 3; axis++)
      bytes.writeFloatLE(
        positions[3 * indices[corner] + axis],
        96 + 50 * Math.floor(corner / 3) + 12 * (corner % 3) + 4 * axis,
      );
  return bytes;
}
