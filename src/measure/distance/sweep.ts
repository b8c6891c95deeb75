import { shared } from '../../geometry/arrays.ts';
import { inParallel, type Task } from '../../geometry/threads.ts';
import { Gauge, type GaugeData } from './gauge.ts';

interface Sweep {
  data: GaugeData;
  faces: Uint32Array;
  reach: number;
  shrink: number;
  bounds: Float64Array;
}

const FACES_A_CHUNK = 8192;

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
  private readonly gauge: Gauge;
  private readonly reach: number;
  private readonly shrink: number;
  /** A point and a face of the target. */
  private readonly known = new Float64Array(3).fill(Infinity);
  private last = -1;

  constructor({ data, reach, shrink }: Sweep) {
    this.gauge = new Gauge(data);
    this.reach = reach;
    this.shrink = shrink;
  }

  /** Tries the cheapest proof first: the known point, a walk from the last face, and then the tree. */
  boundOf(face: number): number {
    const { gauge, reach } = this;
    const { corners, cover } = gauge;
    gauge.take(face);
    let bound = gauge.mustFace ? Infinity : farthestCornerFrom(corners, this.known);
    if (bound <= reach) return bound;
    const isAimed = gauge.aimCover(corners, this.shrink);
    const over = isAimed && this.last >= 0 ? cover.walkFrom(this.last) : -1;
    if (over >= 0) {
      this.last = over;
      if (cover.isSlender) bound = gauge.boundByFace(corners, over);
      if (bound > reach) bound = cover.boundFrom(over, reach, gauge.mustFace);
    }
    return bound <= reach ? bound : this.boundByTree(isAimed, over);
  }

  private boundByTree(isAimed: boolean, triedFace: number): number {
    const { gauge, reach } = this;
    const { corners, cover, search } = gauge;
    if (gauge.clearsAlong(reach)) return reach;
    const distance = gauge.distanceFrom(
      (corners[0] + corners[3] + corners[6]) / 3,
      (corners[1] + corners[4] + corners[7]) / 3,
      (corners[2] + corners[5] + corners[8]) / 3,
    );
    if (distance > reach) return Infinity;
    this.last = search.face;
    this.known.set(search.point);
    const bound = gauge.boundByFace(corners, this.last);
    if (bound <= reach || !isAimed || this.last === triedFace) return bound;
    return cover.boundFrom(this.last, reach, gauge.mustFace, distance);
  }
}

export const sweepTask: Task<Sweep> = {
  name: 'distance sweep',
  run(job, start, end) {
    const sweeper = new Sweeper(job);
    for (let slot = start; slot < end; slot++) job.bounds[slot] = sweeper.boundOf(job.faces[slot]);
  },
};

/** Clears the faces that are wholly within `reach` of the target. Gives the rest, and a bound on those cleared. */
export function sweep(
  data: GaugeData,
  faces: Uint32Array,
  reach: number,
  shrink: number,
): { left: number[]; bound: number } {
  const bounds = shared(Float64Array, faces.length);
  inParallel(sweepTask, { data, faces, reach, shrink, bounds }, faces.length, FACES_A_CHUNK);
  const left: number[] = [];
  let bound = 0;
  for (let slot = 0; slot < faces.length; slot++)
    if (bounds[slot] <= reach) bound = Math.max(bound, bounds[slot]);
    else left.push(faces[slot]);
  return { left, bound };
}
