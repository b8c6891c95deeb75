import { shared } from '../geometry/arrays.ts';
import type { Triangles } from '../geometry/morton.ts';
import { CHUNK_SIZE, chunkCount, inParallel, type Task } from '../geometry/threads.ts';
import { edgesOf, faceOf, nextInFace } from '../mesh/edges.ts';
import { faceAreas, faceNormals } from '../mesh/faces.ts';
import { vertexFans } from '../mesh/fans.ts';
import { derived, faceCount, vertexCount } from '../mesh/mesh.ts';

/** 30°, less enough that rounding does not decide whether a twelve-sided prism is sharp. */
const SHARP_RADIANS = (29.999 * Math.PI) / 180;
/** The numbers that each chunk gathers. */
const [EDGES, SHARP, ANGLES, CREASE, LARGEST, SUM_COUNT] = [0, 1, 2, 3, 4, 5];

/** Angles are between the normals of an edge's two faces, in radians: 0 where the surface is flat. */
export interface Dihedrals {
  sharpEdgeCount: number;
  max: number;
  mean: number;
  /** How fast the area changes as the surface moves: Σ length · angle, and the length of the boundary. */
  areaRate: number;
}

export const dihedralsTask: Task<
  Triangles & { across: Int32Array; normals: Float64Array; areas: Float64Array; sums: Float64Array }
> = {
  name: 'dihedral angles',
  run({ positions, indices, across, normals, areas, sums }, start, end) {
    const sum = new Float64Array(SUM_COUNT);
    for (let halfEdge = 3 * start; halfEdge < 3 * end; halfEdge++) {
      const other = across[halfEdge];
      if (other < halfEdge) continue;
      const face = faceOf(halfEdge);
      const neighbour = faceOf(other);
      const from = 3 * indices[halfEdge];
      const to = 3 * indices[nextInFace(halfEdge)];
      let squaredLength = 0;
      let squaredChord = 0;
      for (let axis = 0; axis < 3; axis++) {
        const along = positions[to + axis] - positions[from + axis];
        const apart = normals[3 * face + axis] - normals[3 * neighbour + axis];
        squaredLength += along * along;
        squaredChord += apart * apart;
      }
      if (other === halfEdge || across[other] !== halfEdge || areas[face] === 0 || areas[neighbour] === 0) {
        sum[CREASE] += Math.sqrt(squaredLength);
        continue;
      }
      const angle = 2 * Math.asin(Math.min(Math.sqrt(squaredChord) / 2, 1));
      sum[EDGES]++;
      sum[ANGLES] += angle;
      sum[CREASE] += angle * Math.sqrt(squaredLength);
      if (angle >= SHARP_RADIANS) sum[SHARP]++;
      if (angle > sum[LARGEST]) sum[LARGEST] = angle;
    }
    sums.set(sum, (SUM_COUNT * start) / CHUNK_SIZE);
  },
};

export const dihedralsOf = derived((mesh): Dihedrals => {
  const { positions, indices } = mesh;
  const sums = shared(Float64Array, SUM_COUNT * chunkCount(faceCount(mesh)));
  const args = {
    positions,
    indices,
    across: edgesOf(mesh).across,
    normals: faceNormals(mesh),
    areas: faceAreas(mesh),
    sums,
  };
  inParallel(dihedralsTask, args, faceCount(mesh));
  const column = (offset: number): Float64Array => sums.filter((_, i) => i % SUM_COUNT === offset);
  const total = (offset: number): number => column(offset).reduce((sum, each) => sum + each, 0);
  return {
    sharpEdgeCount: total(SHARP),
    max: Math.max(0, ...column(LARGEST)),
    mean: total(ANGLES) / (total(EDGES) || 1),
    areaRate: total(CREASE),
  };
});

/** Writes the angles at each face's first two corners; the third is what is left of π. */
export const cornerAnglesTask: Task<Triangles & { areas: Float64Array; angles: Float64Array }> = {
  name: 'corner angles',
  run({ positions, indices, areas, angles }, start, end) {
    for (let face = start; face < end; face++) {
      let atA = 0;
      let atB = 0;
      for (let axis = 0; axis < 3; axis++) {
        const a = positions[3 * indices[3 * face] + axis];
        const b = positions[3 * indices[3 * face + 1] + axis];
        const c = positions[3 * indices[3 * face + 2] + axis];
        atA += (b - a) * (c - a);
        atB += (a - b) * (c - b);
      }
      angles[2 * face] = Math.PI / 2 - Math.atan(atA / (2 * areas[face]) || 0);
      angles[2 * face + 1] = Math.PI / 2 - Math.atan(atB / (2 * areas[face]) || 0);
    }
  },
};

/** What the angles round each vertex lack of a full turn, or of half a turn on a boundary. In radians. */
export const vertexAngleDefects = derived((mesh): Float64Array => {
  const { positions, indices } = mesh;
  const { across, boundary } = edgesOf(mesh);
  const angles = shared(Float64Array, 2 * faceCount(mesh));
  inParallel(cornerAnglesTask, { positions, indices, areas: faceAreas(mesh), angles }, faceCount(mesh));
  const turned = new Float64Array(vertexCount(mesh));
  for (const halfEdge of boundary)
    for (const end of [halfEdge, nextInFace(halfEdge)]) turned[indices[end]] += Math.PI / 2;
  for (let face = 0; 3 * face < indices.length; face++) {
    if (across[3 * face] < 0) continue;
    turned[indices[3 * face]] += angles[2 * face];
    turned[indices[3 * face + 1]] += angles[2 * face + 1];
    turned[indices[3 * face + 2]] += Math.PI - angles[2 * face] - angles[2 * face + 1];
  }
  const { valences } = vertexFans(mesh);
  for (let vertex = 0; vertex < turned.length; vertex++)
    turned[vertex] = valences[vertex] > 0 ? 2 * Math.PI - turned[vertex] : 0;
  return turned;
});

export const angleDefectsOf = derived((mesh): { total: number; largest: number } => {
  const defects = vertexAngleDefects(mesh);
  let total = 0;
  let largest = 0;
  for (let vertex = 0; vertex < defects.length; vertex++) {
    total += defects[vertex];
    largest = Math.max(largest, Math.abs(defects[vertex]));
  }
  return { total, largest };
});
