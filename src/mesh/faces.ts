import { shared } from '../geometry/arrays.ts';
import { type Bvh, buildBvh } from '../geometry/bvh.ts';
import type { Triangles } from '../geometry/morton.ts';
import { projectionAxis } from '../geometry/predicates.ts';
import { inParallel, type Task } from '../geometry/threads.ts';
import { add, times, type Vec3 } from '../geometry/vector.ts';
import { derived, faceCorners, faceCount, type Mesh } from './mesh.ts';

interface FaceGeometry {
  normals: Float64Array;
  areas: Float64Array;
  isDegenerate: Uint8Array;
}

export const faceGeometryTask: Task<Triangles & FaceGeometry> = {
  name: 'face geometry',
  run({ positions, indices, normals, areas, isDegenerate }, start, end) {
    for (let face = start; face < end; face++) {
      const a = indices[3 * face];
      const b = indices[3 * face + 1];
      const c = indices[3 * face + 2];
      const ux = positions[3 * b] - positions[3 * a];
      const uy = positions[3 * b + 1] - positions[3 * a + 1];
      const uz = positions[3 * b + 2] - positions[3 * a + 2];
      const vx = positions[3 * c] - positions[3 * a];
      const vy = positions[3 * c + 1] - positions[3 * a + 1];
      const vz = positions[3 * c + 2] - positions[3 * a + 2];
      const x = uy * vz - uz * vy;
      const y = uz * vx - ux * vz;
      const z = ux * vy - uy * vx;
      const squared = x * x + y * y + z * z;
      if (squared <= 1e-28 * (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz))
        isDegenerate[face] = projectionAxis(positions, a, b, c) < 0 ? 1 : 0;
      else {
        const length = Math.sqrt(squared);
        areas[face] = length / 2;
        normals[3 * face] = x / length;
        normals[3 * face + 1] = y / length;
        normals[3 * face + 2] = z / length;
      }
    }
  },
};

const faceGeometry = derived((mesh): FaceGeometry => {
  const count = faceCount(mesh);
  const geometry = {
    normals: shared(Float64Array, 3 * count),
    areas: shared(Float64Array, count),
    isDegenerate: shared(Uint8Array, count),
  };
  inParallel(faceGeometryTask, { positions: mesh.positions, indices: mesh.indices, ...geometry }, count);
  return geometry;
});

/** A unit x, y, z for each face; zero where the face is too thin for float64 to give it one. */
export const faceNormals = (mesh: Mesh): Float64Array => faceGeometry(mesh).normals;
export const faceAreas = (mesh: Mesh): Float64Array => faceGeometry(mesh).areas;
/** 1 for each face whose corners are exactly collinear. */
export const faceIsDegenerate = (mesh: Mesh): Uint8Array => faceGeometry(mesh).isDegenerate;

export const surfaceArea = derived((mesh): number => {
  const areas = faceAreas(mesh);
  let sum = 0;
  for (let face = 0; face < areas.length; face++) sum += areas[face];
  return sum;
});

export function faceCentroid(mesh: Mesh, face: number): Vec3 {
  return times(faceCorners(mesh, face).reduce(add), 1 / 3);
}

/** The one tree that serves pairs, rays and nearest points. */
export const faceTree = derived((mesh): Bvh => buildBvh(mesh));
