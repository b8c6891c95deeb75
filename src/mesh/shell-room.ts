import { groupAt } from '../geometry/arrays.ts';
import { boxCenter, boxDiagonal, squaredBoxGap } from '../geometry/box.ts';
import { segmentTree } from '../geometry/segments.ts';
import { dot, subtract, vectorAt } from '../geometry/vector.ts';
import { faceNormals } from './faces.ts';
import { derived, type Mesh } from './mesh.ts';
import { shellBoxes, shellFaces, shellsOf } from './shells.ts';

/** Shells of up to this many faces get a closer look, where their boxes are within this share of a diagonal. */
const [FEW_FACES, CLOSE] = [64, 1 / 8];

/** The greatest height of some faces' corners along a direction. */
function reachOf({ positions, indices }: Mesh, faces: Uint32Array, x: number, y: number, z: number): number {
  let reach = -Infinity;
  for (let i = 0; i < faces.length; i++)
    for (let corner = 3 * faces[i]; corner < 3 * faces[i] + 3; corner++) {
      const at = 3 * indices[corner];
      reach = Math.max(reach, x * positions[at] + y * positions[at + 1] + z * positions[at + 2]);
    }
  return reach;
}

/** The boxes of tilted parts overlap. This is their gap across the face of one that looks most towards the other. */
function gapAcrossFace(mesh: Mesh, shell: number, other: number): number {
  const [own, others] = [groupAt(shellFaces(mesh), shell), groupAt(shellFaces(mesh), other)];
  if (Math.max(own.length, others.length) > FEW_FACES) return 0;
  const normals = faceNormals(mesh);
  const towards = subtract(boxCenter(shellBoxes(mesh)[other]), boxCenter(shellBoxes(mesh)[shell]));
  let best = vectorAt(normals, own[0]);
  for (let i = 1; i < own.length; i++)
    if (dot(vectorAt(normals, own[i]), towards) > dot(best, towards)) best = vectorAt(normals, own[i]);
  const [x, y, z] = best;
  return Math.max(-reachOf(mesh, others, -x, -y, -z) - reachOf(mesh, own, x, y, z), 0);
}

/**
 * For each shell, a distance within which there is no other. A shell with room meets no other and lies in none, which
 * spares a plate of many parts the searches between bodies.
 */
export const shellRoom = derived((mesh): Float64Array => {
  const room = new Float64Array(shellsOf(mesh).count).fill(Infinity);
  if (room.length < 2) return room;
  const boxes = new Float64Array(6 * room.length);
  shellBoxes(mesh).forEach(({ min, max }, shell) => {
    boxes.set(min, 6 * shell);
    boxes.set(max, 6 * shell + 3);
  });
  // A box's diagonal has that same box.
  const { boxes: nodeBoxes, faces: shells, starts, ends, seconds } = segmentTree(boxes);
  const search = (shell: number, slot: number, node: number): void => {
    if (squaredBoxGap(nodeBoxes, node, boxes, shell) >= room[shell]) return;
    if (seconds[node] === 0) {
      for (let i = starts[node]; i < ends[node]; i++) {
        const squared = squaredBoxGap(boxes, shells[i], boxes, shell);
        if (i === slot || squared >= room[shell]) continue;
        const isClose = squared < (CLOSE * boxDiagonal(shellBoxes(mesh)[shell])) ** 2;
        room[shell] = Math.min(
          room[shell],
          Math.max(squared, isClose ? gapAcrossFace(mesh, shell, shells[i]) ** 2 : 0),
        );
      }
      return;
    }
    const isFirstNearer = slot < starts[seconds[node]];
    search(shell, slot, isFirstNearer ? node + 1 : seconds[node]);
    search(shell, slot, isFirstNearer ? seconds[node] : node + 1);
  };
  for (let slot = 0; slot < shells.length; slot++) search(shells[slot], slot, 0);
  return room.map(Math.sqrt);
});
