import { turnAbout } from './predicates.ts';

/** A directed edge, stored from the end that the sweep meets first. */
interface Segment {
  first: number;
  last: number;
  isForward: boolean;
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
  const sideOf = ({ first, last }: Segment, vertex: number): number =>
    vertex === last ? 0 : turnAbout(points, axis, first, last, vertex);
  const straddles = (a: Segment, b: Segment): boolean =>
    a.first !== b.first && sideOf(a, b.first) * sideOf(a, b.last) < 0;
  const areSoundNeighbours = (below?: Segment, above?: Segment): boolean =>
    !below || !above || (below.isForward !== above.isForward && !(straddles(below, above) && straddles(above, below)));

  const starting = new Map<number, Segment[]>(ends.map((vertex) => [vertex, []]));
  for (let i = 0; i < ends.length; i += 2) {
    const isForward = order(ends[i], ends[i + 1]) < 0;
    const [first, last] = isForward ? [ends[i], ends[i + 1]] : [ends[i + 1], ends[i]];
    starting.get(first)?.push({ first, last, isForward });
  }
  const crossed: Segment[] = [];
  const vertices = [...starting.keys()].sort(order);
  for (const [i, vertex] of vertices.entries()) {
    if (i > 0 && order(vertices[i - 1], vertex) === 0) return false;
    let low = 0;
    for (let high = crossed.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (sideOf(crossed[middle], vertex) > 0) low = middle + 1;
      else high = middle;
    }
    let end = low;
    for (; end < crossed.length && sideOf(crossed[end], vertex) === 0; end++)
      if (crossed[end].last !== vertex) return false;
    const fresh = (starting.get(vertex) ?? []).sort((a, b) => sideOf(b, a.last));
    if (fresh.some((segment, k) => k > 0 && sideOf(fresh[k - 1], segment.last) === 0)) return false;
    crossed.splice(low, end - low, ...fresh);
    for (let k = low; k <= low + fresh.length; k++)
      if (k > 0 && !areSoundNeighbours(crossed[k - 1], crossed[k])) return false;
  }
  return true;
}
