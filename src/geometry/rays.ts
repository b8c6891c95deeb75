import type { Bvh } from './bvh.ts';
import { seededRandom } from './random.ts';
import { normalize, type Vec3 } from './vector.ts';

export interface Hit {
  face: number;
  distance: number;
  /** The ray meets the back of the face, as it does when it leaves a solid. */
  isLeaving: boolean;
}

/** Widens a box by more than the rounding of the test against it. */
const SLACK = 1e-12;

/**
 * Ray queries on one mesh. Faces are tested in the plane square to the ray, where neighbours compute the same number
 * for the edge between them, so no ray slips through a seam. Directions must be unit vectors.
 */
export class RaySearch {
  private readonly tree: Bvh;
  private readonly accepts?: (face: number) => boolean;
  /** The origin, the direction, the two axes square to it, and the reciprocal of the direction. */
  private readonly ray = new Float64Array(15);
  private near = Number.NaN;
  private far = Number.NaN;
  private keepsAll = false;
  private hits: Hit[] = [];
  private grazed = false;

  constructor(tree: Bvh, accepts?: (face: number) => boolean) {
    this.tree = tree;
    this.accepts = accepts;
  }

  /** The first face between two distances along the ray. */
  firstHit(origin: Vec3, direction: Vec3, near = 0, far = Infinity): Hit | undefined {
    return this.cast(origin, direction, near, far, false).at(-1);
  }

  /** Every face between two distances, nearest first. A ray exactly through an edge hits both its faces. */
  allHits(origin: Vec3, direction: Vec3, near = 0, far = Infinity): Hit[] {
    return this.cast(origin, direction, near, far, true).sort((a, b) => a.distance - b.distance);
  }

  /** How many times a closed surface encloses a point that is not on it: 1 in a solid, 0 outside or in a cavity. */
  windingNumber(point: Vec3): number {
    const random = seededRandom(1);
    for (let attempt = 0; ; attempt++) {
      const direction = normalize([random() - 0.5, random() - 0.5, random() - 0.5]);
      const hits = this.cast(point, direction, 0, Infinity, true);
      if (!this.grazed || attempt === 8) return hits.reduce((sum, hit) => sum + (hit.isLeaving ? 1 : -1), 0);
    }
  }

  private cast(origin: Vec3, direction: Vec3, near: number, far: number, keepsAll: boolean): Hit[] {
    const { ray } = this;
    const x = direction[0];
    const y = direction[1];
    const z = direction[2];
    ray[0] = origin[0];
    ray[1] = origin[1];
    ray[2] = origin[2];
    ray[3] = x;
    ray[4] = y;
    ray[5] = z;
    // The axes of `planeBasis`, without its arrays.
    const isAlongX = Math.abs(x) >= 0.9;
    const share = isAlongX ? y : x;
    const length = Math.sqrt(1 - share * share);
    ray[6] = ((isAlongX ? 0 : 1) - share * x) / length;
    ray[7] = ((isAlongX ? 1 : 0) - share * y) / length;
    ray[8] = (-share * z) / length;
    ray[9] = y * ray[8] - z * ray[7];
    ray[10] = z * ray[6] - x * ray[8];
    ray[11] = x * ray[7] - y * ray[6];
    ray[12] = 1 / x;
    ray[13] = 1 / y;
    ray[14] = 1 / z;
    this.near = near;
    this.far = far;
    this.keepsAll = keepsAll;
    this.hits = [];
    this.grazed = false;
    this.descend(0);
    return this.hits;
  }

  /** Where the ray enters a node's boxes, or Infinity. A NaN, from a ray in a box's side, narrows nothing. */
  private entryInto(node: number): number {
    const { ray } = this;
    const { boxes, frames, frameOffsets } = this.tree;
    let enter = this.near;
    let leave = this.far;
    const at = 6 * node;
    const flipX = ray[12] < 0 ? 3 : 0;
    const flipY = ray[13] < 0 ? 3 : 0;
    const flipZ = ray[14] < 0 ? 3 : 0;
    const fromX = (boxes[at + flipX] - ray[0]) * ray[12];
    const fromY = (boxes[at + 1 + flipY] - ray[1]) * ray[13];
    const fromZ = (boxes[at + 2 + flipZ] - ray[2]) * ray[14];
    const toX = (boxes[at + 3 - flipX] - ray[0]) * ray[12];
    const toY = (boxes[at + 4 - flipY] - ray[1]) * ray[13];
    const toZ = (boxes[at + 5 - flipZ] - ray[2]) * ray[14];
    if (fromX > enter) enter = fromX;
    if (fromY > enter) enter = fromY;
    if (fromZ > enter) enter = fromZ;
    if (toX < leave) leave = toX;
    if (toY < leave) leave = toY;
    if (toZ < leave) leave = toZ;
    if (enter - leave > SLACK * Math.abs(enter)) return Infinity;
    const frame = frameOffsets[node];
    for (let axis = frame + 3; frame >= 0 && axis < frame + 15; axis += 4) {
      const offset =
        (frames[frame] - ray[0]) * frames[axis] +
        (frames[frame + 1] - ray[1]) * frames[axis + 1] +
        (frames[frame + 2] - ray[2]) * frames[axis + 2];
      const reciprocal = 1 / (ray[3] * frames[axis] + ray[4] * frames[axis + 1] + ray[5] * frames[axis + 2]);
      const half = reciprocal < 0 ? -frames[axis + 3] : frames[axis + 3];
      const from = (offset - half) * reciprocal;
      const to = (offset + half) * reciprocal;
      if (from > enter) enter = from;
      if (to < leave) leave = to;
    }
    return enter - leave <= SLACK * Math.abs(enter) ? enter : Infinity;
  }

  private descend(node: number): void {
    const { tree } = this;
    const second = tree.seconds[node];
    if (second === 0) {
      for (let i = tree.starts[node]; i < tree.ends[node]; i++) this.tryFace(tree.faces[i]);
      return;
    }
    const toFirst = this.entryInto(node + 1);
    const toSecond = this.entryInto(second);
    const isFirstNearer = toFirst <= toSecond;
    if (Math.min(toFirst, toSecond) < this.far) this.descend(isFirstNearer ? node + 1 : second);
    if (Math.max(toFirst, toSecond) < this.far) this.descend(isFirstNearer ? second : node + 1);
  }

  /** A vertex's coordinate along the ray's axis that starts at `axis` in `ray`. */
  private along(vertex: number, axis: number): number {
    const { ray } = this;
    const { positions } = this.tree;
    const at = 3 * vertex;
    return (
      (positions[at] - ray[0]) * ray[axis] +
      (positions[at + 1] - ray[1]) * ray[axis + 1] +
      (positions[at + 2] - ray[2]) * ray[axis + 2]
    );
  }

  private tryFace(face: number): void {
    const { indices } = this.tree;
    const a = indices[3 * face];
    const b = indices[3 * face + 1];
    const c = indices[3 * face + 2];
    const au = this.along(a, 6);
    const bu = this.along(b, 6);
    const cu = this.along(c, 6);
    if ((au > 0 && bu > 0 && cu > 0) || (au < 0 && bu < 0 && cu < 0)) return;
    const av = this.along(a, 9);
    const bv = this.along(b, 9);
    const cv = this.along(c, 9);
    if ((av > 0 && bv > 0 && cv > 0) || (av < 0 && bv < 0 && cv < 0)) return;
    const weightA = bu * cv - bv * cu;
    const weightB = cu * av - cv * au;
    const weightC = au * bv - av * bu;
    const total = weightA + weightB + weightC;
    if (total === 0 || (Math.min(weightA, weightB, weightC) < 0 && Math.max(weightA, weightB, weightC) > 0)) return;
    const distance = (weightA * this.along(a, 3) + weightB * this.along(b, 3) + weightC * this.along(c, 3)) / total;
    if (distance <= this.near || distance >= this.far || (this.accepts && !this.accepts(face))) return;
    if (weightA === 0 || weightB === 0 || weightC === 0) this.grazed = true;
    if (!this.keepsAll) this.far = distance;
    this.hits.push({ face, distance, isLeaving: total > 0 });
  }
}
