import type { Bvh } from './bvh.ts';
import { nodesApart, reachOfNode } from './bvh-bounds.ts';
import { NearestSearch } from './nearest.ts';
import { normalize, subtract, type Vec3, vectorAt } from './vector.ts';

export interface Surface {
  tree: Bvh;
  normals: Float64Array;
}

export interface ClosestPoints {
  distance: number;
  points: [Vec3, Vec3];
}

function squaredGapOfBoxes(first: Float64Array, a: number, second: Float64Array, b: number): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.max(
      first[6 * a + axis] - second[6 * b + 3 + axis],
      second[6 * b + axis] - first[6 * a + 3 + axis],
      0,
    );
    sum += gap * gap;
  }
  return sum;
}

/** Two faces are nearest at a corner of one, between two edges, or where an edge passes through the other. */
class ClosestSearch {
  best: ClosestPoints = {
    distance: Infinity,
    points: [
      [0, 0, 0],
      [0, 0, 0],
    ],
  };
  /** Only pairs nearer than this can improve on the best by more than the slack. */
  private reach = Infinity;
  /** From the first of the best points to the second. Of all axes, it is the likeliest to part two nodes. */
  private axis: Vec3 = [0, 0, 0];
  private readonly slack: number;
  private readonly surfaces: [Surface, Surface];
  private readonly searches: NearestSearch[];
  /** For each of the two faces in hand, the heights of its corners over the other. */
  private readonly heights = new Float64Array(6);

  constructor(a: Surface, b: Surface, slack: number) {
    this.surfaces = [a, b];
    this.searches = [new NearestSearch(a.tree), new NearestSearch(b.tree)];
    this.slack = slack;
  }

  /** A good first answer makes the search prune from the start. */
  seed(count: number): void {
    const { positions } = this.surfaces[0].tree;
    for (let i = 0; i < count; i++) {
      const point = vectorAt(positions, Math.floor((i * positions.length) / 3 / count));
      this.note(this.searches[1].distanceFrom(...point, this.best.distance), 0, point);
    }
  }

  search(a: number, b: number): void {
    const first = this.surfaces[0].tree;
    const second = this.surfaces[1].tree;
    if (this.reach <= 0 || nodesApart(first, a, second, b, this.reach)) return;
    const splitsFirst =
      first.seconds[a] !== 0 &&
      (second.seconds[b] === 0 || first.ends[a] - first.starts[a] >= second.ends[b] - second.starts[b]);
    if (splitsFirst) this.searchNearerFirst(a + 1, b, first.seconds[a], b);
    else if (second.seconds[b] !== 0) this.searchNearerFirst(a, b + 1, a, second.seconds[b]);
    else
      for (let i = first.starts[a]; i < first.ends[a]; i++)
        for (let j = second.starts[b]; j < second.ends[b]; j++) this.tryFaces(first.faces[i], second.faces[j]);
  }

  private searchNearerFirst(a: number, b: number, c: number, d: number): void {
    const one = this.gapBetween(a, b);
    const other = this.gapBetween(c, d);
    if (one <= other && one < this.reach) this.search(a, b);
    if (other < this.reach) this.search(c, d);
    if (one > other && one < this.reach) this.search(a, b);
  }

  /** No faces of two nodes are nearer than this. */
  private gapBetween(a: number, b: number): number {
    const first = this.surfaces[0].tree;
    const second = this.surfaces[1].tree;
    const { axis } = this;
    const along =
      -reachOfNode(second, b, -axis[0], -axis[1], -axis[2]) - reachOfNode(first, a, axis[0], axis[1], axis[2]);
    return Math.max(Math.sqrt(squaredGapOfBoxes(first.boxes, a, second.boxes, b)), along);
  }

  /** `point` is on the surface `side`; the other surface's search has just found its partner. */
  private note(distance: number, side: number, point: Vec3): void {
    if (distance >= this.best.distance) return;
    const partner = this.searches[1 - side].point;
    this.best = { distance, points: side === 0 ? [point, partner] : [partner, point] };
    this.reach = distance - this.slack;
    this.axis = normalize(subtract(this.best.points[1], this.best.points[0]));
  }

  /** Writes the heights of a face's corners over the other face, and says whether all are out of reach. */
  private isClearOf(side: number, face: number, other: number): boolean {
    const { heights, reach } = this;
    const { positions, indices } = this.surfaces[side].tree;
    const { tree, normals } = this.surfaces[1 - side];
    const origin = 3 * tree.indices[3 * other];
    for (let k = 0; k < 3; k++) {
      const at = 3 * indices[3 * face + k];
      heights[3 * side + k] =
        (positions[at] - tree.positions[origin]) * normals[3 * other] +
        (positions[at + 1] - tree.positions[origin + 1]) * normals[3 * other + 1] +
        (positions[at + 2] - tree.positions[origin + 2]) * normals[3 * other + 2];
    }
    const a = heights[3 * side];
    const b = heights[3 * side + 1];
    const c = heights[3 * side + 2];
    return (a >= reach && b >= reach && c >= reach) || (a <= -reach && b <= -reach && c <= -reach);
  }

  /** The greatest product of a face's corner with the axis, turned to point at the other surface. */
  private reachOfFace(side: number, face: number): number {
    const { positions, indices } = this.surfaces[side].tree;
    const { axis } = this;
    let greatest = -Infinity;
    for (let k = 0; k < 3; k++) {
      const at = 3 * indices[3 * face + k];
      const height = positions[at] * axis[0] + positions[at + 1] * axis[1] + positions[at + 2] * axis[2];
      greatest = Math.max(greatest, side === 0 ? height : -height);
    }
    return greatest;
  }

  private tryFaces(a: number, b: number): void {
    if (this.reach <= 0 || -this.reachOfFace(0, a) - this.reachOfFace(1, b) >= this.reach) return;
    if (this.isClearOf(0, a, b) || this.isClearOf(1, b, a)) return;
    for (let k = 0; k < 3; k++) {
      this.tryEdge(0, a, k, b);
      this.tryEdge(1, b, k, a);
    }
  }

  private tryEdge(side: number, face: number, k: number, other: number): void {
    const { positions, indices } = this.surfaces[side].tree;
    const next = k === 2 ? 0 : k + 1;
    const from = 3 * indices[3 * face + k];
    const to = 3 * indices[3 * face + next];
    const fromHeight = this.heights[3 * side + k];
    const toHeight = this.heights[3 * side + next];
    if (Math.min(fromHeight, toHeight) >= this.reach || Math.max(fromHeight, toHeight) <= -this.reach) return;
    this.tryPoint(side, from, to, 0, other);
    if (fromHeight * toHeight < 0) this.tryPoint(side, from, to, fromHeight / (fromHeight - toHeight), other);
    if (side === 1) return;
    const far = this.surfaces[1].tree;
    for (let m = 0; m < 3; m++) {
      const along = nearestAlong(
        positions,
        from,
        to,
        far.positions,
        3 * far.indices[3 * other + m],
        3 * far.indices[3 * other + ((m + 1) % 3)],
      );
      if (along > 0 && along < 1) this.tryPoint(side, from, to, along, other);
    }
  }

  private tryPoint(side: number, from: number, to: number, along: number, other: number): void {
    const { positions } = this.surfaces[side].tree;
    const x = positions[from] + along * (positions[to] - positions[from]);
    const y = positions[from + 1] + along * (positions[to + 1] - positions[from + 1]);
    const z = positions[from + 2] + along * (positions[to + 2] - positions[from + 2]);
    const distance = this.searches[1 - side].distanceToFace(other, x, y, z);
    if (distance < this.best.distance) this.note(distance, side, [x, y, z]);
  }
}

/** How far along the line ab it comes nearest to the line cd; NaN if they are parallel. Points are array offsets. */
function nearestAlong(first: Float64Array, a: number, b: number, second: Float64Array, c: number, d: number): number {
  const ux = first[b] - first[a];
  const uy = first[b + 1] - first[a + 1];
  const uz = first[b + 2] - first[a + 2];
  const vx = second[d] - second[c];
  const vy = second[d + 1] - second[c + 1];
  const vz = second[d + 2] - second[c + 2];
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const across =
    (second[c] - first[a]) * (vy * nz - vz * ny) +
    (second[c + 1] - first[a + 1]) * (vz * nx - vx * nz) +
    (second[c + 2] - first[a + 2]) * (vx * ny - vy * nx);
  return across / (nx * nx + ny * ny + nz * nz);
}

/** The nearest points of two surfaces. No pair is nearer by more than `slack`, which spares the search exact ties. */
export function closestPoints(a: Surface, b: Surface, slack: number): ClosestPoints {
  const search = new ClosestSearch(a, b, slack);
  search.seed(64);
  search.search(0, 0);
  return search.best;
}
