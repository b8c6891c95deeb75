// The material that walls are measured in: bodies that overlap or share a face are one piece.
import { addScaled, dot, type Vec3, vectorAt } from '../geometry/vector.ts';
import { epsilonOf } from '../mesh/bounds.ts';
import { createMesh, derived, type Mesh } from '../mesh/mesh.ts';
import { shellRoom } from '../mesh/shell-room.ts';
import { shellsOf } from '../mesh/shells.ts';
import { uniteBodies } from '../solid/boolean.ts';
import { surfaceOf } from './surface.ts';
import { Prism } from './thickness/prism.ts';
import { sweepFaces } from './thickness/shortlist.ts';
import { countShells, requireMaterial } from './volume.ts';

/** The faces that lie against another body, and the most that rounding has moved such a pair apart or together. */
function findContact(mesh: Mesh): { faces: Set<number>; gap: number } {
  const { labels } = shellsOf(mesh);
  const epsilon = epsilonOf(mesh);
  const contact = { faces: new Set<number>(), gap: 0 };
  const [near, far] = [-2 * epsilon, 2 * epsilon];
  const room = shellRoom(mesh);
  if (room.every((gap) => gap > far)) return contact;
  const prism = new Prism(mesh, -1, ({ face, target, shallowest, deepest }) => {
    // A piece that the search's own depth cuts short belongs to faces that part: they touch along a line at most.
    const gap = Math.max(-shallowest, deepest);
    if (labels[face] === labels[target] || gap > epsilon) return;
    contact.faces.add(face);
    contact.gap = Math.max(contact.gap, gap);
    prism.beam.far = 0;
  });
  const readFace = (face: number): void => {
    if (room[labels[face]] <= far) prism.sweep(face, near, far);
  };
  sweepFaces(mesh, -1, [prism.beam], { near, far, readFace });
  return contact;
}

/** Moves some faces outward by at least a distance. */
function pushOut(mesh: Mesh, faces: Set<number>, depth: number): Mesh {
  const { normals } = surfaceOf(mesh);
  const moves = new Map<number, Vec3>();
  for (const face of faces)
    for (const vertex of mesh.indices.subarray(3 * face, 3 * face + 3)) {
      const [move = [0, 0, 0], normal] = [moves.get(vertex), vectorAt(normals, face)];
      moves.set(vertex, addScaled(move, normal, Math.max(depth - dot(move, normal), 0)));
    }
  const pushed = createMesh(mesh.positions, mesh.indices, mesh);
  for (const [vertex, move] of moves)
    for (let axis = 0; axis < 3; axis++) pushed.positions[3 * vertex + axis] += move[axis];
  return pushed;
}

const fused = derived(async (material): Promise<Mesh> => {
  if (countShells(material, 'solid') < 2) return material;
  const { faces, gap } = findContact(material);
  if (faces.size === 0) return material;
  // Rounding leaves a hairline between tilted faces, which a union would keep.
  return uniteBodies(gap > 0 ? pushOut(material, faces, Math.max(gap, surfaceOf(material).noise / 2)) : material);
});

/**
 * The solid to measure walls in, which every other function here takes. It is the mesh itself unless bodies overlap
 * or share a face; then it is their union, with other face numbers. `question` ends "so it has no ...".
 */
export async function wallSolid(mesh: Mesh, question = 'walls to measure'): Promise<Mesh> {
  return fused(await requireMaterial(mesh, question));
}
