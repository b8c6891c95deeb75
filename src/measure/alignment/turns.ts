// Finds the turns that may take one set of vertices onto the same shape in other triangles.

import { columnOf, compose, fromColumns, invert, rotation, type Transform } from '../../geometry/transform.ts';
import {
  addScaled,
  cross,
  distance,
  dot,
  leastTurn,
  norm,
  normalize,
  times,
  type Vec3,
  vectorAt,
} from '../../geometry/vector.ts';

/** On a very round shape, only so many pairs of vertices are tried, and only so many turns kept. */
const [MOST_PAIRS, MOST_TURNS] = [4e6, 4000];

export interface Turns {
  /** About the origin. */
  proper: Transform[];
  mirrored: Transform[];
  /** None was left out. */
  isComplete: boolean;
}

/** The frame whose x runs along `first`, and whose y leans towards `second`. */
export function frameAlong(first: Vec3, second: Vec3, origin?: Vec3): Transform {
  const x = normalize(first);
  const y = normalize(addScaled(second, x, -dot(second, x)));
  return fromColumns(x, y, cross(x, y), origin);
}

export function swing(from: Vec3, to: Vec3): Transform {
  const { axis, radians } = leastTurn(from, to);
  return rotation(axis, radians);
}

/** The point that is farthest from the origin, once the square of its product with `discount` is taken off. */
function farthestPoint(points: Float64Array, discount: Vec3 = [0, 0, 0]): Vec3 {
  const [ax, ay, az] = discount;
  let best = 0;
  let most = -1;
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    const score = x * x + y * y + z * z - (x * ax + y * ay + z * az) ** 2;
    if (score <= most) continue;
    most = score;
    best = at / 3;
  }
  return vectorAt(points, best);
}

/** A corner far from an axis. A little distance along it counts too, or a whole edge might tie. */
function cornerOffAxis(points: Float64Array, axis: Vec3): Vec3 {
  const width = norm(cross(axis, farthestPoint(points, axis)));
  const length = norm(farthestPoint(points));
  return farthestPoint(points, times(axis, Math.sqrt(1 - 0.25 * (width / length) ** 2)));
}

function pointsAtRadius(points: Float64Array, radius: number, slack: number): Vec3[] {
  const found: Vec3[] = [];
  for (let at = 0; at < points.length; at += 3)
    if (Math.abs(Math.sqrt(points[at] ** 2 + points[at + 1] ** 2 + points[at + 2] ** 2) - radius) <= slack)
      found.push(vectorAt(points, at / 3));
  return found;
}

/**
 * Where a strictly convex function is greatest on a shape, every triangulation has a vertex. Two such corners of `from`
 * fix a turn once their partners are chosen, and a partner is as far from the origin, and from the other, as they are.
 */
export function turnsBetween(from: Float64Array, to: Float64Array, slack: number): Turns {
  const turns: Turns = { proper: [], mirrored: [], isComplete: true };
  const first = farthestPoint(from);
  if (!(Math.abs(norm(farthestPoint(to)) - norm(first)) <= slack)) return turns;
  const second = cornerOffAxis(from, normalize(first));
  const [firsts, seconds] = [first, second].map((corner) => pointsAtRadius(to, norm(corner), slack));
  const span = distance(first, second);
  const unturn = invert(frameAlong(first, second));
  const reach = norm(cross(normalize(first), second));
  // A stride with no common factor takes them all, in an order that is spread out wherever it is cut short.
  const stride = firsts.length % 7919 === 0 ? 1 : 7919;
  for (let i = 0; i < firsts.length; i++) {
    if (i * seconds.length > MOST_PAIRS || turns.proper.length > MOST_TURNS) return { ...turns, isComplete: false };
    const partner = firsts[(i * stride) % firsts.length];
    for (const other of seconds) {
      const apart = Math.sqrt(
        (partner[0] - other[0]) ** 2 + (partner[1] - other[1]) ** 2 + (partner[2] - other[2]) ** 2,
      );
      if (Math.abs(apart - span) > slack) continue;
      if (Math.abs(norm(cross(normalize(partner), other)) - reach) > Math.min(2 * slack, reach / 2)) continue;
      const frame = frameAlong(partner, other);
      turns.proper.push(compose(frame, unturn));
      const mirror = fromColumns(columnOf(frame, 0), columnOf(frame, 1), times(columnOf(frame, 2), -1));
      turns.mirrored.push(compose(mirror, unturn));
    }
  }
  return turns;
}
