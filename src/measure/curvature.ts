import { cleared, shared } from '../geometry/arrays.ts';
import type { Triangles } from '../geometry/morton.ts';
import { CHUNK_SIZE, chunkCount, startInParallel, type Task } from '../geometry/threads.ts';
import { edgesOf, faceOf, nextInFace } from '../mesh/edges.ts';
import { faceAreas, faceNormals } from '../mesh/faces.ts';
import { vertexFans } from '../mesh/fans.ts';
import { derived, derivedAhead, faceCount, vertexCount } from '../mesh/mesh.ts';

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

export const dihedralsOf = derivedAhead((mesh) => {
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
  const finish = startInParallel(dihedralsTask, args, faceCount(mesh));
  return (): Dihedrals => {
    finish();
    const column = (offset: number): Float64Array => sums.filter((_, i) => i % SUM_COUNT === offset);
    const total = (offset: number): number => column(offset).reduce((sum, each) => sum + each, 0);
    return {
      sharpEdgeCount: total(SHARP),
      max: Math.max(0, ...column(LARGEST)),
      mean: total(ANGLES) / (total(EDGES) || 1),
      areaRate: total(CREASE),
    };
  };
});

/** Adds each corner's angle to its vertex. Faces share vertices, so it cannot be split between threads. */
export const cornerAnglesTask: Task<Triangles & { across: Int32Array; areas: Float64Array; turned: Float64Array }> = {
  name: 'corner angles',
  run({ positions, indices, across, areas, turned }, start, end) {
    for (let face = start; face < end; face++) {
      if (across[3 * face] < 0) continue;
      const a = indices[3 * face];
      const b = indices[3 * face + 1];
      const c = indices[3 * face + 2];
      const ux = positions[3 * b] - positions[3 * a];
      const uy = positions[3 * b + 1] - positions[3 * a + 1];
      const uz = positions[3 * b + 2] - positions[3 * a + 2];
      const along =
        ux * (positions[3 * c] - positions[3 * a]) +
        uy * (positions[3 * c + 1] - positions[3 * a + 1]) +
        uz * (positions[3 * c + 2] - positions[3 * a + 2]);
      const atA = Math.PI / 2 - Math.atan(along / (2 * areas[face]) || 0);
      const atB = Math.PI / 2 - Math.atan((ux * ux + uy * uy + uz * uz - along) / (2 * areas[face]) || 0);
      turned[a] += atA;
      turned[b] += atB;
      turned[c] += Math.PI - atA - atB;
    }
  },
};

/** What the angles round each vertex lack of a full turn, or of half a turn on a boundary. In radians. */
export const vertexAngleDefects = derivedAhead((mesh) => {
  const { positions, indices } = mesh;
  const { across, boundary } = edgesOf(mesh);
  const turned = cleared(Float64Array, vertexCount(mesh));
  const args = { positions, indices, across, areas: faceAreas(mesh), turned };
  const finish = startInParallel(cornerAnglesTask, args, faceCount(mesh), faceCount(mesh));
  return (): Float64Array => {
    finish();
    for (const halfEdge of boundary)
      for (const end of [halfEdge, nextInFace(halfEdge)]) turned[indices[end]] += Math.PI / 2;
    const { valences } = vertexFans(mesh);
    for (let vertex = 0; vertex < turned.length; vertex++)
      turned[vertex] = valences[vertex] > 0 ? 2 * Math.PI - turned[vertex] : 0;
    return turned;
  };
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
