import { shared } from '../geometry/arrays.ts';
import type { Triangles } from '../geometry/morton.ts';
import { CHUNK_SIZE, chunkCount, startInParallel, type Task } from '../geometry/threads.ts';
import { faceAreas, faceIsDegenerate } from '../mesh/faces.ts';
import { derivedAhead, faceCount, type Mesh } from '../mesh/mesh.ts';

export const SLIVER_QUALITY = 0.05;

/** The numbers that each chunk gathers. */
const [TOTAL, SLIVERS, LEAST, WORST_FACE, SUM_COUNT] = [0, 1, 2, 3, 4];

export interface Quality {
  min: number;
  worstFace: number;
  mean: number;
  /** Faces under SLIVER_QUALITY that are not degenerate. */
  sliverCount: number;
}

/** 4√3 · area / Σ edge²: 1 if equilateral, 0 if degenerate. */
function qualityOfFace({ positions, indices }: Triangles, areas: Float64Array, face: number): number {
  let squares = 0;
  for (let axis = 0; axis < 3; axis++) {
    const a = positions[3 * indices[3 * face] + axis];
    const b = positions[3 * indices[3 * face + 1] + axis];
    const c = positions[3 * indices[3 * face + 2] + axis];
    squares += (a - b) * (a - b) + (b - c) * (b - c) + (c - a) * (c - a);
  }
  return squares > 0 ? (4 * Math.sqrt(3) * areas[face]) / squares : 0;
}

export const qualityTask: Task<Triangles & { areas: Float64Array; isDegenerate: Uint8Array; sums: Float64Array }> = {
  name: 'triangle quality',
  run(args, start, end) {
    const { areas, isDegenerate, sums } = args;
    const sum = new Float64Array(SUM_COUNT);
    sum[LEAST] = Infinity;
    for (let face = start; face < end; face++) {
      const quality = qualityOfFace(args, areas, face);
      sum[TOTAL] += quality;
      sum[SLIVERS] += +(quality < SLIVER_QUALITY) & +(isDegenerate[face] === 0);
      if (quality >= sum[LEAST]) continue;
      sum[LEAST] = quality;
      sum[WORST_FACE] = face;
    }
    sums.set(sum, (SUM_COUNT * start) / CHUNK_SIZE);
  },
};

export const qualityOf = derivedAhead((mesh) => {
  const { positions, indices } = mesh;
  const sums = shared(Float64Array, SUM_COUNT * chunkCount(faceCount(mesh)));
  const args = { positions, indices, areas: faceAreas(mesh), isDegenerate: faceIsDegenerate(mesh), sums };
  const finish = startInParallel(qualityTask, args, faceCount(mesh));
  return (): Quality => {
    finish();
    const quality = { min: Infinity, worstFace: 0, mean: 0, sliverCount: 0 };
    for (let at = 0; at < sums.length; at += SUM_COUNT) {
      quality.mean += sums[at + TOTAL] / faceCount(mesh);
      quality.sliverCount += sums[at + SLIVERS];
      if (sums[at + LEAST] < quality.min) [quality.min, quality.worstFace] = [sums[at + LEAST], sums[at + WORST_FACE]];
    }
    return quality;
  };
});

export function facesUnderQuality(mesh: Mesh, limit: number): Uint32Array {
  const areas = faceAreas(mesh);
  const found: number[] = [];
  for (let face = 0; face < areas.length; face++) if (qualityOfFace(mesh, areas, face) < limit) found.push(face);
  return Uint32Array.from(found);
}
