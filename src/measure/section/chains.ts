// Joins a cut's segments into closed loops and open chains.
import { groupBy } from '../../geometry/arrays.ts';
import type { Cut } from './cut.ts';

export interface Chain {
  /** Its points in order. A closed one does not repeat its first. */
  points: number[];
  isClosed: boolean;
}

/** Where more segments than this meet, the walk picks among so many only. */
const MOST_WAYS_ON = 32;

export function chainsOf({ points, segments }: Cut): Chain[] {
  // End 2s is the start of segment s, and end 2s + 1 its finish.
  const pointAt = new Int32Array(2 * segments.length);
  for (const [i, { from, to }] of segments.entries()) {
    pointAt[2 * i] = from;
    pointAt[2 * i + 1] = to;
  }
  const endsAt = groupBy(pointAt, points.length / 2);
  const isUsed = new Uint8Array(segments.length);
  // Used ends are dropped from their group as they are met.
  const firstSlots = endsAt.starts.slice();
  const unusedAt = (point: number, most = Infinity): number[] => {
    const { starts, items } = endsAt;
    const unused: number[] = [];
    for (let slot = firstSlots[point]; slot < starts[point + 1] && unused.length < most; slot++) {
      if (isUsed[items[slot] >> 1]) items[slot] = items[firstSlots[point]++];
      else unused.push(items[slot]);
    }
    return unused;
  };

  /** Where several loops meet, the sharpest turn to the left keeps to one piece of material, so that none cross. */
  const leftTurn = (previous: number, point: number, end: number): number => {
    const next = pointAt[end ^ 1];
    const [ux, uy] = [points[2 * point] - points[2 * previous], points[2 * point + 1] - points[2 * previous + 1]];
    const [vx, vy] = [points[2 * next] - points[2 * point], points[2 * next + 1] - points[2 * point + 1]];
    return Math.atan2(ux * vy - uy * vx, ux * vx + uy * vy) || 0;
  };

  const chains: Chain[] = [];
  const placeInPath = new Int32Array(points.length / 2).fill(-1);
  const walkFrom = (start: number): void => {
    const path = [start];
    placeInPath[start] = 0;
    for (let [previous, point] = [start, start]; ;) {
      const [end] = unusedAt(point, MOST_WAYS_ON).sort(
        (a, b) => (a & 1) - (b & 1) || leftTurn(previous, point, b) - leftTurn(previous, point, a),
      );
      if (end === undefined) break;
      isUsed[end >> 1] = 1;
      [previous, point] = [point, pointAt[end ^ 1]];
      if (placeInPath[point] < 0) placeInPath[point] = path.push(point) - 1;
      else {
        const loop = path.splice(placeInPath[point] + 1);
        for (const each of loop) placeInPath[each] = -1;
        chains.push({ points: [point, ...loop], isClosed: true });
      }
    }
    for (const each of path) placeInPath[each] = -1;
    if (path.length > 1) chains.push({ points: path, isClosed: false });
  };
  // Open chains are walked from a loose end, so that each comes out whole.
  for (let point = 0; point < placeInPath.length; point++)
    if ((endsAt.starts[point + 1] - endsAt.starts[point]) % 2 === 1 && unusedAt(point).length % 2 === 1)
      walkFrom(point);
  for (let i = 0; i < segments.length; i++) if (!isUsed[i]) walkFrom(segments[i].from);
  return chains;
}
