// Signed distances between a surface before and after. Positive means that material was added there.
import { NearestSearch } from '../../geometry/nearest.ts';
import { RaySearch } from '../../geometry/rays.ts';
import { cross, norm, subtract, type Vec3 } from '../../geometry/vector.ts';
import { edgesOf, isClosed } from '../../mesh/edges.ts';
import { faceNormals, faceTree } from '../../mesh/faces.ts';
import { faceCorners, type Mesh } from '../../mesh/mesh.ts';
import { sampleSurface } from '../../mesh/sampling.ts';
import type { Confidence } from '../../report/report.ts';
import type { Witness } from '../distance/hausdorff.ts';
import { massOf } from '../mass.ts';

export type OffsetAt = (x: number, y: number, z: number) => number;

function isOnOpenEdge(mesh: Mesh, face: number, point: Vec3): boolean {
  const { across } = edgesOf(mesh);
  return [0, 1, 2].some((k) => {
    if (across[3 * face + k] !== 3 * face + k) return false;
    const corners = faceCorners(mesh, face);
    const along = subtract(corners[(k + 1) % 3], corners[k]);
    return norm(cross(along, subtract(point, corners[k]))) <= 1e-6 * norm(along) ** 2;
  });
}

/** The offset of points on one surface from the other. `isOriginal` says that the other is the earlier one. */
export function offsetsFrom(other: Mesh, isOriginal: boolean): OffsetAt {
  const search = new NearestSearch(faceTree(other));
  const rays = isClosed(other) ? new RaySearch(faceTree(other)) : null;
  const outward = rays && massOf(other).signedVolume < 0 ? -1 : 1;
  const normals = faceNormals(other);
  const isOutside = (x: number, y: number, z: number, distance: number): boolean => {
    // Past an open edge the other mesh has no surface at all.
    if (!rays && isOnOpenEdge(other, search.face, search.point)) return true;
    const at = 3 * search.face;
    const height = (x - search.x) * normals[at] + (y - search.y) * normals[at + 1] + (z - search.z) * normals[at + 2];
    if (Math.abs(height) >= 0.999 * distance) return outward * height >= 0;
    // Beside an edge or a corner, one face's normal cannot tell the side.
    return rays ? rays.windingNumber([x, y, z]) === 0 : height >= 0;
  };
  return (x, y, z) => {
    const distance = search.distanceFrom(x, y, z);
    return isOutside(x, y, z, distance) === isOriginal ? distance : -distance;
  };
}

/** The same without the sign, which costs more than the distance. */
export function distancesFrom(other: Mesh): OffsetAt {
  const search = new NearestSearch(faceTree(other));
  return (x, y, z) => search.distanceFrom(x, y, z);
}

export function offsetOfWitness({ point, side }: Witness, before: Mesh): number {
  return offsetsFrom(side.target, side.target === before)(...point);
}

/** The offsets of `count` points of the earlier surface, then of as many of the later. */
export function sampleOffsets(before: Mesh, after: Mesh, count: number, measureFrom = offsetsFrom): Float64Array {
  const offsets = new Float64Array(2 * count);
  for (const [k, mesh] of [before, after].entries()) {
    const { points } = sampleSurface(mesh, count);
    const offsetAt = measureFrom(k === 0 ? after : before, k === 1);
    for (let i = 0; i < count; i++)
      offsets[k * count + i] = offsetAt(points[3 * i], points[3 * i + 1], points[3 * i + 2]);
  }
  return offsets;
}

export function meanSize(offsets: Float64Array): number {
  return offsets.reduce((sum, offset) => sum + Math.abs(offset), 0) / offsets.length;
}

/** Three standard errors, and what a place of the greatest distance could add if every sample missed it. */
export function confidenceOfMean(offsets: Float64Array, greatest: number): Confidence {
  const count = offsets.length;
  const mean = meanSize(offsets);
  const variance = offsets.reduce((sum, offset) => sum + (Math.abs(offset) - mean) ** 2, 0) / count;
  const error_abs = 3 * Math.sqrt(variance / count) + (6 * greatest) / count;
  return { tier: 'sampled', error_abs, basis: `${count} samples` };
}

/** Fixed, so that no verdict depends on `sample_count`. */
const SURVEY_SAMPLES = 128;

export function hasMostlyMoved(before: Mesh, after: Mesh, threshold: number): boolean {
  const offsets = sampleOffsets(before, after, SURVEY_SAMPLES, distancesFrom);
  return offsets.filter((offset) => offset > threshold).length > offsets.length / 2;
}
