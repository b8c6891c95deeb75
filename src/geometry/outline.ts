import { turnAbout } from './predicates.ts';

/** A directed edge, stored from the end that the sweep meets first. */
interface Segment {
  first: number;
  last: number;
  isForward: boolean;
}

/** Keeps the segments that a line is crossing, in order, as it moves from one vertex to the next. */
class Sweep {
  private readonly crossed: Segment[] = [];
  private readonly points: Float64Array;
  private readonly axis: number;

  constructor(points: Float64Array, axis: number) {
    this.points = points;
    this.axis = axis;
  }

  /** Moves past a vertex, from which these segments start. False if the outline is not simple there. */
  passes(vertex: number, fresh: Segment[]): boolean {
    const { crossed } = this;
    const low = this.countBelow(vertex);
    let end = low;
    for (; end < crossed.length && this.sideOf(crossed[end], vertex) === 0; end++)
      if (crossed[end].last !== vertex) return false;
    if (fresh.length > 1 && !this.fanOut(fresh)) return false;
    if (fresh.length === 1 && end - low === 1) crossed[low] = fresh[0];
    else crossed.splice(low, end - low, ...fresh);
    for (let k = Math.max(low, 1); k <= low + fresh.length && k < crossed.length; k++)
      if (!this.areSoundNeighbours(crossed[k - 1], crossed[k])) return false;
    return true;
  }

  private sideOf({ first, last }: Segment, vertex: number): number {
    return vertex === last ? 0 : turnAbout(this.points, this.axis, first, last, vertex);
  }

  private countBelow(vertex: number): number {
    let low = 0;
    for (let high = this.crossed.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.sideOf(this.crossed[middle], vertex) > 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Sorts segments from one vertex. False if two of them overlap. */
  private fanOut(fresh: Segment[]): boolean {
    fresh.sort((a, b) => this.sideOf(b, a.last));
    return fresh.every((segment, k) => k === 0 || this.sideOf(fresh[k - 1], segment.last) !== 0);
  }

  private straddles(a: Segment, b: Segment): boolean {
    return a.first !== b.first && this.sideOf(a, b.first) * this.sideOf(a, b.last) < 0;
  }

  private areSoundNeighbours(below: Segment, above: Segment): boolean {
    return below.isForward !== above.isForward && !(this.straddles(below, above) && this.straddles(above, below));
  }
}

/**
 * Whether directed edges, seen along an axis, enclose no point twice and touch only at vertices that they share.
 * `ends` holds two indices into `points` for each edge. It is exact: a sweep that keeps the edges it is crossing in
 * order, where neighbours must run opposite ways and not cross.
 */
export function isSimpleOutline(points: Float64Array, ends: number[], axis: number): boolean {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const order = (a: number, b: number): number =>
    points[3 * a + u] - points[3 * b + u] || points[3 * a + v] - points[3 * b + v];
  const starting = new Map<number, Segment[]>();
  ends.forEach((vertex, i) => {
    const segments = starting.getOrInsert(vertex, []);
    const other = ends[i ^ 1];
    if (order(vertex, other) < 0) segments.push({ first: vertex, last: other, isForward: i % 2 === 0 });
  });
  const sweep = new Sweep(points, axis);
  return [...starting.keys()]
    .sort(order)
    .every(
      (vertex, i, vertices) =>
        (i === 0 || order(vertices[i - 1], vertex) !== 0) && sweep.passes(vertex, starting.get(vertex) ?? []),
    );
}
