import { shared } from '../geometry/arrays.ts';
import { boxCenter } from '../geometry/box.ts';
import type { Triangles } from '../geometry/morton.ts';
import { CHUNK_SIZE, chunkCount, startInParallel, type Task } from '../geometry/threads.ts';
import { addScaled, dot, subtract, times, type Vec3, vectorAt } from '../geometry/vector.ts';
import { boundsOf } from '../mesh/bounds.ts';
import { faceAreas, faceNormals, surfaceArea } from '../mesh/faces.ts';
import { derivedAhead, faceCount } from '../mesh/mesh.ts';

/** The numbers that each chunk sums, and where each group of them starts. */
const [SURFACE_MOMENT, AREA_VECTOR, SOLID_MOMENT, VOLUME, SECOND_MOMENTS, SUM_COUNT] = [0, 3, 6, 9, 10, 19];

export interface Mass {
  /** The centre of the surface. */
  centroid: Vec3;
  /** About the centroid, so that an open surface's sum does not change as it moves. */
  signedVolume: number;
  /** These two mean something only if the mesh has a volume. */
  centerOfMass: Vec3;
  /** The inertia tensor about the centre of mass, for a density of 1. */
  inertia: number[][];
}

/** Sums over the tetrahedra that join each face to `origin`. */
export const momentsTask: Task<
  Triangles & { normals: Float64Array; areas: Float64Array; origin: Vec3; sums: Float64Array }
> = {
  name: 'moments',
  run({ positions, indices, normals, areas, origin, sums }, start, end) {
    const sum = new Float64Array(SUM_COUNT);
    const [ox, oy, oz] = origin;
    for (let face = start; face < end; face++) {
      const a = 3 * indices[3 * face];
      const b = 3 * indices[3 * face + 1];
      const c = 3 * indices[3 * face + 2];
      const ax = positions[a] - ox;
      const ay = positions[a + 1] - oy;
      const az = positions[a + 2] - oz;
      const bx = positions[b] - ox;
      const by = positions[b + 1] - oy;
      const bz = positions[b + 2] - oz;
      const cx = positions[c] - ox;
      const cy = positions[c + 1] - oy;
      const cz = positions[c + 2] - oz;
      const x = ax + bx + cx;
      const y = ay + by + cy;
      const z = az + bz + cz;
      const area = areas[face];
      const volume = (area * (ax * normals[3 * face] + ay * normals[3 * face + 1] + az * normals[3 * face + 2])) / 3;
      for (let axis = 0; axis < 3; axis++) {
        const total = axis === 0 ? x : axis === 1 ? y : z;
        sum[SURFACE_MOMENT + axis] += area * total;
        sum[AREA_VECTOR + axis] += area * normals[3 * face + axis];
        sum[SOLID_MOMENT + axis] += volume * total;
      }
      sum[VOLUME] += volume;
      sum[SECOND_MOMENTS] += volume * (ax * ax + bx * bx + cx * cx + x * x);
      sum[SECOND_MOMENTS + 1] += volume * (ax * ay + bx * by + cx * cy + x * y);
      sum[SECOND_MOMENTS + 2] += volume * (ax * az + bx * bz + cx * cz + x * z);
      sum[SECOND_MOMENTS + 4] += volume * (ay * ay + by * by + cy * cy + y * y);
      sum[SECOND_MOMENTS + 5] += volume * (ay * az + by * bz + cy * cz + y * z);
      sum[SECOND_MOMENTS + 8] += volume * (az * az + bz * bz + cz * cz + z * z);
    }
    sums.set(sum, (SUM_COUNT * start) / CHUNK_SIZE);
  },
};

export const massOf = derivedAhead((mesh) => {
  const { positions, indices } = mesh;
  const origin = boxCenter(boundsOf(mesh));
  const sums = shared(Float64Array, SUM_COUNT * chunkCount(faceCount(mesh)));
  const finish = startInParallel(
    momentsTask,
    { positions, indices, normals: faceNormals(mesh), areas: faceAreas(mesh), origin, sums },
    faceCount(mesh),
  );
  return (): Mass => {
    finish();
    const sum = new Float64Array(SUM_COUNT);
    for (let i = 0; i < sums.length; i++) sum[i % SUM_COUNT] += sums[i];

    const volume = sum[VOLUME];
    const centroid = addScaled(origin, vectorAt(sum, SURFACE_MOMENT / 3), 1 / (3 * surfaceArea(mesh) || 1));
    const center = times(vectorAt(sum, SOLID_MOMENT / 3), 1 / (4 * volume || 1));
    const spread = (i: number, j: number): number =>
      sum[SECOND_MOMENTS + 3 * Math.min(i, j) + Math.max(i, j)] / 20 - volume * center[i] * center[j];
    const trace = spread(0, 0) + spread(1, 1) + spread(2, 2);
    return {
      centroid,
      signedVolume: volume - dot(subtract(centroid, origin), vectorAt(sum, AREA_VECTOR / 3)) / 3,
      centerOfMass: addScaled(origin, center, 1),
      inertia: [0, 1, 2].map((i) => [0, 1, 2].map((j) => (i === j ? trace : 0) - spread(i, j))),
    };
  };
});
