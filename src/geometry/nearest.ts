import type { Bvh } from './bvh.ts';
import { squaredDistanceToNode } from './bvh-bounds.ts';
import { isHeap } from './heaps.ts';
import type { Triangles } from './morton.ts';
import type { Vec3 } from './vector.ts';

/**
 * Nearest-point queries on one mesh. It is an object so that a loop of queries allocates nothing: the answer to the
 * latest one is in its fields.
 */
export class NearestSearch {
  face = -1;
  squaredDistance = Infinity;
  x = Number.NaN;
  y = Number.NaN;
  z = Number.NaN;
  private fromX = Number.NaN;
  private fromY = Number.NaN;
  private fromZ = Number.NaN;
  private limit = Number.NaN;
  private leeway = Number.NaN;
  /** Only a node whose squared distance is under this is worth a look. */
  private bar = Number.NaN;
  private readonly tree: Bvh;
  private readonly accepts?: (face: number) => boolean;

  constructor(tree: Bvh, accepts?: (face: number) => boolean) {
    this.tree = tree;
    this.accepts = accepts;
  }

  get point(): Vec3 {
    return [this.x, this.y, this.z];
  }

  /**
   * The distance to the surface, or Infinity if none is nearer than `limit`. Queries near the last one are quickest.
   * With `leeway` it may be too great by that share of what it leaves of the limit, which spares the search near ties.
   */
  distanceFrom(x: number, y: number, z: number, limit = Infinity, leeway = 0): number {
    const previous = this.face;
    this.start(x, y, z, limit);
    this.limit = limit;
    this.leeway = leeway;
    if (previous >= 0 && (!this.accepts || this.accepts(previous))) this.tryFace(previous);
    this.lowerBar();
    if (this.bar > 0) this.descend(0);
    return this.face < 0 ? Infinity : Math.sqrt(this.squaredDistance);
  }

  /** The distance to one face. */
  distanceToFace(face: number, x: number, y: number, z: number): number {
    this.start(x, y, z, Infinity);
    this.tryFace(face);
    return Math.sqrt(this.squaredDistance);
  }

  private start(x: number, y: number, z: number, limit: number): void {
    this.fromX = x;
    this.fromY = y;
    this.fromZ = z;
    this.face = -1;
    this.squaredDistance = limit * limit;
  }

  private lowerBar(): void {
    this.bar = this.squaredDistance;
    if (this.leeway === 0 || this.face < 0) return;
    const best = Math.sqrt(this.squaredDistance);
    this.bar = Math.max(best - this.leeway * (this.limit - best), 0) ** 2;
  }

  private descend(node: number): void {
    const { tree } = this;
    const second = tree.seconds[node];
    if (second === 0) {
      for (let i = tree.starts[node]; i < tree.ends[node]; i++)
        if (!this.accepts || this.accepts(tree.faces[i])) this.tryFace(tree.faces[i]);
      this.lowerBar();
      return;
    }
    const toFirst = squaredDistanceToNode(tree, node + 1, this.fromX, this.fromY, this.fromZ);
    const toSecond = squaredDistanceToNode(tree, second, this.fromX, this.fromY, this.fromZ);
    if (toFirst === toSecond && !this.accepts && isHeap(tree, node)) {
      this.tryFace(tree.faces[tree.starts[node]]);
      return;
    }
    const isFirstNearer = toFirst <= toSecond;
    if (Math.min(toFirst, toSecond) < this.bar) this.descend(isFirstNearer ? node + 1 : second);
    if (Math.max(toFirst, toSecond) < this.bar) this.descend(isFirstNearer ? second : node + 1);
  }

  /** The nearest point is straight below the query, or on an edge that the query is outside of. */
  private tryFace(face: number): void {
    const { positions, indices }: Triangles = this.tree;
    const a = 3 * indices[3 * face];
    const b = 3 * indices[3 * face + 1];
    const c = 3 * indices[3 * face + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const px = this.fromX - positions[a];
    const py = this.fromY - positions[a + 1];
    const pz = this.fromZ - positions[a + 2];
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const squaredNormal = nx * nx + ny * ny + nz * nz;
    // The normal of a face this thin is rounding noise, and its edges are all there is of it.
    const isSliver = squaredNormal <= 1e-22 * (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz);
    const height = px * nx + py * ny + pz * nz;
    if (!isSliver && height * height >= this.squaredDistance * squaredNormal) return;
    const weightC = (uy * pz - uz * py) * nx + (uz * px - ux * pz) * ny + (ux * py - uy * px) * nz;
    const weightB = (py * vz - pz * vy) * nx + (pz * vx - px * vz) * ny + (px * vy - py * vx) * nz;
    const weightA = squaredNormal - weightB - weightC;
    if (!isSliver && weightA >= 0 && weightB >= 0 && weightC >= 0) {
      const drop = height / squaredNormal;
      this.face = face;
      this.squaredDistance = height * drop;
      this.x = this.fromX - drop * nx;
      this.y = this.fromY - drop * ny;
      this.z = this.fromZ - drop * nz;
      return;
    }
    if (isSliver || weightC < 0) this.tryEdge(face, a, b);
    if (isSliver || weightA < 0) this.tryEdge(face, b, c);
    if (isSliver || weightB < 0) this.tryEdge(face, c, a);
  }

  private tryEdge(face: number, from: number, to: number): void {
    const { positions } = this.tree;
    const ex = positions[to] - positions[from];
    const ey = positions[to + 1] - positions[from + 1];
    const ez = positions[to + 2] - positions[from + 2];
    const px = this.fromX - positions[from];
    const py = this.fromY - positions[from + 1];
    const pz = this.fromZ - positions[from + 2];
    const along = Math.min(Math.max((px * ex + py * ey + pz * ez) / (ex * ex + ey * ey + ez * ez || 1), 0), 1);
    const squaredDistance = (px - along * ex) ** 2 + (py - along * ey) ** 2 + (pz - along * ez) ** 2;
    if (squaredDistance >= this.squaredDistance) return;
    this.face = face;
    this.squaredDistance = squaredDistance;
    this.x = positions[from] + along * ex;
    this.y = positions[from + 1] + along * ey;
    this.z = positions[from + 2] + along * ez;
  }
}
