import { sequence } from '../../geometry/arrays.ts';
import { times, type Vec3 } from '../../geometry/vector.ts';
import { precisionOf } from '../../mesh/bounds.ts';
import { derived, type Mesh } from '../../mesh/mesh.ts';
import { fitToleranceOf } from '../fit/cylinders.ts';
import { type Facets, facetsOf } from '../fit/facets.ts';
import { largestOffset, radiusError } from '../fit/shapes.ts';
import { FULL_TURN, findWalls, pointOn, spreadsOut, type Wall } from '../fit/walls.ts';
import { hasInvertedBody, shellKinds } from '../shell-kinds.ts';
import { blendAt } from './blends.ts';
import { type Fillet, roundFilletOf, straightFilletOf } from './fillets.ts';
import { type BlendedWall, endOf, type Hole, holeOf, stackWalls } from './holes.ts';
import { findPatterns, type Pattern } from './patterns.ts';

export interface Boss {
  diameter: number;
  height: number;
  /** At mid-height. */
  center: Vec3;
  /** Away from its foot. */
  axis: Vec3;
}

/** Features of one kind, widest first. */
export interface Found<Feature> {
  items: Feature[];
  /** The facets of each. */
  members: number[][];
  /** A bound on the error of any diameter or radius. */
  error: number;
}

export interface Features {
  holes: Found<Hole>;
  bosses: Found<Boss>;
  fillets: Found<Fillet>;
  patterns: Pattern[];
}

interface Candidate<Feature> {
  item: Feature;
  size: number;
  members: number[];
  error: number;
  body: number;
}

/** More than the three quarters that a corner leaves, so that a keyway, a flat or a slit does not hide a hole. */
const LEAST_ROUND_ARC = 0.77 * FULL_TURN;
/** Below 11 sides a circle has equal ones. An octagon that has not is a square with chamfers. */
const COARSE_STEP = 0.58;

function isRound({ arc, step, members }: Wall): boolean {
  const sides = FULL_TURN / step;
  return (
    arc >= LEAST_ROUND_ARC && (step < COARSE_STEP || Math.abs(sides - Math.round(sides)) < 0.1 || members.length > 13)
  );
}

function wallsOf(facets: Facets): Wall[] {
  const { mesh } = facets;
  const kinds = hasInvertedBody(mesh) ? shellKinds(mesh) : [];
  return findWalls(facets, sequence(facets.count)).filter(({ body }) => kinds[body] !== 'inverted');
}

/** A round wall that stands on something. The outside of a plain disc or rod does not. */
function bossOf(facets: Facets, wall: BlendedWall): Boss | null {
  const [low, high] = wall.rims.map((rim) => spreadsOut(facets, wall, rim));
  if (wall.isConcave || !(low || high)) return null;
  const [from, to] = [endOf(wall, 0), endOf(wall, 1)];
  // Short, and walled in at both ends, it is the floor of a groove.
  if (low && high && to - from < wall.radius) return null;
  const axis = times(wall.axis, low ? 1 : -1);
  return { diameter: 2 * wall.radius, height: to - from, center: pointOn(wall, (from + to) / 2), axis };
}

function errorOf(mesh: Mesh, wall: Wall): number {
  return radiusError(largestOffset(wall, mesh.positions, wall.corners) + precisionOf(mesh), wall.sweep);
}

function candidateOf<Feature>(mesh: Mesh, item: Feature, walls: BlendedWall[]): Candidate<Feature> {
  return {
    item,
    size: Math.min(...walls.map(({ radius }) => radius)),
    members: walls.flatMap(({ members, blends }) => [
      ...members,
      ...blends.flatMap((blend) => (blend?.kind === 'cone' ? blend.members : [])),
    ]),
    error: 2 * Math.max(...walls.map((wall) => errorOf(mesh, wall))),
    body: walls[0].body,
  };
}

/** Widest first, then by place, so that the order does not follow that of the faces. */
function inOrder<Feature extends { center: Vec3 }>(mesh: Mesh, found: Candidate<Feature>[]): Candidate<Feature>[] {
  const tolerance = fitToleranceOf(mesh);
  const gap = (a: number, b: number): number => (Math.abs(a - b) > tolerance ? a - b : 0);
  return found.sort(
    ({ size, item: { center: a } }, { size: otherSize, item: { center: b } }) =>
      gap(otherSize, size) || gap(a[0], b[0]) || gap(a[1], b[1]) || gap(a[2], b[2]),
  );
}

function listed<Feature>(found: Candidate<Feature>[]): Found<Feature> {
  return {
    items: found.map(({ item }) => item),
    members: found.map(({ members }) => members),
    error: found.reduce((worst, { error }) => Math.max(worst, error), 0),
  };
}

function findFillets(facets: Facets, walls: Wall[], round: BlendedWall[]): Candidate<Fillet>[] {
  const { mesh } = facets;
  const owners = new Map(walls.flatMap((wall) => wall.members.map((facet) => [facet, wall])));
  const found: Candidate<Fillet>[] = [];
  // A full round between two walls is reached from both, and each link of a coarse one looks straight.
  const taken = new Set<number>();
  const addRounds = (wall: BlendedWall): void => {
    for (const blend of wall.blends) {
      if (blend?.kind !== 'round' || blend.members.every((facet) => taken.has(facet))) continue;
      for (const facet of blend.members) taken.add(facet);
      const error = radiusError(blend.residual + precisionOf(mesh), blend.arc);
      const item = roundFilletOf(wall, blend);
      found.push({ item, size: item.radius, members: blend.members, error, body: wall.body });
    }
  };
  round.forEach(addRounds);
  for (const wall of walls) {
    const item = taken.has(wall.members[1]) ? null : straightFilletOf(facets, wall, owners);
    if (!item) continue;
    found.push({ item, size: wall.radius, members: wall.members, error: errorOf(mesh, wall), body: wall.body });
    addRounds(withBlends(facets, wall));
  }
  return found;
}

function withBlends(facets: Facets, wall: Wall): BlendedWall {
  return { ...wall, blends: wall.rims.map((rim) => blendAt(facets, wall, rim)) };
}

/** The holes, bosses and fillets of each body as it is stored. A body that is inside out has none. */
export const featuresOf = derived((mesh): Features => {
  const facets = facetsOf(mesh);
  const walls = wallsOf(facets);
  const round = walls.filter(isRound).map((wall) => withBlends(facets, wall));
  const holes = stackWalls(facets, round).flatMap((stack) => {
    const hole = holeOf(facets, stack);
    return hole ? [candidateOf(mesh, hole, stack)] : [];
  });
  const bosses = round.flatMap((wall) => {
    const boss = bossOf(facets, wall);
    return boss ? [candidateOf(mesh, boss, [wall])] : [];
  });
  const idsByBody: number[][] = [];
  for (const [id, { body }] of inOrder(mesh, holes).entries()) {
    idsByBody[body] ??= [];
    idsByBody[body].push(id);
  }
  const items = holes.map(({ item }) => item);
  return {
    holes: listed(holes),
    bosses: listed(inOrder(mesh, bosses)),
    fillets: listed(inOrder(mesh, findFillets(facets, walls, round))),
    patterns: idsByBody.flatMap((ids) => findPatterns(items, ids, fitToleranceOf(mesh))),
  };
});
