import type { Bvh } from './bvh.ts';
import { searchNearestFirst, squaredDistanceToNode } from './bvh-bounds.ts';
import { segmentTree } from './segments.ts';
import type { Vec3 } from './vector.ts';

/** Nearest-neighbour queries on a set of points. */
export class PointSearch {
  private readonly points: Vec3[];
  private readonly tree: Bvh;

  constructor(points: Vec3[]) {
    this.points = points;
    this.tree = segmentTree(points.flatMap((point) => [...point, ...point]));
  }

  /** The indices of up to `count` points, nearest first. */
  nearest([x, y, z]: Vec3, count: number, accepts?: (index: number) => boolean): number[] {
    const { points, tree } = this;
    const found: number[] = [];
    const squares: number[] = [];
    let limit = Infinity;
    const offer = (index: number): void => {
      const point = points[index];
      const square = (point[0] - x) ** 2 + (point[1] - y) ** 2 + (point[2] - z) ** 2;
      if (square >= limit || (accepts && !accepts(index))) return;
      let rank = Math.min(found.length, count - 1);
      for (; rank > 0 && squares[rank - 1] > square; rank--) {
        found[rank] = found[rank - 1];
        squares[rank] = squares[rank - 1];
      }
      found[rank] = index;
      squares[rank] = square;
      if (found.length === count) limit = squares[count - 1];
    };
    searchNearestFirst(
      tree,
      (node) => squaredDistanceToNode(tree, node, x, y, z),
      () => limit,
      offer,
    );
    return found;
  }
}
