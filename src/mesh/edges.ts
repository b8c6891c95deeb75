import { cleared, groupBy, shared } from '../geometry/arrays.ts';
import type { Mesh } from './mesh.ts';

/** Half-edge h runs from corner h to the next corner of its face. A face with a repeated vertex has no edges. */
export interface Edges {
  /** For each half-edge, the next one on the same edge, in a ring: itself on a boundary, −1 with a repeated vertex. */
  across: Int32Array;
  count: number;
  /** One half-edge of each edge that has one face. */
  boundary: Uint32Array;
  /** One half-edge of each edge that has three or more. */
  nonManifold: Uint32Array;
  /** One half-edge of each edge whose two faces run the same way along it. */
  misoriented: Uint32Array;
  /** Faces with a repeated vertex. */
  collapsedFaceCount: number;
}

export const faceOf = (halfEdge: number): number => (halfEdge / 3) | 0;
export const nextInFace = (halfEdge: number): number => (halfEdge % 3 === 2 ? halfEdge - 2 : halfEdge + 1);
export const previousInFace = (halfEdge: number): number => (halfEdge % 3 === 0 ? halfEdge + 2 : halfEdge - 1);

/** The other half-edge of an edge with exactly two faces, else −1. */
export function twinOf(across: Int32Array, halfEdge: number): number {
  const other = across[halfEdge];
  return other >= 0 && other !== halfEdge && across[other] === halfEdge ? other : -1;
}

/** Writes each half-edge's lower vertex, or −1 if its face repeats one. Returns the number of such faces. */
function writeLowerVertices(indices: Uint32Array, lower: Int32Array): number {
  let collapsed = 0;
  for (let h = 0; h < indices.length; h += 3) {
    const a = indices[h];
    const b = indices[h + 1];
    const c = indices[h + 2];
    const repeats = a === b || b === c || c === a;
    if (repeats) collapsed++;
    lower[h] = repeats ? -1 : Math.min(a, b);
    lower[h + 1] = repeats ? -1 : Math.min(b, c);
    lower[h + 2] = repeats ? -1 : Math.min(c, a);
  }
  return collapsed;
}

/** Sorts half-edges by their lower vertex, then rings those of one vertex that have the same upper one. */
function findEdges(indices: Uint32Array, vertexCount: number): Edges {
  const across = shared(Int32Array, indices.length);
  const collapsedFaceCount = writeLowerVertices(indices, across);
  const { starts, items } = groupBy(across, vertexCount);
  const boundary: number[] = [];
  const nonManifold: number[] = [];
  const misoriented: number[] = [];
  // For each upper vertex, one more than the slot in `items` of the first half-edge to it.
  const firstSlots = cleared(Uint32Array, vertexCount);
  const firsts: number[] = [];
  let count = 0;
  for (let lower = 0; lower < vertexCount; lower++) {
    let found = 0;
    for (let slot = starts[lower]; slot < starts[lower + 1]; slot++) {
      const h = items[slot];
      const upper = indices[h] ^ indices[nextInFace(h)] ^ lower;
      if (firstSlots[upper] > starts[lower]) {
        const first = items[firstSlots[upper] - 1];
        across[h] = across[first];
        across[first] = h;
      } else {
        firstSlots[upper] = slot + 1;
        across[h] = h;
        firsts[found++] = h;
      }
    }
    for (let i = 0; i < found; i++) {
      const h = firsts[i];
      if (across[h] === h) boundary.push(h);
      else if (across[across[h]] !== h) nonManifold.push(h);
      else if (indices[across[h]] === indices[h]) misoriented.push(h);
    }
    count += found;
  }
  const [open, crowded, opposed] = [boundary, nonManifold, misoriented].map((list) => Uint32Array.from(list));
  return { across, count, boundary: open, nonManifold: crowded, misoriented: opposed, collapsedFaceCount };
}

// Kept by index array, so that welding's table, and that of a moved copy, serve the mesh too.
const cache = new WeakMap<Uint32Array, Edges>();

export function edgesOf({ positions, indices }: Pick<Mesh, 'positions' | 'indices'>): Edges {
  return cache.getOrInsertComputed(indices, () => findEdges(indices, positions.length / 3));
}

/** No boundary edge and no non-manifold edge. */
export function isWatertight(mesh: Mesh): boolean {
  const { count, boundary, nonManifold } = edgesOf(mesh);
  return count > 0 && boundary.length === 0 && nonManifold.length === 0;
}

export const isConsistentlyWound = (mesh: Mesh): boolean => edgesOf(mesh).misoriented.length === 0;

/** Watertight and consistently wound, so that it has an inside. It may still cross itself. */
export const isClosed = (mesh: Mesh): boolean => isWatertight(mesh) && isConsistentlyWound(mesh);

export function squaredLengthOf({ positions, indices }: Mesh, halfEdge: number): number {
  const from = 3 * indices[halfEdge];
  const to = 3 * indices[nextInFace(halfEdge)];
  const x = positions[to] - positions[from];
  const y = positions[to + 1] - positions[from + 1];
  const z = positions[to + 2] - positions[from + 2];
  return x * x + y * y + z * z;
}

/** Six numbers for each half-edge: its two ends. */
export function edgeSegments({ positions, indices }: Mesh, halfEdges: ArrayLike<number>): Float64Array {
  const segments = new Float64Array(6 * halfEdges.length);
  for (let i = 0; i < halfEdges.length; i++)
    for (let axis = 0; axis < 3; axis++) {
      segments[6 * i + axis] = positions[3 * indices[halfEdges[i]] + axis];
      segments[6 * i + 3 + axis] = positions[3 * indices[nextInFace(halfEdges[i])] + axis];
    }
  return segments;
}
