// Where a plane cuts a surface, as segments between numbered points.
import { dot, planeBasis, type Vec3 } from '../../geometry/vector.ts';
import { epsilonOf, precisionOf } from '../../mesh/bounds.ts';
import { type Mesh, vertexCount } from '../../mesh/mesh.ts';
import { surfaceOf } from '../surface.ts';

export interface Plane {
  origin: Vec3;
  /** A unit vector. */
  normal: Vec3;
}

/** Seen from the normal's tip, material is to the left of a segment. */
export interface Segment {
  from: number;
  to: number;
  face: number;
}

export interface Cut extends Plane {
  axes: [Vec3, Vec3];
  /** Two numbers a point: its distance from the origin along each of `axes`. */
  points: number[];
  segments: Segment[];
}

/** A face lies in the plane only if it is this nearly parallel to it. */
export const PARALLEL_COSINE = 0.9999;

/** Each vertex's height over the plane: exactly 0 where only rounding parts it, or a face that it is on, from it. */
function heightsOver(mesh: Mesh, { origin, normal }: Plane): Float64Array {
  const { positions, indices } = mesh;
  const { normals } = surfaceOf(mesh);
  const epsilon = epsilonOf(mesh);
  const precision = Math.min(precisionOf(mesh), epsilon);
  const heights = new Float64Array(vertexCount(mesh));
  for (let vertex = 0; vertex < heights.length; vertex++) {
    let height = 0;
    for (let axis = 0; axis < 3; axis++) height += (positions[3 * vertex + axis] - origin[axis]) * normal[axis];
    heights[vertex] = Math.abs(height) <= precision ? 0 : height;
  }
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at];
    const b = indices[at + 1];
    const c = indices[at + 2];
    if (Math.abs(heights[a]) > epsilon || Math.abs(heights[b]) > epsilon || Math.abs(heights[c]) > epsilon) continue;
    const cosine = dot([normals[at], normals[at + 1], normals[at + 2]], normal);
    if (Math.abs(cosine) >= PARALLEL_COSINE) heights[a] = heights[b] = heights[c] = 0;
  }
  return heights;
}

/**
 * The outline of all the material that the plane touches: what lies just below it, and what stands on it. So a plane
 * through a cube's top, or through its bottom, gives that square. A segment that turns up twice is no boundary.
 */
export function cutMesh(mesh: Mesh, plane: Plane): Cut {
  const { positions, indices } = mesh;
  const { origin, normal } = plane;
  const axes = planeBasis(normal);
  const heights = heightsOver(mesh, plane);
  const points: number[] = [];
  const numbers = new Map<number, number>();
  /** Where the edge from a vertex below the plane meets it, or the other vertex if that lies in it. */
  const pointOn = (below: number, above: number): number => {
    const from = heights[above] === 0 ? above : below;
    const key = from * heights.length + above;
    let number = numbers.get(key);
    if (number !== undefined) return number;
    number = numbers.size;
    numbers.set(key, number);
    const share = from === above ? 0 : heights[from] / (heights[from] - heights[above]);
    let [x, y] = [0, 0];
    for (let axis = 0; axis < 3; axis++) {
      const start = positions[3 * from + axis];
      const offset = start - origin[axis] + share * (positions[3 * above + axis] - start);
      x += offset * axes[0][axis];
      y += offset * axes[1][axis];
    }
    points.push(x, y);
    return number;
  };
  const segments = new Map<number, Segment>();
  const toggle = (from: number, to: number, face: number): void => {
    const key = Math.min(from, to) * indices.length + Math.max(from, to);
    if (from !== to && !segments.delete(key)) segments.set(key, { from, to, face });
  };

  const { normals } = surfaceOf(mesh);
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at];
    const b = indices[at + 1];
    const c = indices[at + 2];
    const belowCount = +(heights[a] < 0) + +(heights[b] < 0) + +(heights[c] < 0);
    if (belowCount === 3) continue;
    if (belowCount > 0) {
      let [from, to] = [0, 0];
      for (let k = 0; k < 3; k++) {
        const [start, end] = [indices[at + k], indices[at + ((k + 1) % 3)]];
        if (heights[start] >= 0 && heights[end] < 0) from = pointOn(end, start);
        if (heights[start] < 0 && heights[end] >= 0) to = pointOn(start, end);
      }
      toggle(from, to, at / 3);
    } else if (heights[a] === 0 && heights[b] === 0 && heights[c] === 0) {
      if (dot([normals[at], normals[at + 1], normals[at + 2]], normal) >= 0) continue;
      const corners = [a, c, b].map((vertex) => pointOn(vertex, vertex));
      for (let k = 0; k < 3; k++) toggle(corners[k], corners[(k + 1) % 3], at / 3);
    }
  }
  return { ...plane, axes, points, segments: [...segments.values()] };
}
