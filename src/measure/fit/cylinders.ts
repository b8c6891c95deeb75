// The cylinders in a CAD export. Its facets are chords: their shared corners lie on the true surface, and the rest inside.
import { dot, vectorAt } from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { countCorners, type Facets, LARGEST_TURN } from './facets.ts';
import { along, cylinderAlong, largestOffset, offsetFrom, outwardAt, refineCylinder, type Shape } from './shapes.ts';
import { followStrip, type Strip, turnsAcross } from './strips.ts';

export interface Cylinder extends Shape {
  members: number[];
  /** The vertices that it was fitted to. */
  corners: number[];
  /** Its facets face the axis. */
  isConcave: boolean;
}

/** A facet with more creases than this is the flat between chamfers or fillets. */
const MOST_CREASES = 24;
/** How many times wider than those of its first strip a cylinder's facets may be. */
const WIDEST_FACET = 2.5;
/** A triangle with its corners on a cylinder may still lean along it. */
const LEAST_FACING = Math.cos(0.5);
/** In tolerances, how far a fit to part of a cylinder may be from the rest. */
const FARTHEST_STRAY = 16;

/** How far from a surface its own corners may be: ε for rounding, and as much for faces merged into one facet. */
export const fitToleranceOf = (mesh: Mesh): number => 2 * epsilonOf(mesh);

/** Whether a facet is a chord of the cylinder that spans at most `span` radians, or a part of one. */
function isChord(facets: Facets, facet: number, cylinder: Cylinder, span: number, tolerance: number): boolean {
  const { corners, mesh } = facets;
  const [normal, center] = [vectorAt(facets.normals, facet), vectorAt(facets.centers, facet)];
  const facing = dot(normal, outwardAt(cylinder, center)) * (cylinder.isConcave ? -1 : 1);
  if (facing < LEAST_FACING) return false;
  const sag = cylinder.radius * (1 - Math.cos(span / 2)) + tolerance;
  const planeDistance = (offsetFrom(cylinder, center) + cylinder.radius) * facing;
  let isCut = false;
  let [low, high] = [Infinity, -Infinity];
  for (let slot = corners.starts[facet]; slot < corners.starts[facet + 1]; slot++) {
    const offset = offsetFrom(cylinder, mesh.positions, corners.items[slot]);
    if (offset > tolerance || offset < -sag) return false;
    isCut ||= offset < -tolerance;
    const height = along(mesh.positions, corners.items[slot], center, cylinder.axis);
    low = Math.min(low, height);
    high = Math.max(high, height);
  }
  if (!isCut) return offsetFrom(cylinder, center) >= -sag;
  // Only a facet that runs along the axis keeps its claim once another surface has cut its corners off.
  return Math.abs(dot(normal, cylinder.axis)) * (high - low) <= tolerance && planeDistance >= cylinder.radius - sag;
}

/** Fits to the corners that members share. Where a facet was cut its corners lie inside, so those are left out. */
function refit(facets: Facets, cylinder: Cylinder, tolerance: number): void {
  const { positions } = facets.mesh;
  const corners: number[] = [];
  for (const [vertex, count] of countCorners(facets, cylinder.members))
    if (count >= 2 && offsetFrom(cylinder, positions, vertex) >= -tolerance) corners.push(vertex);
  if (corners.length < cylinder.corners.length) return;
  Object.assign(cylinder, refineCylinder(positions, corners, cylinder, 1e-3 * tolerance), { corners });
}

function cylinderOfStrip(facets: Facets, { members, corners, axis }: Strip, tolerance: number): Cylinder | null {
  const { positions } = facets.mesh;
  const rough = cylinderAlong(positions, corners, axis);
  if (!(largestOffset(rough, positions, corners) < 0.05 * rough.radius)) return null;
  const shape = refineCylinder(positions, corners, rough, tolerance / 4);
  if (!(largestOffset(shape, positions, corners) <= tolerance / 2)) return null;
  const isConcave =
    dot(vectorAt(facets.normals, members[0]), outwardAt(shape, vectorAt(facets.centers, members[0]))) < 0;
  return { ...shape, members: [], corners, isConcave };
}

/** Spreads a cylinder from its strip, fitting it again as it grows. Each facet taken gets `id` in `owners`. */
function grow(facets: Facets, cylinder: Cylinder, strip: Strip, owners: Int32Array, id: number): void {
  const { creases, mesh } = facets;
  const { members } = cylinder;
  const tolerance = fitToleranceOf(mesh);
  const span = Math.min(WIDEST_FACET * strip.step, LARGEST_TURN);
  const seen = new Set(strip.members);
  for (let queue = [...strip.members]; ;) {
    const before = members.length;
    const later: number[] = [];
    for (const facet of queue) {
      if (owners[facet] >= 0) continue;
      if (members.length > 2 * before + strip.members.length || !isChord(facets, facet, cylinder, span, tolerance)) {
        later.push(facet);
        continue;
      }
      owners[facet] = id;
      members.push(facet);
      for (let crease = creases.starts[facet]; crease < creases.starts[facet + 1]; crease++)
        if (seen.size < seen.add(creases.neighbours[crease]).size) queue.push(creases.neighbours[crease]);
    }
    if (members.length === before) return;
    refit(facets, cylinder, tolerance);
    queue = later;
  }
}

/**
 * In a coarsely rounded file the fit to a short arc can stray before it is round, and another then takes the rest.
 * Takes into a cylinder each neighbour that one fit serves as well, and leaves that one without members.
 */
function absorbNeighbours(facets: Facets, cylinders: Cylinder[], owners: Int32Array, id: number): void {
  const { creases, mesh } = facets;
  const tolerance = fitToleranceOf(mesh);
  const cylinder = cylinders[id];
  const seen = new Set([-1, id]);
  for (const facet of cylinder.members)
    for (let crease = creases.starts[facet]; crease < creases.starts[facet + 1]; crease++) {
      const owner = owners[creases.neighbours[crease]];
      if (seen.size === seen.add(owner).size) continue;
      const other = cylinders[owner];
      const [long, short] = other.corners.length > cylinder.corners.length ? [other, cylinder] : [cylinder, other];
      if (other.isConcave !== cylinder.isConcave) continue;
      if (largestOffset(long, mesh.positions, short.corners) > FARTHEST_STRAY * tolerance) continue;
      const corners = [...new Set([...long.corners, ...short.corners])];
      const shape = refineCylinder(mesh.positions, corners, long, 1e-3 * tolerance);
      if (!(largestOffset(shape, mesh.positions, corners) <= tolerance / 2)) continue;
      Object.assign(cylinder, { point: shape.point, axis: shape.axis, radius: shape.radius, corners });
      for (const member of other.members.splice(0)) {
        owners[member] = id;
        cylinder.members.push(member);
      }
    }
}

/** Facets of one size belong to one smooth surface, so a strip that fails on them speaks for them all. */
function areAlike({ areas }: Facets, members: number[]): boolean {
  return members.every((facet) => areas[facet] < 3 * areas[members[0]] && areas[members[0]] < 3 * areas[facet]);
}

/** The cylinders that hold any of the seed facets, each followed to its end. */
export function findCylinders(facets: Facets, seeds: Iterable<number>): Cylinder[] {
  const { creases, mesh } = facets;
  const tolerance = fitToleranceOf(mesh);
  const owners = new Int32Array(facets.count).fill(-1);
  const isTried = new Uint8Array(facets.count);
  const cylinders: Cylinder[] = [];
  for (const seed of seeds) {
    if (isTried[seed] || creases.starts[seed + 1] - creases.starts[seed] > MOST_CREASES) continue;
    for (let entry = creases.starts[seed]; entry < creases.starts[seed + 1] && owners[seed] < 0; entry++) {
      const strip = followStrip(facets, seed, entry);
      if (!strip || strip.members.some((facet) => owners[facet] >= 0)) continue;
      const cylinder = turnsAcross(facets, strip) ? null : cylinderOfStrip(facets, strip, tolerance);
      if (cylinder) grow(facets, cylinder, strip, owners, cylinders.length);
      if (cylinder && strip.members.every((facet) => owners[facet] >= 0)) {
        cylinders.push(cylinder);
        absorbNeighbours(facets, cylinders, owners, cylinders.length - 1);
      } else {
        for (const facet of cylinder?.members ?? []) owners[facet] = -1;
        if (areAlike(facets, strip.members)) for (const facet of strip.members) isTried[facet] = 1;
      }
    }
  }
  return cylinders.filter(({ members }) => members.length > 0);
}
