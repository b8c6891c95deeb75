// Gathers scraps into changed places. A place's old and new surface together enclose its volume.
import { groupAt, groupBy, sequence } from '../../geometry/arrays.ts';
import { type Box, boxCenter, emptyBox, growBox } from '../../geometry/box.ts';
import { searchFaces, squaredDistanceToNode } from '../../geometry/bvh-bounds.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { NearestSearch } from '../../geometry/nearest.ts';
import { fansOf } from '../../geometry/polygon.ts';
import { add, addScaled, cross, dot, subtract, times, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { edgesOf, faceOf, isClosed } from '../../mesh/edges.ts';
import { faceTree } from '../../mesh/faces.ts';
import { joinEqual } from '../../mesh/join.ts';
import { createMesh, type Mesh } from '../../mesh/mesh.ts';
import { sidesOf } from '../distance/sides.ts';
import { type Scrap, scrapsOf } from './scraps.ts';

export interface Patch {
  /** The surface that went, and the surface that came. Either may be empty. */
  before: Scrap[];
  after: Scrap[];
  box: Box;
}

/** Joins whole faces across their edges, and gives the scraps that are not ringed by such neighbours. */
function joinAcrossEdges(
  mesh: Mesh,
  scraps: Scrap[],
  first: number,
  join: (i: number, j: number) => boolean,
): number[] {
  const { across } = edgesOf(mesh);
  const wholes = new Map<number, number>();
  for (const [i, { face, isWholeFace }] of scraps.entries()) if (isWholeFace) wholes.set(face, first + i);
  return [...scraps.entries()].flatMap(([i, { face, isWholeFace }]) => {
    let joined = 0;
    for (let halfEdge = 3 * face; isWholeFace && halfEdge < 3 * face + 3; halfEdge++) {
      const neighbour = across[halfEdge] < 0 ? undefined : wholes.get(faceOf(across[halfEdge]));
      if (neighbour !== undefined && neighbour !== first + i && join(first + i, neighbour)) joined++;
    }
    return joined === 3 ? [] : [first + i];
  });
}

/** Joins each of some scraps to those others that one of its corners is within `reach` of. */
function joinTouching(scraps: Scrap[], some: number[], reach: number, join: (i: number, j: number) => boolean): void {
  const owners = some.flatMap((i) => scraps[i].corners.slice(2).map(() => i));
  if (owners.length === 0) return;
  const positions = fansOf(some.map((i) => scraps[i].corners));
  const tree = faceTree(createMesh(positions, sequence(positions.length / 3)));
  const search = new NearestSearch(tree);
  // Many scraps of a fan share one corner, and the first to look from it finds them all.
  const firsts = joinEqual(positions);
  const signsSeen = new Uint8Array(firsts.length);
  for (let corner = 0; corner < firsts.length; corner++) {
    const i = owners[faceOf(corner)];
    const sign = scraps[i].offset > 0 ? 1 : 2;
    if (signsSeen[firsts[corner]] & sign) continue;
    signsSeen[firsts[corner]] |= sign;
    const [x, y, z] = vectorAt(positions, corner);
    searchFaces(
      tree,
      (node) => squaredDistanceToNode(tree, node, x, y, z) <= reach * reach,
      (face) => search.distanceToFace(face, x, y, z) <= reach && join(i, owners[face]),
    );
  }
}

/** Every place where the surfaces are over `threshold` apart. On closed surfaces, gains and losses are kept apart. */
export function findPatches(before: Mesh, after: Mesh, threshold: number): Patch[] {
  const [gone, come] = sidesOf(before, after).map((side, k) => scrapsOf(side, k === 1, threshold));
  return gather([before, after], [gone, come], threshold, { keepsSignsApart: isClosed(before) && isClosed(after) });
}

interface Gathering {
  keepsSignsApart?: boolean;
  /** Scraps of faces with the same label, 0 or more, belong together even if they do not touch. */
  labels?: Int32Array;
}

/** Gathers the old and the new scraps, each of its own mesh, into patches. */
export function gather(
  [before, after]: Mesh[],
  [gone, come]: Scrap[][],
  threshold: number,
  { keepsSignsApart, labels }: Gathering,
): Patch[] {
  const scraps = [...gone, ...come];
  const sets = new DisjointSets(scraps.length);
  const join = (i: number, j: number): boolean => {
    const isAlike = !keepsSignsApart || scraps[i].offset > 0 === scraps[j].offset > 0;
    if (isAlike) sets.join(i, j);
    return isAlike;
  };
  const latest = new Map<number, number>();
  for (const [i, { face }] of scraps.entries()) {
    if (!labels || labels[face] < 0) continue;
    join(i, latest.get(labels[face]) ?? i);
    latest.set(labels[face], i);
  }
  const onRims = [...joinAcrossEdges(before, gone, 0, join), ...joinAcrossEdges(after, come, gone.length, join)];
  joinTouching(scraps, onRims, 3 * threshold, join);
  const groups = groupBy(
    Uint32Array.from(scraps, (_, i) => sets.find(i)),
    scraps.length,
  );
  return [...scraps.keys()]
    .filter((i) => sets.find(i) === i)
    .map((root) => {
      const patch: Patch = { before: [], after: [], box: emptyBox() };
      for (const i of groupAt(groups, root)) {
        (i < gone.length ? patch.before : patch.after).push(scraps[i]);
        for (const corner of scraps[i].corners) growBox(patch.box, corner);
      }
      return patch;
    });
}

export const scrapsIn = ({ before, after }: Patch): Scrap[] => [...before, ...after];
export const areaOf = (scraps: Scrap[]): number => scraps.reduce((sum, { area }) => sum + area, 0);

/** 1 if most of a patch lies where material was added, else −1. */
export function signOf(patch: Patch): number {
  return scrapsIn(patch).reduce((sum, { offset, area }) => sum + Math.sign(offset) * area, 0) > 0 ? 1 : -1;
}

export interface Enclosed {
  /** Positive if added. */
  volume: number;
  center: Vec3;
  /** How much the volume could be off because the old and new surface do not quite close. */
  doubt: number;
}

/** Sums the tetrahedra from the middle of a patch to its new surface, less those to its old one. */
export function enclosedBy({ before, after, box }: Patch): Enclosed {
  const origin = boxCenter(box);
  let volume = 0;
  let moment: Vec3 = [0, 0, 0];
  let opening: Vec3 = [0, 0, 0];
  // On a closed surface, each axis alone gives the volume.
  const byAxis: Vec3 = [0, 0, 0];
  for (const [k, scraps] of [before, after].entries())
    for (const { corners } of scraps) {
      const [a, ...rest] = corners.map((corner) => subtract(corner, origin));
      for (let i = 1; i < rest.length; i++) {
        const area = times(cross(subtract(rest[i - 1], a), subtract(rest[i], a)), k - 0.5);
        const share = dot(area, a) / 3;
        volume += share;
        const sum = add(a, add(rest[i - 1], rest[i]));
        moment = addScaled(moment, sum, share / 4);
        for (let axis = 0; axis < 3; axis++) byAxis[axis] += (area[axis] * sum[axis]) / 3;
        opening = add(opening, area);
      }
    }
  const disagreement = Math.max(...byAxis) - Math.min(...byAxis);
  const doubt = (disagreement + dot(opening.map(Math.abs) as Vec3, subtract(box.max, origin))) / 3;
  return { volume, center: addScaled(origin, moment, 1 / (volume || 1)), doubt };
}
