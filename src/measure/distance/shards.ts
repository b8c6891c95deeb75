// The faces that a sweep cannot clear are cut into convex shards, each with a bound of its own.
import { clipPolygon } from '../../geometry/polygon.ts';
import {
  add,
  addScaled,
  cross,
  distance,
  dot,
  midpoint,
  norm,
  normalize,
  subtract,
  times,
  type Vec3,
  vectorAt,
} from '../../geometry/vector.ts';
import { faceNormals } from '../../mesh/faces.ts';
import { faceCorners } from '../../mesh/mesh.ts';
import { Gauge, type GaugeData, gaugeData, type Side } from './gauge.ts';

/** A point of the source, and the nearest point of the target. */
export interface Probe {
  point: Vec3;
  distance: number;
  nearest: Vec3;
  /** −1 if every target face opposes the source's. */
  targetFace: number;
}

export interface Shard {
  face: number;
  corners: Vec3[];
  center: Probe;
  /** No point of it is farther from the target. */
  bound: number;
  /** The corner farthest from the target face that is nearest to the centre. */
  worstCorner: Vec3;
  depth: number;
}

type Plane = [origin: Vec3, normal: Vec3];

/** Cuts that follow the target may only shave a shard, so every so often it is halved instead. */
const HALVING_PERIOD = 8;

/** One array for each number of corners: a new one would take longer to make than to use. */
const flattened: Float64Array[] = [];

/** The corners as x, y, z triples, good until the next call. */
function flatten(corners: Vec3[]): Float64Array {
  flattened[corners.length] ??= new Float64Array(3 * corners.length);
  const numbers = flattened[corners.length];
  for (let k = 0; k < corners.length; k++)
    for (let axis = 0; axis < 3; axis++) numbers[3 * k + axis] = corners[k][axis];
  return numbers;
}

function halvingPlane(corners: Vec3[]): Plane {
  let ends = [corners[0], corners[1]];
  for (const from of corners)
    for (const to of corners) if (distance(from, to) > distance(ends[0], ends[1])) ends = [from, to];
  return [midpoint(ends[0], ends[1]), normalize(subtract(ends[1], ends[0]))];
}

/** Where the planes that touch the target at two probes' nearest points are equally far. */
function bisector(first: Probe, second: Probe): Plane {
  const [u, v] = [first, second].map(({ point, nearest }) => normalize(subtract(point, nearest)));
  const gradient = subtract(u, v);
  const excess = first.distance - dot(subtract(first.point, second.nearest), v);
  return [addScaled(first.point, gradient, -excess / (norm(gradient) ** 2 || 1)), normalize(gradient)];
}

/** Makes, bounds and cuts the shards of one side. */
export class ShardCutter {
  readonly side: Side;
  readonly data: GaugeData;
  private readonly gauge: Gauge;
  /** Distances under this do not matter to the caller. */
  private readonly slack: number;

  constructor(side: Side, slack: number, facingWidth?: number) {
    this.side = side;
    this.slack = slack;
    this.data = gaugeData(side, facingWidth);
    this.gauge = new Gauge(this.data);
  }

  get shrink(): number {
    return this.slack / 4;
  }

  probe(face: number, point: Vec3): Probe {
    const { gauge } = this;
    gauge.take(face);
    const distance = gauge.search.distanceFrom(point[0], point[1], point[2]);
    return { point, distance, nearest: gauge.search.point, targetFace: gauge.search.face };
  }

  /** Much quicker than a probe, since any target face that is near enough ends the search. */
  isWithin(face: number, [x, y, z]: Vec3, limit: number): boolean {
    this.gauge.take(face);
    return this.gauge.search.distanceFrom(x, y, z, limit, Number.MAX_VALUE) < Infinity;
  }

  shardOf(face: number, corners: Vec3[] = faceCorners(this.side.source, face), parent?: Shard): Shard {
    const center = this.probe(face, times(corners.reduce(add), 1 / corners.length));
    const own = center.targetFace < 0 ? Infinity : this.gauge.boundByFace(flatten(corners), center.targetFace);
    const bound = Math.min(own, parent?.bound ?? Infinity);
    const worstCorner = corners[this.gauge.worstCorner] ?? corners[0];
    return { face, corners, center, bound, worstCorner, depth: parent ? parent.depth + 1 : 1 };
  }

  /** The shard's bound, tightened by the patch over it if that brings it within `reach`. */
  boundWithin({ face, corners, center, bound }: Shard, reach: number): number {
    const { gauge } = this;
    if (bound <= reach || center.distance > reach) return bound;
    gauge.take(face);
    const numbers = flatten(corners);
    const byPlate = gauge.boundByPlate(numbers, center.targetFace, this.shrink);
    if (byPlate <= reach || !gauge.aimCover(numbers, this.shrink)) return Math.min(bound, byPlate);
    return Math.min(bound, gauge.boundByPatch(center.targetFace, reach, center.distance));
  }

  /** Two shards that are likely to have tighter bounds. `worst` is the probe of the shard's worst corner. */
  split(shard: Shard, worst: Probe): Shard[] {
    const fitted =
      shard.depth % HALVING_PERIOD !== 0 &&
      (this.splitAtEdge(shard, shard.center.targetFace, worst.point) ??
        this.splitAt(shard, bisector(shard.center, worst)));
    return fitted || this.halves(shard, halvingPlane(shard.corners));
  }

  /** Cuts along the edge of a target face that a point lies farthest outside of, if such an edge crosses the shard. */
  splitAtEdge(shard: Shard, targetFace: number, outside: Vec3): Shard[] | undefined {
    const corners = faceCorners(this.side.target, targetFace);
    const normal = vectorAt(faceNormals(this.side.target), targetFace);
    let best: Plane | undefined;
    let farthest = 0;
    for (let k = 0; k < 3; k++) {
      const plane: Plane = [corners[k], normalize(cross(subtract(corners[(k + 1) % 3], corners[k]), normal))];
      const beyond = dot(subtract(outside, plane[0]), plane[1]);
      if (beyond <= farthest || !this.crosses(shard, plane)) continue;
      best = plane;
      farthest = beyond;
    }
    return best && this.halves(shard, best);
  }

  splitAt(shard: Shard, plane: Plane): Shard[] | undefined {
    return this.crosses(shard, plane) ? this.halves(shard, plane) : undefined;
  }

  private crosses({ corners }: Shard, [origin, normal]: Plane): boolean {
    const heights = corners.map((corner) => dot(subtract(corner, origin), normal));
    return Math.min(Math.max(...heights), -Math.min(...heights)) > this.slack / 16;
  }

  private halves(shard: Shard, [origin, normal]: Plane): Shard[] {
    return [normal, times(normal, -1)]
      .map((inward) => clipPolygon(shard.corners, origin, inward))
      .filter((corners) => corners.length > 0)
      .map((corners) => this.shardOf(shard.face, corners, shard));
  }
}
