import { emptyBox, growBox, padBox } from '../../geometry/box.ts';
import type { Bvh } from '../../geometry/bvh.ts';
import { reachOfNode } from '../../geometry/bvh-bounds.ts';
import { cross, norm, subtract, times, type Vec3 } from '../../geometry/vector.ts';

/** No point within `gap` of the corners' polygon has a lower product with this direction. */
function floorOf(corners: Vec3[], gap: number, x: number, y: number, z: number): number {
  let lowest = Infinity;
  for (const corner of corners) lowest = Math.min(lowest, corner[0] * x + corner[1] * y + corner[2] * z);
  return lowest - gap * Math.sqrt(x * x + y * y + z * z);
}

/** A test that passes each node with a face within `gap` of a convex polygon. It looks for a plane that parts them. */
export function nearPolygon(tree: Bvh, corners: Vec3[], normal: Vec3, gap: number): (node: number) => boolean {
  const { boxes, frames, frameOffsets } = tree;
  const sides = corners.map((corner, k) => subtract(corners[(k + 1) % corners.length], corner));
  const [alongX, alongY, alongZ] = sides.reduce((longest, side) => (norm(side) > norm(longest) ? side : longest));
  // Four numbers a wall of the polygon's prism: its inward normal, and its level.
  const walls: number[] = [];
  for (const [x, y, z] of [normal, times(normal, -1), ...sides.map((side) => cross(normal, side))])
    walls.push(x, y, z, floorOf(corners, gap, x, y, z));
  const box = emptyBox();
  for (const corner of corners) growBox(box, corner);
  const { min, max } = padBox(box, gap);
  return (node) => {
    for (let axis = 0; axis < 3; axis++)
      if (min[axis] > boxes[6 * node + 3 + axis] || boxes[6 * node + axis] > max[axis]) return false;
    for (let at = 0; at < walls.length; at += 4)
      if (reachOfNode(tree, node, walls[at], walls[at + 1], walls[at + 2]) < walls[at + 3]) return false;
    const frame = frameOffsets[node];
    // Two thin things that pass each other by are parted only along the direction square to both.
    for (let sign = -1; frame >= 0 && sign <= 1; sign += 2) {
      const x = sign * (alongY * frames[frame + 5] - alongZ * frames[frame + 4]);
      const y = sign * (alongZ * frames[frame + 3] - alongX * frames[frame + 5]);
      const z = sign * (alongX * frames[frame + 4] - alongY * frames[frame + 3]);
      if (reachOfNode(tree, node, x, y, z) < floorOf(corners, gap, x, y, z)) return false;
    }
    return true;
  };
}
