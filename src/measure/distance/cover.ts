import type { Triangles } from '../../geometry/morton.ts';
import { faceOf, twinOf } from '../../mesh/edges.ts';

/** Each side of a polygon takes one bit of a corner's code. */
export const MOST_CORNERS = 24;
const MOST_STEPS = 24;
/** Following this many faces takes about as long as one search of the tree. */
const PATCH_FACES = 16;
/** A polygon with less area than this, for its length squared, has no inside that rounding leaves sure. */
const THINNEST = 1e-9;
const SLENDER = 0.1;

/**
 * Proves that a target surface lies close over the whole of a flat convex polygon, however it is triangulated.
 *
 * Seen along the polygon's normal, take every target face reached across edges that touch the polygon. The rim of
 * that patch misses the polygon, so it winds round all its points equally. If it winds at all, each point has the
 * patch straight above or below it, and is no farther from the target than the patch's greatest height.
 */
export class Cover {
  /** The polygon is long and thin, so that its patch may be a whole fan. */
  isSlender = false;
  private readonly positions: Float64Array;
  private readonly indices: Uint32Array;
  private readonly across: Int32Array;
  private readonly visits: Uint32Array;
  private visit = 0;
  private readonly stack: number[] = [];
  /** The polygon's centre, then its x axis, y axis and normal. */
  private readonly frame = new Float64Array(12);
  /** Four numbers a corner: its x and y, and the x and y of the side that starts there. */
  private readonly outline = new Float64Array(4 * MOST_CORNERS);
  private cornerCount = 0;
  /** How far a point of the polygon may be from the flat, shrunken outline that stands for it. */
  private inset = Number.NaN;
  private squaredRadius = Number.NaN;
  /** x, y and height of the corners of the target face in hand, and of what clipping leaves of it. */
  private readonly seen = new Float64Array(9);
  private readonly codes = new Int32Array(3);
  private readonly clipped = [0, 1].map(() => new Float64Array(6 * (MOST_CORNERS + 3)));

  constructor({ positions, indices }: Triangles, across: Int32Array) {
    this.positions = positions;
    this.indices = indices;
    this.across = across;
    this.visits = new Uint32Array(indices.length / 3);
  }

  /**
   * Takes the polygon to be covered, as x, y, z triples; false if it is too thin. It is shrunk by `shrink`, so that a
   * wall that stands on its very edge does not count as lying over it.
   */
  aimAt(corners: ArrayLike<number>, count: number, nx: number, ny: number, nz: number, shrink: number): boolean {
    const { frame, outline } = this;
    const isSteep = Math.abs(nx) > 0.7;
    const scale = 1 / Math.sqrt(isSteep ? nx * nx + nz * nz : ny * ny + nz * nz);
    if (count > MOST_CORNERS || scale === Infinity) return false;
    const ux = isSteep ? nz * scale : 0;
    const uy = isSteep ? 0 : -nz * scale;
    const uz = isSteep ? -nx * scale : ny * scale;
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      for (let k = 0; k < count; k++) sum += corners[3 * k + axis];
      frame[axis] = sum / count;
    }
    frame[3] = ux;
    frame[4] = uy;
    frame[5] = uz;
    frame[6] = ny * uz - nz * uy;
    frame[7] = nz * ux - nx * uz;
    frame[8] = nx * uy - ny * ux;
    frame[9] = nx;
    frame[10] = ny;
    frame[11] = nz;
    let squaredRadius = 0;
    let warp = 0;
    for (let k = 0; k < count; k++) {
      const dx = corners[3 * k] - frame[0];
      const dy = corners[3 * k + 1] - frame[1];
      const dz = corners[3 * k + 2] - frame[2];
      outline[4 * k] = dx * ux + dy * uy + dz * uz;
      outline[4 * k + 1] = dx * frame[6] + dy * frame[7] + dz * frame[8];
      warp = Math.max(warp, Math.abs(dx * nx + dy * ny + dz * nz));
      squaredRadius = Math.max(squaredRadius, dx * dx + dy * dy + dz * dz);
    }
    const factor = Math.max(1 - shrink / Math.sqrt(squaredRadius), 0.5);
    let area = 0;
    for (let k = 0; k < count; k++) {
      const next = k + 1 < count ? 4 * k + 4 : 0;
      outline[4 * k + 2] = outline[next] - outline[4 * k];
      outline[4 * k + 3] = outline[next + 1] - outline[4 * k + 1];
      area += outline[4 * k] * outline[next + 1] - outline[4 * k + 1] * outline[next];
      // Rounding decides which way so short a side points.
      if (outline[4 * k + 2] ** 2 + outline[4 * k + 3] ** 2 < 1e-12 * squaredRadius) return false;
    }
    for (let k = 0; k < count; k++) {
      outline[4 * k] *= factor;
      outline[4 * k + 1] *= factor;
    }
    this.cornerCount = count;
    this.inset = shrink + warp;
    this.squaredRadius = squaredRadius;
    this.isSlender = area < SLENDER * squaredRadius;
    return area > THINNEST * squaredRadius;
  }

  /** Walks from a face to the one over the polygon's centre; −1 if the way is long, or leads round a fold. */
  walkFrom(start: number): number {
    const { seen } = this;
    for (let face = start, step = 0; step < MOST_STEPS; step++) {
      this.look(face);
      const first = seen[0] * seen[4] - seen[1] * seen[3];
      const second = seen[3] * seen[7] - seen[4] * seen[6];
      const third = seen[6] * seen[1] - seen[7] * seen[0];
      if (!(first + second + third > 0)) return -1;
      const least = Math.min(first, second, third);
      if (least >= 0) return face;
      const other = this.across[3 * face + (least === first ? 0 : least === second ? 1 : 2)];
      if (other < 0 || faceOf(other) === face) return -1;
      face = faceOf(other);
    }
    return -1;
  }

  /**
   * A bound on every point's distance to the target, from the patch round `start`; Infinity if it proves none within
   * `reach`. With `mustFace`, the patch has to face the polygon's way. `distance` is the centre's, if known.
   */
  boundFrom(start: number, reach: number, mustFace: boolean, distance = 0): number {
    const { seen, codes, stack, visits, indices, across } = this;
    const allowed = reach - this.inset;
    const visit = ++this.visit;
    // A polygon that is small beside the room it has is quicker to cut up than to follow across a whole fan.
    let facesLeft = PATCH_FACES * (2 + this.squaredRadius / (reach * reach - distance * distance));
    let highest = 0;
    let winding = 0;
    visits[start] = visit;
    stack[0] = start;
    for (let size = 1; size > 0; ) {
      if (facesLeft-- < 0) return Infinity;
      const face = stack[--size];
      this.look(face);
      let height = Math.max(Math.abs(seen[2]), Math.abs(seen[5]), Math.abs(seen[8]));
      if (height > allowed) height = this.clippedHeight();
      if (height > allowed) return Infinity;
      if (height > highest) highest = height;
      for (let k = 0; k < 3; k++) codes[k] = this.codeOf(seen[3 * k], seen[3 * k + 1]);
      for (let k = 0; k < 3; k++) {
        const next = k === 2 ? 0 : k + 1;
        const halfEdge = 3 * face + k;
        // Both faces of an edge must come to the same answer, so both test it from its lower vertex.
        const isRising = indices[halfEdge] < indices[3 * face + next];
        const touches =
          (codes[k] & codes[next]) === 0 &&
          (codes[k] === 0 || codes[next] === 0 || this.lineCuts(isRising ? k : next, isRising ? next : k));
        if (!touches) {
          const fromY = seen[3 * k + 1];
          const toY = seen[3 * next + 1];
          if (fromY > 0 !== toY > 0 && seen[3 * k] * toY - fromY * seen[3 * next] > 0 === toY > 0)
            winding += toY > 0 ? 1 : -1;
          continue;
        }
        const twin = twinOf(across, halfEdge);
        if (twin < 0 || indices[twin] === indices[halfEdge]) return Infinity;
        const neighbour = faceOf(twin);
        if (visits[neighbour] === visit) continue;
        visits[neighbour] = visit;
        stack[size++] = neighbour;
      }
    }
    return winding > 0 || (winding < 0 && !mustFace) ? highest + this.inset : Infinity;
  }

  private look(face: number): void {
    const { positions, indices, frame, seen } = this;
    for (let k = 0; k < 3; k++) {
      const at = 3 * indices[3 * face + k];
      const x = positions[at] - frame[0];
      const y = positions[at + 1] - frame[1];
      const z = positions[at + 2] - frame[2];
      seen[3 * k] = x * frame[3] + y * frame[4] + z * frame[5];
      seen[3 * k + 1] = x * frame[6] + y * frame[7] + z * frame[8];
      seen[3 * k + 2] = x * frame[9] + y * frame[10] + z * frame[11];
    }
  }

  /** One bit for each side of the outline that a point is outside of. */
  private codeOf(x: number, y: number): number {
    const { outline } = this;
    let code = 0;
    for (let k = 0; k < this.cornerCount; k++)
      code |= +(outline[4 * k + 2] * (y - outline[4 * k + 1]) < outline[4 * k + 3] * (x - outline[4 * k])) << k;
    return code;
  }

  /** Whether the line through two corners of the face in hand meets the outline. */
  private lineCuts(from: number, to: number): boolean {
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

  /** The greatest height of the part of the face in hand that lies over the outline. */
  private clippedHeight(): number {
    const { outline } = this;
    let from: Float64Array = this.seen;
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
