import { type Box, emptyBox, growBox } from '../geometry/box.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import { PairSearch, startProgress } from '../geometry/pairs.ts';
import { facesMeet } from '../geometry/triangles-meet.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { epsilonOf } from '../mesh/bounds.ts';
import { subMesh } from '../mesh/copies.ts';
import { isConsistentlyWound, isWatertight } from '../mesh/edges.ts';
import { derived, faceCount, type Mesh } from '../mesh/mesh.ts';
import { facePatches } from '../mesh/patches.ts';
import { originalShells } from '../mesh/repeats.ts';
import { shellFaces, shellsOf } from '../mesh/shells.ts';
import { crossingOf } from './crossing-pair.ts';
import { findWitnesses } from './overlap-witness.ts';
import { indexFaces, selfIntersectingFaces } from './self-intersection.ts';
import { enclosedWrongly } from './shell-kinds.ts';

export interface Crossings {
  /** Faces that pass through another, or lie on one that faces the same way, by more than rounding. */
  faces: Uint32Array;
  /** Those faces in connected sets, each with the box of the crossing itself. */
  places: { faces: Uint32Array; box: Box }[];
  /** Lines along which they cross, six numbers a segment. Past PAIRS_TRACED, only some of them. */
  seams: number[];
}

/** Up to this many pairs every one is looked at, for an exact box. After that a face needs only one. */
const PAIRS_TRACED = 20_000;

/** Calls back for the crossing pairs among the touching faces, which it names by their place in that list. */
function visitCrossingPairs(
  mesh: Mesh,
  touching: Uint32Array,
  epsilon: number,
  visit: (a: number, b: number, points: Vec3[]) => void,
): void {
  const index = indexFaces(mesh, touching);
  const { positions, indices } = index.tree;
  const progress = startProgress(index);
  let pairCount = 0;
  new PairSearch(index, progress, (a, b) => {
    const points = facesMeet(positions, indices, a, b) && crossingOf(mesh, touching[a], touching[b], epsilon);
    if (!points) return;
    visit(a, b, points);
    if (++pairCount > PAIRS_TRACED) progress.isFaceDone[a] = progress.isFaceDone[b] = 1;
  }).search(0, 0);
}

function findCrossings(mesh: Mesh, epsilon: number): Crossings {
  const touching = selfIntersectingFaces(mesh);
  if (touching.length === 0) return { faces: touching, places: [], seams: [] };
  const isCrossing = new Uint8Array(faceCount(mesh));
  const sets = new DisjointSets(touching.length);
  const slots = new Map(Array.from(touching, (face, slot) => [face, slot]));
  const slotOf = (face: number): number => slots.get(face) ?? 0;
  const boxes = new Map<number, Box>();
  const seams: number[] = [];
  const record = (faces: number[], points: Vec3[]): void => {
    if (points.length === 2) seams.push(...points[0], ...points[1]);
    const box = boxes.getOrInsertComputed(faces[0], emptyBox);
    for (const point of points) growBox(box, point);
    for (const face of faces) {
      isCrossing[face] = 1;
      sets.join(slotOf(face), slotOf(faces[0]));
    }
  };
  visitCrossingPairs(mesh, touching, epsilon, (a, b, points) => record([touching[a], touching[b]], points));
  // A body that is nested or inside out is enclosed wrongly everywhere, which is a fault of its own.
  const hasMereContact = touching.some((face) => !isCrossing[face]);
  if (hasMereContact && isWatertight(mesh) && isConsistentlyWound(mesh) && !enclosedWrongly(mesh))
    for (const { faces, point } of findWitnesses(mesh, touching, isCrossing, epsilon)) record(faces, [point]);

  const faces = touching.filter((face) => isCrossing[face]);
  for (const patch of facePatches(mesh, faces)) for (const face of patch) sets.join(slotOf(face), slotOf(patch[0]));
  const places = new Map<number, { faces: number[]; box: Box }>();
  for (const face of faces) {
    const place = places.getOrInsertComputed(sets.find(slotOf(face)), () => ({ faces: [], box: emptyBox() }));
    place.faces.push(face);
    const own = boxes.get(face);
    if (own) for (const corner of [own.min, own.max]) growBox(place.box, corner);
  }
  return {
    faces,
    seams,
    places: [...places.values()].map((place) => ({ ...place, faces: Uint32Array.from(place.faces) })),
  };
}

export const crossingsOf = derived((mesh): Crossings => findCrossings(mesh, epsilonOf(mesh)));

/** The crossings of a body with itself. No union can mend these, as it can an overlap of two bodies. */
export const crossingsWithinBodies = derived((mesh): Omit<Crossings, 'seams'> => {
  const { labels, count } = shellsOf(mesh);
  if (count === 1) return crossingsOf(mesh);
  const { starts, items } = shellFaces(mesh);
  const soundShells = new Set<number>();
  const places = [...new Set(Array.from(crossingsOf(mesh).faces, (face) => labels[face]))].flatMap((shell) => {
    if (soundShells.has(originalShells(mesh)[shell])) return [];
    const own = items.subarray(starts[shell], starts[shell + 1]);
    const found = findCrossings(subMesh(mesh, own), epsilonOf(mesh)).places;
    if (found.length === 0) soundShells.add(shell);
    return found.map(({ faces, box }) => ({ faces: faces.map((face) => own[face]), box }));
  });
  return { faces: Uint32Array.from(places.flatMap(({ faces }) => [...faces])).sort(), places };
});
