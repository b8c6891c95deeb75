// Matching the bodies of an array to the copies of its base that a pattern calls for.
import { groupAt, groupBy, indicesOf } from '../../geometry/arrays.ts';
import { PointSearch } from '../../geometry/neighbours.ts';
import {
  compose,
  IDENTITY,
  rotation,
  type Transform,
  transformPoint,
  transformPoints,
  translation,
} from '../../geometry/transform.ts';
import { addScaled, cross, distance, dot, normalize, subtract, type Vec3 } from '../../geometry/vector.ts';
import { boundsOf } from '../../mesh/bounds.ts';
import { subMesh, transformMesh } from '../../mesh/copies.ts';
import { faceAreas } from '../../mesh/faces.ts';
import { createMesh, type Mesh } from '../../mesh/mesh.ts';
import { shellsOf } from '../../mesh/shells.ts';
import { agreementOf, surfacesAgree } from '../distance/hausdorff.ts';
import { type ArrayPattern, motionOf } from './pattern.ts';

export interface Instance {
  /** Where the pattern puts the centroid of its surface. */
  expected: Vec3;
  /** Null if it is missing. */
  actual: Vec3 | null;
  faces: number[];
  /** It has the base's shape, and faces the way that the pattern says. */
  isCongruent: boolean;
  /** A point where it is not. */
  flaw?: Vec3;
}

export interface Instances {
  instances: Instance[];
  /** The faces of each body that is no part of any. */
  strays: Uint32Array[];
}

interface Body {
  center: Vec3;
  area: number;
  faces: Uint32Array;
}

/** Turning a round base changes it by its faceting alone: at most this share of its least width. */
const FACETING = 0.02;
/** A handful of bodies may share a centre, as a shell and its cavity do. */
const RIVALS = 4;

function centredBodies(mesh: Mesh): Body[] {
  const { positions, indices } = mesh;
  const { labels, count } = shellsOf(mesh);
  const areas = faceAreas(mesh);
  const sums = new Float64Array(4 * count);
  for (let corner = 0; corner < indices.length; corner++) {
    const face = (corner / 3) | 0;
    if (labels[face] < 0) continue;
    for (let axis = 0; axis < 3; axis++)
      sums[4 * labels[face] + axis] += areas[face] * positions[3 * indices[corner] + axis];
    sums[4 * labels[face] + 3] += areas[face];
  }
  const groups = groupBy(labels, count);
  return Array.from({ length: count }, (_, body): Body => {
    const [x, y, z, weight] = sums.subarray(4 * body, 4 * body + 4);
    return { center: [x / weight, y / weight, z / weight], area: weight / 3, faces: groupAt(groups, body) };
  }).filter(({ area }) => area > 0);
}

function centerOf(bodies: Body[]): Vec3 {
  const area = bodies.reduce((sum, body) => sum + body.area, 0);
  return bodies.reduce((sum: Vec3, body) => addScaled(sum, body.center, body.area / area), [0, 0, 0]);
}

/** The motions that the pattern calls for. */
export function motionsOf(base: Mesh, pattern: ArrayPattern): Transform[] {
  const center = centerOf(centredBodies(base));
  return Array.from({ length: pattern.count }, (_, index) => {
    const motion = motionOf(pattern, index);
    const keepsFacing = pattern.kind === 'polar' && pattern.rotate === false;
    return keepsFacing ? translation(subtract(transformPoint(motion, center), center)) : motion;
  });
}

/** Moved copies of a mesh, as one. */
export function copiesOf(base: Mesh, motions: Transform[]): Mesh {
  const [size, corners] = [base.positions.length, base.indices.length];
  const [positions, indices] = [new Float64Array(size * motions.length), new Uint32Array(corners * motions.length)];
  for (const [copy, motion] of motions.entries()) {
    transformPoints(motion, base.positions, positions.subarray(copy * size));
    for (let corner = 0; corner < corners; corner++)
      indices[copy * corners + corner] = base.indices[corner] + (copy * size) / 3;
  }
  return createMesh(positions, indices, base);
}

/** Gives each wanted body the nearest free one of its size, closest pairs first; −1 once they run out. */
function pairBodies(wanted: Body[], found: Body[]): { partners: Int32Array; isFree: Uint8Array } {
  const search = new PointSearch(found.map(({ center }) => center));
  const partners = new Int32Array(wanted.length).fill(-1);
  const isFree = new Uint8Array(found.length).fill(1);
  let left = Math.min(wanted.length, found.length);
  while (left > 0) {
    const pairs = wanted.flatMap(({ center, area }, i) =>
      (partners[i] >= 0 ? [] : search.nearest(center, RIVALS, (j) => isFree[j] === 1)).map((j) => {
        const cost = distance(center, found[j].center) + Math.abs(Math.sqrt(area) - Math.sqrt(found[j].area));
        return { i, j, cost };
      }),
    );
    const before = left;
    for (const { i, j } of pairs.sort((a, b) => a.cost - b.cost)) {
      if (partners[i] >= 0 || !isFree[j]) continue;
      partners[i] = j;
      isFree[j] = 0;
      left--;
    }
    // An array in quite another place pairs off a few bodies a round, and any pairing says as much about it.
    if (before - left > left / 8) continue;
    for (const j of indicesOf(isFree).subarray(0, left)) {
      partners[partners.indexOf(-1)] = j;
      isFree[j] = 0;
    }
    break;
  }
  return { partners, isFree };
}

/** The turn about a polar pattern's axis that carries one point towards another. */
function slipOf(pattern: ArrayPattern, from: Vec3, to: Vec3): Transform {
  if (pattern.kind === 'linear' || pattern.rotate === false) return IDENTITY;
  const axis = normalize(pattern.axis);
  const [a, b] = [from, to].map((point) => cross(axis, subtract(point, pattern.center)));
  return rotation(axis, Math.atan2(dot(cross(a, b), axis), dot(a, b)), pattern.center);
}

/** Finds each copy, and compares it with the base where it actually stands, so that place and shape are judged apart. */
export function matchInstances(result: Mesh, base: Mesh, pattern: ArrayPattern, tolerance: number): Instances {
  const [parts, found] = [centredBodies(base), centredBodies(result)];
  const center = centerOf(parts);
  const motions = motionsOf(base, pattern);
  const wanted = motions.flatMap((motion) =>
    parts.map((part) => ({ ...part, center: transformPoint(motion, part.center) })),
  );
  const { partners, isFree } = pairBodies(wanted, found);
  const instances = motions.map((motion, index): Instance => {
    const bodies = [...partners.subarray(index * parts.length, (index + 1) * parts.length)].flatMap(
      (j) => found[j] ?? [],
    );
    return {
      expected: transformPoint(motion, center),
      actual: bodies.length > 0 ? centerOf(bodies) : null,
      faces: bodies.flatMap(({ faces }) => [...faces]),
      isCongruent: true,
    };
  });
  const onto = (motion: Transform, actual: Vec3): Transform =>
    compose(translation(subtract(actual, transformPoint(motion, center))), motion);
  const { min, max } = boundsOf(base);
  const faceting = FACETING * Math.min(...subtract(max, min));

  const judgeOne = (index: number, actual: Vec3): void => {
    const instance = instances[index];
    const copy = subMesh(result, instance.faces);
    const fits = (motion: Transform, within: number): boolean =>
      surfacesAgree(copy, transformMesh(base, onto(motion, actual)), within);
    const motion = motions[index];
    if (fits(compose(slipOf(pattern, instance.expected, actual), motion), tolerance)) return;
    if (fits(motion, tolerance) || (fits(IDENTITY, tolerance) && fits(motion, faceting))) return;
    instance.isCongruent = false;
    // The pattern's own place shows a flaw best, since a flaw shifts the centroid.
    instance.flaw = agreementOf(copy, transformMesh(base, motion), tolerance).counterExample?.point ?? actual;
  };
  const present = instances.flatMap(({ actual }, index) => (actual ? [{ index, actual }] : []));
  // Sound copies are cleared many at a time, since each comparison has a fixed cost.
  for (let start = 0, size = Math.ceil(Math.sqrt(present.length)); start < present.length; start += size) {
    const batch = present.slice(start, start + size);
    const copies = copiesOf(
      base,
      batch.map(({ index, actual }) => onto(motions[index], actual)),
    );
    if (
      surfacesAgree(
        subMesh(
          result,
          batch.flatMap(({ index }) => instances[index].faces),
        ),
        copies,
        tolerance,
      )
    )
      continue;
    for (const { index, actual } of batch) judgeOne(index, actual);
  }
  return { instances, strays: Array.from(indicesOf(isFree), (j) => found[j].faces) };
}
