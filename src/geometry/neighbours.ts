import { dot, type Vec3 } from './vector.ts';

/** No row or grid that people draw is square to this direction, so few points share a place along it. */
export const SKEW_DIRECTION: Vec3 = [0.4472135955, 0.5773502692, 0.6831300511];

/** Nearest-neighbour queries on a set of points, by a sweep along one direction. */
export class PointSearch {
  private readonly points: Vec3[];
  private readonly order: number[];
  private readonly places: number[];

  constructor(points: Vec3[]) {
    const places = points.map((point) => dot(point, SKEW_DIRECTION));
    this.points = points;
    this.order = [...points.keys()].sort((a, b) => places[a] - places[b]);
    this.places = this.order.map((index) => places[index]);
  }

  /** The indices of up to `count` points, nearest first. */
  nearest(to: Vec3, count: number, accepts?: (index: number) => boolean): number[] {
    const { points, order, places } = this;
    const place = dot(to, SKEW_DIRECTION);
    let [above, high] = [0, places.length];
    while (above < high) {
      const middle = (above + high) >>> 1;
      if (places[middle] < place) above = middle + 1;
      else high = middle;
    }
    const found: number[] = [];
    const squares: number[] = [];
    let limit = Infinity;
    for (let below = above - 1; below >= 0 || above < places.length; ) {
      const goesDown = above === places.length || (below >= 0 && place - places[below] < places[above] - place);
      const slot = goesDown ? below-- : above++;
      if ((places[slot] - place) ** 2 >= limit) break;
      const point = points[order[slot]];
      const square = (point[0] - to[0]) ** 2 + (point[1] - to[1]) ** 2 + (point[2] - to[2]) ** 2;
      if (square >= limit || (accepts && !accepts(order[slot]))) continue;
      let rank = Math.min(found.length, count - 1);
      for (; rank > 0 && squares[rank - 1] > square; rank--) {
        found[rank] = found[rank - 1];
        squares[rank] = squares[rank - 1];
      }
      found[rank] = order[slot];
      squares[rank] = square;
      if (found.length === count) limit = squares[count - 1];
    }
    return found;
  }
}
