// The rigid motion under which most of one mesh lies on another, though they differ in places.
import { principalAxes } from '../../geometry/eigen.ts';
import { NearestSearch } from '../../geometry/nearest.ts';
import {
  compose,
  IDENTITY,
  invert,
  rotation,
  type Transform,
  transformPoint,
  translation,
} from '../../geometry/transform.ts';
import { distance, subtract, times, type Vec3 } from '../../geometry/vector.ts';
import { boundsOf, diagonalOf } from '../../mesh/bounds.ts';
import { faceTree } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { motionsByCreases } from './creases.ts';
import { missOf, probePoints, sizeOfMotion, smallestFirst } from './probes.ts';
import { refine } from './refine.ts';
import { surfaceSpread } from './standard-form.ts';
import { frameAlong } from './turns.ts';

const SPINS = 24;
/** How many rough guesses are refined, and how many fits then get a close look. */
const [REFINED, FINALISTS] = [8, 64];

/** Lays each principal axis on its partner, either way round and at every spin. */
function motionsByAxes(a: Mesh, b: Mesh): Transform[] {
  const [from, to] = [a, b].map(surfaceSpread);
  const [axesA, axesB] = [from, to].map(({ covariance }) => principalAxes(covariance).axes);
  return [0, 2].flatMap((axis) => {
    const unturn = invert(frameAlong(axesA[axis], axesA[1], from.center));
    return Array.from({ length: 2 * SPINS }, (_, i) => {
      const frame = frameAlong(times(axesB[axis], i < SPINS ? 1 : -1), axesB[1], to.center);
      return compose(frame, compose(rotation([1, 0, 0], (2 * Math.PI * i) / SPINS), unturn));
    });
  });
}

/** Cutoffs that halve from `first` to `last`, and then stay there a while. */
function falling(first: number, last: number): number[] {
  const halvings = Math.max(Math.ceil(Math.log2(first / last)), 0);
  return Array.from({ length: halvings + 3 }, (_, step) => Math.max(first / 2 ** step, last));
}

/** About how many of the points land more than `limit` from the surface. */
function misfitOf(points: Vec3[], motion: Transform, search: NearestSearch, limit: number): number {
  return points.reduce((sum, point) => sum + Math.min(missOf(point, motion, search, limit) / limit, 1), 0);
}

/** The best few by a score, leaving out any that `isSame` as a better one. */
function bestOf(
  motions: Transform[],
  count: number,
  scoreOf: (motion: Transform) => number,
  isSame: (first: Transform, second: Transform) => boolean,
): Transform[] {
  const ranked = motions.map((motion) => ({ motion, score: scoreOf(motion) })).sort((x, y) => x.score - y.score);
  const best: Transform[] = [];
  for (const { motion } of ranked)
    if (best.length < count && !best.some((other) => isSame(motion, other))) best.push(motion);
  return best;
}

/** The smallest motion, unless a larger one leaves clearly fewer probes off the other surface. */
function smallestGoodFit(
  motions: Transform[],
  probes: { point: Vec3; isOfA: boolean }[],
  onA: NearestSearch,
  onB: NearestSearch,
  limit: number,
): Transform {
  const sizeOf = (motion: Transform): number => Math.round(1000 * sizeOfMotion(motion));
  const trials = probes.map((probe) => ({ ...probe, misfit: 0 }));
  let best = { motion: IDENTITY, misfit: Infinity };
  for (const motion of smallestFirst(motions)) {
    // The probes that fall on an edit are a matter of chance, so their count has a spread.
    const isRival = sizeOf(motion) === sizeOf(best.motion);
    const beats = (misfit: number): boolean => misfit + (isRival ? 0 : Math.sqrt(misfit) + 1) < best.misfit;
    const back = invert(motion);
    let misfit = 0;
    for (let i = 0; i < trials.length && beats(misfit); i++) {
      const { point, isOfA } = trials[i];
      trials[i].misfit = misfitOf([point], isOfA ? motion : back, isOfA ? onB : onA, limit);
      misfit += trials[i].misfit;
    }
    if (!beats(misfit)) continue;
    best = { motion, misfit };
    // What this motion misses, the next is likely to miss too, and so to lose early.
    trials.sort((first, second) => second.misfit - first.misfit);
  }
  return best.motion;
}

/** The motion that takes A onto B. Of those that fit about equally, as on a symmetric part, it is the smallest. */
export function bestRigidFit(a: Mesh, b: Mesh, tolerance: number): Transform {
  const diagonal = diagonalOf(b);
  if (!(surfaceSpread(a).radius > 0 && surfaceSpread(b).radius > 0)) return IDENTITY;
  const near = Math.max(1e-3 * diagonal, tolerance);
  const [onA, onB] = [a, b].map((mesh) => new NearestSearch(faceTree(mesh)));
  const [few, some, manyOfA, manyOfB] = [
    probePoints(a, 48),
    probePoints(a, 200),
    probePoints(a, 800),
    probePoints(b, 800),
  ];
  const { min, max } = boundsOf(a);
  const corners: Vec3[] = [min, max, [min[0], max[1], min[2]], [max[0], min[1], min[2]]];
  const isSame = (first: Transform, second: Transform): boolean =>
    corners.every((corner) => distance(transformPoint(first, corner), transformPoint(second, corner)) < near);

  const shift = translation(subtract(surfaceSpread(b).center, surfaceSpread(a).center));
  const byCreases = smallestFirst(motionsByCreases(a, b));
  const rough = bestOf(motionsByAxes(a, b), REFINED, (motion) => misfitOf(few, motion, onB, diagonal / 10), isSame);
  const refined = [shift, ...rough].map((start) => refine(start, some, b, 'rigid', falling(diagonal / 2, near)));
  const likely = bestOf(byCreases, FINALISTS, (motion) => Math.round(misfitOf(few, motion, onB, near)), isSame);

  const probes = [
    ...manyOfA.map((point) => ({ point, isOfA: true })),
    ...manyOfB.map((point) => ({ point, isOfA: false })),
  ];
  const motion = smallestGoodFit([IDENTITY, ...refined, ...likely], probes, onA, onB, near);
  const misses = some.map((point) => missOf(point, motion, onB)).sort((x, y) => x - y);
  const noise = Math.max(tolerance / 8, 2 * misses[misses.length >> 1]);
  const fit = refine(motion, manyOfA, b, 'rigid', falling(near, noise));
  const staysPut = corners.every((corner) => distance(transformPoint(fit, corner), corner) <= tolerance / 4);
  return staysPut ? IDENTITY : fit;
}
