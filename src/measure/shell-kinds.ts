import { RaySearch } from '../geometry/rays.ts';
import { addScaled, type Vec3, vectorAt } from '../geometry/vector.ts';
import { epsilonOf, precisionOf } from '../mesh/bounds.ts';
import { edgesOf, faceOf } from '../mesh/edges.ts';
import { faceAreas, faceCentroid, faceNormals, faceTree } from '../mesh/faces.ts';
import { derived, type Mesh } from '../mesh/mesh.ts';
import { shellRoom } from '../mesh/shell-room.ts';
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

/** Counts how often the closed shells other than one enclose a point. A shell with room needs no ray. */
function enclosureCounter(mesh: Mesh, isOpen: Uint8Array): (point: Vec3, own: number) => number {
  const { labels } = shellsOf(mesh);
  let current = 0;
  const isOther = (shell: number): boolean => shell >= 0 && shell !== current && !isOpen[shell];
  let rays: RaySearch | undefined;
  return (point, own) => {
    current = own;
    if (shellRoom(mesh)[own] > 0) return 0;
    rays ??= new RaySearch(faceTree(mesh), (face) => isOther(labels[face]));
    return rays.windingNumber(point);
  };
}

/** Each shell's kind. It is judged at one point, which stands for the whole shell unless shells cross. */
export const shellKinds = derived((mesh): ShellKind[] => {
  const { labels, count } = shellsOf(mesh);
  const { areas, signedVolumes, largestFaces } = shellMeasures(mesh);
  const epsilon = epsilonOf(mesh);
  const leastThickness = Math.min(precisionOf(mesh), epsilon) / 2;
  const isOpen = new Uint8Array(count);
  for (const halfEdge of edgesOf(mesh).boundary) isOpen[labels[faceOf(halfEdge)]] = 1;
  const enclosuresOf = count > 1 ? enclosureCounter(mesh, isOpen) : () => 0;
  const answers = new Map<string, number>();
  return Array.from(signedVolumes, (volume, shell): ShellKind => {
    if (isOpen[shell]) return 'open';
    const thickness = (2 * volume) / areas[shell];
    if (!(thickness > leastThickness || thickness < -epsilon)) return 'flat';
    // Just inside the shell, so that a neighbour that it only touches does not count.
    const face = largestFaces[shell];
    const depth = Math.sign(volume) * Math.min(epsilon, Math.abs(thickness) / 2);
    const point = addScaled(faceCentroid(mesh, face), vectorAt(faceNormals(mesh), face), -depth);
    // Copies in one place share an answer, which spares a ray through the whole heap for each.
    const key = `${point} ${volume}`;
    const enclosures = answers.get(key) ?? enclosuresOf(point, shell);
    if (enclosures !== 0) answers.set(key, enclosures);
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
