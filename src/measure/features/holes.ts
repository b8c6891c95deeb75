// A hole is a stack of round walls on one axis: its bore, any counterbores, and the pieces that other holes cut it into.

import { SKEW_DIRECTION } from '../../geometry/directions.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { canonicalAxis, distance, dot, times, type Vec3 } from '../../geometry/vector.ts';
import { fitToleranceOf } from '../fit/cylinders.ts';
import type { Facets } from '../fit/facets.ts';
import { areCoaxial, FULL_TURN, heightOn, pointOn, spreadsOut, type Wall } from '../fit/walls.ts';
import type { Blend } from './blends.ts';

export interface Counterbore {
  diameter: number;
  /** From the mouth to its floor. */
  depth: number;
}

export interface Countersink {
  diameter: number;
  angle_deg: number;
}

export interface Hole {
  kind: 'plain' | 'counterbored' | 'countersunk';
  diameter: number;
  /** From the mouth to the far mouth, or to the end of the full diameter. */
  depth: number;
  through: boolean;
  center: Vec3;
  /** Out of the mouth. */
  axis: Vec3;
  /** Only for a hole so coarse that it may be meant as a polygon. */
  facet_count?: number;
  counterbore?: Counterbore;
  countersink?: Countersink;
  far_counterbore?: Counterbore;
  far_countersink?: Countersink;
  tip_angle_deg?: number;
}

/** A wall with what is turned on its low and high ends. */
export interface BlendedWall extends Wall {
  blends: (Blend | null)[];
}

/** A recess wider than this many bores is a hole of its own, as a cup is round its drain. */
const WIDEST_COUNTERBORE = 4;
const MOST_SIDES_REPORTED = 12;

/** The height of one end of a wall, its blend included. */
export const endOf = (wall: BlendedWall, end: number): number => (wall.blends[end] ?? wall.rims[end]).height;

/** Some heights on one wall as a rising range on another. */
function rangeOn(base: Wall, wall: Wall, heights: number[]): number[] {
  return heights.map((height) => heightOn(base, pointOn(wall, height))).sort((a, b) => a - b);
}

const reachOf = (wall: BlendedWall): number[] => [
  Math.min(wall.range[0], endOf(wall, 0)),
  Math.max(wall.range[1], endOf(wall, 1)),
];

const overlapOf = (a: number[], b: number[]): number => Math.min(a[1], b[1]) - Math.max(a[0], b[0]);

/** Visits the pairs of coaxial walls of one body that meet or overlap along their axis. */
function forEachMeeting(walls: BlendedWall[], tolerance: number, visit: (i: number, j: number) => void): void {
  const spans = walls
    .map((wall, index) => {
      const [from, to] = reachOf(wall).map((height) => dot(pointOn(wall, height), SKEW_DIRECTION));
      return { index, body: wall.body, from: Math.min(from, to) - 4 * tolerance, to: Math.max(from, to) };
    })
    .sort((a, b) => a.body - b.body || a.from - b.from);
  for (const [slot, { index, body, to }] of spans.entries())
    for (let next = slot + 1; spans[next]?.body === body && spans[next].from <= to; next++) {
      const [a, b] = [walls[index], walls[spans[next].index]];
      if (areCoaxial(a, b, tolerance) && overlapOf(reachOf(a), rangeOn(a, b, reachOf(b))) >= -tolerance)
        visit(index, spans[next].index);
    }
}

/** Joins the two pieces of a hole that passes through a wider one. */
function joinAcrossCrossings(walls: Wall[], stacks: DisjointSets, tolerance: number): void {
  const owners = new Map(walls.flatMap(({ members }, index) => members.map((facet) => [facet, index])));
  const openings = new Map<number, Set<number>>();
  for (const [index, { borders, isConcave }] of walls.entries())
    for (const { beyond } of borders) {
      const other = owners.get(beyond);
      if (!isConcave || other === undefined || !walls[other].isConcave) continue;
      openings.set(stacks.find(other), (openings.get(stacks.find(other)) ?? new Set<number>()).add(index));
    }
  for (const pieces of Array.from(openings.values(), (set) => [...set]))
    for (const [slot, i] of pieces.entries())
      for (const j of pieces.slice(slot + 1)) {
        const [a, b] = [walls[i], walls[j]];
        const isAlike = Math.abs(a.radius - b.radius) <= tolerance && Math.abs(dot(a.axis, b.axis)) > 0.99;
        if (isAlike && areCoaxial(a, b, tolerance)) stacks.join(i, j);
      }
}

/** Groups the concave ones of some round walls by hole. The outer side of a ring groove is no hole. */
export function stackWalls(facets: Facets, walls: BlendedWall[]): BlendedWall[][] {
  const tolerance = fitToleranceOf(facets.mesh);
  const stacks = new DisjointSets(walls.length);
  const grooves = new Set<Wall>();
  forEachMeeting(walls, tolerance, (i, j) => {
    const [inner, outer] = [walls[i], walls[j]].sort((a, b) => a.radius - b.radius);
    if (!outer.isConcave) return;
    const overlap = overlapOf(outer.range, rangeOn(outer, inner, inner.range));
    const isStep = overlap <= tolerance && outer.radius <= WIDEST_COUNTERBORE * inner.radius;
    if (inner.isConcave && (isStep || outer.radius - inner.radius <= tolerance)) stacks.join(i, j);
    const fills = inner.radius > outer.radius / 2 && overlap > 0.9 * (outer.range[1] - outer.range[0]);
    if (!inner.isConcave && fills) grooves.add(outer);
  });
  joinAcrossCrossings(walls, stacks, tolerance);
  const groups: BlendedWall[][] = walls.map(() => []);
  for (const [index, wall] of walls.entries())
    if (wall.isConcave && !grooves.has(wall)) groups[stacks.find(index)].push(wall);
  return groups.filter((group) => group.length > 0);
}

/** One end of a hole. */
interface Mouth {
  isOpen: boolean;
  point: Vec3;
  counterbore?: Counterbore;
  countersink?: Countersink;
  tipAngle?: number;
}

/** The end of a stack that lies towards `sign` along its bore's axis. */
function mouthOf(facets: Facets, stack: BlendedWall[], bore: Wall, sign: number): Mouth {
  const along = (wall: Wall, height: number): number => heightOn(bore, pointOn(wall, height));
  const ends = stack.map((wall) => ({ wall, end: sign * dot(wall.axis, bore.axis) > 0 ? 1 : 0 }));
  const reach = ({ wall, end }: (typeof ends)[0]): number => sign * along(wall, wall.rims[end].height);
  const { wall, end } = ends.reduce((outermost, each) => (reach(each) > reach(outermost) ? each : outermost));
  const blend = wall.blends[end];
  const cone = blend?.kind === 'cone' ? blend : undefined;
  const isOpen = spreadsOut(facets, wall, wall.rims[end]) || (blend?.kind === 'round' && blend.circle.x > wall.radius);
  const isTip = !isOpen && cone !== undefined && cone.radius < wall.radius / 2;
  const point = pointOn(bore, along(wall, isTip ? wall.rims[end].height : endOf(wall, end)));
  if (!isOpen) return { isOpen, point, tipAngle: isTip ? cone.angle : undefined };
  const floorBlend = wall.blends[1 - end];
  const floor = floorBlend?.kind === 'round' ? floorBlend.height : wall.rims[1 - end].height;
  const isWider = wall.radius - bore.radius > fitToleranceOf(facets.mesh);
  return {
    isOpen,
    point,
    counterbore: isWider ? { diameter: 2 * wall.radius, depth: Math.abs(endOf(wall, end) - floor) } : undefined,
    countersink: cone && { diameter: 2 * cone.radius, angle_deg: cone.angle },
  };
}

/** The hole that a stack makes; null if it is sealed at both ends. */
export function holeOf(facets: Facets, stack: BlendedWall[]): Hole | null {
  const tolerance = fitToleranceOf(facets.mesh);
  const bore = stack.reduce((narrowest, wall) => (wall.radius < narrowest.radius - tolerance ? wall : narrowest));
  const forward = dot(canonicalAxis(bore.axis), bore.axis) > 0 ? 1 : -1;
  const [front, back] = [forward, -forward].map((sign) => mouthOf(facets, stack, bore, sign));
  if (!front.isOpen && !back.isOpen) return null;
  const widthOf = ({ isOpen, counterbore, countersink }: Mouth): number =>
    isOpen ? Math.max(counterbore?.diameter ?? 0, countersink?.diameter ?? 0) : -Infinity;
  const isReversed = widthOf(back) > widthOf(front) + tolerance;
  const [near, far] = isReversed ? [back, front] : [front, back];
  const sides = Math.round(FULL_TURN / bore.step);
  const countersunk = near.countersink ? 'countersunk' : 'plain';
  return {
    kind: near.counterbore ? 'counterbored' : countersunk,
    diameter: 2 * bore.radius,
    depth: distance(near.point, far.point),
    through: far.isOpen,
    center: pointOn(bore, (heightOn(bore, near.point) + heightOn(bore, far.point)) / 2),
    axis: times(bore.axis, isReversed ? -forward : forward),
    facet_count: sides <= MOST_SIDES_REPORTED ? sides : undefined,
    counterbore: near.counterbore,
    countersink: near.countersink,
    far_counterbore: far.counterbore,
    far_countersink: far.countersink,
    tip_angle_deg: far.tipAngle,
  };
}
