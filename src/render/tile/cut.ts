import { nextInFace } from '../../mesh/edges.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import type { Plane } from './camera.ts';

function heightsOver({ positions }: Mesh, { origin, normal }: Plane): Float64Array {
  const heights = new Float64Array(positions.length / 3);
  for (let vertex = 0; vertex < heights.length; vertex++)
    for (let axis = 0; axis < 3; axis++)
      heights[vertex] += (positions[3 * vertex + axis] - origin[axis]) * normal[axis];
  return heights;
}

/** Where a plane meets the faces, six numbers a segment. */
export function cutSegments(mesh: Mesh, plane: Plane): number[] {
  const { positions, indices } = mesh;
  const heights = heightsOver(mesh, plane);
  const ends: number[] = [];
  for (let halfEdge = 0; halfEdge < indices.length; halfEdge++) {
    const from = indices[halfEdge];
    const to = indices[nextInFace(halfEdge)];
    if (heights[from] < 0 === heights[to] < 0) continue;
    const share = heights[from] / (heights[from] - heights[to]);
    for (let axis = 0; axis < 3; axis++)
      ends.push(positions[3 * from + axis] + share * (positions[3 * to + axis] - positions[3 * from + axis]));
  }
  return ends;
}

/** The corners of what a cutaway leaves, as arrays of x, y, z triples. */
export function pointsLeftBy(mesh: Mesh, plane: Plane): ArrayLike<number>[] {
  const heights = heightsOver(mesh, plane);
  return [mesh.positions.filter((_, i) => heights[(i / 3) | 0] < 0), cutSegments(mesh, plane)];
}
