// New meshes made from a mesh.

import { shared } from '../geometry/arrays.ts';
import { columnOf, determinant, type Transform, transformPoints } from '../geometry/transform.ts';
import { norm } from '../geometry/vector.ts';
import { createMesh, faceCorners, type Mesh } from './mesh.ts';

/** A moved copy, with the same face and vertex numbers. A mirrored one is wound again, so it still faces outward. */
export function transformMesh(mesh: Mesh, transform: Transform): Mesh {
  const positions = transformPoints(transform, mesh.positions, shared(Float64Array, mesh.positions.length));
  const step = mesh.step * Math.max(...[0, 1, 2].map((column) => norm(columnOf(transform, column))));
  if (determinant(transform) >= 0) return { ...mesh, positions, step };
  const indices = shared(Uint32Array, mesh.indices.length);
  for (let corner = 0; corner < indices.length; corner += 3) {
    indices[corner] = mesh.indices[corner];
    indices[corner + 1] = mesh.indices[corner + 2];
    indices[corner + 2] = mesh.indices[corner + 1];
  }
  return { ...mesh, positions, indices, step, appearance: null };
}

/** Some faces as a mesh of their own: its face i is `faces[i]`. The time taken does not depend on the rest. */
export function subMesh(mesh: Mesh, faces: ArrayLike<number>): Mesh {
  const numbers = new Map<number, number>();
  const positions: number[] = [];
  const indices = new Uint32Array(3 * faces.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = mesh.indices[3 * faces[(corner / 3) | 0] + (corner % 3)];
    let number = numbers.get(vertex);
    if (number === undefined) {
      number = numbers.size;
      numbers.set(vertex, number);
      positions.push(mesh.positions[3 * vertex], mesh.positions[3 * vertex + 1], mesh.positions[3 * vertex + 2]);
    }
    indices[corner] = number;
  }
  return createMesh(positions, indices, mesh);
}

/** Some faces as free triangles, nine numbers each. */
export function trianglesOf(mesh: Mesh, faces: ArrayLike<number>): number[] {
  return Array.from(faces, (face) => faceCorners(mesh, face)).flat(2);
}
