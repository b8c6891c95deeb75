import { cleared } from '../../geometry/arrays.ts';
import { searchFaces } from '../../geometry/bvh-bounds.ts';
import type { Triangles } from '../../geometry/morton.ts';
import { faceOf, nextInFace, previousInFace, twinOf } from '../../mesh/edges.ts';
import { Footprint } from './footprint.ts';
import type { Plate } from './plates.ts';

const MOST_STEPS = 24;
/** Following this many faces takes about as long as one search of the tree. */
const PATCH_FACES = 16;

/**
 * Proves that a target surface lies close over the whole of a flat convex polygon, however it is triangulated.
 *
 * Seen along the polygon's normal, take every target face reached across edges that touch the polygon. The rim of
 * that patch misses the polygon, so it winds round all its points equally. If it winds at all, each point has the
 * patch straight above or below it, and is no farther from the target than the patch's greatest height.
 */
export class Cover {
  readonly footprint: Footprint;
  readonly positions: Float64Array;
  /** The patch that gave the latest bound faces the polygon's way. */
  isFacing = false;
  patchSize = 0;
  private readonly indices: Uint32Array;
  private readonly across: Int32Array;
  /** For each face, the number of the latest patch that held it. */
  private readonly visits: Uint32Array;
  private visit = 0;
  /** For each face of the patch: the half-edge that it was entered by, and the footprint's slots for that edge's ends. */
  private readonly queue: Int32Array;

  constructor(target: Triangles, across: Int32Array) {
    this.footprint = new Footprint(target);
    this.positions = target.positions;
    this.indices = target.indices;
    this.across = across;
    this.visits = cleared(Uint32Array, across.length / 3);
    this.queue = new Int32Array(across.length);
  }

  /** Walks from a face to the one over the polygon's centre; −1 if the way is long, or leads round a fold. */
  walkFrom(start: number): number {
    const { footprint, indices } = this;
    const { seen } = footprint;
    for (let face = start, step = 0; step < MOST_STEPS; step++) {
      for (let k = 0; k < 3; k++) footprint.look(k, indices[3 * face + k]);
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
    const { footprint, indices, across, visits, queue } = this;
    const { seen } = footprint;
    const allowed = reach - footprint.inset;
    if (this.visit === 2 ** 30) this.visit = visits.fill(0)[0];
    const visit = ++this.visit;
    // A polygon that is small beside the room it has is quicker to cut up than to follow across a whole fan.
    const mostFaces = Math.min(
      budget,
      PATCH_FACES * (2 + footprint.squaredRadius / (reach * reach - distance * distance)),
    );
    let highest = 0;
    let winding = 0;
    visits[start] = visit;
    queue[0] = 3 * start;
    queue[1] = 0;
    queue[2] = 1;
    for (let slot = 0; slot < 2; slot++) footprint.locate(slot, indices[3 * start + slot]);
    // A face shares two corners with the one that led to it, so it has one new corner and two new edges.
    for (let taken = 0, size = 1; taken < size; taken++) {
      this.patchSize = taken;
      if (taken > mostFaces) return Infinity;
      let halfEdge = queue[3 * taken];
      let from = queue[3 * taken + 1];
      let to = queue[3 * taken + 2];
      let apex = taken + 2;
      footprint.locate(apex, indices[previousInFace(halfEdge)]);
      let height = Math.max(
        Math.abs(seen[3 * from + 2]),
        Math.max(Math.abs(seen[3 * to + 2]), Math.abs(seen[3 * apex + 2])),
      );
      if (height > allowed) height = footprint.clippedHeight(from, to, apex);
      if (height > allowed) return Infinity;
      highest = Math.max(highest, height);
      for (let edgesLeft = taken === 0 ? 3 : 2; edgesLeft > 0; edgesLeft--) {
        const behind = from;
        from = to;
        to = apex;
        apex = behind;
        halfEdge = nextInFace(halfEdge);
        if (!footprint.touches(halfEdge, from, to)) {
          winding += footprint.windingOf(from, to);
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
    return this.boundIfWound(winding, highest, mustFace);
  }

  /** The faces that the latest `boundFrom` followed, first to last. */
  patch(): number[] {
    return Array.from({ length: this.patchSize }, (_, i) => faceOf(this.queue[3 * i]));
  }

  /** The same bound with a plate as the patch. The footprint must be aimed along the plate's normal. */
  boundOn({ low, high, rim, rimTree }: Plate, mustFace: boolean): number {
    const { footprint, indices } = this;
    let winding = 0;
    let isTouched = false;
    searchFaces(
      rimTree,
      (node) => !isTouched && footprint.mayMeet(rimTree, node),
      (segment) => {
        footprint.locate(0, indices[rim[segment]]);
        footprint.locate(1, indices[nextInFace(rim[segment])]);
        isTouched ||= footprint.touches(rim[segment], 0, 1);
        winding += footprint.windingOf(0, 1);
      },
    );
    return this.boundIfWound(
      isTouched ? 0 : winding,
      Math.max(high - footprint.level, footprint.level - low),
      mustFace,
    );
  }

  private boundIfWound(winding: number, height: number, mustFace: boolean): number {
    this.isFacing = winding > 0;
    return winding > 0 || (winding < 0 && !mustFace) ? height + this.footprint.inset : Infinity;
  }
}

const covers = new WeakMap<Int32Array, Cover>();

/** A cover takes room in step with its target, so all who measure against one target take turns with it. */
export function coverOf(target: Triangles, across: Int32Array): Cover {
  const known = covers.get(across);
  // Moved copies of a mesh may have the same edges.
  const cover = known?.positions === target.positions ? known : new Cover(target, across);
  covers.set(across, cover);
  return cover;
}
