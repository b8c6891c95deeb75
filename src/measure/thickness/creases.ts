// The edges and vertices that a reading can start from, and those where material tapers to nothing.
import {
  add,
  angleBetween,
  cross,
  dot,
  normalize,
  subtract,
  times,
  toDegrees,
  toRadians,
  type Vec3,
  vectorAt,
} from '../../geometry/vector.ts';
import { edgesOf, faceOf, nextInFace, previousInFace } from '../../mesh/edges.ts';
import { faceCentroid } from '../../mesh/faces.ts';
import { vertexFans } from '../../mesh/fans.ts';
import { derived, type Mesh, vertexCount } from '../../mesh/mesh.ts';
import { surfaceOf } from '../surface.ts';
import { halfEdgesAround, type Side } from './reading.ts';

/** A knife edge or a needle's point. A point is named by a half-edge that leaves it. */
export interface Taper {
  halfEdge: number;
  isPoint: boolean;
  /** The angle within the material. */
  degrees: number;
}

/** Edges are half-edges, one for each. */
export interface Creases {
  grooves: number[];
  ridges: number[];
  /** A half-edge that leaves each vertex at the bottom of a pit. */
  pits: number[];
  tapers: Taper[];
}

/** How far the surface must turn at a groove or pit, and at a ridge. Gentler ones are read as walls. */
export const GROOVE_DEGREES = 15;
export const RIDGE_DEGREES = 60;
/** Wider than a knife edge, so that rounding leaves no stray wall of nothing beside an edge of about 30°. */
const TAPER_DEGREES = 35;
const TAPER_COSINE = Math.cos(toRadians(TAPER_DEGREES));
const PIT_SEARCH_STEPS = 12;
/** The hub of a larger fan is looked at once, as a vertex, and not again from each of its edges. */
const MOST_POINT_FACES = 64;

const degreesBetween = (a: Vec3, b: Vec3): number => toDegrees(angleBetween(a, b));

/** The way that a half-edge runs, as a unit vector. */
export function edgeDirection({ positions, indices }: Mesh, halfEdge: number): Vec3 {
  return normalize(
    subtract(vectorAt(positions, indices[nextInFace(halfEdge)]), vectorAt(positions, indices[halfEdge])),
  );
}

/** The outward normals of an edge's two faces. */
export function edgeNormals(mesh: Mesh, halfEdge: number): [Vec3, Vec3] {
  const { normals } = surfaceOf(mesh);
  return [vectorAt(normals, faceOf(halfEdge)), vectorAt(normals, faceOf(edgesOf(mesh).across[halfEdge]))];
}

/** How far the surface turns at an edge, in degrees: positive where the solid is convex. */
export function turnAt(mesh: Mesh, halfEdge: number): number {
  const [own, other] = edgeNormals(mesh, halfEdge);
  return Math.sign(dot(cross(own, other), edgeDirection(mesh, halfEdge))) * degreesBetween(own, other);
}

/** The edges where the surface turns by more than a groove's angle, either way, and how far. */
const bentEdges = derived((mesh): { halfEdges: number[]; turns: number[] } => {
  const { across } = edgesOf(mesh);
  const { normals } = surfaceOf(mesh);
  const flattest = Math.cos(toRadians(GROOVE_DEGREES));
  const halfEdges: number[] = [];
  for (let halfEdge = 0; halfEdge < across.length; halfEdge++) {
    if (across[halfEdge] < halfEdge) continue;
    const a = 3 * faceOf(halfEdge);
    const b = 3 * faceOf(across[halfEdge]);
    if (normals[a] * normals[b] + normals[a + 1] * normals[b + 1] + normals[a + 2] * normals[b + 2] < flattest)
      halfEdges.push(halfEdge);
  }
  return { halfEdges, turns: halfEdges.map((halfEdge) => turnAt(mesh, halfEdge)) };
});

/** For each vertex, the corner whose face points most unlike that of the given corner, and the cosine between them. */
function mostUnlike(mesh: Mesh, from: Int32Array): { corners: Int32Array; cosines: Float64Array } {
  const { indices } = mesh;
  const { normals, isSliver } = surfaceOf(mesh);
  const corners = from.slice();
  const cosines = new Float64Array(vertexCount(mesh)).fill(1);
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner];
    const a = 3 * faceOf(corner);
    const b = 3 * faceOf(from[vertex]);
    const cosine = normals[a] * normals[b] + normals[a + 1] * normals[b + 1] + normals[a + 2] * normals[b + 2];
    if (cosine < cosines[vertex] && !isSliver[faceOf(corner)]) {
      cosines[vertex] = cosine;
      corners[vertex] = corner;
    }
  }
  return { corners, cosines };
}

/** The vertices where the surface is not nearly flat, each as the two of its corners that point most unlike. */
const bentVertices = derived((mesh): { corner: number; other: number; cosine: number }[] => {
  const { corners: firsts } = mostUnlike(mesh, vertexFans(mesh).firstCorners);
  const { corners, cosines } = mostUnlike(mesh, firsts);
  const flattest = Math.cos(toRadians(GROOVE_DEGREES));
  const bent = [];
  for (let vertex = 0; vertex < cosines.length; vertex++)
    if (cosines[vertex] < flattest && firsts[vertex] >= 0)
      bent.push({ corner: firsts[vertex], other: corners[vertex], cosine: cosines[vertex] });
  return bent;
});

/** The directions of the edges that leave a vertex. */
export function spokesAt(mesh: Mesh, halfEdge: number): Vec3[] {
  return halfEdgesAround(edgesOf(mesh).across, halfEdge).map((each) => edgeDirection(mesh, each));
}

/** A direction that all the spokes lean towards, or null: Gilbert's search for their hull's point nearest to 0. */
export function commonLean(spokes: Vec3[]): Vec3 | null {
  let lean = times(spokes.reduce(add), 1 / spokes.length);
  for (let step = 0; step < PIT_SEARCH_STEPS; step++) {
    let worst = spokes[0];
    for (const spoke of spokes) if (dot(spoke, lean) < dot(worst, lean)) worst = spoke;
    if (dot(worst, lean) > 0) return normalize(lean);
    const toward = subtract(worst, lean);
    lean = subtract(lean, times(toward, dot(lean, toward) / (dot(toward, toward) || 1)));
  }
  return null;
}

function isPit(mesh: Mesh, side: Side, halfEdge: number): boolean {
  const spokes = spokesAt(mesh, halfEdge);
  const lean = commonLean(spokes);
  if (!lean) return false;
  // The faces' angles, seen along the lean, go round one way in a pit and the other way on a peak.
  const winding = spokes.reduce((sum, spoke, i) => sum + dot(cross(spoke, spokes[(i + 1) % spokes.length]), lean), 0);
  return side * winding > 0;
}

/** Where a ridge or groove runs down into a face behind it, the material between them comes to a point. */
function pointAtStart(mesh: Mesh, side: Side, leaving: number): Taper | null {
  const { across } = edgesOf(mesh);
  const { normals, isSliver } = surfaceOf(mesh);
  if (vertexFans(mesh).valences[mesh.indices[leaving]] > MOST_POINT_FACES) return null;
  const ahead = normalize(add(...edgeNormals(mesh, leaving)));
  for (let each = across[previousInFace(leaving)]; each !== leaving; each = across[previousInFace(each)]) {
    const normal = vectorAt(normals, faceOf(each));
    if (isSliver[faceOf(each)] || dot(normal, ahead) > -TAPER_COSINE) continue;
    const degrees = degreesBetween(normal, times(edgeDirection(mesh, leaving), side)) - 90;
    if (degrees > 0) return { halfEdge: leaving, isPoint: true, degrees };
  }
  return null;
}

function findCreases(mesh: Mesh, side: Side): Creases {
  const { positions, indices } = mesh;
  const { normals } = surfaceOf(mesh);
  const { across } = edgesOf(mesh);
  const creases: Creases = { grooves: [], ridges: [], pits: [], tapers: [] };
  const { halfEdges, turns } = bentEdges(mesh);
  const isOnKnife = new Uint8Array(vertexCount(mesh));
  const points: Taper[] = [];
  halfEdges.forEach((halfEdge, i) => {
    const turn = side * turns[i];
    if (turn >= 180 - TAPER_DEGREES) {
      creases.tapers.push({ halfEdge, isPoint: false, degrees: 180 - turn });
      isOnKnife[indices[halfEdge]] = isOnKnife[indices[nextInFace(halfEdge)]] = 1;
      return;
    }
    if (turn < 0) creases.grooves.push(halfEdge);
    else if (turn > RIDGE_DEGREES) creases.ridges.push(halfEdge);
    if (Math.abs(turn) <= RIDGE_DEGREES) return;
    for (const leaving of [halfEdge, across[halfEdge]]) {
      const point = pointAtStart(mesh, side, leaving);
      if (point) points.push(point);
    }
  });
  for (const { corner, other, cosine } of bentVertices(mesh)) {
    const toOther = subtract(faceCentroid(mesh, faceOf(other)), vectorAt(positions, indices[corner]));
    const isHollow = side * dot(toOther, vectorAt(normals, faceOf(corner))) >= 0;
    if (isHollow && isPit(mesh, side, corner)) creases.pits.push(corner);
    if (!isHollow && cosine <= -TAPER_COSINE)
      points.push({ halfEdge: corner, isPoint: true, degrees: toDegrees(Math.acos(Math.min(-cosine, 1))) });
  }
  for (const point of points.sort((a, b) => a.degrees - b.degrees)) {
    if (!isOnKnife[indices[point.halfEdge]]) creases.tapers.push(point);
    isOnKnife[indices[point.halfEdge]] = 1;
  }
  return creases;
}

const inMaterial = derived((mesh): Creases => findCreases(mesh, 1));
const inAir = derived((mesh): Creases => findCreases(mesh, -1));

export const creasesOf = (mesh: Mesh, side: Side): Creases => (side > 0 ? inMaterial : inAir)(mesh);
