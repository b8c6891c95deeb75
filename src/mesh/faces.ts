import { shared } from '../geometry/arrays.ts';
import { type Bvh, buildBvh } from '../geometry/bvh.ts';
import type { Triangles } from '../geometry/morton.ts';
import { projectionAxis } from '../geometry/predicates.ts';
import { CHUNK_SIZE, chunkCount, startInParallel, type Task } from '../geometry/threads.ts';
import { add, times, type Vec3 } from '../geometry/vector.ts';
import { boundsOf } from './bounds.ts';
import { derived, faceCorners, type Mesh } from './mesh.ts';

interface FaceGeometry {
  normals: Float64Array;
  areas: Float64Array;
  isDegenerate: Uint8Array;
  chunkAreas: Float64Array;
}

export const faceGeometryTask: Task<Triangles & FaceGeometry> = {
  name: 'face geometry',
  run({ positions, indices, normals, areas, isDegenerate, chunkAreas }, start, end) {
    const chunk = start / CHUNK_SIZE;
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
        chunkAreas[chunk] += length / 2;
        normals[3 * face] = x / length;
        normals[3 * face + 1] = y / length;
        normals[3 * face + 2] = z / length;
      }
    }
  },
};

// Kept by the arrays themselves, so that it can begin before welding has made a mesh of them.
const begun = new WeakMap<Float64Array, { indices: Uint32Array; finish: () => FaceGeometry }>();

/** Lets other threads measure the faces. The function returned finishes that. */
export function startFaceGeometry({ positions, indices }: Triangles): () => FaceGeometry {
  const known = begun.get(positions);
  if (known?.indices === indices) return known.finish;
  const count = indices.length / 3;
  const geometry = {
    normals: shared(Float64Array, 3 * count),
    areas: shared(Float64Array, count),
    isDegenerate: shared(Uint8Array, count),
    chunkAreas: shared(Float64Array, chunkCount(count)),
  };
  const finishTask = startInParallel(faceGeometryTask, { positions, indices, ...geometry }, count);
  const finish = (): FaceGeometry => {
    finishTask();
    return geometry;
  };
  begun.set(positions, { indices, finish });
  return finish;
}

const faceGeometry = derived((mesh): FaceGeometry => startFaceGeometry(mesh)());

/** A unit x, y, z for each face; zero where the face is too thin for float64 to give it one. */
export const faceNormals = (mesh: Mesh): Float64Array => faceGeometry(mesh).normals;
export const faceAreas = (mesh: Mesh): Float64Array => faceGeometry(mesh).areas;
/** 1 for each face whose corners are exactly collinear. */
export const faceIsDegenerate = (mesh: Mesh): Uint8Array => faceGeometry(mesh).isDegenerate;

export const surfaceArea = derived((mesh): number =>
  faceGeometry(mesh).chunkAreas.reduce((sum, area) => sum + area, 0),
);

export function faceCentroid(mesh: Mesh, face: number): Vec3 {
  return times(faceCorners(mesh, face).reduce(add), 1 / 3);
}

/** The one tree that serves pairs, rays and nearest points. */
export const faceTree = derived((mesh): Bvh => buildBvh(mesh, boundsOf(mesh)));
