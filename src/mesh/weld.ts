import { indicesOf, sequence, shared } from '../geometry/arrays.ts';
import { boxAround, boxDiagonal } from '../geometry/box.ts';
import { float32Step, largestCoordinate, roundingAllowance } from './bounds.ts';
import { edgesOf, faceOf, nextInFace } from './edges.ts';
import { startFaceGeometry } from './faces.ts';
import { countKept, joinEqual, joinNear } from './join.ts';
import type { MeshObject } from './mesh.ts';
import { findShells } from './shells.ts';

export type Weld = 'auto' | 'exact' | 'none' | number;

export interface Unwelded {
  positions: Float32Array | Float64Array;
  /** Null when every corner has a vertex of its own. */
  indices: Uint32Array | null;
  objects: MeshObject[];
  step: number;
}

export interface Welded {
  positions: Float64Array;
  indices: Uint32Array;
  /** For each vertex of an indexed file, the vertex that it became, or −1. */
  fileVertices: Int32Array | null;
  unreferencedVertexCount: number;
  /** The file's own indices left edges open that equal positions closed. */
  wasOpenByIndex: boolean;
  /** The vertices at which a hairline crack was closed. */
  crackVertices: Uint32Array;
}

/** Keeps the vertices that are their own first, in order. `firsts` is turned into each old vertex's new number. */
function keepFirsts(positions: Float32Array | Float64Array, firsts: Uint32Array | Int32Array): Float64Array {
  const kept = shared(Float64Array, 3 * countKept(firsts));
  for (let vertex = 0, next = 0; vertex < firsts.length; vertex++) {
    if (firsts[vertex] === vertex) {
      kept[3 * next] = positions[3 * vertex];
      kept[3 * next + 1] = positions[3 * vertex + 1];
      kept[3 * next + 2] = positions[3 * vertex + 2];
      firsts[vertex] = next++;
    } else if (firsts[vertex] >= 0) firsts[vertex] = firsts[firsts[vertex]];
  }
  return kept;
}

function renumber(indices: Uint32Array, numbers: Uint32Array | Int32Array): Uint32Array {
  const renumbered = shared(Uint32Array, indices.length);
  for (let corner = 0; corner < indices.length; corner++) renumbered[corner] = numbers[indices[corner]];
  return renumbered;
}

function merge(mesh: Welded, firsts: Uint32Array): Welded {
  if (countKept(firsts) === firsts.length) return mesh;
  const positions = keepFirsts(mesh.positions, firsts);
  const fileVertices = mesh.fileVertices?.map((vertex) => (vertex < 0 ? -1 : firsts[vertex])) ?? null;
  return { ...mesh, positions, indices: renumber(mesh.indices, firsts), fileVertices };
}

const UNTOUCHED = { wasOpenByIndex: false, crackVertices: new Uint32Array() };

function dropUnused(positions: Float32Array | Float64Array, indices: Uint32Array): Welded {
  const fileVertices = shared(Int32Array, positions.length / 3).fill(-1);
  for (let corner = 0; corner < indices.length; corner++) fileVertices[indices[corner]] = indices[corner];
  const kept = keepFirsts(positions, fileVertices);
  const unreferencedVertexCount = fileVertices.length - kept.length / 3;
  return {
    ...UNTOUCHED,
    positions: kept,
    indices: renumber(indices, fileVertices),
    fileVertices,
    unreferencedVertexCount,
  };
}

/** A soup has no vertex numbers to keep, so its first join makes them. */
function indexSoup({ positions, objects }: Unwelded, weld: Weld): Welded {
  let groups: Int32Array | undefined;
  if (weld === 'auto' && objects.length > 1) {
    groups = shared(Int32Array, positions.length / 3);
    for (const [id, { firstFace, faceCount }] of objects.entries())
      groups.fill(id, 3 * firstFace, 3 * (firstFace + faceCount));
  }
  const indices = weld === 'none' ? sequence(positions.length / 3) : joinEqual(positions, groups);
  return {
    ...UNTOUCHED,
    positions: keepFirsts(positions, indices),
    indices,
    fileVertices: null,
    unreferencedVertexCount: 0,
  };
}

/** Joins equal positions among the pieces that have an open edge: within each of `objects`, or else across them all. */
function joinOpenPieces(mesh: Welded, objects?: MeshObject[]): Welded {
  const { boundary } = edgesOf(mesh);
  if (boundary.length === 0) return mesh;
  const { labels, count } = findShells(mesh);
  const isOpen = new Uint8Array(count);
  for (const halfEdge of boundary) isOpen[labels[faceOf(halfEdge)]] = 1;
  const groups = shared(Int32Array, mesh.positions.length / 3).fill(-1);
  for (const [id, { firstFace, faceCount }] of (objects ?? [{ firstFace: 0, faceCount: labels.length }]).entries())
    for (let corner = 3 * firstFace; corner < 3 * (firstFace + faceCount); corner++) {
      const shell = labels[faceOf(corner)];
      if (shell >= 0 && isOpen[shell]) groups[mesh.indices[corner]] = id;
    }
  return merge(mesh, joinEqual(mesh.positions, groups));
}

/** Joins vertices of open edges that are within one float32 step: CAD exports leave such cracks. */
function closeCracks(mesh: Welded, step: number): Welded {
  const { boundary } = edgesOf(mesh);
  if (boundary.length === 0) return mesh;
  const isOnBoundary = new Uint8Array(mesh.positions.length / 3);
  for (const halfEdge of boundary)
    isOnBoundary[mesh.indices[halfEdge]] = isOnBoundary[mesh.indices[nextInFace(halfEdge)]] = 1;
  const box = boxAround(mesh.positions);
  // Far from the origin a float32 step can be as large as the part, which a more precise file has not rounded to.
  const reach = Math.min(float32Step(largestCoordinate(box)), roundingAllowance(boxDiagonal(box), step));
  const firsts = sequence(isOnBoundary.length);
  joinNear(mesh.positions, indicesOf(isOnBoundary), reach, true, firsts);
  const moved = firsts.filter((first, vertex) => first !== vertex);
  return { ...merge(mesh, firsts), crackVertices: moved.map((vertex) => firsts[vertex]) };
}

/** Joins vertices as the mode says, and drops unused ones. Faces keep their order. */
export function weldMesh(file: Unwelded, weld: Weld): Welded {
  const asFiled = file.indices ? dropUnused(file.positions, file.indices) : indexSoup(file, weld);
  if (weld === 'none') return asFiled;
  if (weld !== 'auto') {
    const exact = file.indices ? merge(asFiled, joinEqual(asFiled.positions)) : asFiled;
    if (weld === 'exact' || weld === 0) return exact;
    const firsts = sequence(exact.positions.length / 3);
    joinNear(exact.positions, firsts.slice(), weld, false, firsts);
    return merge(exact, firsts);
  }
  // Most meshes need no more joining, so other threads measure the faces while this one finds the edges.
  startFaceGeometry(asFiled);
  const withinObjects = file.indices ? joinOpenPieces(asFiled, file.objects) : asFiled;
  const joined = file.objects.length > 1 ? joinOpenPieces(withinObjects) : withinObjects;
  const wasOpenByIndex = file.indices !== null && edgesOf(joined).boundary.length < edgesOf(asFiled).boundary.length;
  return { ...closeCracks(joined, file.step), wasOpenByIndex };
}
