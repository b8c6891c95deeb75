// The greatest distance between surfaces, as an interval that is sure to hold it.
import { warmThreads } from '../../geometry/threads.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { boundsOf, diagonalOf, epsilonOf, largestCoordinate, precisionOf } from '../../mesh/bounds.ts';
import { faceCentroid } from '../../mesh/faces.ts';
import { faceCorners, faceCount, type Mesh } from '../../mesh/mesh.ts';
import { agreeInOrder, type Side } from './gauge.ts';
import { type Probe, type Shard, ShardCutter } from './shards.ts';
import { sidesOf, wholeSide } from './sides.ts';
import { type Swept, sweep } from './sweep.ts';

/** A point of one surface, and the nearest point of the other. */
export interface Witness extends Probe {
  side: Side;
}

export interface Interval {
  lower: number;
  upper: number;
  /** Where `lower` is reached; null if no point was found off the other surface. */
  witness: Witness | null;
  /** The sides, less the faces that the search showed to agree with the other surface within a tolerance. */
  unprovedAt?(tolerance: number): Side[];
}

export interface Accuracy {
  /** The widest that the interval may be. By default 1e-4 of the diagonal. */
  precision?: number;
  /** The interval is narrowed until it is on one side of this distance, or within a sixteenth of ε of it. */
  limit?: number;
}

interface Goal {
  /** Given the greatest distance found so far, the bound under which a piece of surface is of no more interest. */
  reach(lower: number): number;
  /** The least that `reach` exceeds `lower` by. */
  slack: number;
  /** The search ends at the first distance over this. */
  enough?: number;
  facingWidth?: number;
}

const SEEDS = 128;
/** The search gives up past this many cuts, and this many more for each face. Its interval still holds. */
const [MOST_CUTS, CUTS_A_FACE] = [400_000, 4];

/** More than floating-point arithmetic can put a distance off by. */
function arithmeticError(meshes: Mesh[]): number {
  return 1e-12 * Math.max(...meshes.map((mesh) => largestCoordinate(boundsOf(mesh))));
}

const meshesOf = (sides: Side[]): Mesh[] => sides.flatMap(({ source, target }) => [source, target]);

/** Branch and bound: probes raise the lower bound, and whatever cannot exceed it by much is dropped. */
class FarthestSearch {
  lower = 0;
  witness: Witness | null = null;
  readonly sweeps = new Map<Side, Swept>();
  private readonly cutters: ShardCutter[];
  private readonly goal: Goal;

  constructor(sides: Side[], goal: Goal) {
    this.goal = goal;
    this.cutters = sides
      .filter(({ faces }) => faces.length > 0)
      .map((side) => new ShardCutter(side, goal.slack, goal.facingWidth));
  }

  get hasEnough(): boolean {
    return this.lower > (this.goal.enough ?? Infinity);
  }

  /** Probes faces from all over each side. */
  seed(count: number): void {
    for (const cutter of this.cutters) {
      const { source, faces } = cutter.side;
      const stride = Math.max(faces.length / count, 1);
      for (let slot = 0; slot < faces.length && !this.hasEnough; slot += stride) {
        const face = faces[Math.floor(slot)];
        for (const point of [faceCentroid(source, face), ...faceCorners(source, face)])
          if (!cutter.isWithin(face, point, this.lower * (1 + 1e-9))) this.note(cutter, cutter.probe(face, point));
      }
    }
  }

  /** Runs the search, and gives the upper bound. */
  finish(): number {
    this.seed(SEEDS);
    let upper = 0;
    let live: [ShardCutter, Shard][] = [];
    let cutsLeft = MOST_CUTS;
    const keep = (cutter: ShardCutter, shard: Shard): void => {
      this.note(cutter, shard.center);
      live.push([cutter, shard]);
    };
    for (const cutter of this.cutters) {
      if (this.hasEnough) return Infinity;
      // Where the surfaces seem to be the same, bounds that are under ε spare a second sweep for their facing.
      const epsilon = epsilonOf(cutter.side.target);
      const shrink = this.lower < epsilon / 8 ? Math.min(cutter.shrink, epsilon / 4) : cutter.shrink;
      const swept = sweep(cutter.data, cutter.side.faces, this.goal.reach(this.lower), shrink);
      const { left, bound } = swept;
      this.sweeps.set(cutter.side, swept);
      upper = Math.max(upper, bound);
      cutsLeft += CUTS_A_FACE * cutter.side.faces.length;
      for (let i = 0; i < left.length && !this.hasEnough; i++) keep(cutter, cutter.shardOf(left[i]));
    }
    // A level at a time, farthest first, so that the lower bound has risen before anything is cut finely.
    while (live.length > 0) {
      const level = live.sort(([, first], [, second]) => second.center.distance - first.center.distance);
      live = [];
      for (const [cutter, shard] of level) {
        if (this.hasEnough) return Infinity;
        const reach = this.goal.reach(this.lower);
        const bound = cutter.boundWithin(shard, reach);
        if (bound <= reach || cutsLeft-- <= 0) {
          upper = Math.max(upper, bound);
          continue;
        }
        const worst = cutter.probe(shard.face, shard.worstCorner);
        this.note(cutter, worst);
        for (const half of cutter.split(shard, worst)) keep(cutter, half);
      }
    }
    return Math.max(upper, this.lower);
  }

  private note({ side }: ShardCutter, probe: Probe): void {
    if (probe.distance <= this.lower) return;
    this.lower = probe.distance;
    this.witness = { ...probe, side };
  }
}

const defaultPrecision = (...meshes: Mesh[]): number => 1e-4 * Math.min(...meshes.map(diagonalOf));

/** The greatest distance from a point of any side's faces to that side's target. */
export function farthestOf(sides: Side[], { precision, limit = Infinity }: Accuracy = {}): Interval {
  const meshes = meshesOf(sides);
  const margin = arithmeticError(meshes);
  const gap = Math.max(0.9 * (precision ?? defaultPrecision(...meshes)) - 2 * margin, 64 * margin);
  const slack = limit < Infinity ? Math.min(gap, Math.max(epsilonOf(sides[0].target) / 16, 64 * margin)) : gap;
  const reach = (lower: number): number =>
    lower > limit ? lower + gap : Math.min(lower + gap, Math.max(limit - margin, lower + slack));
  const search = new FarthestSearch(sides, { reach, slack });
  const upper = search.finish();
  const isExact = sides.every(({ faces }) => faces.length === 0);
  return {
    lower: Math.max(search.lower - margin, 0),
    upper: isExact ? 0 : upper + margin,
    witness: search.witness,
    unprovedAt: (tolerance) =>
      sides.map((side) => ({ ...side, faces: search.sweeps.get(side)?.unprovedAt(tolerance) ?? side.faces })),
  };
}

/** The Hausdorff distance between two surfaces, open or closed. Facing does not count. */
export function hausdorff(a: Mesh, b: Mesh, accuracy: Accuracy = {}): Interval {
  warmThreads(faceCount(a) + faceCount(b));
  return farthestOf(sidesOf(a, b), accuracy);
}

export interface Agreement {
  agrees: boolean;
  /** A point with none of the other surface near it. Null if they agree, or if the search gave up. */
  counterExample: { point: Vec3; mesh: Mesh } | null;
}

/**
 * Whether every point of each surface is within `tolerance` of a part of the other that does not face against it.
 * It stops at the first counter-example. A distance up to a sixteenth of ε over the tolerance may go either way.
 * `measured` is their Hausdorff distance, if known, whose search has done most of the work.
 */
export function agreementOf(a: Mesh, b: Mesh, tolerance: number, measured?: Interval): Agreement {
  if (agreeInOrder(a, b, tolerance)) return { agrees: true, counterExample: null };
  return agreementOver(
    [wholeSide(a, b), wholeSide(b, a)],
    tolerance,
    () => measured?.unprovedAt?.(tolerance) ?? sidesOf(a, b),
  );
}

/** The same for some sides only. `narrowed` gives them without the faces that are known to agree. */
export function agreementOver(sides: Side[], tolerance: number, narrowed = (): Side[] => sides): Agreement {
  const { source: a, target: b } = sides[0];
  const epsilon = epsilonOf(a, b);
  const slack = Math.max(Math.min(epsilon, tolerance) / 16, 64 * arithmeticError([a, b]));
  const reach = tolerance + slack;
  // Rounding can carry a sliver's apex and its base most of a step each, in opposite ways.
  const facingWidth = Math.max(epsilon / 2, 2 * Math.min(precisionOf(a, b), epsilon));
  const goal: Goal = { reach: () => reach, slack: 4 * slack, enough: tolerance, facingWidth };
  // Most pairs that differ do so widely, which a few probes show before any faces are matched.
  let search = new FarthestSearch(sides, goal);
  search.seed(16);
  if (!search.hasEnough) {
    search = new FarthestSearch(narrowed(), goal);
    if (search.finish() <= reach && !search.hasEnough) return { agrees: true, counterExample: null };
  }
  const witness = search.hasEnough ? search.witness : null;
  return { agrees: false, counterExample: witness && { point: witness.point, mesh: witness.side.source } };
}

export const surfacesAgree = (a: Mesh, b: Mesh, tolerance: number): boolean => agreementOf(a, b, tolerance).agrees;
