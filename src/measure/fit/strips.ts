import { dot, normalize, times, type Vec3, vectorAt } from '../../geometry/vector.ts';
import type { Facets } from './facets.ts';

/** A run of facets that keeps turning one way, as it does round a cylinder. */
export interface Strip {
  /** The facets between its first and last creases. */
  members: number[];
  /** The ends of its creases. */
  corners: number[];
  /** What it turns about. */
  axis: Vec3;
  /** The greatest turn at one crease, in radians. */
  step: number;
}

/** Four creases of a prism. Three would lie on a circle whatever the shape. */
const FEWEST_CORNERS = 8;
/** Over a smaller turn any smooth surface passes for a cylinder. */
const LEAST_TURN = 0.35;
const MOST_MEMBERS = 64;
/** A facet this much larger than the last is the flat that a round surface runs into. */
const LARGEST_GROWTH = 50;
/** A flat between two equal facets lies on a circle with them, so a strip of three must be even. */
const [UNEVENNESS_OF_THREE, UNEVENNESS] = [1.6, 8];
const LEAST_ALIGNMENT = 0.6;

/** The crease of a facet that best goes on turning about an axis, or −1. */
function creaseAhead({ normals, creases }: Facets, from: number, facet: number, axis: Vec3): number {
  const nx = normals[3 * facet];
  const ny = normals[3 * facet + 1];
  const nz = normals[3 * facet + 2];
  // Between two creases there is one way on, however much short triangles zigzag.
  const least = creases.starts[facet + 1] - creases.starts[facet] === 2 ? -0.5 : LEAST_ALIGNMENT;
  let best = -1;
  let bestScore = 0;
  for (let crease = creases.starts[facet]; crease < creases.starts[facet + 1]; crease++) {
    const at = 3 * creases.neighbours[crease];
    const x = ny * normals[at + 2] - nz * normals[at + 1];
    const y = nz * normals[at] - nx * normals[at + 2];
    const z = nx * normals[at + 1] - ny * normals[at];
    const alignment = (x * axis[0] + y * axis[1] + z * axis[2]) / Math.sqrt(x * x + y * y + z * z);
    // Of creases that are about as straight, the longest.
    const score = creases.lengths[crease] / (1.001 - alignment);
    if (!(creases.neighbours[crease] !== from && alignment > least && score > bestScore)) continue;
    best = crease;
    bestScore = score;
  }
  return best;
}

/** Enters `first` over its crease `entry` and goes straight on. Null if the surface stops turning too soon. */
export function followStrip(facets: Facets, first: number, entry: number): Strip | null {
  const { normals, areas, creases } = facets;
  const strip: Strip = { members: [], corners: [], axis: [0, 0, 0], step: 0 };
  const { members, corners } = strip;
  const sum: Vec3 = [0, 0, 0];
  let [turn, narrowest, widest] = [0, Infinity, 0];
  for (let from = creases.neighbours[entry], to = first, crease = entry; ;) {
    for (let end = 2 * crease; end < 2 * crease + 2; end++)
      if (creases.ends[end] >= 0 && !corners.includes(creases.ends[end])) corners.push(creases.ends[end]);
    const x = normals[3 * from + 1] * normals[3 * to + 2] - normals[3 * from + 2] * normals[3 * to + 1];
    const y = normals[3 * from + 2] * normals[3 * to] - normals[3 * from] * normals[3 * to + 2];
    const z = normals[3 * from] * normals[3 * to + 1] - normals[3 * from + 1] * normals[3 * to];
    const step = Math.asin(Math.sqrt(x * x + y * y + z * z));
    sum[0] += x;
    sum[1] += y;
    sum[2] += z;
    turn += step;
    strip.step = Math.max(strip.step, step);
    strip.axis = normalize(sum);
    const isEven = widest <= narrowest * (members.length === 3 ? UNEVENNESS_OF_THREE : UNEVENNESS);
    if (members.length >= 3 && isEven && corners.length >= FEWEST_CORNERS && turn >= LEAST_TURN) return strip;
    if (members.length > 3 && !isEven) return null;
    if (members.length === MOST_MEMBERS || (members.length > 0 && areas[to] > LARGEST_GROWTH * areas[from]))
      return null;
    members.push(to);
    const exit = creaseAhead(facets, from, to, strip.axis);
    if (exit < 0) return null;
    const width = areas[to] / (creases.lengths[crease] + creases.lengths[exit]);
    narrowest = Math.min(narrowest, width);
    widest = Math.max(widest, width);
    crease = exit;
    from = to;
    to = creases.neighbours[crease];
  }
}

/** The neighbour of about a facet's size that lies farthest along a direction, or −1. */
function neighbourTowards({ creases, centers, areas }: Facets, facet: number, direction: Vec3): number {
  let best = -1;
  let bestAlignment = LEAST_ALIGNMENT;
  for (let crease = creases.starts[facet]; crease < creases.starts[facet + 1]; crease++) {
    const other = creases.neighbours[crease];
    const x = centers[3 * other] - centers[3 * facet];
    const y = centers[3 * other + 1] - centers[3 * facet + 1];
    const z = centers[3 * other + 2] - centers[3 * facet + 2];
    const alignment = (x * direction[0] + y * direction[1] + z * direction[2]) / Math.sqrt(x * x + y * y + z * z);
    if (!(alignment > bestAlignment) || areas[other] < areas[facet] / 2 || areas[other] > 8 * areas[facet]) continue;
    best = other;
    bestAlignment = alignment;
  }
  return best;
}

/** Whether the surface also turns across a strip, on both its sides. Most strips on a scan do, and need no fit. */
export function turnsAcross(facets: Facets, { members, axis, step }: Strip): boolean {
  const turnsTowards = (start: number, direction: Vec3): boolean => {
    const near = neighbourTowards(facets, start, direction);
    const far = near < 0 ? -1 : neighbourTowards(facets, near, direction);
    const tiltOf = (facet: number): number => dot(vectorAt(facets.normals, facet), axis);
    if (far < 0 || (tiltOf(near) - tiltOf(start)) * (tiltOf(far) - tiltOf(near)) <= 0) return false;
    return Math.abs(tiltOf(far) - tiltOf(start)) > step / 3 && Math.abs(tiltOf(near) - tiltOf(start)) < 2 * step;
  };
  const back = times(axis, -1);
  return members.some((facet) => turnsTowards(facet, axis) && turnsTowards(facet, back));
}
