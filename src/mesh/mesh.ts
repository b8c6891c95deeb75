import { shared } from '../geometry/arrays.ts';
import { type Vec3, vectorAt } from '../geometry/vector.ts';
import type { Finding } from '../report/report.ts';
import type { Appearance } from './appearance.ts';
import type { Units, UpAxis } from './units.ts';

/** A named run of faces: an STL solid, an OBJ group, a 3MF object or a glTF node. */
export interface MeshObject {
  name: string;
  firstFace: number;
  faceCount: number;
  /** The 3MF build item that it belongs to, counted from 0. */
  item?: number;
}

/** Where a mesh came from, and what loading it found. */
export interface MeshSource {
  /** The file's base name, for messages. */
  name: string;
  format: string;
  byteCount: number;
  /** Absolute paths of the file and of every side file that it names. Empty for a mesh given in memory. */
  files: string[];
  /** For each vertex of the file, the mesh's vertex that it became, or −1. Null when they are the same. */
  fileVertices: Int32Array | null;
  unreferencedVertexCount: number;
  findings: Finding[];
}

/**
 * A welded triangle mesh. It is plain data that never changes, so it can be posted to a worker and cached.
 * Faces keep the file's order, and every vertex is used.
 */
export interface Mesh {
  /** x, y, z of each vertex. */
  readonly positions: Float64Array;
  /** Three vertices a face, anticlockwise from outside. Corner and half-edge 3f + k belong to face f. */
  readonly indices: Uint32Array;
  /** One step of the file's own precision at its largest coordinate; 0 if the numbers show no rounding. */
  readonly step: number;
  readonly units: Units | null;
  readonly up: UpAxis;
  /** In face order, covering every face. */
  readonly objects: MeshObject[];
  readonly appearance: Appearance | null;
  readonly source: MeshSource;
}

export const faceCount = (mesh: Mesh): number => mesh.indices.length / 3;
export const vertexCount = (mesh: Mesh): number => mesh.positions.length / 3;

export function faceCorners(
  { positions, indices }: Pick<Mesh, 'positions' | 'indices'>,
  face: number,
): [Vec3, Vec3, Vec3] {
  return [
    vectorAt(positions, indices[3 * face]),
    vectorAt(positions, indices[3 * face + 1]),
    vectorAt(positions, indices[3 * face + 2]),
  ];
}

/** A mesh of triangles that are already welded and use every vertex. Its precision, units and name follow `like`. */
export function createMesh(positions: ArrayLike<number>, indices: ArrayLike<number>, like?: Mesh): Mesh {
  const name = like?.source.name ?? 'mesh';
  const mesh: Mesh = {
    positions: shared(Float64Array, positions.length),
    indices: shared(Uint32Array, indices.length),
    step: like?.step ?? 0,
    units: like?.units ?? null,
    up: like?.up ?? 'z',
    objects: [{ name, firstFace: 0, faceCount: indices.length / 3 }],
    appearance: null,
    source: {
      name,
      format: 'memory',
      byteCount: 0,
      files: [],
      fileVertices: null,
      unreferencedVertexCount: 0,
      findings: [],
    },
  };
  mesh.positions.set(positions);
  mesh.indices.set(indices);
  return mesh;
}

/** A quantity that is computed once for each mesh, when it is first asked for. Callers must not change it. */
export function derived<Value>(compute: (mesh: Mesh) => Value): (mesh: Mesh) => Value {
  const cache = new WeakMap<Mesh, Value>();
  return (mesh) => cache.getOrInsertComputed(mesh, compute);
}

/**
 * A derived quantity that other threads can begin before it is needed. `begin` starts the work and returns the
 * function that finishes it.
 */
export function derivedAhead<Value>(
  begin: (mesh: Mesh) => () => Value,
): ((mesh: Mesh) => Value) & { start(mesh: Mesh): void } {
  const start = derived(begin);
  return Object.assign(
    derived((mesh) => start(mesh)()),
    { start },
  );
}
