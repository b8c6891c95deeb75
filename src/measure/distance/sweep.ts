import { shared } from '../../geometry/arrays.ts';
import { inParallel, type Task } from '../../geometry/threads.ts';
import { Gauge, type GaugeData } from './gauge.ts';
import { LEEWAY } from './march.ts';

interface Sweep {
  data: GaugeData;
  faces: Uint32Array;
  reach: number;
  shrink: number;
  bounds: Float64Array;
  /** 1 where the bound also holds if opposed faces do not count. */
  isFacing: Uint8Array;
}

/** Each chunk finds its own plates, so that no bound depends on the threads; that is why there are few. */
const [FACES_A_CHUNK, MOST_CHUNKS] = [8192, 16];
/** A march is likely to be quicker than following more faces than this. */
const FEW_FACES = 24;
/** Once a face has needed a march, so many of the next try one first. */
const MARCHES_IN_A_ROW = 16;

function farthestCornerFrom(corners: Float64Array, point: Float64Array): number {
  let squared = 0;
  for (let i = 0; i < 9; i += 3)
    squared = Math.max(
      squared,
      (corners[i] - point[0]) ** 2 + (corners[i + 1] - point[1]) ** 2 + (corners[i + 2] - point[2]) ** 2,
    );
  return Math.sqrt(squared);
}

/** Bounds one face after another, each starting from what was found for the last. */
class Sweeper {
  /** The latest bound also holds if opposed faces do not count. */
  isFacing = false;
  private readonly gauge: Gauge;
  private readonly reach: number;
  private readonly shrink: number;
  /** A point and a face of the target. */
  private readonly known = new Float64Array(3).fill(Infinity);
  private last = -1;
  private isAimed = false;
  private marchesLeft = 0;

  constructor({ data, reach, shrink }: Sweep) {
    this.gauge = new Gauge(data);
    this.reach = reach;
    this.shrink = shrink;
  }

  /** Tries the cheapest proof first: the known point, the namesake, a walk from the last face, and then the tree. */
  boundOf(face: number): number {
    const { gauge, reach } = this;
    gauge.take(face);
    this.isFacing = false;
    let bound = gauge.mustFace ? Infinity : farthestCornerFrom(gauge.corners, this.known);
    if (bound > reach) bound = gauge.boundByNamesake();
    if (bound <= reach) return bound;
    if (this.marchesLeft-- > 0 && gauge.clearsAlong(reach)) return reach;
    this.marchesLeft = 0;
    bound = gauge.boundByPlate(gauge.corners, this.last, this.shrink);
    if (bound <= reach) return this.fromCover(bound);
    this.isAimed = gauge.aimCover(gauge.corners, this.shrink);
    const over = this.isAimed && this.last >= 0 ? gauge.cover.walkFrom(this.last) : -1;
    if (over >= 0) bound = this.boundAround(over);
    return bound <= reach ? bound : this.boundByTree(over);
  }

  /** By a target face that lies over the face in hand, or by the patch round it. */
  private boundAround(over: number): number {
    const { gauge, reach } = this;
    const { cover } = gauge;
    this.last = over;
    const { isSlender } = cover.footprint;
    const bound = isSlender ? gauge.boundByFace(gauge.corners, over) : Infinity;
    if (bound <= reach) {
      this.isFacing = !gauge.isOpposedBy(over);
      return bound;
    }
    return this.fromCover(cover.boundFrom(over, reach, gauge.mustFace, isSlender ? FEW_FACES : Infinity));
  }

  private fromCover(bound: number): number {
    this.isFacing = bound <= this.reach && this.gauge.cover.isFacing;
    return bound;
  }

  private boundByTree(triedFace: number): number {
    const { gauge, reach, isAimed } = this;
    const { corners, cover, search } = gauge;
    const x = (corners[0] + corners[3] + corners[6]) / 3;
    const y = (corners[1] + corners[4] + corners[7]) / 3;
    const z = (corners[2] + corners[5] + corners[8]) / 3;
    const distance = search.distanceFrom(x, y, z, reach, LEEWAY);
    if (distance > reach) return Infinity;
    const near = search.face;
    this.known[0] = search.x;
    this.known[1] = search.y;
    this.known[2] = search.z;
    this.last = near;
    const over = isAimed ? cover.walkFrom(near) : -1;
    let bound = over >= 0 && over !== triedFace ? this.boundAround(over) : Infinity;
    if (bound > reach) bound = gauge.boundByFace(corners, near);
    if (bound <= reach) return bound;
    if (isAimed && !cover.footprint.isSlender) return over >= 0 ? bound : this.boundAround(near);
    const byPlate = gauge.boundByPlate(corners, this.last, this.shrink);
    if (byPlate <= reach) return this.fromCover(byPlate);
    if (gauge.clearsAlong(reach)) {
      this.marchesLeft = MARCHES_IN_A_ROW;
      return reach;
    }
    return gauge.aimCover(corners, this.shrink)
      ? this.fromCover(gauge.boundByPatch(this.last, reach, distance))
      : bound;
  }
}

export const sweepTask: Task<Sweep> = {
  name: 'distance sweep',
  run(job, start, end) {
    const { faces, bounds, isFacing } = job;
    const sweeper = new Sweeper(job);
    for (let slot = start; slot < end; slot++) {
      bounds[slot] = sweeper.boundOf(faces[slot]);
      isFacing[slot] = +sweeper.isFacing;
    }
  },
};

export interface Swept {
  left: number[];
  /** On the faces that were cleared. */
  bound: number;
  /** The faces that were not shown to be within a distance of target faces that do not oppose them. */
  unprovedAt(tolerance: number): Uint32Array;
}

/** Clears the faces that are wholly within `reach` of the target. */
export function sweep(data: GaugeData, faces: Uint32Array, reach: number, shrink: number): Swept {
  const [bounds, isFacing] = [shared(Float64Array, faces.length), shared(Uint8Array, faces.length)];
  const chunkSize = Math.max(FACES_A_CHUNK, Math.ceil(faces.length / MOST_CHUNKS));
  inParallel(sweepTask, { data, faces, reach, shrink, bounds, isFacing }, faces.length, chunkSize);
  const left: number[] = [];
  let bound = 0;
  for (let slot = 0; slot < faces.length; slot++)
    if (bounds[slot] <= reach) bound = Math.max(bound, bounds[slot]);
    else left.push(faces[slot]);
  const unprovedAt = (tolerance: number): Uint32Array => {
    const unproved = shared(Uint32Array, faces.length);
    let count = 0;
    for (let slot = 0; slot < faces.length; slot++)
      if (!isFacing[slot] || bounds[slot] > tolerance) unproved[count++] = faces[slot];
    return unproved.subarray(0, count);
  };
  return { left, bound, unprovedAt };
}
