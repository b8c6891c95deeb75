// Tells thin surface detail, such as lettering or a thread, from a thin wall, rib or pin.
import { type Box, boxCenter, boxDiagonal } from '../geometry/box.ts';
import { directionsAllRound } from '../geometry/directions.ts';
import { NearestSearch } from '../geometry/nearest.ts';
import { middleOf } from '../geometry/polygon.ts';
import { RaySearch } from '../geometry/rays.ts';
import {
  add,
  addScaled,
  distance,
  dot,
  norm,
  normalize,
  planeBasis,
  subtract,
  times,
  type Vec3,
  vectorAt,
} from '../geometry/vector.ts';
import { surfaceOf } from '../measure/surface.ts';
import type { Piece } from '../measure/thickness/pieces.ts';
import { epsilonOf } from '../mesh/bounds.ts';
import { faceTree } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/mesh.ts';

const HEADING_COUNT = 8;
/** Points are tested this far apart, and this far inside an outline, as shares of the limit. */
const [SPACING, INSET] = [1 / 4, 1 / 32];
/** The most points tested on the way from an outline's middle to one of its corners. */
const MOST_STEPS = 16;
/** Roughness is looked at from a ball of this radius, as a share of the limit. */
const BALL_RADIUS = 3 / 4;
const ALL_ROUND = directionsAllRound(64);

/**
 * Thin material is relief where it has a free tip, and thick material lies within the limit straight behind that tip.
 * A rib is too tall for that, and a membrane or a neck has no tip.
 */
export class Relief {
  private readonly rays: RaySearch;
  private readonly nearest: NearestSearch;
  private readonly normals: Float64Array;
  private readonly limit: number;
  private readonly epsilon: number;
  /** The way to the last tip that was found. Its neighbours mostly share it. */
  private lastHeading: Vec3 = [0, 0, 1];
  private readonly passedCells = new Set<string>();

  constructor(solid: Mesh, limit: number) {
    this.rays = new RaySearch(faceTree(solid));
    this.nearest = new NearestSearch(faceTree(solid));
    this.normals = surfaceOf(solid).normals;
    this.limit = limit;
    this.epsilon = epsilonOf(solid);
  }

  covers({ reading, outline }: Piece): boolean {
    if (reading.kind === 'body') return false;
    const through = subtract(reading.points[1], reading.points[0]);
    const across = normalize(through);
    const middle = addScaled(middleOf(outline), through, 0.5);
    if (!this.isReliefAt(middle, across)) return false;
    return outline.every((corner) => {
      const end = addScaled(corner, through, 0.5);
      const reach = distance(middle, end) - INSET * this.limit;
      const steps = Math.min(Math.ceil(reach / this.limit), MOST_STEPS);
      const heading = normalize(subtract(end, middle));
      for (let step = steps; step > 0; step--)
        if (!this.isReliefAt(addScaled(middle, heading, (reach * step) / steps), across)) return false;
      return true;
    });
  }

  /** A thin place smaller than the limit, with bulk on one side and only air on the other: a burr or a meshing sliver. */
  isRoughness(box: Box): boolean {
    if (boxDiagonal(box) > this.limit) return false;
    const isSolid = (direction: Vec3): boolean =>
      this.rays.windingNumber(addScaled(boxCenter(box), direction, BALL_RADIUS * this.limit)) > 0;
    const solid = ALL_ROUND.filter(isSolid);
    if (solid.length < ALL_ROUND.length / 8) return false;
    const inward = normalize(solid.reduce(add));
    return isSolid(inward) && solid.every((direction) => dot(direction, inward) > -1 / 2);
  }

  private isReliefAt(point: Vec3, across: Vec3): boolean {
    const cell = [
      ...point.map((x) => Math.floor(x / (SPACING * this.limit))),
      ...across.map((x) => Math.round(Math.abs(x))),
    ].join();
    if (this.passedCells.has(cell)) return true;
    const inside = this.offTheSurface(point);
    const [u, v] = planeBasis(across);
    for (let i = -1; i < HEADING_COUNT; i++) {
      const angle = (2 * Math.PI * i) / HEADING_COUNT;
      const guess = i < 0 ? this.lastHeading : addScaled(times(u, Math.cos(angle)), v, Math.sin(angle));
      const heading = this.headingToTip(inside, across, guess);
      if (!heading || !this.isRootedBehind(inside, across, heading)) continue;
      this.lastHeading = heading;
      this.passedCells.add(cell);
      return true;
    }
    return false;
  }

  /** A neck may run along the surface, or along an edge of it, and a ray from there sees neither side. */
  private offTheSurface(point: Vec3): Vec3 {
    const { nearest, epsilon } = this;
    let moved = point;
    for (let face = 0; face < 3 && nearest.distanceFrom(...moved, epsilon / 2) < Infinity; face++)
      moved = addScaled(moved, vectorAt(this.normals, nearest.face), -epsilon);
    return moved;
  }

  /** The direction, within the wall, that is square to the surface met along a guess. */
  private headingToTip(point: Vec3, across: Vec3, guess: Vec3): Vec3 | null {
    const withinWall = (vector: Vec3): Vec3 => addScaled(vector, across, -dot(vector, across));
    if (norm(withinWall(guess)) < 0.5) return null;
    const hit = this.rays.firstHit(point, normalize(withinWall(guess)), 0, 2 * this.limit);
    const heading = hit?.isLeaving && withinWall(vectorAt(this.normals, hit.face));
    return heading && norm(heading) > 0 ? normalize(heading) : null;
  }

  private isRootedBehind(point: Vec3, across: Vec3, heading: Vec3): boolean {
    const { rays, limit, epsilon } = this;
    const tallest = limit + 2 * epsilon;
    const tip = rays.firstHit(point, heading, 0, tallest);
    if (!tip) return false;
    const [back, depth] = [times(heading, -1), tallest - tip.distance];
    if (rays.firstHit(point, back, 0, depth)) return false;
    const root = addScaled(point, back, depth);
    const reachOf = (side: number): number => rays.firstHit(root, times(across, side), 0, limit)?.distance ?? limit;
    return reachOf(1) + reachOf(-1) >= limit - epsilon;
  }
}
