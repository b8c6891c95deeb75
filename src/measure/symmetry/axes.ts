// Where to look. A symmetry keeps the surface's second moments, and takes its corners to corners like themselves.
import { principalAxes } from '../../geometry/eigen.ts';
import {
  add,
  cross,
  distance,
  dot,
  norm,
  normalize,
  subtract,
  times,
  type Vec3,
  vectorAt,
} from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import { faceOf, nextInFace, previousInFace } from '../../mesh/edges.ts';
import { faceAreas } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { surfaceSpread } from '../alignment/standard-form.ts';
import type { Verifier } from './verifier.ts';

export interface MainAxis {
  axis: Vec3;
  /** The three moments are so alike, as a cube's are, that the axis says little. */
  isDoubtful: boolean;
}

const LEAST_CONTRAST = 0.03;
/** No corner has more images than this without a main axis. */
const LARGEST_ORBIT = 120;

/** The axis whose moment stands most apart. Every symmetry keeps it or reverses it. */
function mainAxisOf(moments: number[][]): MainAxis {
  const { values, axes } = principalAxes(moments);
  const [below, above] = [values[1] - values[0], values[2] - values[1]];
  return { axis: axes[below > above ? 0 : 2], isDoubtful: !(Math.max(below, above) > LEAST_CONTRAST * values[2]) };
}

export const surfaceAxisOf = (mesh: Mesh): MainAxis => mainAxisOf(surfaceSpread(mesh).covariance);

/** Splits items where their sorted values leave a gap. */
function splitBy<Item>(items: Item[], measure: (item: Item) => number, gap: number): Item[][] {
  const sorted = items.map((item) => ({ item, value: measure(item) })).sort((a, b) => a.value - b.value);
  const groups: Item[][] = [];
  for (const [i, { item, value }] of sorted.entries())
    if (i === 0 || value - sorted[i - 1].value > gap) groups.push([item]);
    else groups[groups.length - 1].push(item);
  return groups;
}

/** How much the faces round each vertex lack of a full turn. It is 0 inside a flat or along a straight edge. */
function sharpnessOf(mesh: Mesh): Float64Array {
  const { positions, indices } = mesh;
  const areas = faceAreas(mesh);
  const defects = new Float64Array(positions.length / 3).fill(2 * Math.PI);
  for (let corner = 0; corner < indices.length; corner++) {
    const [at, next, previous] = [indices[corner], indices[nextInFace(corner)], indices[previousInFace(corner)]];
    let along = 0;
    for (let axis = 0; axis < 3; axis++) {
      const origin = positions[3 * at + axis];
      along += (positions[3 * next + axis] - origin) * (positions[3 * previous + axis] - origin);
    }
    defects[at] -= Math.atan2(2 * areas[faceOf(corner)], along);
  }
  return defects;
}

/** Sets of corners, as arms from the centre, that a symmetry can only shuffle. Those that are surest come first. */
function anchorSets({ mesh, center, reach, tolerance }: Verifier): Vec3[][] {
  const sharpness = sharpnessOf(mesh);
  const radii = sharpness.map((_, vertex) => distance(vectorAt(mesh.positions, vertex), center));
  const sharpest = sharpness.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  const corners = [...radii.keys()].filter((at) => Math.abs(sharpness[at]) > sharpest / 1000 && radii[at] > reach / 8);
  const outermost = corners.filter((vertex) => radii[vertex] >= reach - epsilonOf(mesh));
  const shells = splitBy(corners, (vertex) => radii[vertex], Math.min(tolerance, 2 * epsilonOf(mesh)));
  // On a faceted ball every corner is as far out as the rest, but a few have more or fewer faces.
  const valences = new Uint32Array(radii.length);
  for (const vertex of mesh.indices) valences[vertex]++;
  const kinds = outermost.length > LARGEST_ORBIT ? splitBy(outermost, (vertex) => valences[vertex], 0) : [];
  const smallest = (sets: number[][]): number[] => sets.sort((a, b) => a.length - b.length)[0] ?? [];
  return [smallest(kinds), outermost, shells[0] ?? [], smallest(shells)]
    .filter((set) => set.length > 0)
    .map((set) => set.map((vertex) => subtract(vectorAt(mesh.positions, vertex), center)));
}

/**
 * The axes of the turns that shuffle a few anchors. Two anchors and their images fix a turn, and its axis is square to
 * every move that it makes.
 */
function shufflingAxes(arms: Vec3[], tolerance: number): Vec3[] {
  const [a] = arms;
  const b = arms.reduce((best, arm) => (norm(cross(a, arm)) > 1.01 * norm(cross(a, best)) ? arm : best));
  const frameOf = (first: Vec3, second: Vec3): Vec3[] => {
    const [x, z] = [normalize(first), normalize(cross(first, second))];
    return [x, cross(z, x), z];
  };
  const from = frameOf(a, b);
  const axes: Vec3[] = [];
  for (const p of arms)
    for (const q of arms) {
      if (Math.abs(distance(p, q) - distance(a, b)) > tolerance) continue;
      const to = frameOf(p, q);
      const turned = (arm: Vec3): Vec3 => to.map((each, i) => times(each, dot(from[i], arm))).reduce(add);
      if (!arms.every((arm) => arms.some((other) => distance(turned(arm), other) <= 2 * tolerance))) continue;
      const moves = to.map((each, i) => subtract(each, from[i]));
      const square = [0, 1, 2].map((i) => cross(moves[i], moves[(i + 1) % 3])).sort((s, t) => norm(t) - norm(s));
      if (norm(square[0]) > 0.01) axes.push(normalize(square[0]));
    }
  return axes;
}

export interface Candidate {
  axis: Vec3;
  mostFold: number;
}

/** The axes to try on a part whose moments single none out. */
export function anchorAxes(verifier: Verifier): Candidate[] {
  const candidates: Candidate[] = [];
  const offer = (axis: Vec3, mostFold: number): void => {
    if (candidates.every((each) => Math.abs(dot(each.axis, axis)) < 1 - 1e-6)) candidates.push({ axis, mostFold });
  };
  for (const arms of anchorSets(verifier)) {
    const moments = [0, 1, 2].map((i) => [0, 1, 2].map((j) => arms.reduce((sum, arm) => sum + arm[i] * arm[j], 0)));
    const { axis, isDoubtful } = mainAxisOf(moments);
    if (!isDoubtful) offer(axis, Infinity);
    else if (arms.length <= LARGEST_ORBIT)
      for (const each of shufflingAxes(arms, verifier.tolerance)) offer(each, arms.length);
  }
  return candidates;
}
