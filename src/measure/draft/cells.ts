// Cuts a polygon into cells that no outline crosses, seen along z.
import { clipPolygon } from '../../geometry/polygon.ts';
import { addScaled, dot, normalize, subtract, times, type Vec3 } from '../../geometry/vector.ts';

export type Segment = [Vec3, Vec3];

/** More segments than this are halved first: cutting along each side of a circle in turn would be quadratic. */
const FEW_SEGMENTS = 8;
/** Halving is given up when a half keeps more than this share of the segments. */
const USEFUL_SHARE = 0.75;

/** The part of a segment that is more than `margin` to the side of a plane that its normal points to. */
function clipSegment(segment: Segment, origin: Vec3, normal: Vec3, margin: number): Segment | null {
  const a = segment[0];
  const b = segment[1];
  const from = dot(subtract(a, origin), normal) - margin;
  const to = dot(subtract(b, origin), normal) - margin;
  if (from <= 0 && to <= 0) return null;
  if (from >= 0 && to >= 0) return segment;
  const crossing = addScaled(a, subtract(b, a), from / (from - to));
  return from > 0 ? [a, crossing] : [crossing, b];
}

/** The level unit vector to the left of the way from one point to another. */
const leftOf = (from: Vec3, to: Vec3): Vec3 => normalize([from[1] - to[1], to[0] - from[0], 0]);

interface Cut {
  origin: Vec3;
  sides: { normal: Vec3; segments: Segment[] }[];
}

function cutAt(segments: Segment[], origin: Vec3, normal: Vec3, margin: number): Cut {
  const sides = [normal, times(normal, -1)].map((each) => ({
    normal: each,
    segments: segments.map((segment) => clipSegment(segment, origin, each, margin)).filter((part) => part !== null),
  }));
  return { origin, sides };
}

function halve(segments: Segment[]): Cut | null {
  const [xs, ys] = [0, 1].map((axis) => Float64Array.from(segments, ([a, b]) => (a[axis] + b[axis]) / 2).sort());
  const [middle, last] = [segments.length >> 1, segments.length - 1];
  const normal: Vec3 = xs[last] - xs[0] >= ys[last] - ys[0] ? [1, 0, 0] : [0, 1, 0];
  const cut = cutAt(segments, [xs[middle], ys[middle], 0], normal, 0);
  return cut.sides.every((side) => side.segments.length <= USEFUL_SHARE * segments.length) ? cut : null;
}

/** Whether a polygon reaches more than `margin` to both sides of a plane. */
function straddles(polygon: Vec3[], origin: Vec3, normal: Vec3, margin: number): boolean {
  let low = 0;
  let high = 0;
  for (let i = 0; i < polygon.length; i++) {
    const height = dot(subtract(polygon[i], origin), normal);
    if (height < low) low = height;
    if (height > high) high = height;
  }
  return low < -margin && high > margin;
}

/** Segments within `margin` of a cut, or of the polygon's border, need none of their own. */
export function cutIntoCells(polygon: Vec3[], segments: Segment[], margin: number): Vec3[][] {
  const cells: Vec3[][] = [];
  const inner = segments.filter(([a, b]) => straddles(polygon, a, leftOf(a, b), margin));
  const waiting = [{ polygon, segments: inner }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { polygon: cell, segments: crossing } = next;
    if (cell.length < 3) continue;
    if (crossing.length === 0) {
      cells.push(cell);
      continue;
    }
    const middle = crossing.length >> 1;
    const [a, b] = crossing[middle];
    const { origin, sides } =
      (crossing.length > FEW_SEGMENTS && halve(crossing)) ||
      cutAt(crossing.toSpliced(middle, 1), a, leftOf(a, b), margin);
    for (const side of sides)
      waiting.push({ polygon: clipPolygon(cell, origin, side.normal), segments: side.segments });
  }
  return cells;
}
