// The symmetries that keep one axis through the centroid.
import { reflection, rotation, type Transform } from '../../geometry/transform.ts';
import { add, dot, planeBasis, subtract, times, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { precisionOf } from '../../mesh/bounds.ts';
import { vertexCount } from '../../mesh/mesh.ts';
import type { Verifier } from './verifier.ts';

export interface Axial {
  axis: Vec3;
  /** Null if it is round and has no regular facets. */
  fold: number | null;
  /** Any turn maps it onto itself, within the tolerance. */
  isRound: boolean;
  /** The normals of the mirror planes that hold the axis or are square to it. */
  mirrors: Vec3[];
}

const FULL_TURN = 2 * Math.PI;
/** Its multiples stay as far from every fraction of a turn as any angle's can. */
const GOLDEN_SHARE = (3 - Math.sqrt(5)) / 2;
const TRIAL_TURNS = 16;
const REFINING_STEPS = 60;

function directionAt(axis: Vec3, angle: number): Vec3 {
  const [u, v] = planeBasis(axis);
  return add(times(u, Math.cos(angle)), times(v, Math.sin(angle)));
}

export function isRoundAbout(verifier: Verifier, axis: Vec3): boolean {
  let worst: { motion: Transform; gap: number } | undefined;
  for (let k = 1; k <= TRIAL_TURNS; k++) {
    const motion = rotation(axis, k * GOLDEN_SHARE * FULL_TURN, verifier.center);
    const gap = verifier.gapUnder(motion);
    if (gap > verifier.tolerance) return false;
    if (!worst || gap > worst.gap) worst = { motion, gap };
  }
  return worst !== undefined && verifier.holds(worst.motion);
}

/** The evenly spaced corners that stand farthest from the axis of a round part: their number, and one's angle. */
function outerRing({ mesh, center, tolerance }: Verifier, axis: Vec3): { count: number; angle: number } | null {
  const [u, v] = planeBasis(axis);
  const [radii, angles] = [new Float64Array(vertexCount(mesh)), new Float64Array(vertexCount(mesh))];
  let widest = 0;
  for (let vertex = 0; vertex < radii.length; vertex++) {
    const arm = subtract(vectorAt(mesh.positions, vertex), center);
    radii[vertex] = Math.sqrt(dot(arm, u) ** 2 + dot(arm, v) ** 2);
    angles[vertex] = Math.atan2(dot(arm, v), dot(arm, u));
    widest = Math.max(widest, radii[vertex]);
  }
  for (let slack = 2 * precisionOf(mesh); slack < tolerance; slack *= 2) {
    const ring = angles.filter((_, vertex) => radii[vertex] >= widest - slack).sort();
    const gaps = ring.map((angle, i) => (ring[i + 1] ?? ring[0] + FULL_TURN) - angle);
    const longest = gaps.reduce((a, b) => Math.max(a, b));
    const steps = gaps.filter((gap) => gap > longest / 4);
    if (steps.length >= 8 && steps.every((gap) => gap > 0.8 * longest)) return { count: steps.length, angle: ring[0] };
  }
  return null;
}

/** The highest fold, up to `most`. Each must be distinct: half-way between its turns, the part is out of place. */
function foldAbout(verifier: Verifier, axis: Vec3, most: number): number {
  const { center, reach, tolerance } = verifier;
  for (let fold = Math.min(most, Math.ceil((Math.PI * reach) / tolerance)); fold >= 2; fold--) {
    const turn = (steps: number): Transform => rotation(axis, (steps * FULL_TURN) / fold, center);
    // One small step proves little, since it moves nothing far.
    const stride = farStride(fold);
    if (!verifier.allows(turn(stride)) || verifier.allows(turn(0.5)) || !verifier.allows(turn(1))) continue;
    let trial = 2;
    while (trial < Math.min(fold, TRIAL_TURNS) && verifier.allows(turn(trial * stride))) trial++;
    if (trial >= Math.min(fold, TRIAL_TURNS) && verifier.holds(turn(stride))) return fold;
  }
  return 1;
}

/** A number of steps that goes about a third of the way round, and whose repeats reach every step. */
function farStride(fold: number): number {
  const commonFactor = (a: number, b: number): number => (b === 0 ? a : commonFactor(b, a % b));
  let stride = Math.max(Math.round(GOLDEN_SHARE * fold), 1);
  while (commonFactor(stride, fold) !== 1) stride--;
  return stride;
}

/** The angle near `start` where a motion fits best. */
function refineAngle(verifier: Verifier, motionAt: (angle: number) => Transform, start: number): number {
  const misfitAt = (angle: number): number => verifier.misfitUnder(motionAt(angle));
  let [angle, misfit] = [start, misfitAt(start)];
  let step = verifier.tolerance / verifier.reach;
  for (let i = 0; i < REFINING_STEPS && Math.abs(step) * verifier.reach > precisionOf(verifier.mesh); i++) {
    const [ahead, behind] = [misfitAt(angle + step), misfitAt(angle - step)];
    if (Math.min(ahead, behind) >= misfit) step /= 4;
    else {
      angle += ahead < behind ? step : -step;
      misfit = Math.min(ahead, behind);
      step *= 1.5;
    }
  }
  return angle;
}

/**
 * The first angle up to `span` at which a mirror or a half-turn holds. Turning either by an angle moves a point by at
 * most twice that times its reach, so a wide gap rules out a whole stretch of angles.
 */
function scanAngles(verifier: Verifier, motionAt: (angle: number) => Transform, span: number): number | null {
  const { tolerance, reach } = verifier;
  for (let angle = 0; angle < span;) {
    const gap = verifier.gapUnder(motionAt(angle), 2 * tolerance + reach / 32);
    if (gap <= tolerance) {
      const best = refineAngle(verifier, motionAt, angle);
      if (verifier.holds(motionAt(best))) return best;
      angle = Math.max(angle, best);
    }
    angle += Math.max(gap - tolerance, tolerance) / (2 * reach);
  }
  return null;
}

/** `known` are mirror normals found about other axes. `mostFold` is a limit that the caller has proved. */
export function symmetryAbout(verifier: Verifier, axis: Vec3, known: Vec3[], mostFold: number): Axial {
  const { center, tolerance, reach } = verifier;
  const isRound = isRoundAbout(verifier, axis);
  let fold: number | null;
  let first: number | null;
  if (isRound) {
    const ring = outerRing(verifier, axis);
    fold = ring?.count ?? null;
    first = (ring?.angle ?? 0) + Math.PI / 2;
  } else {
    fold = foldAbout(verifier, axis, mostFold);
    const [u, v] = planeBasis(axis);
    const normal = known.find((each) => Math.abs(dot(each, axis)) * reach <= tolerance);
    const mirrorAt = (angle: number): Transform => reflection(directionAt(axis, angle), center);
    first = normal ? Math.atan2(dot(normal, v), dot(normal, u)) : scanAngles(verifier, mirrorAt, Math.PI / fold);
  }
  const count = fold ?? 1;
  const mirrors =
    first === null ? [] : Array.from({ length: count }, (_, k) => directionAt(axis, first + (k * Math.PI) / count));
  if (verifier.holds(reflection(axis, center))) mirrors.push(axis);
  return { axis, fold, isRound, mirrors };
}

/** An axis square to this one about which a half-turn holds. */
export function crossAxisOf(verifier: Verifier, axis: Vec3): Vec3 | null {
  const angle = scanAngles(verifier, (each) => rotation(directionAt(axis, each), Math.PI, verifier.center), Math.PI);
  return angle === null ? null : directionAt(axis, angle);
}
