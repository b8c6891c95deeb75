import { shared } from '../geometry/arrays.ts';
import type { Triangles } from '../geometry/morton.ts';
import { startInParallel, type Task } from '../geometry/threads.ts';
import { faceAreas, faceIsDegenerate } from '../mesh/faces.ts';
import { derivedAhead, faceCount, type Mesh } from '../mesh/mesh.ts';

export const SLIVER_QUALITY = 0.05;

export interface Quality {
  /** 4√3 · area / Σ edge² for each face: 1 if equilateral, 0 if degenerate. */
  byFace: Float64Array;
  min: number;
  worstFace: number;
  mean: number;
  /** Faces under SLIVER_QUALITY that are not degenerate. */
  sliverCount: number;
}

export const qualityTask: Task<Triangles & { areas: Float64Array; byFace: Float64Array }> = {
  name: 'triangle quality',
  run({ positions, indices, areas, byFace }, start, end) {
    for (let face = start; face < end; face++) {
      let squares = 0;
      for (let axis = 0; axis < 3; axis++) {
        const a = positions[3 * indices[3 * face] + axis];
        const b = positions[3 * indices[3 * face + 1] + axis];
        const c = positions[3 * indices[3 * face + 2] + axis];
        squares += (a - b) * (a - b) + (b - c) * (b - c) + (c - a) * (c - a);
      }
      byFace[face] = squares > 0 ? (4 * Math.sqrt(3) * areas[face]) / squares : 0;
    }
  },
};

export const qualityOf = derivedAhead((mesh) => {
  const byFace = shared(Float64Array, faceCount(mesh));
  const finish = startInParallel(
    qualityTask,
    { positions: mesh.positions, indices: mesh.indices, areas: faceAreas(mesh), byFace },
    byFace.length,
  );
  return (): Quality => {
    finish();
    const isDegenerate = faceIsDegenerate(mesh);
    let worstFace = 0;
    let sum = 0;
    let sliverCount = 0;
    for (let face = 0; face < byFace.length; face++) {
      sum += byFace[face];
      if (byFace[face] < byFace[worstFace]) worstFace = face;
      if (byFace[face] < SLIVER_QUALITY && !isDegenerate[face]) sliverCount++;
    }
    return { byFace, min: byFace[worstFace], worstFace, mean: sum / byFace.length, sliverCount };
  };
});

export function facesUnderQuality(mesh: Mesh, limit: number): Uint32Array {
  const found: number[] = [];
  for (const [face, quality] of qualityOf(mesh).byFace.entries()) if (quality < limit) found.push(face);
  return Uint32Array.from(found);
}
