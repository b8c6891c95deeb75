import { searchNearestFirst, squaredDistanceToNode } from '../../geometry/bvh-bounds.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { NearestSearch } from '../../geometry/nearest.ts';
import { segmentTree } from '../../geometry/segments.ts';
import { add, cross, dot, planeBasis, subtract, times, toRadians, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { edgesOf, faceOf } from '../../mesh/edges.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { massOf } from '../mass.ts';
import { cutMesh } from '../section/cut.ts';
import { faceWidths, surfaceOf } from '../surface.ts';
import type { DistanceFrom } from './deviation.ts';

export interface Revolution {
  /** A point on the axis: the centre of mass. */
  origin: Vec3;
  profileArea: number;
  centroidRadius: number;
  /** Less what the facets of that part of the profile explain. */
  distanceFrom: DistanceFrom;
}

/** A circle of fewer than twelve sides is a polygon that was meant as one. */
const WIDEST_HALF_FACET = toRadians(15.05);
/** Neighbours this nearly parallel are pieces of one facet. */
const COPLANAR_COSINE = Math.cos(toRadians(0.2));
/** A facet may lie this many times as far from the true surface as its width round the axis alone would put it. */
const SAG_FACTOR = 1.5;
/** Profiles are taken a golden angle apart, so that no regular feature, such as a flat or a hole, is in all of them. */
const PROFILE_RADIANS = [0.3, 2.7, 5.1];

/** For each face, the greatest angle round the axis between its whole facet's normal and a corner of that facet. */
function halfFacetAngles(solid: Mesh, origin: Vec3, axis: Vec3): (face: number) => number {
  const { positions, indices } = solid;
  const { normals, noise } = surfaceOf(solid);
  const { across } = edgesOf(solid);
  const widths = faceWidths(solid);
  const facets = new DisjointSets(widths.length);
  for (let halfEdge = 0; halfEdge < across.length; halfEdge++) {
    const [face, other] = [faceOf(halfEdge), faceOf(across[halfEdge])];
    if (face < other && dot(vectorAt(normals, face), vectorAt(normals, other)) > COPLANAR_COSINE)
      facets.join(face, other);
  }
  const sines = new Float64Array(widths.length);
  for (let face = 0; face < widths.length; face++) {
    const sideways = cross(axis, vectorAt(normals, face));
    const tilt = Math.sqrt(dot(sideways, sideways));
    // A level face has no direction round the axis but what rounding gives it.
    if (tilt * widths[face] <= 2 * noise) continue;
    const facet = facets.find(face);
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      const offset = subtract(vectorAt(positions, indices[corner]), origin);
      const radius = Math.sqrt(Math.max(dot(offset, offset) - dot(offset, axis) ** 2, 0));
      if (radius > noise) sines[facet] = Math.max(sines[facet], Math.abs(dot(offset, sideways)) / (tilt * radius));
    }
  }
  return (face) => Math.min(Math.asin(Math.min(sines[facets.find(face)], 1)), WIDEST_HALF_FACET);
}

/** The cut by a half plane that starts at the axis. */
interface Profile {
  /** Six numbers a segment: the radius, the height and 0 of each end. */
  ends: number[];
  /** How far the facets that each segment lies on may be from a true circle. */
  sags: number[];
  area: number;
  /** The area times its centroid's radius. */
  moment: number;
}

function profileAlong(
  solid: Mesh,
  origin: Vec3,
  axis: Vec3,
  outward: Vec3,
  halfAngleOf: (face: number) => number,
): Profile {
  const { points, segments, axes } = cutMesh(solid, { origin, normal: cross(outward, axis) });
  const placeOf = (point: number): number[] => {
    const offset = add(times(axes[0], points[2 * point]), times(axes[1], points[2 * point + 1]));
    return [dot(offset, outward), dot(offset, axis)];
  };
  const profile: Profile = { ends: [], sags: [], area: 0, moment: 0 };
  for (const { from, to, face } of segments) {
    let [[r0, z0], [r1, z1]] = [placeOf(from), placeOf(to)];
    if (r0 <= 0 && r1 <= 0) continue;
    const onAxis = z0 + ((z1 - z0) * r0) / (r0 - r1);
    if (r0 < 0) [r0, z0] = [0, onAxis];
    if (r1 < 0) [r1, z1] = [0, onAxis];
    profile.ends.push(r0, z0, 0, r1, z1, 0);
    profile.sags.push(SAG_FACTOR * Math.max(r0, r1) * (1 - Math.cos(halfAngleOf(face))));
    profile.area += ((z1 - z0) * (r0 + r1)) / 2;
    profile.moment += ((z1 - z0) * (r0 * r0 + r0 * r1 + r1 * r1)) / 6;
  }
  return profile;
}

/** How far a radius and height lie from a profile, beyond the sag of its segments; `floor` if that is more. */
function excessOver({ ends, sags }: Profile): (radius: number, height: number, floor: number) => number {
  const tree = segmentTree(ends);
  const { seconds, starts, faces } = tree;
  const nearest = new NearestSearch(tree);
  const deepestSags = new Float64Array(seconds.length);
  for (let node = seconds.length - 1; node >= 0; node--)
    deepestSags[node] = seconds[node]
      ? Math.max(deepestSags[node + 1], deepestSags[seconds[node]])
      : Math.max(...Array.from(faces.subarray(starts[node], tree.ends[node]), (segment) => sags[segment]));
  const query = { radius: Number.NaN, height: Number.NaN, floor: Number.NaN, excess: Number.NaN, segment: 0 };
  const trySegment = (segment: number): void => {
    const excess = nearest.distanceToFace(segment, query.radius, query.height, 0) - sags[segment];
    if (excess >= query.excess) return;
    query.excess = excess;
    query.segment = segment;
  };
  const boundOf = (node: number): number =>
    Math.sqrt(squaredDistanceToNode(tree, node, query.radius, query.height, 0)) - deepestSags[node];
  const limit = (): number => (query.excess > query.floor ? query.excess : -Infinity);
  return (radius, height, floor) => {
    query.radius = radius;
    query.height = height;
    query.floor = floor;
    query.excess = Infinity;
    trySegment(query.segment);
    if (query.excess > floor) searchNearestFirst(tree, boundOf, limit, trySegment);
    return Math.max(query.excess, floor);
  };
}

/** A full revolution's axis passes through its centre of mass, and every half plane from it cuts the same profile. */
export function asRevolution(solid: Mesh, axis: Vec3): Revolution {
  const origin = massOf(solid).centerOfMass;
  const [u, v] = planeBasis(axis);
  const halfAngleOf = halfFacetAngles(solid, origin, axis);
  const profiles = PROFILE_RADIANS.map((angle) =>
    profileAlong(solid, origin, axis, add(times(u, Math.cos(angle)), times(v, Math.sin(angle))), halfAngleOf),
  );
  const [area, moment] = (['area', 'moment'] as const).map((name) =>
    profiles.reduce((sum, profile) => sum + profile[name], 0),
  );
  // Where a half plane meets nothing, all the surface is as far from its profile as from the axis.
  const excesses = profiles.map((profile) =>
    profile.sags.length > 0
      ? excessOver(profile)
      : (radius: number, _: number, floor: number) => Math.max(radius, floor),
  );
  return {
    origin,
    profileArea: area / profiles.length,
    centroidRadius: moment / area || 0,
    distanceFrom(x, y, z) {
      const offset = subtract([x, y, z], origin);
      const radius = Math.sqrt(dot(offset, u) ** 2 + dot(offset, v) ** 2);
      let greatest = 0;
      for (const excessAt of excesses) greatest = excessAt(radius, dot(offset, axis), greatest);
      return greatest;
    },
  };
}
