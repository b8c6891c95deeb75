import { boxCenter } from '../../geometry/box.ts';
import { NearestSearch } from '../../geometry/nearest.ts';
import { segmentTree } from '../../geometry/segments.ts';
import { dot, subtract, type Vec3 } from '../../geometry/vector.ts';
import { boundsOf } from '../../mesh/bounds.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { slicesAlong, spanAlong } from '../section/measure.ts';
import type { DistanceFrom } from './deviation.ts';

export interface Extrusion {
  height: number;
  /** The mean area of the slices, and the most that one differs from it, as a share. */
  profileArea: number;
  areaVariation: number;
  distanceFrom: DistanceFrom;
}

const SLICE_COUNT = 9;

/** An extrusion's surface is its two ends, and its middle section swept between them. */
export function asExtrusion(solid: Mesh, axis: Vec3): Extrusion {
  const plane = { origin: boxCenter(boundsOf(solid)), normal: axis };
  const [low, high] = spanAlong(solid, plane);
  const slices = slicesAlong(solid, plane, SLICE_COUNT);
  const areas = slices.map(({ section }) => section.netArea ?? 0);
  const profileArea = areas.reduce((sum, area) => sum + area) / SLICE_COUNT;
  const { points, segments, axes } = slices[SLICE_COUNT >> 1].section.cut;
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
