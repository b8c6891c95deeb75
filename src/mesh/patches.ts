// Turning lists of faces, edges or vertices into places.
import { groupAt, groupBy } from '../geometry/arrays.ts';
import { emptyBox, growBox, placeOf } from '../geometry/box.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Place } from '../report/report.ts';
import { faceAreas } from './faces.ts';
import { type Mesh, vertexCount } from './mesh.ts';

/** Splits items, each with `size` vertices, into sets that are joined by shared vertices. */
export function groupByVertices(
  mesh: Mesh,
  items: ArrayLike<number>,
  size: number,
  vertexOf: (item: number, k: number) => number,
): Uint32Array[] {
  if (items.length === 0) return [];
  const sets = new DisjointSets(items.length);
  // One more than the latest item at each vertex.
  const latest = new Uint32Array(vertexCount(mesh));
  for (let i = 0; i < items.length; i++)
    for (let k = 0; k < size; k++) {
      const vertex = vertexOf(items[i], k);
      if (latest[vertex] > 0) sets.join(i, latest[vertex] - 1);
      latest[vertex] = i + 1;
    }
  const labels = new Int32Array(items.length);
  let count = 0;
  for (let i = 0; i < items.length; i++) labels[i] = sets.find(i) === i ? count++ : labels[sets.find(i)];
  const groups = groupBy(labels, count);
  for (let i = 0; i < items.length; i++) groups.items[i] = items[groups.items[i]];
  return Array.from({ length: count }, (_, group) => groupAt(groups, group));
}

/** Splits faces into patches that are joined by shared vertices. */
export function facePatches(mesh: Mesh, faces: ArrayLike<number>): Uint32Array[] {
  return groupByVertices(mesh, faces, 3, (face, k) => mesh.indices[3 * face + k]);
}

/** The box and area of some faces. Their centre is that of their area. */
export function placeOfFaces(mesh: Mesh, faces: ArrayLike<number>): Place & { area: number } {
  const { positions, indices } = mesh;
  const areas = faceAreas(mesh);
  const box = emptyBox();
  const moment: Vec3 = [0, 0, 0];
  let area = 0;
  for (let i = 0; i < faces.length; i++) {
    const face = faces[i];
    area += areas[face];
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      growBox(box, positions, indices[corner]);
      for (let axis = 0; axis < 3; axis++) moment[axis] += areas[face] * positions[3 * indices[corner] + axis];
    }
  }
  return { area, ...placeOf(box, area > 0 ? (moment.map((x) => x / (3 * area)) as Vec3) : undefined) };
}

export function placeOfVertices(mesh: Mesh, vertices: Iterable<number>): Place {
  const box = emptyBox();
  for (const vertex of vertices) growBox(box, mesh.positions, vertex);
  return placeOf(box);
}
