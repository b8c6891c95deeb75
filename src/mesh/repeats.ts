// Instancing gone wrong can heap thousands of copies in one place. They add nothing to the shape, and much to the work.
import { groupAt, sequence } from '../geometry/arrays.ts';
import { diagonalOf } from './bounds.ts';
import { subMesh } from './copies.ts';
import { surfaceArea } from './faces.ts';
import { joinEqual } from './join.ts';
import { derived, faceCount, type Mesh } from './mesh.ts';
import { shellFaces, shellsOf } from './shells.ts';

/** In units of D². A mesh with less area holds no heap worth looking for. */
const AREA_OF_A_HEAP = 16;

/** Each face's corners by the numbers given for its vertices, starting at the least. */
export function turnedCorners({ indices }: Mesh, numbers: Uint32Array): Uint32Array {
  const turned = new Uint32Array(indices.length);
  for (let at = 0; at < indices.length; at += 3) {
    const x = numbers[indices[at]];
    const y = numbers[indices[at + 1]];
    const z = numbers[indices[at + 2]];
    const least = x <= y && x <= z ? 0 : y <= z ? 1 : 2;
    turned[at + ((3 - least) % 3)] = x;
    turned[at + ((4 - least) % 3)] = y;
    turned[at + ((5 - least) % 3)] = z;
  }
  return turned;
}

/** For each face, the first with its corners at the same positions, wound the same way. Null if there is no heap. */
export const firstCopies = derived((mesh): Uint32Array | null => {
  if (!(surfaceArea(mesh) > AREA_OF_A_HEAP * diagonalOf(mesh) ** 2)) return null;
  const firsts = joinEqual(Float64Array.from(turnedCorners(mesh, joinEqual(mesh.positions))));
  return firsts.some((first, face) => first !== face) ? firsts : null;
});

/** The same surface with one face of each heap, so with other face numbers. */
export function withoutHeaps(mesh: Mesh): Mesh {
  const firsts = firstCopies(mesh);
  return firsts
    ? subMesh(
        mesh,
        sequence(faceCount(mesh)).filter((face) => firsts[face] === face),
      )
    : mesh;
}

/** For each shell, the earlier one that it repeats face for face, or else itself. */
export const originalShells = derived((mesh): Uint32Array => {
  const { labels, count } = shellsOf(mesh);
  const firsts = firstCopies(mesh);
  if (!firsts) return sequence(count);
  return sequence(count).map((shell) => {
    const faces = groupAt(shellFaces(mesh), shell);
    const other = labels[firsts[faces[0]]];
    const isWhole = other >= 0 && faces.length === groupAt(shellFaces(mesh), other).length;
    return isWhole && faces.every((face) => labels[firsts[face]] === other) ? other : shell;
  });
});
