import { RaySearch } from '../geometry/rays.ts';
import { addScaled, vectorAt } from '../geometry/vector.ts';
import { epsilonOf, precisionOf } from '../mesh/bounds.ts';
import { edgesOf, faceOf } from '../mesh/edges.ts';
import { faceAreas, faceCentroid, faceNormals, faceTree } from '../mesh/faces.ts';
import { derived, type Mesh } from '../mesh/mesh.ts';
import { shellsOf } from '../mesh/shells.ts';

/**
 * `solid` faces outward, and is `nested` if it lies in other material. `void` faces inward, inside a solid, and is
 * `inverted` anywhere else. An `open` shell has a boundary, and a `flat` one encloses nothing.
 */
export type ShellKind = 'solid' | 'nested' | 'void' | 'inverted' | 'open' | 'flat';

export interface ShellMeasures {
  areas: Float64Array;
  signedVolumes: Float64Array;
  largestFaces: Int32Array;
}

export const shellMeasures = derived((mesh): ShellMeasures => {
  const { positions, indices } = mesh;
  const { labels, count } = shellsOf(mesh);
  const [normals, areaOf] = [faceNormals(mesh), faceAreas(mesh)];
  const [areas, signedVolumes] = [new Float64Array(count), new Float64Array(count)];
  const largestFaces = new Int32Array(count).fill(-1);
  // Each volume is summed about a point of its own shell, so that its distance from the others costs no digits.
  const anchors = new Uint32Array(count);
  for (let face = 0; face < labels.length; face++) {
    const shell = labels[face];
    if (shell < 0) continue;
    const at = 3 * indices[3 * face];
    if (largestFaces[shell] < 0) anchors[shell] = at;
    if (largestFaces[shell] < 0 || areaOf[face] > areaOf[largestFaces[shell]]) largestFaces[shell] = face;
    let height = 0;
    for (let axis = 0; axis < 3; axis++)
      height += (positions[at + axis] - positions[anchors[shell] + axis]) * normals[3 * face + axis];
    areas[shell] += areaOf[face];
    signedVolumes[shell] += (height * areaOf[face]) / 3;
  }
  return { areas, signedVolumes, largestFaces };
});

/** Each shell's kind. It is judged at one point, which stands for the whole shell unless shells cross. */
export const shellKinds = derived((mesh): ShellKind[] => {
  const { labels, count } = shellsOf(mesh);
  const { areas, signedVolumes, largestFaces } = shellMeasures(mesh);
  const epsilon = epsilonOf(mesh);
  const leastThickness = Math.min(precisionOf(mesh), epsilon) / 2;
  const isOpen = new Uint8Array(count);
  for (const halfEdge of edgesOf(mesh).boundary) isOpen[labels[faceOf(halfEdge)]] = 1;
  let current = 0;
  const others =
    count > 1
      ? new RaySearch(faceTree(mesh), (face) => labels[face] >= 0 && labels[face] !== current && !isOpen[labels[face]])
      : null;
  return Array.from(signedVolumes, (volume, shell): ShellKind => {
    if (isOpen[shell]) return 'open';
    const thickness = (2 * volume) / areas[shell];
    if (!(thickness > leastThickness || thickness < -epsilon)) return 'flat';
    current = shell;
    // Just inside the shell, so that a neighbour that it only touches does not count.
    const face = largestFaces[shell];
    const depth = Math.sign(volume) * Math.min(epsilon, Math.abs(thickness) / 2);
    const enclosures =
      others?.windingNumber(addScaled(faceCentroid(mesh, face), vectorAt(faceNormals(mesh), face), -depth)) ?? 0;
    if (volume > 0) return enclosures > 0 ? 'nested' : 'solid';
    return enclosures > 0 ? 'void' : 'inverted';
  });
});

export const enclosedWrongly = (mesh: Mesh): boolean =>
  shellKinds(mesh).some((kind) => kind === 'nested' || kind === 'inverted');

/** Cheap where no shell faces inward. */
export function hasInvertedBody(mesh: Mesh): boolean {
  return shellMeasures(mesh).signedVolumes.some((volume) => volume < 0) && shellKinds(mesh).includes('inverted');
}
