// Turned boxes for nodes of long thin faces. Upright boxes round a CAD fan all overlap, which makes searches quadratic.
import { shared } from './arrays.ts';
import type { Boxed, Bvh } from './bvh.ts';
import { inParallel, type Task } from './threads.ts';
import { addScaled, cross, dot, norm, normalize, planeBasis, subtract, type Vec3, vectorAt } from './vector.ts';

const FRAME_SIZE = 15;
/** A node needs a turned box when its upright one has this many times the area of its faces. */
const LOOSENESS = 5;
/** Below this many faces no search is slow enough to repay the fitting. */
const FEWEST_FACES = 1000;
/** Nor is it for a smaller bundle of slender faces. */
const FEWEST_IN_NODE = 32;

const middleFace = ({ faces, starts, ends }: Boxed, node: number): number => faces[(starts[node] + ends[node]) >>> 1];

/** Judged by one face: it spans much of the box, and that many like it would still leave the box nearly empty. */
function isSlender(tree: Boxed, node: number): boolean {
  const { positions, indices, boxes, starts, ends } = tree;
  const corner = 3 * middleFace(tree, node);
  const a = 3 * indices[corner];
  const b = 3 * indices[corner + 1];
  const c = 3 * indices[corner + 2];
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  const x = boxes[6 * node + 3] - boxes[6 * node];
  const y = boxes[6 * node + 4] - boxes[6 * node + 1];
  const z = boxes[6 * node + 5] - boxes[6 * node + 2];
  if (16 * Math.max(ux * ux + uy * uy + uz * uz, vx * vx + vy * vy + vz * vz) < x * x + y * y + z * z) return false;
  const area = Math.sqrt((uy * vz - uz * vy) ** 2 + (uz * vx - ux * vz) ** 2 + (ux * vy - uy * vx) ** 2) / 2;
  return LOOSENESS * area * (ends[node] - starts[node]) < x * y + y * z + z * x;
}

/** Along the middle face's longer side, across it, and along its normal. */
function axesOf(tree: Boxed, node: number): Vec3[] {
  const [a, b, c] = [0, 1, 2].map((k) => vectorAt(tree.positions, tree.indices[3 * middleFace(tree, node) + k]));
  const [u, v] = [subtract(b, a), subtract(c, a)];
  const along = normalize(norm(u) > norm(v) ? u : v);
  const rough = normalize(cross(u, v));
  const square = addScaled(rough, along, -dot(rough, along));
  const normal = norm(square) > 0.5 ? normalize(square) : planeBasis(along)[0];
  return [along, cross(normal, along), normal];
}

/** The least and greatest height of a node's corners along each of its frame's axes, from `origin`. */
function spansAlongFrame(
  { positions, indices, faces, starts, ends, frames, frameOffsets }: Bvh,
  node: number,
  origin: Vec3,
): number[] {
  const f = frameOffsets[node] + 3;
  let lowU = Infinity;
  let lowV = Infinity;
  let lowW = Infinity;
  let highU = -Infinity;
  let highV = -Infinity;
  let highW = -Infinity;
  for (let i = starts[node], end = ends[node]; i < end; i++)
    for (let corner = 3 * faces[i], last = corner + 2; corner <= last; corner++) {
      const at = 3 * indices[corner];
      const x = positions[at] - origin[0];
      const y = positions[at + 1] - origin[1];
      const z = positions[at + 2] - origin[2];
      const u = x * frames[f] + y * frames[f + 1] + z * frames[f + 2];
      const v = x * frames[f + 4] + y * frames[f + 5] + z * frames[f + 6];
      const w = x * frames[f + 8] + y * frames[f + 9] + z * frames[f + 10];
      if (u < lowU) lowU = u;
      if (u > highU) highU = u;
      if (v < lowV) lowV = v;
      if (v > highV) highV = v;
      if (w < lowW) lowW = w;
      if (w > highW) highW = w;
    }
  return [lowU, highU, lowV, highV, lowW, highW];
}

function fitFrame(tree: Bvh, node: number): void {
  const { boxes, frames } = tree;
  const offset = tree.frameOffsets[node];
  const origin = vectorAt(boxes, 2 * node);
  // Covers the rounding of these sums, and of those that later test the box.
  const margin = 1e-14 * (norm(origin) + norm(vectorAt(boxes, 2 * node + 1)));
  const axes = axesOf(tree, node);
  for (let k = 0; k < 3; k++) for (let axis = 0; axis < 3; axis++) frames[offset + 3 + 4 * k + axis] = axes[k][axis];
  const spans = spansAlongFrame(tree, node, origin);
  let center = origin;
  for (let k = 0; k < 3; k++) {
    center = addScaled(center, axes[k], (spans[2 * k] + spans[2 * k + 1]) / 2);
    frames[offset + 6 + 4 * k] = (spans[2 * k + 1] - spans[2 * k]) / 2 + margin;
  }
  for (let axis = 0; axis < 3; axis++) frames[offset + axis] = center[axis];
}

export const framesTask: Task<Bvh> = {
  name: 'turned boxes',
  run(tree, start, end) {
    for (let node = start; node < end; node++) if (tree.frameOffsets[node] >= 0) fitFrame(tree, node);
  },
};

export function fitFrames(tree: Boxed): Pick<Bvh, 'frameOffsets' | 'frames'> {
  const frameOffsets = shared(Int32Array, tree.seconds.length).fill(-1);
  let length = 0;
  const visit = (node: number, isInSlender: boolean): void => {
    if (!isInSlender && tree.ends[node] - tree.starts[node] < FEWEST_IN_NODE) return;
    const needsFrame = isSlender(tree, node);
    if (needsFrame) {
      frameOffsets[node] = length;
      length += FRAME_SIZE;
    }
    if (tree.seconds[node] === 0) return;
    visit(node + 1, isInSlender || needsFrame);
    visit(tree.seconds[node], isInSlender || needsFrame);
  };
  if (tree.faces.length >= FEWEST_FACES) visit(0, false);
  const frames = shared(Float64Array, length);
  if (length > 0) inParallel(framesTask, { ...tree, frameOffsets, frames }, frameOffsets.length, 1024);
  return { frameOffsets, frames };
}
