// What is turned on the end of a wall: a cone (countersink, chamfer or drill tip) or a round.
import { groupAt } from '../../geometry/arrays.ts';
import { addScaled, dot, normalize, toDegrees, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { fitToleranceOf } from '../fit/cylinders.ts';
import { countCorners, type Facets } from '../fit/facets.ts';
import { type Circle, fitCircle, offsetFrom, outwardAt } from '../fit/shapes.ts';
import { followStrip } from '../fit/strips.ts';
import { heightOn, median, mostly, type Rim, type Wall } from '../fit/walls.ts';

interface Extent {
  members: number[];
  /** The height where it ends. */
  height: number;
}

export interface Cone extends Extent {
  kind: 'cone';
  /** At the end away from the wall. */
  radius: number;
  /** The included angle, in degrees. */
  angle: number;
}

export interface Round extends Extent {
  kind: 'round';
  /** Its profile, with x the distance from the axis and y the height. */
  circle: Circle;
  /** How far the profile turns, in radians. */
  arc: number;
  residual: number;
}

export type Blend = Cone | Round;

/** Sines of the slopes between which a surface is a cone, and neither more wall nor a flat. */
const [LEAST_SLOPE, GREATEST_SLOPE] = [0.02, 0.995];
const FEWEST_ROUND_PROBES = 2;

function profileOf(wall: Wall, at: Vec3): [radius: number, height: number] {
  return [offsetFrom(wall, at) + wall.radius, heightOn(wall, at)];
}

function profilesOf({ mesh }: Facets, wall: Wall, vertices: Iterable<number>): [number, number][] {
  return Array.from(vertices, (vertex) => profileOf(wall, vectorAt(mesh.positions, vertex)));
}

/** Whether a facet faces towards or away from the axis as the wall does, and is not twisted about it. */
function isTurned(facets: Facets, wall: Wall, facet: number): boolean {
  const normal = vectorAt(facets.normals, facet);
  const level = normalize(addScaled(normal, wall.axis, -dot(normal, wall.axis)));
  return dot(level, outwardAt(wall, vectorAt(facets.centers, facet))) * (wall.isConcave ? -1 : 1) > 0.93;
}

function coneAt(facets: Facets, wall: Wall, rim: Rim): Cone | null {
  const slopeOf = (facet: number): number => dot(vectorAt(facets.normals, facet), wall.axis);
  const slope = median(rim.samples.map(({ beyond }) => (beyond < 0 ? 0 : slopeOf(beyond))));
  if (Math.abs(slope) < LEAST_SLOPE || Math.abs(slope) > GREATEST_SLOPE) return null;
  const isOnCone = (facet: number): boolean => Math.abs(slopeOf(facet) - slope) < 0.05 && isTurned(facets, wall, facet);
  if (!mostly(rim, ({ beyond }) => isOnCone(beyond))) return null;
  const ring = [...new Set(wall.borders.map(({ beyond }) => beyond))].filter((facet) => facet >= 0 && isOnCone(facet));
  const farthest = ring.map((facet) =>
    profilesOf(facets, wall, groupAt(facets.corners, facet)).reduce(
      (far, each) => (Math.abs(each[0] - wall.radius) > Math.abs(far[0] - wall.radius) ? each : far),
      [wall.radius, rim.height],
    ),
  );
  const [radius, height] = [0, 1].map((k) => median(farthest.map((profile) => profile[k])));
  const angle = 2 * toDegrees(Math.atan(Math.abs((radius - wall.radius) / (height - rim.height))));
  // A cone cut into triangles has as many again that touch the wall only at a corner.
  const { starts, neighbours } = facets.creases;
  const between = ring.flatMap((facet) => [...neighbours.subarray(starts[facet], starts[facet + 1])]).filter(isOnCone);
  return { kind: 'cone', members: [...new Set([...ring, ...between])], height, radius, angle };
}

const offCircle = ({ x, y, radius }: Circle, profile: number[]): number =>
  Math.hypot(profile[0] - x, profile[1] - y) - radius;

/** The profile's circle along one strip that leaves the wall, if it is tangent to the wall at the rim. */
function circleBeyond(facets: Facets, wall: Wall, rim: Rim, inside: number, beyond: number): Circle | null {
  const { starts, neighbours } = facets.creases;
  const entry = neighbours.subarray(starts[beyond], starts[beyond + 1]).indexOf(inside);
  const strip = entry < 0 ? null : followStrip(facets, beyond, starts[beyond] + entry);
  if (!strip || Math.abs(dot(strip.axis, wall.axis)) > 0.5) return null;
  const profiles = profilesOf(facets, wall, strip.corners);
  const circle = fitCircle(profiles.flat());
  const tolerance = fitToleranceOf(facets.mesh);
  const isTangent = Math.abs(circle.y - rim.height) < 0.35 * circle.radius;
  // About the axis itself, it is a ball end.
  const isRing = circle.x > 0.1 * circle.radius;
  return isTangent && isRing && profiles.every((each) => Math.abs(offCircle(circle, each)) <= tolerance)
    ? circle
    : null;
}

function roundAt(facets: Facets, wall: Wall, rim: Rim): Round | null {
  const { starts, neighbours } = facets.creases;
  const tolerance = fitToleranceOf(facets.mesh);
  const probes = rim.samples.filter(({ beyond }, k) => beyond >= 0 && k % 3 === 1);
  const circles = probes.flatMap(({ inside, beyond }) => circleBeyond(facets, wall, rim, inside, beyond) ?? []);
  if (circles.length < FEWEST_ROUND_PROBES) return null;
  let circle = circles.sort((a, b) => a.radius - b.radius)[circles.length >> 1];
  const members = new Set<number>();
  let profiles: [number, number][] = [];
  const isOnRound = (facet: number): boolean =>
    isTurned(facets, wall, facet) &&
    rim.sign * (heightOn(wall, vectorAt(facets.centers, facet)) - rim.height) > 0 &&
    profilesOf(facets, wall, groupAt(facets.corners, facet)).every(
      (each) => Math.abs(offCircle(circle, each)) <= 2 * tolerance,
    );
  // The first circle comes from one strip, so it may not reach all the way across.
  for (let pass = 0, before = -1; pass < 4 && members.size > before; pass++) {
    before = members.size;
    const queue = new Set([...members, ...rim.samples.map(({ beyond }) => beyond)]);
    for (const facet of queue) {
      if (!members.has(facet) && (facet < 0 || !isOnRound(facet))) continue;
      members.add(facet);
      for (let crease = starts[facet]; crease < starts[facet + 1]; crease++) queue.add(neighbours[crease]);
    }
    profiles = profilesOf(facets, wall, countCorners(facets, members).keys());
    circle = fitCircle(profiles.flat());
  }
  if (!mostly(rim, ({ beyond }) => members.has(beyond))) return null;
  const side = Math.sign(wall.radius - circle.x);
  let [arc, reach, residual] = [0, -Infinity, 0];
  for (const [x, y] of profiles) {
    arc = Math.max(arc, Math.atan2(rim.sign * (y - circle.y), side * (x - circle.x)));
    reach = Math.max(reach, rim.sign * y);
    residual = Math.max(residual, Math.abs(offCircle(circle, [x, y])));
  }
  return { kind: 'round', members: [...members], height: rim.sign * reach, circle, arc, residual };
}

export function blendAt(facets: Facets, wall: Wall, rim: Rim): Blend | null {
  return roundAt(facets, wall, rim) ?? coneAt(facets, wall, rim);
}
