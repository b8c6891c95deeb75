import type { NearestSearch } from '../../geometry/nearest.ts';
import { type Transform, transformPoint } from '../../geometry/transform.ts';
import { type Vec3, vectorAt } from '../../geometry/vector.ts';
import { faceCentroid, faceTree } from '../../mesh/faces.ts';
import { faceCount, type Mesh } from '../../mesh/mesh.ts';
import { sampleSurface } from '../../mesh/sampling.ts';

/** Points on a surface: half spread by area, and half by face, since small features have many faces. */
export function probePoints(mesh: Mesh, count: number): Vec3[] {
  const { points } = sampleSurface(mesh, count / 2);
  const byFace = Math.min(count / 2, faceCount(mesh));
  const { faces } = faceTree(mesh);
  return [
    ...Array.from({ length: count / 2 }, (_, i) => vectorAt(points, i)),
    ...Array.from({ length: byFace }, (_, i) => faceCentroid(mesh, faces[Math.floor((i * faces.length) / byFace)])),
  ];
}

/** How far a point lands from a surface; Infinity if it is past `limit`. */
export function missOf(point: Vec3, transform: Transform, search: NearestSearch, limit = Infinity): number {
  const [x, y, z] = transformPoint(transform, point);
  return search.distanceFrom(x, y, z, limit);
}

/** How far a map's linear part is from changing nothing. Among turns, it grows with the angle. */
export function sizeOfMotion(m: Transform): number {
  return Math.hypot(m[0] - 1, m[1], m[2], m[4], m[5] - 1, m[6], m[8], m[9], m[10] - 1);
}

export function smallestFirst(motions: Transform[]): Transform[] {
  return motions
    .map((motion) => ({ motion, size: sizeOfMotion(motion) }))
    .sort((first, second) => first.size - second.size)
    .map(({ motion }) => motion);
}
