// Readings that start at a groove, a pit or a ridge, where no two faces are opposite.
import { emptyBox, growBox } from '../../geometry/box.ts';
import { NearestSearch } from '../../geometry/nearest.ts';
import { middleOf } from '../../geometry/polygon.ts';
import {
  addScaled,
  cross,
  distance,
  dot,
  normalize,
  subtract,
  times,
  type Vec3,
  vectorAt,
} from '../../geometry/vector.ts';
import { edgesOf, faceOf, nextInFace } from '../../mesh/edges.ts';
import { faceTree } from '../../mesh/faces.ts';
import { faceCorners, type Mesh } from '../../mesh/mesh.ts';
import type { Selection } from '../../mesh/region.ts';
import { surfaceOf } from '../surface.ts';
import { Beam } from './beam.ts';
import { creasesOf, edgeDirection, GROOVE_DEGREES, turnAt } from './creases.ts';
import { hasVertex, type Reading, type Side, someAround, WALL_COSINE } from './reading.ts';
import type { Screen } from './screen.ts';
import { Source, STRAY, WALL_SINE } from './source.ts';

/** A ray is tested this share of the way from a reading to the middle of its stretch of edge. */
const NUDGE = 1 / 64;
/** This many sources in a row share one search for the nodes near them. */
const BATCH_SIZE = 24;

/** What a search is for. */
export interface Collector {
  /** Only thinner readings are wanted. */
  far: number;
  /** Only readings with an end in it are wanted. */
  selection?: Selection;
  /** No reading starts from a face for which this holds. */
  skips?(face: number): boolean;
  /** `span` is the stretch of the edge that is about as thin. */
  take(reading: Reading, span: [Vec3, Vec3]): void;
}

/** The direction within a half-edge's face that points straight away from it. */
function intoFace(mesh: Mesh, halfEdge: number): Vec3 {
  return cross(vectorAt(surfaceOf(mesh).normals, faceOf(halfEdge)), edgeDirection(mesh, halfEdge));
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
  private readonly source: Source;

  constructor(mesh: Mesh, side: Side, screen: Screen, collector: Collector) {
    this.mesh = mesh;
    this.side = side;
    this.screen = screen;
    this.collector = collector;
    this.source = new Source(mesh, side);
    this.beam = new Beam(mesh, (target) => {
      if (this.mayEndOn(target)) this.readTo(target);
    });
    this.nearest = new NearestSearch(faceTree(mesh));
    this.normals = surfaceOf(mesh).normals;
    this.noise = surfaceOf(mesh).noise;
  }

  readFrom(halfEdges: number[], moveTo: (source: Source, halfEdge: number) => void): void {
    const { beam, source, collector } = this;
    const { positions, indices } = this.mesh;
    for (let start = 0; start < halfEdges.length; start += BATCH_SIZE) {
      const end = Math.min(start + BATCH_SIZE, halfEdges.length);
      const box = emptyBox();
      for (let i = start; i < end; i++) {
        growBox(box, positions, indices[halfEdges[i]]);
        growBox(box, positions, indices[nextInFace(halfEdges[i])]);
      }
      beam.keepNear(box, collector.far);
      for (let i = start; i < end; i++) {
        if (collector.skips?.(faceOf(halfEdges[i]))) continue;
        moveTo(source, halfEdges[i]);
        source.aim(beam, collector.far);
        beam.search(collector.far);
      }
    }
  }

  /** A reading ends on the back of a face, so some of the source must lie behind it, and not too far. */
  private mayEndOn(target: number): boolean {
    const { positions: p, indices } = this.mesh;
    const { ends, inward, kind, first, last } = this.source;
    const x = this.side * this.normals[3 * target];
    const y = this.side * this.normals[3 * target + 1];
    const z = this.side * this.normals[3 * target + 2];
    const at = 3 * indices[3 * target];
    const toFirst = x * (p[at] - ends[0]) + y * (p[at + 1] - ends[1]) + z * (p[at + 2] - ends[2]);
    const toLast = x * (p[at] - ends[3]) + y * (p[at + 1] - ends[4]) + z * (p[at + 2] - ends[5]);
    const { far } = this.collector;
    if ((toFirst <= 0 && toLast <= 0) || (toFirst >= far && toLast >= far)) return false;
    if (kind === 'ridge' && x * inward[0] + y * inward[1] + z * inward[2] < WALL_COSINE) return false;
    return !hasVertex(indices, target, first) && !hasVertex(indices, target, last) && this.beam.reaches(target);
  }

  private get ends(): [Vec3, Vec3] {
    return [vectorAt(this.source.ends, 0), vectorAt(this.source.ends, 1)];
  }

  private readTo(target: number): void {
    const { mesh, source, nearest, normals, collector, ends } = this;
    const { kind } = source;
    const corners = faceCorners(mesh, target);
    const over = sharesOver(ends, corners, vectorAt(normals, target));
    const middle = over.length > 0 ? (over[0] + over[1]) / 2 : 0.5;
    const shares = over.length > 0 ? [middle, ...over] : [];
    for (let k = 0; k < 3 && kind === 'neck'; k++) shares.push(nearestShare(ends, corners[k], corners[(k + 1) % 3]));
    shares.push(...this.sharesInRegion(target));
    const pointAt = (share: number): Vec3 => addScaled(ends[0], subtract(ends[1], ends[0]), share);
    let best: Reading | undefined;
    const thin: number[] = [];
    for (const share of source.first === source.last ? [0] : shares) {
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
    if (!selection) return [];
    const { ends, source } = this;
    const parts = [target, faceOf(source.halfEdge)].flatMap((face) => selection.partsOf(face));
    const points = parts.flatMap((part) => [...part, middleOf(part)]);
    return points.map((point) => nearestShare(ends, point, point));
  }

  private isNeck({ points: [from, to], faces, thickness }: Reading, corners: Vec3[], nudged: Vec3): boolean {
    const { source, screen } = this;
    const { selection } = this.collector;
    const direction = times(subtract(to, from), 1 / thickness);
    if (!source.allows(direction)) return false;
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
    const [first, last] = this.ends;
    const slope = dot(direction, normalize(subtract(last, first)));
    return (
      !screen.isOnTaper(from, thickness, Math.sqrt(1 - slope * slope)) && screen.isClear(nudged, direction, thickness)
    );
  }

  /** Whether a groove leaves a vertex some way along a direction. Round the foot of a pin, that marks a mere chord. */
  private grooveLeadsAlong(leaving: number, direction: Vec3): boolean {
    const { mesh, side } = this;
    return someAround(
      edgesOf(mesh).across,
      leaving,
      (halfEdge) =>
        side * turnAt(mesh, halfEdge) < -GROOVE_DEGREES && dot(edgeDirection(mesh, halfEdge), direction) > STRAY,
    );
  }

  /** Whether no point of the source's groove beside this one is nearer to the reading's other end. */
  private isNearestOnGroove(point: Vec3, direction: Vec3): boolean {
    const { mesh, noise, ends } = this;
    const { halfEdge, first, last } = this.source;
    if (first === last) return true;
    const end = ends.findIndex((each) => distance(each, point) <= noise);
    if (end < 0) return Math.abs(dot(edgeDirection(mesh, halfEdge), direction)) <= STRAY;
    return !this.grooveLeadsAlong(end === 0 ? halfEdge : nextInFace(halfEdge), direction);
  }

  /** Whether a point on a face's border is nearer to the source than the surface round it is. */
  private isNearestNearby(target: number, corners: Vec3[], point: Vec3, direction: Vec3): boolean {
    const { mesh, noise, side } = this;
    const corner = corners.findIndex((each) => distance(each, point) <= noise);
    const leadsNearer = (halfEdge: number): boolean => dot(edgeDirection(mesh, halfEdge), direction) < -STRAY;
    if (corner >= 0 && !someAround(edgesOf(mesh).across, 3 * target + corner, leadsNearer)) return true;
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
  search.readFrom(grooves, (source, halfEdge) => source.moveToEdge('neck', halfEdge));
  search.readFrom(pits, (source, halfEdge) => source.moveToPit(halfEdge));
  search.readFrom(ridges, (source, halfEdge) => source.moveToEdge('ridge', halfEdge));
}
