// Evenly spaced holes of one size: rows, and circles round an axis parallel to theirs.
import { PointSearch } from '../../geometry/neighbours.ts';
import {
  add,
  addScaled,
  canonicalAxis,
  cross,
  distance,
  dot,
  midpoint,
  norm,
  normalize,
  planeBasis,
  subtract,
  times,
  toDegrees,
  type Vec3,
} from '../../geometry/vector.ts';
import { fitCircle } from '../fit/shapes.ts';
import type { Hole } from './holes.ts';

export interface Pattern {
  kind: 'polar' | 'linear';
  count: number;
  hole_diameter: number;
  center: Vec3;
  /** The distance between neighbours. */
  pitch: number;
  /** Of the circle through the holes' centres. */
  diameter?: number;
  axis?: Vec3;
  /** Between neighbours. It is 360 / count unless the holes go only part of the way round. */
  angle_deg?: number;
  direction?: Vec3;
  /** Places in the list of holes. */
  hole_ids: number[];
}

interface Chain {
  members: number[];
  kind: 'row' | 'circle' | 'arc';
  pitch: number;
}

/** Any three points with equal gaps lie on an arc, so an arc needs a fourth. */
const FEWEST = { row: 3, circle: 3, arc: 4 };

/** Where a chain through a, b and c goes next if it keeps its turn: a, mirrored so that b and c change places. */
function nextAfter(a: Vec3, b: Vec3, c: Vec3): Vec3 {
  const along = normalize(subtract(c, b));
  return addScaled(a, along, 2 * dot(subtract(midpoint(b, c), a), along));
}

/** Every longest run of points with one gap and one turn. */
function findChains(points: Vec3[], axis: Vec3, tolerance: number): Chain[] {
  const search = new PointSearch(points);
  const neighbours = points.map((point, i) => search.nearest(point, points.length > 40 ? 8 : 39, (j) => j !== i));
  const gaps = neighbours.map((list, i) => list.map((j) => distance(points[i], points[j])));
  const after = (a: number, b: number, c: number): number | undefined => {
    const expected = nextAfter(points[a], points[b], points[c]);
    return neighbours[c].find((next) => distance(points[next], expected) <= 3 * tolerance);
  };
  const chains: Chain[] = [];
  const follow = (members: number[], pitch: number): void => {
    const [a, b, c] = members;
    const bend = cross(subtract(points[b], points[a]), subtract(points[c], points[b]));
    const isStraight = norm(bend) <= 2 * tolerance * pitch;
    const isLevel = members.every((each) => Math.abs(dot(subtract(points[each], points[a]), axis)) <= 1e-2 * pitch);
    // Each chain is followed one way only, and a circle from its lowest point only.
    if (isStraight ? c < a : !isLevel || dot(bend, axis) < 0) return;
    const isMidway = after(c, b, a) !== undefined;
    if (isMidway && (isStraight || b < a || c < a)) return;
    let next = after(a, b, c);
    while (next !== undefined && next !== a && members.length < points.length) {
      if (isMidway && next < a) return;
      const last = members.push(next) - 1;
      next = after(members[last - 2], members[last - 1], next);
    }
    const curved = next === a ? 'circle' : 'arc';
    const kind = isStraight && next !== a ? 'row' : curved;
    if (members.length >= FEWEST[kind]) chains.push({ members, kind, pitch });
  };
  for (const [b, list] of neighbours.entries())
    for (let i = 0; i < list.length; i++)
      for (let j = 0; j < list.length; j++)
        if (i !== j && Math.abs(gaps[b][i] - gaps[b][j]) <= tolerance) follow([list[i], b, list[j]], gaps[b][i]);
  return chains;
}

function patternOf({ kind, members }: Chain, ids: number[], holes: Hole[]): Pattern {
  const hole_ids = members.map((member) => ids[member]);
  const points = hole_ids.map((id) => holes[id].center);
  const [count, first, last] = [points.length, points[0], points[points.length - 1]];
  const pitch = points.slice(1).reduce((sum, point, i) => sum + distance(point, points[i]), 0) / (count - 1);
  const common = { count, hole_diameter: holes[hole_ids[0]].diameter, pitch };
  if (kind === 'row') {
    const direction = canonicalAxis(normalize(subtract(last, first)));
    return { kind: 'linear', ...common, center: midpoint(first, last), direction, hole_ids };
  }
  const mean = times(points.reduce(add), 1 / count);
  const arms = points.map((point) => subtract(point, mean));
  const axis = canonicalAxis(normalize(arms.map((arm, i) => cross(arm, arms[(i + 1) % count])).reduce(add)));
  const [u, v] = planeBasis(axis);
  const { x, y, radius } = fitCircle(arms.flatMap((arm) => [dot(arm, u), dot(arm, v)]));
  const angle_deg = kind === 'circle' ? 360 / count : toDegrees(2 * Math.asin(pitch / (2 * radius)));
  const center = addScaled(addScaled(mean, u, x), v, y);
  return { kind: 'polar', ...common, center, diameter: 2 * radius, axis, angle_deg, hole_ids };
}

/** The patterns among the holes `ids` of one body. No hole is in two: the longest wins, then the closest. */
export function findPatterns(holes: Hole[], ids: number[], tolerance: number): Pattern[] {
  const groups: number[][] = [];
  for (const id of ids) {
    const { diameter, axis, through } = holes[id];
    const group = groups.find(([first]) => {
      const other = holes[first];
      const isParallel = Math.abs(dot(other.axis, axis)) > 0.9999;
      return Math.abs(other.diameter - diameter) <= tolerance && other.through === through && isParallel;
    });
    if (group) group.push(id);
    else groups.push([id]);
  }
  return groups.flatMap((group) => {
    if (group.length < 3) return [];
    const points = group.map((id) => holes[id].center);
    // A grid holds many squares and hexagons, but its rows are what was meant.
    const chains = findChains(points, holes[group[0]].axis, tolerance);
    const inRows = new Set(chains.flatMap(({ kind, members }) => (kind === 'row' ? members : [])));
    const weightOf = ({ kind, members }: Chain): number =>
      kind !== 'row' && members.length <= 4 && members.every((each) => inRows.has(each)) ? 0 : members.length;
    const isTaken = new Uint8Array(group.length);
    return chains
      .map((chain) => ({ chain, weight: weightOf(chain), gap: Math.round(chain.pitch / (8 * tolerance)) }))
      .sort((a, b) => b.weight - a.weight || a.gap - b.gap)
      .flatMap(({ chain }) => {
        if (chain.members.some((member) => isTaken[member])) return [];
        for (const member of chain.members) isTaken[member] = 1;
        return [patternOf(chain, group, holes)];
      });
  });
}
