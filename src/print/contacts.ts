// How the bodies of one mesh meet each other.
import { nodesApart } from '../geometry/bvh-bounds.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import { clipToPrism, polygonArea, polygonPerimeter } from '../geometry/polygon.ts';
import { RaySearch } from '../geometry/rays.ts';
import { facesMeet } from '../geometry/triangles-meet.ts';
import { addScaled, dot, normalize, subtract, type Vec3, vectorAt } from '../geometry/vector.ts';
import { crossingOf } from '../measure/crossing-pair.ts';
import { shellKinds, shellMeasures } from '../measure/shell-kinds.ts';
import { epsilonOf } from '../mesh/bounds.ts';
import { faceCentroid, faceIsDegenerate, faceNormals, faceTree } from '../mesh/faces.ts';
import { derived, faceCorners, type Mesh } from '../mesh/mesh.ts';
import { originalShells } from '../mesh/repeats.ts';
import { shellRoom } from '../mesh/shell-room.ts';
import { shellsOf } from '../mesh/shells.ts';

export interface Contacts {
  /** Shells that print as one piece: they share a face or overlap, or one lies in the other. */
  fused: DisjointSets;
  /** Shells that meet at all, if only in a point. */
  touching: DisjointSets;
  /** Faces where a cavity breaks through the body that holds it, or into another of its cavities. */
  breaches: Set<number>;
}

const MIXED = -1;
/** Faces with a lesser dot product of their normals may lie against each other. */
const OPPOSED = -0.99;
/** Meets no axis, diagonal or other direction that a design favours. */
const ASKEW = normalize([0.5377, 0.3188, 0.7806]);

function faceBoxesApart({ positions, indices }: Mesh, a: number, b: number, gap: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const a0 = positions[3 * indices[3 * a] + axis];
    const a1 = positions[3 * indices[3 * a + 1] + axis];
    const a2 = positions[3 * indices[3 * a + 2] + axis];
    const b0 = positions[3 * indices[3 * b] + axis];
    const b1 = positions[3 * indices[3 * b + 1] + axis];
    const b2 = positions[3 * indices[3 * b + 2] + axis];
    if (Math.min(a0, a1, a2) - Math.max(b0, b1, b2) > gap || Math.min(b0, b1, b2) - Math.max(a0, a1, a2) > gap)
      return true;
  }
  return false;
}

/**
 * Visits the pairs of faces that may be within `gap` of each other, unless their shells `areSettled`. Visits may
 * settle more shells, and whole nodes of such are then skipped, so that a heap of copies stays quick.
 */
function visitUnsettledPairs(
  mesh: Mesh,
  gap: number,
  areSettled: (shell: number, other: number) => boolean,
  visit: (a: number, b: number) => void,
): void {
  const tree = faceTree(mesh);
  const { seconds, starts, ends, faces } = tree;
  const { labels } = shellsOf(mesh);
  const isDegenerate = faceIsDegenerate(mesh);
  // For each node, a shell with which all its faces are settled, or MIXED.
  const shells = new Int32Array(seconds.length).fill(MIXED);
  const areAlike = (a: number, b: number): boolean => a >= 0 && b >= 0 && areSettled(a, b);
  const settle = (node: number): void => {
    const first = labels[faces[starts[node]]];
    if (seconds[node] === 0) {
      for (let slot = starts[node]; slot < ends[node]; slot++) if (!areAlike(first, labels[faces[slot]])) return;
    } else if (!areAlike(shells[node + 1], shells[seconds[node]])) return;
    shells[node] = first;
  };
  const searchLeaves = (a: number, b: number): void => {
    for (let i = starts[a]; i < ends[a]; i++)
      for (let j = a === b ? i + 1 : starts[b]; j < ends[b]; j++) {
        const face = faces[i];
        const other = faces[j];
        if (isDegenerate[face] || isDegenerate[other] || areSettled(labels[face], labels[other])) continue;
        if (!faceBoxesApart(mesh, face, other, gap)) visit(face, other);
      }
  };
  const search = (a: number, b: number): void => {
    if (areAlike(shells[a], shells[b]) || nodesApart(tree, a, tree, b, gap)) return;
    const [larger, smaller] = ends[a] - starts[a] >= ends[b] - starts[b] ? [a, b] : [b, a];
    if (seconds[larger] === 0) searchLeaves(a, b);
    else if (a !== b) for (const child of [larger + 1, seconds[larger]]) search(child, smaller);
    else {
      for (const child of [a + 1, seconds[a]]) search(child, child);
      search(a + 1, seconds[a]);
    }
    settle(a);
    settle(b);
  };
  for (let node = seconds.length - 1; node >= 0; node--) settle(node);
  search(0, 0);
}

/** The faces look at each other, and are within ε over a patch wider than ε. */
function lieAgainst(mesh: Mesh, a: number, b: number, epsilon: number): boolean {
  const [own, normal] = [vectorAt(faceNormals(mesh), a), vectorAt(faceNormals(mesh), b)];
  if (dot(own, normal) > OPPOSED) return false;
  const corners = faceCorners(mesh, b);
  const patch = clipToPrism(faceCorners(mesh, a), corners, normal);
  if (patch.some((point) => Math.abs(dot(subtract(point, corners[0]), normal)) > epsilon)) return false;
  return 2 * polygonArea(patch) > epsilon * polygonPerimeter(patch);
}

/** For each cavity or nested solid, the smallest outward-facing shell round it; −1 for other shells. */
function hostsOf(mesh: Mesh): number[] {
  const { labels } = shellsOf(mesh);
  const { signedVolumes, largestFaces } = shellMeasures(mesh);
  const rays = new RaySearch(faceTree(mesh));
  return shellKinds(mesh).map((kind, shell) => {
    if (kind !== 'void' && kind !== 'nested') return -1;
    if (kind === 'nested' && originalShells(mesh)[shell] !== shell) return originalShells(mesh)[shell];
    const face = largestFaces[shell];
    // On the side of the material, so that a plug in a cavity is not taken for its host.
    const inside: Vec3 = addScaled(faceCentroid(mesh, face), vectorAt(faceNormals(mesh), face), -epsilonOf(mesh));
    const windings = new Map<number, number>();
    for (const hit of rays.allHits(inside, ASKEW))
      windings.set(labels[hit.face], (windings.get(labels[hit.face]) ?? 0) + (hit.isLeaving ? 1 : -1));
    const around = [...windings].flatMap(([other, winding]) => (other !== shell && winding > 0 ? [other] : []));
    return around.sort((a, b) => signedVolumes[a] - signedVolumes[b])[0] ?? -1;
  });
}

export const contactsOf = derived((mesh): Contacts => {
  const { labels, count } = shellsOf(mesh);
  const [fused, touching] = [new DisjointSets(count), new DisjointSets(count)];
  const contacts: Contacts = { fused, touching, breaches: new Set() };
  if (shellRoom(mesh).every((gap) => gap > epsilonOf(mesh))) return contacts;
  const [epsilon, kinds, hosts] = [epsilonOf(mesh), shellKinds(mesh), hostsOf(mesh)];
  const fuse = (a: number, b: number): void => {
    fused.join(a, b);
    touching.join(a, b);
  };
  for (const [shell, host] of hosts.entries()) if (host >= 0) fuse(shell, host);
  const bodyOf = (shell: number): number => (kinds[shell] === 'void' ? hosts[shell] : shell);

  // A cavity is fused with its host from the start, and still has to be looked at for a breach.
  const hasCavities = kinds.includes('void');
  const areSettled = (shell: number, other: number): boolean =>
    shell === other || (!hasCavities && fused.find(shell) === fused.find(other));

  visitUnsettledPairs(mesh, epsilon, areSettled, (a, b) => {
    const [shell, other] = [labels[a], labels[b]];
    const isOneBody = bodyOf(shell) === bodyOf(other);
    if (fused.find(shell) === fused.find(other) && !isOneBody) return;
    if (lieAgainst(mesh, a, b, epsilon)) return fuse(shell, other);
    if (!facesMeet(mesh.positions, mesh.indices, a, b)) return;
    touching.join(shell, other);
    // Two open shells that meet are the sides of a crack, which is a fault of its own.
    const isCrack = kinds[shell] === 'open' && kinds[other] === 'open';
    if (!isCrack && !crossingOf(mesh, a, b, epsilon)) return;
    fuse(shell, other);
    if (isOneBody) contacts.breaches.add(a).add(b);
  });
  return contacts;
});
