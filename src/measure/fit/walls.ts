// A cylinder's extent: how far it goes round, where it ends, and what it meets there.
import { groupAt } from '../../geometry/arrays.ts';
import { addScaled, cross, dot, norm, planeBasis, subtract, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { edgesOf, faceOf, nextInFace, twinOf } from '../../mesh/edges.ts';
import { shellsOf } from '../../mesh/shells.ts';
import { type Cylinder, findCylinders, fitToleranceOf } from './cylinders.ts';
import { type Facets, facesOfFacets, turnBetween } from './facets.ts';
import { along, offsetFrom, type Shape } from './shapes.ts';

/** An edge where a wall ends. Angles count from the start of the wall's arc, and heights from its point. */
export interface Border {
  angles: [number, number];
  heights: [number, number];
  inside: number;
  /** The facet beyond it; −1 at an open edge. */
  beyond: number;
}

export interface Wall extends Cylinder {
  body: number;
  /** The angle that it covers, in radians. */
  arc: number;
  /** The angle from its first side to its last. It is more than `arc` if the wall has gaps. */
  sweep: number;
  /** The angle of its widest facet. */
  step: number;
  borders: Border[];
  /** Its least and greatest heights. */
  range: [number, number];
  rims: [Rim, Rim];
}

/** One end of a wall. */
export interface Rim {
  /** −1 at the low end, 1 at the high one. */
  sign: number;
  /** The median round the rim. At a sloped mouth, that is where the axis crosses it. */
  height: number;
  /** The borders at evenly spread angles. */
  samples: Border[];
}

export const FULL_TURN = 2 * Math.PI;
const RIM_SAMPLES = 36;
const GENTLE_TURN = 0.6;

export function median(values: number[]): number {
  const sorted = Float64Array.from(values).sort();
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
}

/** The same angle, between −π and π. */
const wrapped = (angle: number): number => angle - FULL_TURN * Math.round(angle / FULL_TURN);
export const heightOn = ({ point, axis }: Shape, at: Vec3): number => dot(subtract(at, point), axis);
export const pointOn = ({ point, axis }: Shape, height: number): Vec3 => addScaled(point, axis, height);

/** Whether two walls have one axis, as far as rounding lets their directions be known. */
export function areCoaxial(a: Wall, b: Wall, tolerance: number): boolean {
  const [long, short] = a.range[1] - a.range[0] > b.range[1] - b.range[0] ? [a, b] : [b, a];
  const length = long.range[1] - long.range[0];
  return (
    norm(cross(a.axis, b.axis)) < 0.1 &&
    short.range.every((height) => {
      const at = pointOn(short, height);
      return offsetFrom(long, at) + long.radius <= tolerance * (1 + Math.abs(heightOn(long, at)) / length);
    })
  );
}

/** How much of the circle some spans cover, and where the widest gap between them ends. */
function coverageOf(spans: [number, number][]): { arc: number; sweep: number; start: number } {
  spans.sort((a, b) => a[0] - b[0]);
  let reached = spans.reduce((last, span) => Math.max(last, span[1]), -Infinity) - FULL_TURN;
  let [missing, widest, start] = [0, 0, 0];
  for (const [from, to] of spans) {
    if (from - reached > widest) [widest, start] = [from - reached, from];
    missing += Math.max(from - reached, 0);
    reached = Math.max(reached, to);
  }
  return { arc: FULL_TURN - missing, sweep: FULL_TURN - widest, start };
}

/**
 * A cone with more sides than the bore that it starts on leaves slivers of ledge between the two polygons.
 * Borders on such a ledge are given the facet past it.
 */
function skipLedges(facets: Facets, wall: Wall, angleOf: (facet: number) => number): void {
  const { mesh, labels, normals, areas } = facets;
  const { across } = edgesOf(mesh);
  const { radius, step, axis, members, borders } = wall;
  const tolerance = fitToleranceOf(mesh);
  const sag = radius * (1 - Math.cos(step / 2)) + tolerance;
  const isSlight = ({ beyond }: Border): boolean =>
    beyond >= 0 && areas[beyond] < FULL_TURN * radius * sag && Math.abs(dot(vectorAt(normals, beyond), axis)) > 0.99;
  const slight = borders.filter(isSlight);
  for (const ledge of new Set(slight.map(({ beyond }) => beyond))) {
    const offsets = Array.from(groupAt(facets.corners, ledge), (vertex) => offsetFrom(wall, mesh.positions, vertex));
    if (offsets.some((offset) => offset > tolerance || offset < -sag)) continue;
    const past = facesOfFacets(facets, [ledge])
      .flatMap((face) => [0, 1, 2].map((k) => labels[faceOf(across[3 * face + k])]))
      .filter((facet) => facet !== ledge && !members.includes(facet));
    for (const border of slight.filter(({ beyond }) => beyond === ledge)) {
      const gapTo = (facet: number): number => Math.abs(wrapped(angleOf(facet) - angleOf(border.inside)));
      border.beyond = past.reduce((best, facet) => (gapTo(facet) < gapTo(best) ? facet : best), past[0] ?? ledge);
    }
  }
}

function wallOf(facets: Facets, cylinder: Cylinder): Wall {
  const { mesh, labels, corners } = facets;
  const { positions, indices } = mesh;
  const { across } = edgesOf(mesh);
  const [u, v] = planeBasis(cylinder.axis);
  const { point, axis } = cylinder;
  const angleOf = (points: Float64Array, index: number): number =>
    Math.atan2(along(points, index, point, v), along(points, index, point, u));
  const spans = cylinder.members.map((facet): [number, number] => {
    const middle = angleOf(facets.centers, facet);
    let [from, to] = [0, 0];
    for (let slot = corners.starts[facet]; slot < corners.starts[facet + 1]; slot++) {
      const turn = wrapped(angleOf(positions, corners.items[slot]) - middle);
      from = Math.min(from, turn);
      to = Math.max(to, turn);
    }
    return [middle + from, middle + to];
  });
  const { arc, sweep, start } = coverageOf(spans);
  const members = new Set(cylinder.members);
  const faces = facesOfFacets(facets, members);
  const borders: Border[] = [];
  const range: Wall['range'] = [Infinity, -Infinity];
  for (const face of faces)
    for (let h = 3 * face; h < 3 * face + 3; h++) {
      const twin = twinOf(across, h);
      const beyond = twin < 0 ? -1 : labels[faceOf(twin)];
      if (members.has(beyond)) continue;
      const from = indices[h];
      const to = indices[nextInFace(h)];
      const angle = wrapped(angleOf(positions, from) - start - sweep / 2) + sweep / 2;
      const height = along(positions, from, point, axis);
      borders.push({
        angles: [angle, angle + wrapped(angleOf(positions, to) - start - angle)],
        heights: [height, along(positions, to, point, axis)],
        inside: labels[face],
        beyond,
      });
      range[0] = Math.min(range[0], height);
      range[1] = Math.max(range[1], height);
    }
  const step = spans.reduce((widest, [from, to]) => Math.max(widest, to - from), 0);
  const body = shellsOf(mesh).labels[faces[0]];
  const wall = { ...cylinder, body, arc, sweep, step, borders, range, rims: rimsOf(borders, sweep) };
  if (wall.isConcave) skipLedges(facets, wall, (facet) => angleOf(facets.centers, facet));
  return wall;
}

/** The low and high ends of a wall. Windows in it, such as a crossing hole leaves, lie between them and do not count. */
function rimsOf(borders: Border[], sweep: number): [Rim, Rim] {
  const spacing = sweep / RIM_SAMPLES;
  const [low, high] = [-1, 1].map((sign): Rim => {
    const reaches: number[] = new Array(RIM_SAMPLES).fill(-Infinity);
    const samples: Border[] = [];
    for (const border of borders) {
      const from = border.angles[0] / spacing - 0.5;
      const to = border.angles[1] / spacing - 0.5;
      for (let k = Math.ceil(Math.min(from, to)); k <= Math.max(from, to); k++) {
        const reach = sign * (border.heights[0] + ((border.heights[1] - border.heights[0]) * (k - from)) / (to - from));
        const slot = (k + RIM_SAMPLES) % RIM_SAMPLES;
        if (!(reach > reaches[slot])) continue;
        reaches[slot] = reach;
        samples[slot] = border;
      }
    }
    return { sign, height: sign * median(reaches.filter(Number.isFinite)), samples: samples.filter(Boolean) };
  });
  return [low, high];
}

/** Whether a test holds round most of a rim. It is asked once for each facet beyond. */
export function mostly({ samples }: Rim, holds: (border: Border) => boolean): boolean {
  let count = 0;
  for (let k = 0, held = false; k < samples.length; k++) {
    if (k === 0 || samples[k].beyond !== samples[k - 1].beyond) held = samples[k].beyond >= 0 && holds(samples[k]);
    if (held) count++;
  }
  return 2 * count > samples.length;
}

/** Whether the surface beyond a rim spreads away from the axis, as at a hole's mouth or a boss's foot. */
export function spreadsOut(facets: Facets, wall: Wall, rim: Rim): boolean {
  const tolerance = fitToleranceOf(facets.mesh);
  return mostly(rim, ({ beyond }) =>
    groupAt(facets.corners, beyond).some((vertex) => offsetFrom(wall, facets.mesh.positions, vertex) > tolerance),
  );
}

/** Whether the surface bends gently again at the far side of the facet beyond a rim. */
function bendsAgain(facets: Facets, wall: Wall, { sign }: Rim, facet: number): boolean {
  const { starts, neighbours, ends } = facets.creases;
  const isFurther = (vertex: number): boolean =>
    vertex >= 0 && sign * dot(subtract(vectorAt(facets.mesh.positions, vertex), center), wall.axis) > 0;
  const center = vectorAt(facets.centers, facet);
  for (let crease = starts[facet]; crease < starts[facet + 1]; crease++) {
    const isGentle = turnBetween(facets, facet, neighbours[crease]) < GENTLE_TURN;
    if (isGentle && isFurther(ends[2 * crease]) && isFurther(ends[2 * crease + 1])) return true;
  }
  return false;
}

/**
 * Whether a wall is only a band, as far as one of its ends shows, on a surface that curves both ways: it runs on gently,
 * and is no longer than a few facets, or than that curve can stay within rounding of a line.
 */
export function curvesOn(facets: Facets, wall: Wall, rim: Rim): boolean {
  const length = wall.rims[1].height - wall.rims[0].height;
  const tolerance = fitToleranceOf(facets.mesh);
  return mostly(rim, ({ inside, beyond }) => {
    const turn = turnBetween(facets, inside, beyond);
    if (turn > GENTLE_TURN) return false;
    const reach = Math.abs(heightOn(wall, vectorAt(facets.centers, beyond)) - rim.height);
    const isShort = length < Math.max(5 * reach, 12 * Math.sqrt((tolerance * reach) / turn));
    return isShort && (turn < GENTLE_TURN / 3 || bendsAgain(facets, wall, rim, beyond));
  });
}

/** The cylinders that hold any of the seed facets. The equator of a ball is none. */
export function findWalls(facets: Facets, seeds: Iterable<number>): Wall[] {
  return findCylinders(facets, seeds)
    .map((cylinder) => wallOf(facets, cylinder))
    .filter((wall) => wall.borders.length > 0 && !wall.rims.every((rim) => curvesOn(facets, wall, rim)));
}
