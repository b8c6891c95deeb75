import { boxCenter } from '../../geometry/box.ts';
import { NearestSearch } from '../../geometry/nearest.ts';
import { segmentTree } from '../../geometry/segments.ts';
import { addScaled, dot, subtract, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { boundsOf } from '../../mesh/bounds.ts';
import { faceAreas, faceNormals } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { cutMesh, type Plane } from '../section/cut.ts';
import { spanAlong } from '../section/measure.ts';
import type { DistanceFrom } from './deviation.ts';

export interface Extrusion {
  height: number;
  /** The mean area of the slices, and the most that one differs from it, as a share. */
  profileArea: number;
  areaVariation: number;
  distanceFrom: DistanceFrom;
}

const SLICE_COUNT = 9;

/** The share of a triangle, whose corners are at these rising heights, that is under a level. */
function shareUnder(level: number, low: number, middle: number, high: number): number {
  if (level <= low || level >= high) return level > low ? 1 : 0;
  return level < middle
    ? (level - low) ** 2 / ((middle - low) * (high - low))
    : 1 - (high - level) ** 2 / ((high - middle) * (high - low));
}

/** A slice closes the surface under it, so its area is that surface's, seen along the axis. That takes no cut. */
function sliceAreas(solid: Mesh, { origin, normal }: Plane, levels: number[]): number[] {
  const { positions, indices } = solid;
  const [normals, areas] = [faceNormals(solid), faceAreas(solid)];
  const heightOf = (corner: number): number => dot(subtract(vectorAt(positions, indices[corner]), origin), normal);
  const sums = new Float64Array(levels.length);
  for (let face = 0; face < areas.length; face++) {
    const shadow = -areas[face] * dot(vectorAt(normals, face), normal);
    const a = heightOf(3 * face);
    const b = heightOf(3 * face + 1);
    const c = heightOf(3 * face + 2);
    const middle = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    for (let i = 0; i < levels.length; i++)
      sums[i] += shadow * shareUnder(levels[i], Math.min(a, b, c), middle, Math.max(a, b, c));
  }
  return [...sums];
}

/** An extrusion's surface is its two ends, and its middle section swept between them. */
export function asExtrusion(solid: Mesh, axis: Vec3): Extrusion {
  const plane = { origin: boxCenter(boundsOf(solid)), normal: axis };
  const [low, high] = spanAlong(solid, plane);
  const levelOf = (slice: number): number => low + ((slice + 0.5) * (high - low)) / SLICE_COUNT;
  const areas = sliceAreas(
    solid,
    plane,
    Array.from({ length: SLICE_COUNT }, (_, slice) => levelOf(slice)),
  );
  const profileArea = areas.reduce((sum, area) => sum + area) / SLICE_COUNT;
  const { points, segments, axes } = cutMesh(solid, {
    origin: addScaled(plane.origin, axis, (low + high) / 2),
    normal: axis,
  });
  const ends = segments.flatMap(({ from, to }) => [
    points[2 * from],
    points[2 * from + 1],
    0,
    points[2 * to],
    points[2 * to + 1],
    0,
  ]);
  const outline = ends.length > 0 ? new NearestSearch(segmentTree(ends)) : null;
  return {
    height: high - low,
    profileArea,
    areaVariation: Math.max(...areas.map((area) => Math.abs(area / profileArea - 1) || 0)),
    distanceFrom(x, y, z) {
      const offset = subtract([x, y, z], plane.origin);
      const toEnd = Math.max(Math.min(dot(offset, axis) - low, high - dot(offset, axis)), 0);
      return Math.min(toEnd, outline?.distanceFrom(dot(offset, axes[0]), dot(offset, axes[1]), 0, toEnd) ?? toEnd);
    },
  };
}
