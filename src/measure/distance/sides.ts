// The two directions of a comparison, less the faces that both meshes have.
import { shared } from '../../geometry/arrays.ts';
import { NearestSearch } from '../../geometry/nearest.ts';
import { type Vec3, vectorAt } from '../../geometry/vector.ts';
import { boundsOf, largestCoordinate } from '../../mesh/bounds.ts';
import { faceTree } from '../../mesh/faces.ts';
import { joinEqual, mix, tableSize } from '../../mesh/join.ts';
import { derived, faceCount, type Mesh, vertexCount } from '../../mesh/mesh.ts';
import { turnedCorners } from '../../mesh/repeats.ts';
import type { Side } from './gauge.ts';

const TRIAL_VERTICES = 32;

/** Whether any of a few vertices of B lies exactly on A. If none does, too few faces are common to be worth matching. */
function mayShareFaces(a: Mesh, b: Mesh): boolean {
  const search = new NearestSearch(faceTree(a));
  const exactly = 1e-12 * largestCoordinate(boundsOf(a));
  const vertexAt = (i: number): Vec3 => vectorAt(b.positions, Math.floor((i * vertexCount(b)) / TRIAL_VERTICES));
  return Array.from({ length: TRIAL_VERTICES }, (_, i) => vertexAt(i)).some(
    (vertex) => search.distanceFrom(...vertex, exactly) < Infinity,
  );
}

/** For the vertices of each mesh, a number that is the same wherever the position is. */
function commonVertices(a: Mesh, b: Mesh): [Uint32Array, Uint32Array] {
  const positions = new Float64Array(a.positions.length + b.positions.length);
  positions.set(a.positions);
  positions.set(b.positions, a.positions.length);
  const firsts = joinEqual(positions);
  return [firsts.subarray(0, vertexCount(a)), firsts.subarray(vertexCount(a))];
}

/** Flags, in each mesh, the faces that the other has too: the same corners, wound the same way. */
function flagCommonFaces(a: Mesh, b: Mesh): Uint8Array[] {
  const flags = [a, b].map((mesh) => new Uint8Array(faceCount(mesh)));
  const numbers = commonVertices(a, b);
  const [ofA, ofB] = [turnedCorners(a, numbers[0]), turnedCorners(b, numbers[1])];
  // A slot holds one more than a face of A, so that 0 is free.
  const table = new Uint32Array(tableSize(faceCount(a)));
  const mask = table.length - 1;
  const slotOf = (corners: Uint32Array, at: number): number => {
    let slot = mix(mix(mix(mix(0, corners[at]), corners[at + 1]), corners[at + 2]), 0) & mask;
    for (; table[slot] !== 0; slot = (slot + 1) & mask) {
      const other = 3 * table[slot] - 3;
      if (ofA[other] === corners[at] && ofA[other + 1] === corners[at + 1] && ofA[other + 2] === corners[at + 2]) break;
    }
    return slot;
  };
  for (let face = 0; face < flags[0].length; face++) table[slotOf(ofA, 3 * face)] = face + 1;
  for (let face = 0; face < flags[1].length; face++) {
    const match = table[slotOf(ofB, 3 * face)];
    if (match > 0) flags[0][match - 1] = flags[1][face] = 1;
  }
  return flags;
}

function facesWithout(mesh: Mesh, isLeftOut: Uint8Array): Uint32Array {
  const order = faceTree(mesh).faces;
  const faces = shared(Uint32Array, order.length);
  let count = 0;
  for (let slot = 0; slot < order.length; slot++) if (!isLeftOut[order[slot]]) faces[count++] = order[slot];
  return faces.subarray(0, count);
}

/** All of one mesh against another. */
export const wholeSide = (source: Mesh, target: Mesh): Side => ({ source, faces: faceTree(source).faces, target });

function findSides(a: Mesh, b: Mesh): Side[] {
  if (!mayShareFaces(a, b)) return [wholeSide(a, b), wholeSide(b, a)];
  const [commonInA, commonInB] = flagCommonFaces(a, b);
  return [
    { source: a, faces: facesWithout(a, commonInA), target: b },
    { source: b, faces: facesWithout(b, commonInB), target: a },
  ];
}

const sidesWith = derived((a) => derived((b) => findSides(a, b)));

/** A against B, then B against A. A face that both have is at no distance, and is left out. */
export const sidesOf = (a: Mesh, b: Mesh): Side[] => sidesWith(a)(b);
