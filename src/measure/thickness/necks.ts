// Readings that start at a groove, a pit or a ridge, where no two faces are opposite.
import { NearestSearch } from '../../geometry/nearest.ts';
import {
  add,
  addScaled,
  cross,
  distance,
  dot,
  normalize,
  subtract,
  times,
  toRadians,
  type Vec3,
  vectorAt,
} from '../../geometry/vector.ts';
import { edgesOf, faceOf, nextInFace } from '../../mesh/edges.ts';
import { faceTree } from '../../mesh/faces.ts';
import { faceCorners, type Mesh } from '../../mesh/mesh.ts';
import type { Selection } from '../../mesh/region.ts';
import { surfaceOf } from '../surface.ts';
import { Beam } from './beam.ts';
import {
  commonLean,
  creasesOf,
  edgeDirection,
  edgeNormals,
  GROOVE_DEGREES,
  RIDGE_DEGREES,
  spokesAt,
  turnAt,
} from './creases.ts';
import { halfEdgesAround, hasVertex, type Reading, type Side, WALL_COSINE } from './reading.ts';
import type { Screen } from './screen.ts';

/** A direction may stray this far, as a sine, from those in which two points are nearest. */
const STRAY = 0.02;
/** A ray is tested this share of the way from a reading to the middle of its stretch of edge. */
const NUDGE = 1 / 64;
const WALL_SINE = Math.sqrt(1 - WALL_COSINE ** 2);

/** Where readings start, and the way that they may go. */
interface Source {
  kind: 'neck' | 'ridge';
  halfEdge: number;
  /** The same point twice, for a pit. */
  ends: [Vec3, Vec3];
  vertices: [number, number];
  /** The middle of the directions into the material. */
  inward: Vec3;
  /** Each is a unit vector that a reading has no more than this dot product with. */
  limits: [Vec3, number][];
}

/** What a search is for. */
export interface Collector {
  /** Only thinner readings are wanted. */
  far: number;
  /** Only readings with an end in it are wanted. */
  selection?: Selection;
  /** `span` is the stretch of the edge that is about as thin. */
  take(reading: Reading, span: [Vec3, Vec3]): void;
}

/** The direction within a half-edge's face that points straight away from it. */
function intoFace(mesh: Mesh, halfEdge: number): Vec3 {
  return cross(vectorAt(surfaceOf(mesh).normals, faceOf(halfEdge)), edgeDirection(mesh, halfEdge));
}

function edgeSource(mesh: Mesh, side: Side, kind: Source['kind'], halfEdge: number): Source {
  const vertices: Source['vertices'] = [mesh.indices[halfEdge], mesh.indices[nextInFace(halfEdge)]];
  const ends: Source['ends'] = [vectorAt(mesh.positions, vertices[0]), vectorAt(mesh.positions, vertices[1])];
  const [own, other] = edgeNormals(mesh, halfEdge);
  const inward = times(normalize(add(own, other)), -side);
  const along = edgeDirection(mesh, halfEdge);
  // Beside a shallow groove the walls' own readings take over, so only a sharp one may slope.
  const slope = dot(own, other) < Math.cos(toRadians(0.75 * RIDGE_DEGREES)) ? WALL_SINE : STRAY;
  const limits: Source['limits'] = [
    [along, slope],
    [times(along, -1), slope],
  ];
  if (kind === 'neck') limits.push([cross(own, along), STRAY], [cross(along, other), STRAY]);
  else limits.push([times(own, side), -STRAY], [times(other, side), -STRAY]);
  return { kind, halfEdge, ends, vertices, inward, limits };
}

function pitSource(mesh: Mesh, halfEdge: number): Source {
  const vertex = mesh.indices[halfEdge];
  const point = vectorAt(mesh.positions, vertex);
  const spokes = spokesAt(mesh, halfEdge);
  const inward = times(commonLean(spokes) ?? spokes[0], -1);
  const limits = spokes.map((spoke): [Vec3, number] => [spoke, STRAY]);
  return { kind: 'neck', halfEdge, ends: [point, point], vertices: [vertex, vertex], inward, limits };
}

/** Of two segments' nearest points, the share of the way along the first. */
function nearestShare([a, b]: [Vec3, Vec3], c: Vec3, d: Vec3): number {
  const clamp = (share: number): number => Math.min(Math.max(share, 0), 1) || 0;
  const [u, v, w] = [subtract(b, a), subtract(d, c), subtract(a, c)];
  const [uu, uv, vv, uw, vw] = [dot(u, u), dot(u, v), dot(v, v), dot(u, w), dot(v, w)];
  const determinant = uu * vv - uv * uv;
  const share = determinant > 1e-9 * uu * vv ? clamp((uv * vw - vv * uw) / determinant) : 0.5;
  return clamp((uv * clamp((uv * share + vw) / vv) - uw) / uu);
}

/** The shares of the way along a segment between which it lies straight above or below a triangle. */
function sharesOver([a, b]: [Vec3, Vec3], corners: Vec3[], normal: Vec3): number[] {
  let [first, last] = [0, 1];
  for (let k = 0; k < 3; k++) {
    const inward = cross(normal, subtract(corners[(k + 1) % 3], corners[k]));
    const [from, to] = [dot(subtract(a, corners[k]), inward), dot(subtract(b, corners[k]), inward)];
    if (from < 0 && to < 0) return [];
    if (from < 0) first = Math.max(first, from / (from - to));
    if (to < 0) last = Math.min(last, from / (from - to));
  }
  return first <= last ? [first, last] : [];
}

class NeckSearch {
  private readonly mesh: Mesh;
  private readonly side: Side;
  private readonly screen: Screen;
  private readonly collector: Collector;
  private readonly beam: Beam;
  private readonly nearest: NearestSearch;
  private readonly normals: Float64Array;
  private readonly noise: number;
  private readonly ends = new Float64Array(6);
  private source!: Source;

  constructor(mesh: Mesh, side: Side, screen: Screen, collector: Collector) {
    this.mesh = mesh;
    this.side = side;
    this.screen = screen;
    this.collector = collector;
    this.beam = new Beam(mesh, (target) => this.readTo(target));
    this.nearest = new NearestSearch(faceTree(mesh));
    this.normals = surfaceOf(mesh).normals;
    this.noise = surfaceOf(mesh).noise;
  }

  readFrom(source: Source): void {
    const { beam } = this;
    const { ends, inward, limits, kind } = source;
    const { far } = this.collector;
    this.source = source;
    this.ends.set(ends[0]);
    this.ends.set(ends[1], 3);
    // A face that a reading ends on points along it, at least a little.
    const widest = Math.min(-STRAY, ...limits.map(([limit]) => dot(limit, inward)));
    const cosine = kind === 'ridge' ? WALL_COSINE : widest;
    beam.aim(this.ends, 2, this.side * inward[0], this.side * inward[1], this.side * inward[2], cosine);
    for (const [limit, most] of limits) {
      const offset = Math.max(dot(limit, ends[0]), dot(limit, ends[1])) + Math.max(most, 0) * far;
      beam.bound(-limit[0], -limit[1], -limit[2], -offset);
    }
    beam.search(far);
  }

  private readTo(target: number): void {
    const { mesh, source, nearest, side, normals, collector } = this;
    const { ends, vertices, kind, inward } = source;
    const cosine =
      normals[3 * target] * inward[0] + normals[3 * target + 1] * inward[1] + normals[3 * target + 2] * inward[2];
    if (kind === 'ridge' && side * cosine < WALL_COSINE) return;
    if (!this.beam.reaches(target)) return;
    if (hasVertex(mesh.indices, target, vertices[0]) || hasVertex(mesh.indices, target, vertices[1])) return;
    const corners = faceCorners(mesh, target);
    const over = sharesOver(ends, corners, vectorAt(normals, target));
    const middle = over.length > 0 ? (over[0] + over[1]) / 2 : 0.5;
    const shares = over.length > 0 ? [middle, ...over] : [];
    for (let k = 0; k < 3 && kind === 'neck'; k++) shares.push(nearestShare(ends, corners[k], corners[(k + 1) % 3]));
    shares.push(...this.sharesInRegion(target));
    const pointAt = (share: number): Vec3 => addScaled(ends[0], subtract(ends[1], ends[0]), share);
    let best: Reading | undefined;
    const thin: number[] = [];
    for (const share of vertices[0] === vertices[1] ? [0] : shares) {
      const from = pointAt(share);
      const thickness = nearest.distanceToFace(target, from[0], from[1], from[2]);
      if (thickness >= collector.far || thickness <= this.noise) continue;
      const faces: Reading['faces'] = [faceOf(source.halfEdge), target];
      const reading: Reading = { kind, thickness, points: [from, nearest.point], faces };
      if (!this.isNeck(reading, corners, pointAt(share + NUDGE * (middle - share)))) continue;
      thin.push(share);
      if (!best || thickness < best.thickness - this.noise) best = reading;
    }
    if (!best) return;
    collector.take(best, [pointAt(Math.min(...thin)), pointAt(Math.max(...thin))]);
    this.beam.far = collector.far;
  }

  /** A region may hold only a stretch of the edge, or of the face: these are that stretch's ends and middle. */
  private sharesInRegion(target: number): number[] {
    const { selection } = this.collector;
    const { ends, halfEdge } = this.source;
    if (!selection) return [];
    const parts = [target, faceOf(halfEdge)].flatMap((face) => selection.partsOf(face));
    const points = parts.flatMap((part) => [...part, times(part.reduce(add), 1 / part.length)]);
    return points.map((point) => nearestShare(ends, point, point));
  }

  private isNeck({ points: [from, to], faces, thickness }: Reading, corners: Vec3[], nudged: Vec3): boolean {
    const { source, screen } = this;
    const { selection } = this.collector;
    const direction = times(subtract(to, from), 1 / thickness);
    if (source.limits.some(([limit, most]) => dot(limit, direction) > most)) return false;
    const squareness = this.side * dot(direction, vectorAt(this.normals, faces[1]));
    if (squareness <= 0) return false;
    if (
      squareness < 1 - STRAY ** 2 / 2 &&
      (source.kind === 'ridge' ||
        !this.isNearestNearby(faces[1], corners, to, direction) ||
        !this.isNearestOnGroove(from, direction))
    )
      return false;
    const otherFace = faceOf(edgesOf(this.mesh).across[source.halfEdge]);
    if (
      selection &&
      !selection.contains(faces[0], from) &&
      !selection.contains(otherFace, from) &&
      !selection.contains(faces[1], to)
    )
      return false;
    const slope = dot(direction, normalize(subtract(source.ends[1], source.ends[0])));
    return (
      !screen.isOnTaper(from, thickness, Math.sqrt(1 - slope * slope)) && screen.isClear(nudged, direction, thickness)
    );
  }

  /** Whether a groove leaves a vertex some way along a direction. Round the foot of a pin, that marks a mere chord. */
  private grooveLeadsAlong(leaving: number, direction: Vec3): boolean {
    const { mesh, side } = this;
    return halfEdgesAround(edgesOf(mesh).across, leaving).some(
      (halfEdge) =>
        side * turnAt(mesh, halfEdge) < -GROOVE_DEGREES && dot(edgeDirection(mesh, halfEdge), direction) > STRAY,
    );
  }

  /** Whether no point of the source's groove beside this one is nearer to the reading's other end. */
  private isNearestOnGroove(point: Vec3, direction: Vec3): boolean {
    const { mesh, noise } = this;
    const { ends, halfEdge, vertices } = this.source;
    if (vertices[0] === vertices[1]) return true;
    const end = ends.findIndex((each) => distance(each, point) <= noise);
    if (end < 0) return Math.abs(dot(edgeDirection(mesh, halfEdge), direction)) <= STRAY;
    return !this.grooveLeadsAlong(end === 0 ? halfEdge : nextInFace(halfEdge), direction);
  }

  /** Whether a point on a face's border is nearer to the source than the surface round it is. */
  private isNearestNearby(target: number, corners: Vec3[], point: Vec3, direction: Vec3): boolean {
    const { mesh, noise, side } = this;
    const corner = corners.findIndex((each) => distance(each, point) <= noise);
    if (corner >= 0 && spokesAt(mesh, 3 * target + corner).every((spoke) => dot(spoke, direction) >= -STRAY))
      return true;
    if (corner >= 0 && this.grooveLeadsAlong(3 * target + corner, times(direction, -1))) return false;
    return [0, 1, 2].some((k) => {
      const halfEdge = 3 * target + k;
      const own = intoFace(mesh, halfEdge);
      if (dot(subtract(point, corners[k]), own) > noise || side * turnAt(mesh, halfEdge) >= 0) return false;
      const sides = [own, intoFace(mesh, edgesOf(mesh).across[halfEdge])];
      const isSquare = Math.abs(dot(edgeDirection(mesh, halfEdge), direction)) <= WALL_SINE;
      return isSquare && sides.every((away) => dot(away, direction) >= -STRAY);
    });
  }
}

/** Hands the collector every reading from a groove, a pit or a ridge that is thinner than its `far`. */
export function readNecks(mesh: Mesh, side: Side, screen: Screen, collector: Collector): void {
  const { grooves, pits, ridges } = creasesOf(mesh, side);
  const search = new NeckSearch(mesh, side, screen, collector);
  for (const halfEdge of grooves) search.readFrom(edgeSource(mesh, side, 'neck', halfEdge));
  for (const halfEdge of pits) search.readFrom(pitSource(mesh, halfEdge));
  for (const halfEdge of ridges) search.readFrom(edgeSource(mesh, side, 'ridge', halfEdge));
}
