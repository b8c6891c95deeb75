// The edges and vertices that a reading can start from, and those where material tapers to nothing.
import { dot, normalize, subtract, toDegrees, toRadians, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { edgesOf, faceOf, nextInFace, previousInFace } from '../../mesh/edges.ts';
import { vertexFans } from '../../mesh/fans.ts';
import { derived, type Mesh, vertexCount } from '../../mesh/mesh.ts';
import { surfaceOf } from '../surface.ts';
import type { Side } from './reading.ts';
import { Spokes } from './spokes.ts';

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
/** The hub of a larger fan is looked at once, as a vertex, and not again from each of its edges. */
const MOST_POINT_FACES = 64;

const degreesOf = (cosine: number): number => toDegrees(Math.acos(Math.max(Math.min(cosine, 1), -1)));

/** The way that a half-edge runs, as a unit vector. */
export function edgeDirection({ positions, indices }: Mesh, halfEdge: number): Vec3 {
  return normalize(
    subtract(vectorAt(positions, indices[nextInFace(halfEdge)]), vectorAt(positions, indices[halfEdge])),
  );
}

/** `turnAt`, for loops that have the normals and the opposite half-edge at hand. */
export function turnBetween(
  { positions: p, indices }: Mesh,
  n: Float64Array,
  halfEdge: number,
  opposite: number,
): number {
  const a = 3 * faceOf(halfEdge);
  const b = 3 * faceOf(opposite);
  const from = 3 * indices[halfEdge];
  const to = 3 * indices[nextInFace(halfEdge)];
  const twist =
    (n[a + 1] * n[b + 2] - n[a + 2] * n[b + 1]) * (p[to] - p[from]) +
    (n[a + 2] * n[b] - n[a] * n[b + 2]) * (p[to + 1] - p[from + 1]) +
    (n[a] * n[b + 1] - n[a + 1] * n[b]) * (p[to + 2] - p[from + 2]);
  return Math.sign(twist) * degreesOf(n[a] * n[b] + n[a + 1] * n[b + 1] + n[a + 2] * n[b + 2]);
}

/** How far the surface turns at an edge, in degrees: positive where the solid is convex. */
export function turnAt(mesh: Mesh, halfEdge: number): number {
  return turnBetween(mesh, surfaceOf(mesh).normals, halfEdge, edgesOf(mesh).across[halfEdge]);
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
  return { halfEdges, turns: halfEdges.map((halfEdge) => turnBetween(mesh, normals, halfEdge, across[halfEdge])) };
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

/** A vertex where the surface is not nearly flat. */
interface BentVertex {
  /** Of its two corners that point most unlike: the first, and the cosine between them. */
  corner: number;
  cosine: number;
  /** How far the other's face rises over the first's. */
  rise: number;
}

const bentVertices = derived((mesh): BentVertex[] => {
  const { positions: p, indices } = mesh;
  const { normals } = surfaceOf(mesh);
  const { corners: firsts } = mostUnlike(mesh, vertexFans(mesh).firstCorners);
  const { corners, cosines } = mostUnlike(mesh, firsts);
  const flattest = Math.cos(toRadians(GROOVE_DEGREES));
  const bent: BentVertex[] = [];
  for (let vertex = 0; vertex < cosines.length; vertex++) {
    if (cosines[vertex] >= flattest || firsts[vertex] < 0) continue;
    const next = 3 * indices[nextInFace(corners[vertex])];
    const previous = 3 * indices[previousInFace(corners[vertex])];
    const normal = 3 * faceOf(firsts[vertex]);
    let rise = 0;
    for (let axis = 0; axis < 3; axis++)
      rise += (p[next + axis] + p[previous + axis] - 2 * p[3 * vertex + axis]) * normals[normal + axis];
    bent.push({ corner: firsts[vertex], cosine: cosines[vertex], rise });
  }
  return bent;
});

/** Where a ridge or groove runs down into a face behind it, the material between them comes to a point. */
function pointsAtEnds(mesh: Mesh, side: Side, halfEdges: number[]): Taper[] {
  const { across } = edgesOf(mesh);
  const { normals: n, isSliver } = surfaceOf(mesh);
  const { valences } = vertexFans(mesh);
  const points: Taper[] = [];
  const lookAtStart = (leaving: number): void => {
    if (valences[mesh.indices[leaving]] > MOST_POINT_FACES) return;
    const a = 3 * faceOf(leaving);
    const b = 3 * faceOf(across[leaving]);
    const x = n[a] + n[b];
    const y = n[a + 1] + n[b + 1];
    const z = n[a + 2] + n[b + 2];
    const behind = -TAPER_COSINE * (Math.sqrt(x * x + y * y + z * z) || 1);
    for (let each = across[previousInFace(leaving)]; each !== leaving; each = across[previousInFace(each)]) {
      const face = faceOf(each);
      if (isSliver[face] || n[3 * face] * x + n[3 * face + 1] * y + n[3 * face + 2] * z > behind) continue;
      const degrees = degreesOf(side * dot(vectorAt(n, face), edgeDirection(mesh, leaving))) - 90;
      if (degrees <= 0) continue;
      points.push({ halfEdge: leaving, isPoint: true, degrees });
      return;
    }
  };
  for (const halfEdge of halfEdges) {
    lookAtStart(halfEdge);
    lookAtStart(across[halfEdge]);
  }
  return points;
}

function findCreases(mesh: Mesh, side: Side): Creases {
  const { indices } = mesh;
  const creases: Creases = { grooves: [], ridges: [], pits: [], tapers: [] };
  const { halfEdges, turns } = bentEdges(mesh);
  const isOnKnife = new Uint8Array(vertexCount(mesh));
  const sharp: number[] = [];
  halfEdges.forEach((halfEdge, i) => {
    const turn = side * turns[i];
    if (turn >= 180 - TAPER_DEGREES) {
      creases.tapers.push({ halfEdge, isPoint: false, degrees: 180 - turn });
      isOnKnife[indices[halfEdge]] = isOnKnife[indices[nextInFace(halfEdge)]] = 1;
      return;
    }
    if (turn < 0) creases.grooves.push(halfEdge);
    else if (turn > RIDGE_DEGREES) creases.ridges.push(halfEdge);
    if (Math.abs(turn) > RIDGE_DEGREES) sharp.push(halfEdge);
  });
  const points = pointsAtEnds(mesh, side, sharp);
  const spokes = new Spokes(mesh);
  for (const { corner, cosine, rise } of bentVertices(mesh))
    if (side * rise >= 0) {
      spokes.load(corner);
      if (spokes.findLean() && side * spokes.winding() > 0) creases.pits.push(corner);
    } else if (cosine <= -TAPER_COSINE) points.push({ halfEdge: corner, isPoint: true, degrees: degreesOf(-cosine) });
  for (const point of points.sort((a, b) => a.degrees - b.degrees)) {
    if (!isOnKnife[indices[point.halfEdge]]) creases.tapers.push(point);
    isOnKnife[indices[point.halfEdge]] = 1;
  }
  return creases;
}

const inMaterial = derived((mesh): Creases => findCreases(mesh, 1));
const inAir = derived((mesh): Creases => findCreases(mesh, -1));

export const creasesOf = (mesh: Mesh, side: Side): Creases => (side > 0 ? inMaterial : inAir)(mesh);
