// Signed distances between a surface before and after. Positive means that material was added there.
import { NearestSearch } from '../../geometry/nearest.ts';
import { RaySearch } from '../../geometry/rays.ts';
import { isClosed } from '../../mesh/edges.ts';
import { faceNormals, faceTree } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { sampleSurface } from '../../mesh/sampling.ts';
import type { Confidence } from '../../report/report.ts';
import type { Witness } from '../distance/hausdorff.ts';

export type OffsetAt = (x: number, y: number, z: number) => number;

/** The offset of points on one surface from the other. `isOriginal` says that the other is the earlier one. */
export function offsetsFrom(other: Mesh, isOriginal: boolean): OffsetAt {
  const search = new NearestSearch(faceTree(other));
  const rays = isClosed(other) ? new RaySearch(faceTree(other)) : null;
  const normals = faceNormals(other);
  return (x, y, z) => {
    const distance = search.distanceFrom(x, y, z);
    const at = 3 * search.face;
    const height = (x - search.x) * normals[at] + (y - search.y) * normals[at + 1] + (z - search.z) * normals[at + 2];
    // Beside an edge or a corner, one face's normal cannot tell the side.
    const isOutside = rays && Math.abs(height) < 0.999 * distance ? rays.windingNumber([x, y, z]) === 0 : height >= 0;
    return isOutside === isOriginal ? distance : -distance;
  };
}

export function offsetOfWitness({ point, side }: Witness, before: Mesh): number {
  return offsetsFrom(side.target, side.target === before)(...point);
}

/** The offsets of `count` points of the earlier surface, then of as many of the later. */
export function sampleOffsets(before: Mesh, after: Mesh, count: number): Float64Array {
  const offsets = new Float64Array(2 * count);
  for (const [k, mesh] of [before, after].entries()) {
    const { points } = sampleSurface(mesh, count);
    const offsetAt = offsetsFrom(k === 0 ? after : before, k === 1);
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
  const offsets = sampleOffsets(before, after, SURVEY_SAMPLES);
  return offsets.filter((offset) => Math.abs(offset) > threshold).length > offsets.length / 2;
}
