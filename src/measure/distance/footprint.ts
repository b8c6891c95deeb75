import type { Bvh } from '../../geometry/bvh.ts';
import { reachOfNode } from '../../geometry/bvh-bounds.ts';
import type { Triangles } from '../../geometry/morton.ts';
import { nextInFace } from '../../mesh/edges.ts';

/** Each side of a polygon takes one bit of a vertex's code. */
const MOST_CORNERS = 24;
/** A polygon with less area than this, for its length squared, has no inside that rounding leaves sure. */
const THINNEST = 1e-9;
const SLENDER = 0.1;

/** A flat convex polygon, and the vertices of a target as they look along its normal. It allocates nothing. */
export class Footprint {
  /** The polygon is long and thin, so that it may lie across a whole fan. */
  isSlender = false;
  /** How far a point of the polygon may be from the flat, shrunken outline that stands for it. */
  inset = Number.NaN;
  squaredRadius = Number.NaN;
  /** Three numbers a slot: the x, y and height of a target vertex. */
  readonly seen: Float64Array;
  /** For each slot, one bit for each side of the outline that it is outside of. */
  private readonly codes: Int32Array;
  private readonly positions: Float64Array;
  private readonly indices: Uint32Array;
  /** The polygon's centre, then its x axis, y axis and normal. */
  private readonly frame = new Float64Array(12);
  /** Four numbers a corner: its x and y, and the x and y of the side that starts there. */
  private readonly outline = new Float64Array(4 * MOST_CORNERS);
  private cornerCount = 0;
  /** What clipping leaves of a target face, before and after each side. */
  private readonly clipped = [new Float64Array(6 * (MOST_CORNERS + 3)), new Float64Array(6 * (MOST_CORNERS + 3))];

  constructor({ positions, indices }: Triangles) {
    this.positions = positions;
    this.indices = indices;
    // Room for a patch of every face; pages that are never written cost nothing.
    this.seen = new Float64Array(indices.length + 6);
    this.codes = new Int32Array(indices.length / 3 + 2);
  }

  /**
   * Takes the polygon to be covered, as x, y, z triples; false if it is too thin. It is shrunk by `shrink`, so that a
   * wall that stands on its very edge does not count as lying over it.
   */
  aimAt(corners: Float64Array, normals: Float64Array, index: number, shrink: number): boolean {
    const { frame, outline } = this;
    const count = (corners.length / 3) | 0;
    const nx = normals[3 * index];
    const ny = normals[3 * index + 1];
    const nz = normals[3 * index + 2];
    const isSteep = Math.abs(nx) > 0.7;
    // Square to the normal and to the y or the x axis. No sum is in a branch, which V8 would compile twice.
    const towardsX = isSteep ? nz : 0;
    const towardsY = isSteep ? 0 : nz;
    const towardsZ = isSteep ? nx : ny;
    const scale = 1 / Math.sqrt(nz * nz + towardsZ * towardsZ);
    if (count > MOST_CORNERS || scale === Infinity) return false;
    const ux = towardsX * scale;
    const uy = towardsY * scale;
    const uz = -towardsZ * scale;
    const vx = ny * uz - nz * uy;
    const vy = nz * ux - nx * uz;
    const vz = nx * uy - ny * ux;
    let cx = 0;
    let cy = 0;
    let cz = 0;
    for (let at = 0; at < 3 * count; at += 3) {
      cx += corners[at];
      cy += corners[at + 1];
      cz += corners[at + 2];
    }
    frame[0] = cx /= count;
    frame[1] = cy /= count;
    frame[2] = cz /= count;
    frame[3] = ux;
    frame[4] = uy;
    frame[5] = uz;
    frame[6] = vx;
    frame[7] = vy;
    frame[8] = vz;
    frame[9] = nx;
    frame[10] = ny;
    frame[11] = nz;
    let squaredRadius = 0;
    let warp = 0;
    for (let k = 0; k < count; k++) {
      const dx = corners[3 * k] - cx;
      const dy = corners[3 * k + 1] - cy;
      const dz = corners[3 * k + 2] - cz;
      outline[4 * k] = dx * ux + dy * uy + dz * uz;
      outline[4 * k + 1] = dx * vx + dy * vy + dz * vz;
      warp = Math.max(warp, Math.abs(dx * nx + dy * ny + dz * nz));
      squaredRadius = Math.max(squaredRadius, dx * dx + dy * dy + dz * dz);
    }
    const factor = Math.max(1 - shrink / Math.sqrt(squaredRadius), 0.5);
    let area = 0;
    for (let at = 4 * count - 4, nextX = outline[0], nextY = outline[1]; at >= 0; at -= 4) {
      const x = outline[at];
      const y = outline[at + 1];
      const dx = nextX - x;
      const dy = nextY - y;
      // Rounding decides which way so short a side points.
      if (dx * dx + dy * dy < 1e-12 * squaredRadius) return false;
      area += x * nextY - y * nextX;
      outline[at] = x * factor;
      outline[at + 1] = y * factor;
      outline[at + 2] = dx;
      outline[at + 3] = dy;
      nextX = x;
      nextY = y;
    }
    this.cornerCount = count;
    this.inset = shrink + warp;
    this.squaredRadius = squaredRadius;
    this.isSlender = area < SLENDER * squaredRadius;
    return area > THINNEST * squaredRadius;
  }

  look(slot: number, vertex: number): void {
    const { positions, frame, seen } = this;
    const x = positions[3 * vertex] - frame[0];
    const y = positions[3 * vertex + 1] - frame[1];
    const z = positions[3 * vertex + 2] - frame[2];
    seen[3 * slot] = x * frame[3] + y * frame[4] + z * frame[5];
    seen[3 * slot + 1] = x * frame[6] + y * frame[7] + z * frame[8];
    seen[3 * slot + 2] = x * frame[9] + y * frame[10] + z * frame[11];
  }

  /** Looks at a vertex, and notes which sides of the outline it is outside of. */
  locate(slot: number, vertex: number): void {
    const { outline, seen } = this;
    this.look(slot, vertex);
    const x = seen[3 * slot];
    const y = seen[3 * slot + 1];
    let code = 0;
    for (let at = 4 * this.cornerCount - 4; at >= 0; at -= 4)
      code = (code << 1) | +(outline[at + 2] * (y - outline[at + 1]) < outline[at + 3] * (x - outline[at]));
    this.codes[slot] = code;
  }

  /** Whether a half-edge, whose ends are located in these slots, meets the outline. */
  touches(halfEdge: number, from: number, to: number): boolean {
    const { codes } = this;
    return (
      (codes[from] & codes[to]) === 0 && (codes[from] === 0 || codes[to] === 0 || this.edgeCuts(halfEdge, from, to))
    );
  }

  /** What an edge adds to a winding number round the centre, by crossing the positive x axis. */
  windingOf(from: number, to: number): number {
    const { seen } = this;
    const fromY = seen[3 * from + 1];
    const toY = seen[3 * to + 1];
    const isUp = +(toY > 0);
    const isLeft = +(seen[3 * from] * toY - fromY * seen[3 * to] > 0);
    // Branches here would be too erratic to predict.
    return (isUp - +(fromY > 0)) * (isUp ^ isLeft ^ 1);
  }

  /** False only if nothing in a node touches the outline or the positive x axis. */
  mayMeet(tree: Bvh, node: number): boolean {
    const { outline } = this;
    const reachesAxis =
      this.reachOf(tree, node, 1, 0) >= 0 &&
      this.reachOf(tree, node, 0, 1) >= 0 &&
      this.reachOf(tree, node, 0, -1) >= 0;
    for (let at = 0; at < 4 * this.cornerCount && !reachesAxis; at += 4) {
      const level = outline[at + 2] * outline[at + 1] - outline[at + 3] * outline[at];
      if (this.reachOf(tree, node, -outline[at + 3], outline[at + 2]) < level) return false;
    }
    return true;
  }

  /** How far a node reaches from the centre along a direction in the outline's plane, and a little more. */
  private reachOf(tree: Bvh, node: number, x: number, y: number): number {
    const { frame } = this;
    const dx = x * frame[3] + y * frame[6];
    const dy = x * frame[4] + y * frame[7];
    const dz = x * frame[5] + y * frame[8];
    const margin = this.inset * (Math.abs(x) + Math.abs(y));
    return reachOfNode(tree, node, dx, dy, dz) - (dx * frame[0] + dy * frame[1] + dz * frame[2]) + margin;
  }

  /** Of the centre, along the normal. */
  get level(): number {
    const { frame } = this;
    return frame[0] * frame[9] + frame[1] * frame[10] + frame[2] * frame[11];
  }

  /** Whether the line along a half-edge, whose ends are in these slots, meets the outline. */
  private edgeCuts(halfEdge: number, start: number, end: number): boolean {
    // Both faces of an edge must come to the same answer, so both test it from its lower vertex.
    const isRising = this.indices[halfEdge] < this.indices[nextInFace(halfEdge)];
    const from = isRising ? start : end;
    const to = isRising ? end : start;
    const { outline, seen } = this;
    const x = seen[3 * from];
    const y = seen[3 * from + 1];
    const dx = seen[3 * to] - x;
    const dy = seen[3 * to + 1] - y;
    let balance = 0;
    for (let k = 0; k < this.cornerCount; k++) {
      const side = dx * (outline[4 * k + 1] - y) - dy * (outline[4 * k] - x);
      balance += +(side > 0) - +(side < 0);
    }
    return Math.abs(balance) < this.cornerCount;
  }

  /** The greatest height of the part that lies over the outline, of the face whose corners are in these slots. */
  clippedHeight(a: number, b: number, c: number): number {
    const { outline, seen } = this;
    let from = this.clipped[1];
    for (let axis = 0; axis < 3; axis++) {
      from[axis] = seen[3 * a + axis];
      from[3 + axis] = seen[3 * b + axis];
      from[6 + axis] = seen[3 * c + axis];
    }
    let length = 9;
    for (let k = 0; k < this.cornerCount && length > 0; k++) {
      const to = this.clipped[k & 1];
      const dx = outline[4 * k + 2];
      const dy = outline[4 * k + 3];
      const offset = dx * outline[4 * k + 1] - dy * outline[4 * k];
      let kept = 0;
      for (let i = 0, previous = length - 3; i < length; previous = i, i += 3) {
        const before = dx * from[previous + 1] - dy * from[previous] - offset;
        const here = dx * from[i + 1] - dy * from[i] - offset;
        if (before < 0 !== here < 0)
          for (let axis = 0; axis < 3; axis++)
            to[kept++] = from[previous + axis] + ((from[i + axis] - from[previous + axis]) * before) / (before - here);
        if (here >= 0) for (let axis = 0; axis < 3; axis++) to[kept++] = from[i + axis];
      }
      from = to;
      length = kept;
    }
    let highest = 0;
    for (let i = 2; i < length; i += 3) highest = Math.max(highest, Math.abs(from[i]));
    return highest;
  }
}
