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

/** Tries the cheapest proof first: a target point found earlier, a walk from the last face, and then the tree. */
export const sweepTask: Task<Sweep> = {
  name: 'distance sweep',
  run({ data, faces, reach, shrink, bounds }, start, end) {
    const gauge = new Gauge(data);
    const { corners, cover, search } = gauge;
    const known = new Float64Array(3).fill(Infinity);
    let last = -1;
    for (let slot = start; slot < end; slot++) {
      gauge.take(faces[slot]);
      bounds[slot] = gauge.mustFace ? Infinity : farthestCornerFrom(corners, known);
      if (bounds[slot] <= reach) continue;
      const isAimed = gauge.aimCover(corners, shrink);
      const over = isAimed && last >= 0 ? cover.walkFrom(last) : -1;
      if (over >= 0) {
        last = over;
        if (cover.isSlender) bounds[slot] = gauge.boundByFace(corners, over);
        if (bounds[slot] > reach) bounds[slot] = cover.boundFrom(over, reach, gauge.mustFace);
        if (bounds[slot] <= reach) continue;
      }
      if (gauge.clearsAlong(reach)) {
        bounds[slot] = reach;
        continue;
      }
      const distance = gauge.distanceFrom(
        (corners[0] + corners[3] + corners[6]) / 3,
        (corners[1] + corners[4] + corners[7]) / 3,
        (corners[2] + corners[5] + corners[8]) / 3,
      );
      if (distance > reach) continue;
      last = search.face;
      known[0] = search.x;
      known[1] = search.y;
      known[2] = search.z;
      bounds[slot] = gauge.boundByFace(corners, last);
      if (bounds[slot] > reach && isAimed && last !== over)
        bounds[slot] = cover.boundFrom(last, reach, gauge.mustFace, distance);
    }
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
