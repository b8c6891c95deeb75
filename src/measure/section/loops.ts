// The loops of a section: their measures, and which lies in which.
import { type Box, emptyBox, growBox } from '../../geometry/box.ts';
import { facesNearBox } from '../../geometry/bvh-bounds.ts';
import { segmentTree } from '../../geometry/segments.ts';
import { addScaled, type Vec3 } from '../../geometry/vector.ts';
import { type Chain, chainsOf } from './chains.ts';
import type { Cut } from './cut.ts';

export interface Loop {
  /** x, y pairs in the cut's axes. A closed loop does not repeat its first. */
  path: number[];
  isClosed: boolean;
  perimeter: number;
  /** What it encloses, holes included; 0 for an open chain. */
  area: number;
  /** Of that area, or of an open chain's length. */
  centroid: Vec3;
  box: Box;
  /** How many loops it lies in. An odd number makes it a hole. */
  depth: number;
  /** The index of the smallest of them. */
  parent: number | null;
}

export const pointInSpace = ({ origin, axes }: Cut, x: number, y: number): Vec3 =>
  addScaled(addScaled(origin, axes[0], x), axes[1], y);

function measureChain(cut: Cut, { points, isClosed }: Chain): Loop {
  const path = points.flatMap((point) => [cut.points[2 * point], cut.points[2 * point + 1]]);
  const box = emptyBox();
  let [perimeter, twiceArea, areaX, areaY, lengthX, lengthY] = [0, 0, 0, 0, 0, 0];
  for (let at = 0; at < path.length; at += 2) {
    growBox(box, pointInSpace(cut, path[at], path[at + 1]));
    const next = (at + 2) % path.length;
    if (next === 0 && !isClosed) break;
    // From the first point, so that a far origin costs no digits.
    const [ax, ay, bx, by] = [
      path[at] - path[0],
      path[at + 1] - path[1],
      path[next] - path[0],
      path[next + 1] - path[1],
    ];
    const [length, swept] = [Math.hypot(bx - ax, by - ay), isClosed ? ax * by - bx * ay : 0];
    perimeter += length;
    lengthX += (length * (ax + bx)) / 2;
    lengthY += (length * (ay + by)) / 2;
    twiceArea += swept;
    areaX += (swept * (ax + bx)) / 3;
    areaY += (swept * (ay + by)) / 3;
  }
  const [x, y] = twiceArea === 0 ? [lengthX / perimeter, lengthY / perimeter] : [areaX / twiceArea, areaY / twiceArea];
  const centroid = pointInSpace(cut, path[0] + x, path[1] + y);
  return { path, isClosed, perimeter, area: Math.abs(twiceArea) / 2, centroid, box, depth: 0, parent: null };
}

/** The middle of a loop's longest side, where no other loop touches it. */
function pointOnLoop({ path }: Loop): [number, number] {
  let [longest, middle]: [number, [number, number]] = [-1, [0, 0]];
  for (let at = 0; at < path.length; at += 2) {
    const next = (at + 2) % path.length;
    const length = Math.hypot(path[next] - path[at], path[next + 1] - path[at + 1]);
    if (length > longest)
      [longest, middle] = [length, [(path[at] + path[next]) / 2, (path[at + 1] + path[next + 1]) / 2]];
  }
  return middle;
}

/** A loop lies in each larger one that a line from it crosses an odd number of times. `loops` is largest first. */
function nest(loops: Loop[]): void {
  const [ends, owners]: number[][] = [[], []];
  for (const [owner, { path }] of loops.entries())
    for (let at = 0; at < path.length; at += 2) {
      const next = (at + 2) % path.length;
      ends.push(path[at], path[at + 1], 0, path[next], path[next + 1], 0);
      owners.push(owner);
    }
  const tree = segmentTree(ends);
  for (const [index, loop] of loops.entries()) {
    const [x, y] = pointOnLoop(loop);
    const around = new Set<number>();
    facesNearBox(tree, { min: [x, y, 0], max: [Infinity, y, 0] }, (side) => {
      const [ax, ay, bx, by] = [ends[6 * side], ends[6 * side + 1], ends[6 * side + 3], ends[6 * side + 4]];
      const crosses = ay > y !== by > y && ax + ((y - ay) / (by - ay)) * (bx - ax) > x;
      if (crosses && owners[side] < index && !around.delete(owners[side])) around.add(owners[side]);
    });
    loop.depth = around.size;
    loop.parent = around.size > 0 ? Math.max(...around) : null;
  }
}

/** Closed loops, largest first, then open chains. One that is no wider than `noise` is a touch, and is left out. */
export function loopsOf(cut: Cut, noise: number): Loop[] {
  const all = chainsOf(cut).map((chain) => measureChain(cut, chain));
  const closed = all.filter(({ area, perimeter }) => 2 * area > noise * perimeter).sort((a, b) => b.area - a.area);
  if (closed.length > 1) nest(closed);
  return [...closed, ...all.filter(({ isClosed, perimeter }) => !isClosed && perimeter > noise)];
}
