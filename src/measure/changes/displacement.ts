// How far the surface moved, and which way.
import { dot, norm, subtract, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import { faceAreas, faceNormals } from '../../mesh/faces.ts';
import { type Mesh, vertexCount } from '../../mesh/mesh.ts';
import type { Confidence } from '../../report/report.ts';
import { hausdorff } from '../distance/hausdorff.ts';
import { skinsOf } from './changes.ts';
import { spanOf } from './height.ts';
import { confidenceOfMean, hasMostlyMoved, meanSize, offsetOfWitness, sampleOffsets } from './offsets.ts';
import { findPatches, scrapsIn, signOf } from './patches.ts';

export interface Displacement {
  /** The largest move, positive outward. */
  peak: number;
  /** Null if nothing moved. */
  peakPoint: Vec3 | null;
  mean: number;
  /** Of what moved in or out, the share that moved out. Null if nothing did. */
  outwardFraction: number | null;
  /** Each vertex's signed move, where the meshes have the same faces. */
  byVertex: Float64Array | null;
  /** Left out where the value is exact. */
  confidence: Partial<Record<'peak' | 'mean' | 'outwardFraction', Confidence>>;
}

/** The same faces on the same vertex numbers, so that vertex i of one is vertex i of the other. */
function haveSameFaces(a: Mesh, b: Mesh): boolean {
  const [first, second] = [a, b].map(
    ({ indices }) => new Uint8Array(indices.buffer, indices.byteOffset, indices.byteLength),
  );
  return Buffer.compare(first, second) === 0;
}

/** The share of the weight with a positive offset, leaving out offsets within `threshold` of 0. */
export function outwardShare(offsets: ArrayLike<number>, threshold: number, weights?: number[]): number | null {
  const sums = [0, 0];
  for (let i = 0; i < offsets.length; i++)
    if (Math.abs(offsets[i]) > threshold) sums[+(offsets[i] > 0)] += weights?.[i] ?? 1;
  return sums[0] + sums[1] > 0 ? sums[1] / (sums[0] + sums[1]) : null;
}

/** Each vertex's normal, weighted by area and not made unit length. */
function vertexDirections(mesh: Mesh): Float64Array {
  const [normals, areas] = [faceNormals(mesh), faceAreas(mesh)];
  const directions = new Float64Array(mesh.positions.length);
  for (let corner = 0; corner < mesh.indices.length; corner++) {
    const face = (corner / 3) | 0;
    for (let axis = 0; axis < 3; axis++)
      directions[3 * mesh.indices[corner] + axis] += areas[face] * normals[3 * face + axis];
  }
  return directions;
}

function byVertices(before: Mesh, after: Mesh, epsilon: number): Displacement {
  const directions = vertexDirections(before);
  const byVertex = new Float64Array(vertexCount(before));
  let farthest = 0;
  for (let vertex = 0; vertex < byVertex.length; vertex++) {
    const move = subtract(vectorAt(after.positions, vertex), vectorAt(before.positions, vertex));
    byVertex[vertex] = dot(move, vectorAt(directions, vertex)) < 0 ? -norm(move) : norm(move);
    if (Math.abs(byVertex[vertex]) > Math.abs(byVertex[farthest])) farthest = vertex;
  }
  const peak = byVertex[farthest];
  return {
    peak,
    peakPoint: Math.abs(peak) > epsilon ? vectorAt(after.positions, farthest) : null,
    mean: meanSize(byVertex),
    outwardFraction: outwardShare(byVertex, epsilon),
    byVertex,
    confidence: {},
  };
}

function bySurfaces(before: Mesh, after: Mesh, epsilon: number, sampleCount: number): Displacement {
  const { lower, upper, witness } = hausdorff(before, after, { precision: epsilon, limit: epsilon });
  const offsets = sampleOffsets(before, after, sampleCount);
  // Samples would miss a small change, so what is local is measured place by place.
  const patches = lower <= epsilon || hasMostlyMoved(before, after, epsilon) ? [] : findPatches(before, after, epsilon);
  const scraps = patches.flatMap(scrapsIn);
  const peak = patches
    .map((patch) => signOf(patch) * spanOf(skinsOf(patch, before), before, after, epsilon))
    .reduce(
      (best, each) => (Math.abs(each) > Math.abs(best) + epsilon ? each : best),
      witness ? offsetOfWitness(witness, before) : 0,
    );
  const outwardFraction =
    scraps.length > 0
      ? outwardShare(
          scraps.map(({ offset }) => offset),
          0,
          scraps.map(({ area }) => area),
        )
      : outwardShare(offsets, epsilon);
  const isOneWay = scraps.length > 0 && (outwardFraction === 0 || outwardFraction === 1);
  const shareError = scraps.length > 0 ? 0.05 : 1.5 / Math.sqrt(sampleCount);
  return {
    peak,
    peakPoint: witness && lower > epsilon ? witness.point : null,
    mean: meanSize(offsets),
    outwardFraction,
    byVertex: null,
    confidence: {
      peak: { tier: 'exact', error_abs: upper > 0 ? 2 * epsilon : 0, basis: 'bounded search' },
      mean: confidenceOfMean(offsets, upper),
      outwardFraction: isOneWay ? undefined : { tier: 'estimated', error_abs: shareError, basis: 'area that moved' },
    },
  };
}

/** By each vertex's own move where the meshes have the same faces, else by distance between the surfaces. */
export function measureDisplacement(before: Mesh, after: Mesh, sampleCount: number): Displacement {
  const epsilon = epsilonOf(before, after);
  return haveSameFaces(before, after)
    ? byVertices(before, after, epsilon)
    : bySurfaces(before, after, epsilon, sampleCount);
}
