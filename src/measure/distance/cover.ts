import type { Triangles } from '../../geometry/morton.ts';
import { faceOf, nextInFace, previousInFace, twinOf } from '../../mesh/edges.ts';

/** Each side of a polygon takes one bit of a corner's code. */
export const MOST_CORNERS = 24;
const MOST_STEPS = 24;
/** Following this many faces takes about as long as one search of the tree. */
const PATCH_FACES = 16;
/** A polygon with less area than this, for its length squared, has no inside that rounding leaves sure. */
const THINNEST = 1e-9;
const SLENDER = 0.1;

/** Room to follow a patch that may be all of a target. The covers of one target take turns with it. */
class Trail {
  /** For each face, the number of the latest patch that held it. */
  readonly visits: Uint32Array;
  visit = 0;
  /** For each face of the patch: the half-edge that it was entered by, and the slots of that edge's ends. */
  readonly queue: Int32Array;
  /** Three numbers a slot: the x, y and height of a target vertex. */
  readonly seen: Float64Array;
  /** For each slot, one bit for each side of the outline that it is outside of. */
  readonly codes: Int32Array;

  constructor(faces: number) {
    this.visits = new Uint32Array(faces);
    this.queue = new Int32Array(3 * faces);
    this.seen = new Float64Array(3 * (faces + 2));
    this.codes = new Int32Array(faces + 2);
  }

  nextVisit(): number {
    if (this.visit === 2 ** 30) this.visit = this.visits.fill(0)[0];
    return ++this.visit;
  }
}

const trails = new WeakMap<Int32Array, Trail>();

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
  /** The patch that gave the latest bound faces the polygon's way. */
  isFacing = false;
  private readonly positions: Float64Array;
  private readonly indices: Uint32Array;
  private readonly across: Int32Array;
  private readonly trail: Trail;
  private readonly seen: Float64Array;
  /** The polygon's centre, then its x axis, y axis and normal. */
  private readonly frame = new Float64Array(12);
  /** Four numbers a corner: its x and y, and the x and y of the side that starts there. */
  private readonly outline = new Float64Array(4 * MOST_CORNERS);
  private cornerCount = 0;
  /** How far a point of the polygon may be from the flat, shrunken outline that stands for it. */
  private inset = Number.NaN;
  private squaredRadius = Number.NaN;
  /** What clipping leaves of a target face, before and after each side. */
  private readonly clipped = [0, 1].map(() => new Float64Array(6 * (MOST_CORNERS + 3)));

  constructor({ positions, indices }: Triangles, across: Int32Array) {
    this.positions = positions;
    this.indices = indices;
    this.across = across;
    this.trail = trails.get(across) ?? new Trail(indices.length / 3);
    this.seen = this.trail.seen;
    trails.set(across, this.trail);
  }

  /**
   * Takes the polygon to be covered, as x, y, z triples; false if it is too thin. It is shrunk by `shrink`, so that a
   * wall that stands on its very edge does not count as lying over it.
   */
  aimAt(corners: Float64Array, normals: Float64Array, face: number, shrink: number): boolean {
    const { frame, outline } = this;
    const count = (corners.length / 3) | 0;
    const nx = normals[3 * face];
    const ny = normals[3 * face + 1];
    const nz = normals[3 * face + 2];
    const isSteep = Math.abs(nx) > 0.7;
    const scale = 1 / Math.sqrt(isSteep ? nx * nx + nz * nz : ny * ny + nz * nz);
    if (count > MOST_CORNERS || scale === Infinity) return false;
    const ux = isSteep ? nz * scale : 0;
    const uy = isSteep ? 0 : -nz * scale;
    const uz = isSteep ? -nx * scale : ny * scale;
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

  /** Walks from a face to the one over the polygon's centre; −1 if the way is long, or leads round a fold. */
  walkFrom(start: number): number {
    const { seen, indices } = this;
    for (let face = start, step = 0; step < MOST_STEPS; step++) {
      for (let k = 0; k < 3; k++) this.look(k, indices[3 * face + k]);
      const first = seen[0] * seen[4] - seen[1] * seen[3];
      const second = seen[3] * seen[7] - seen[4] * seen[6];
      const third = seen[6] * seen[1] - seen[7] * seen[0];
      if (!(first + second + third > 0)) return -1;
      if (first >= 0 && second >= 0 && third >= 0) return face;
      const other = this.across[3 * face + (first <= second && first <= third ? 0 : second <= third ? 1 : 2)];
      if (other < 0 || faceOf(other) === face) return -1;
      face = faceOf(other);
    }
    return -1;
  }

  /**
   * A bound on every point's distance to the target, from the patch round `start`; Infinity if it proves none within
   * `reach`. With `mustFace`, the patch has to face the polygon's way. `distance` is the centre's, if known.
   */
  boundFrom(start: number, reach: number, mustFace: boolean, budget = Infinity, distance = 0): number {
    const { seen, indices, across, trail } = this;
    const { visits, queue, codes } = trail;
    const allowed = reach - this.inset;
    const visit = trail.nextVisit();
    // A polygon that is small beside the room it has is quicker to cut up than to follow across a whole fan.
    const mostFaces = Math.min(budget, PATCH_FACES * (2 + this.squaredRadius / (reach * reach - distance * distance)));
    let highest = 0;
    let winding = 0;
    visits[start] = visit;
    queue[0] = 3 * start;
    queue[1] = 0;
    queue[2] = 1;
    for (let slot = 0; slot < 2; slot++) this.locate(slot, indices[3 * start + slot]);
    // A face shares two corners with the one that led to it, so it has one new corner and two new edges.
    for (let taken = 0, size = 1; taken < size; taken++) {
      if (taken > mostFaces) return Infinity;
      let halfEdge = queue[3 * taken];
      let from = queue[3 * taken + 1];
      let to = queue[3 * taken + 2];
      let apex = taken + 2;
      this.locate(apex, indices[previousInFace(halfEdge)]);
      let height = Math.max(
        Math.abs(seen[3 * from + 2]),
        Math.max(Math.abs(seen[3 * to + 2]), Math.abs(seen[3 * apex + 2])),
      );
      if (height > allowed) height = this.clippedHeight(from, to, apex);
      if (height > allowed) return Infinity;
      highest = Math.max(highest, height);
      for (let edgesLeft = taken === 0 ? 3 : 2; edgesLeft > 0; edgesLeft--) {
        const behind = from;
        from = to;
        to = apex;
        apex = behind;
        halfEdge = nextInFace(halfEdge);
        if (
          (codes[from] & codes[to]) !== 0 ||
          (codes[from] !== 0 && codes[to] !== 0 && !this.edgeCuts(halfEdge, from, to))
        ) {
          const fromY = seen[3 * from + 1];
          const toY = seen[3 * to + 1];
          const isUp = +(toY > 0);
          const isLeft = +(seen[3 * from] * toY - fromY * seen[3 * to] > 0);
          // A crossing of the positive x axis, without branches, which are too erratic to predict.
          winding += (isUp - +(fromY > 0)) * (isUp ^ isLeft ^ 1);
          continue;
        }
        const twin = twinOf(across, halfEdge);
        if (twin < 0 || indices[twin] === indices[halfEdge]) return Infinity;
        if (visits[faceOf(twin)] === visit) continue;
        visits[faceOf(twin)] = visit;
        queue[3 * size] = twin;
        queue[3 * size + 1] = to;
        queue[3 * size++ + 2] = from;
      }
    }
    this.isFacing = winding > 0;
    return winding > 0 || (winding < 0 && !mustFace) ? highest + this.inset : Infinity;
  }

  private look(slot: number, vertex: number): void {
    const { positions, frame, seen } = this;
    const x = positions[3 * vertex] - frame[0];
    const y = positions[3 * vertex + 1] - frame[1];
    const z = positions[3 * vertex + 2] - frame[2];
    seen[3 * slot] = x * frame[3] + y * frame[4] + z * frame[5];
    seen[3 * slot + 1] = x * frame[6] + y * frame[7] + z * frame[8];
    seen[3 * slot + 2] = x * frame[9] + y * frame[10] + z * frame[11];
  }

  /** Looks at a vertex, and notes which sides of the outline it is outside of. */
  private locate(slot: number, vertex: number): void {
    const { outline, seen } = this;
    this.look(slot, vertex);
    const x = seen[3 * slot];
    const y = seen[3 * slot + 1];
    let code = 0;
    for (let at = 4 * this.cornerCount - 4; at >= 0; at -= 4)
      code = (code << 1) | +(outline[at + 2] * (y - outline[at + 1]) < outline[at + 3] * (x - outline[at]));
    this.trail.codes[slot] = code;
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
  private clippedHeight(a: number, b: number, c: number): number {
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
