import { groupAt } from '../../geometry/arrays.ts';
import { polygonArea } from '../../geometry/polygon.ts';
import {
  add,
  addScaled,
  canonicalAxis,
  dot,
  norm,
  subtract,
  times,
  type Vec3,
  vectorAt,
} from '../../geometry/vector.ts';
import { precisionOf } from '../../mesh/bounds.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import type { Selection } from '../../mesh/region.ts';
import { areaOf, findConsensus, type Match, type Shares } from './consensus.ts';
import { fitToleranceOf } from './cylinders.ts';
import { type Facets, facetsOf, turnBetween } from './facets.ts';
import {
  fitPlane,
  largestOffset,
  offsetFrom,
  outwardAt,
  radiusError,
  rmsOffset,
  type Shape,
  type ShapeKind,
} from './shapes.ts';
import { areCoaxial, findWalls, heightOn, pointOn, type Wall } from './walls.ts';

export interface Fit extends Shape {
  /** The selected faces that lie on it. */
  faces: number[];
  area: number;
  /** Of the selected area. */
  share: number;
  /** It faces its centre or axis, as a bore does. */
  isConcave: boolean;
  residualRms: number;
  residualMax: number;
  /** A bound on the error of its radius and position. */
  error: number;
  /** The corners lie on it to within rounding. */
  isExact: boolean;
  /** How far the fitted surface reaches from its middle. */
  reach: number;
}

/** Only this many of the largest pieces are tried as the first of a group. */
const MOST_LEADERS = 32;

function largestGroup<Item>(
  items: Item[],
  sizeOf: (item: Item) => number,
  belongs: (leader: Item, item: Item) => boolean,
): Item[] {
  const sized = items.map((item) => ({ item, size: sizeOf(item) })).filter(({ size }) => size > 0);
  const groups = sized
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_LEADERS)
    .map((leader) => sized.filter((each) => each === leader || belongs(leader.item, each.item)))
    .map((group) => ({ group, size: group.reduce((sum, { size }) => sum + size, 0) }));
  return groups.sort((a, b) => b.size - a.size)[0]?.group.map(({ item }) => item) ?? [];
}

function exactCylinder(facets: Facets, shares: Shares, walls: Wall[]): Match | null {
  const tolerance = fitToleranceOf(facets.mesh);
  const group = largestGroup(
    walls,
    ({ members }) => areaOf(shares, members),
    (a, b) => a.isConcave === b.isConcave && Math.abs(a.radius - b.radius) <= tolerance && areCoaxial(a, b, tolerance),
  );
  if (group.length === 0) return null;
  return { shape: group[0], members: group.flatMap(({ members }) => members), corners: group[0].corners };
}

/** Whether a facet is one of many like it on a curved surface. */
function isOnCurve(facets: Facets, facet: number): boolean {
  const { creases, areas } = facets;
  const neighbours = creases.neighbours.subarray(creases.starts[facet], creases.starts[facet + 1]);
  const isAlike = (other: number): boolean =>
    areas[other] > areas[facet] / 3 && turnBetween(facets, facet, other) < 0.5;
  return neighbours.filter(isAlike).length >= 2;
}

function exactPlane(facets: Facets, shares: Shares, total: number): Match | null {
  const { mesh, normals, centers } = facets;
  const tolerance = fitToleranceOf(mesh);
  const planeOf = (facet: number): Shape => ({
    kind: 'plane',
    point: vectorAt(centers, facet),
    axis: vectorAt(normals, facet),
    radius: 0,
  });
  const members = largestGroup(
    [...shares.keys()].filter((facet) => areaOf(shares, [facet]) > total / 2 || !isOnCurve(facets, facet)),
    (facet) => areaOf(shares, [facet]),
    (leader, facet) =>
      turnBetween(facets, leader, facet) < 0.1 &&
      groupAt(facets.corners, facet).every(
        (at) => Math.abs(offsetFrom(planeOf(leader), mesh.positions, at)) <= tolerance,
      ),
  );
  if (members.length === 0) return null;
  const faces = members.flatMap((facet) => [...groupAt(facets.faces, facet)]);
  const corners = [...new Set(faces.flatMap((face) => [...mesh.indices.subarray(3 * face, 3 * face + 3)]))];
  return { shape: fitPlane(mesh.positions, corners, vectorAt(normals, members[0])), members, corners };
}

/** Leaves out the large flats of a loose region, which would only crowd a curved surface out of the sample. */
function withoutFlats(facets: Facets, shares: Shares, total: number): Shares {
  return new Map([...shares].filter(([facet, area]) => area < total / 50 || isOnCurve(facets, facet)));
}

function bestMatch(facets: Facets, shares: Shares, kind: ShapeKind): Match | null {
  const { starts, neighbours } = facets.creases;
  const total = areaOf(shares, shares.keys());
  // A wall that the region only touches is found from the facets next to it.
  const seeds = new Set(shares.keys());
  for (const facet of shares.keys()) for (let i = starts[facet]; i < starts[facet + 1]; i++) seeds.add(neighbours[i]);
  const walls = findWalls(facets, seeds);
  const rest = new Map(shares);
  if (kind !== 'cylinder')
    for (const { members } of walls)
      for (const facet of members) if (areaOf(shares, [facet]) <= total / 2) rest.delete(facet);
  const exactOf = {
    plane: () => exactPlane(facets, rest, total),
    cylinder: () => exactCylinder(facets, shares, walls),
    sphere: () => null,
  };
  const exact = exactOf[kind]();
  const exactArea = areaOf(shares, exact?.members ?? []);
  if (exactArea > total / 3) return exact;
  const loose = findConsensus(facets, kind === 'plane' ? rest : withoutFlats(facets, rest, total), kind);
  if (loose && areaOf(shares, loose.members) > 3 * exactArea) return loose;
  // On a freeform surface a few facets fit by chance.
  const isClear = kind === 'cylinder' && walls.some((wall) => wall === exact?.shape && wall.arc > Math.PI);
  return (isClear || exactArea > total / 500) && exact?.corners.length ? exact : null;
}

/** The shape of the largest part of the selected surface that is of this kind; null if no part is. */
export function fitSelection(mesh: Mesh, selection: Selection, kind: ShapeKind): Fit | null {
  const facets = facetsOf(mesh);
  const shares: Shares = new Map();
  const moments = new Float64Array(3 * facets.count);
  for (const face of selection.faces)
    for (const part of selection.partsOf(face)) {
      const [facet, area] = [facets.labels[face], polygonArea(part)];
      if (facet < 0) continue;
      shares.set(facet, (shares.get(facet) ?? 0) + area);
      for (const corner of part)
        for (let axis = 0; axis < 3; axis++) moments[3 * facet + axis] += (corner[axis] * area) / part.length;
    }
  const match = bestMatch(facets, shares, kind);
  if (!match) return null;
  const { shape, corners } = match;
  const members = new Set(match.members);
  const area = areaOf(shares, members);
  const middle = times(match.members.map((facet) => vectorAt(moments, facet)).reduce(add), 1 / area);
  const places = corners.map((vertex) => vectorAt(mesh.positions, vertex));
  const bulk = times(places.map((place) => outwardAt(shape, place)).reduce(add), 1 / places.length);
  const spread = places.reduce((least, place) => Math.min(least, dot(outwardAt(shape, place), bulk)), Infinity);
  const arc = 2 * Math.acos(Math.min(Math.max(spread / (norm(bulk) || 1), -1), 1));
  const residualMax = largestOffset(shape, mesh.positions, corners);
  const doubt = residualMax + precisionOf(mesh);
  const points: Record<ShapeKind, Vec3> = {
    plane: addScaled(middle, shape.axis, -offsetFrom(shape, middle)),
    cylinder: pointOn(shape, heightOn(shape, middle)),
    sphere: shape.point,
  };
  const [first] = match.members;
  return {
    kind,
    point: points[kind],
    axis: kind === 'cylinder' ? canonicalAxis(shape.axis) : shape.axis,
    radius: shape.radius,
    faces: [...selection.faces].filter((face) => members.has(facets.labels[face])),
    area,
    share: Math.min(area / areaOf(shares, shares.keys()), 1),
    isConcave: dot(vectorAt(facets.normals, first), outwardAt(shape, vectorAt(facets.centers, first))) < 0,
    residualRms: rmsOffset(shape, mesh.positions, corners),
    residualMax,
    error: kind === 'plane' ? doubt : radiusError(doubt, arc),
    isExact: residualMax <= fitToleranceOf(mesh),
    reach: places.reduce((far, place) => {
      const arm = subtract(place, middle);
      return Math.max(far, kind === 'cylinder' ? Math.abs(dot(arm, shape.axis)) : norm(arm));
    }, 0),
  };
}
