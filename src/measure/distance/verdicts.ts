// Distances as checks and findings.
import { boxAround, placeOf } from '../../geometry/box.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import { isWatertight } from '../../mesh/edges.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { checkEqual } from '../../report/checks.ts';
import type { Check, Confidence, Finding } from '../../report/report.ts';
import { formatNumber } from '../../report/text.ts';
import { massOf } from '../mass.ts';
import { agreementOf, hausdorff, type Interval } from './hausdorff.ts';

type Bounds = Pick<Interval, 'lower' | 'upper'>;

export interface Verdict {
  check: Check;
  findings: Finding[];
}

/** The interval holds the distance between the surfaces as stored, which storing may have moved by `precision`. */
export function confidenceOfInterval({ lower, upper }: Bounds, precision = 0): Confidence {
  return { tier: 'exact', error_abs: upper - lower + precision, basis: 'bounded search' };
}

/** Passes only if the whole interval is within the limit and rounding. */
export function checkInterval(name: string, bounds: Bounds, limit: number, epsilon: number): Check {
  const { lower, upper } = bounds;
  const passed = upper <= limit + epsilon;
  const check: Check = {
    name,
    passed,
    expected: { max: limit },
    actual: lower,
    tolerance: epsilon,
    confidence: confidenceOfInterval(bounds),
  };
  if (!passed && lower <= limit + epsilon) check.caveats = [`Undecided: it may be as much as ${formatNumber(upper)}.`];
  return check;
}

/** Whether no point of either surface is farther than `limit` from the other. */
export function checkDistance(name: string, a: Mesh, b: Mesh, limit: number): Verdict & { interval: Interval } {
  const epsilon = epsilonOf(a, b);
  const interval = hausdorff(a, b, { limit: limit + epsilon });
  const check = checkInterval(name, interval, limit, epsilon);
  const { witness } = interval;
  if (check.passed || !witness) return { check, findings: [], interval };
  const { point, nearest, distance, side } = witness;
  const finding: Finding = {
    code: 'SURFACE_DEVIATION',
    severity: 'error',
    message: `${side.source.source.name} is ${formatNumber(distance)} from ${side.target.source.name}`,
    hint: 'This is the farthest point. meshcheck compare lists every place that changed.',
    count: 1,
    ...placeOf(boxAround([...point, ...nearest]), point),
  };
  return { check, findings: [finding], interval };
}

/** For surfaces that are within `limit` of each other: whether they also face the same way. */
export function checkFacing(a: Mesh, b: Mesh, limit: number, measured?: Interval): Verdict {
  const { agrees, counterExample } = agreementOf(a, b, limit + epsilonOf(a, b), measured);
  // Within a limit thicker than its walls, an inside-out part has faces that agree, on the walls' other side.
  const isTurned = isWatertight(a) && isWatertight(b) && massOf(a).signedVolume * massOf(b).signedVolume < 0;
  const check = checkEqual('same_facing', true, agrees && !isTurned);
  if (check.passed) return { check, findings: [] };
  const finding: Finding = {
    code: 'OPPOSITE_FACING',
    severity: 'error',
    message: 'The surfaces lie together but face opposite ways',
    hint: 'One is inside out or has flipped faces; meshcheck validate shows which.',
    count: 1,
    ...(counterExample && placeOf(boxAround(counterExample.point))),
  };
  return { check, findings: [finding] };
}

/** Both of the above: the distance, and if that holds, the facing. */
export function checkSameShape(
  name: string,
  a: Mesh,
  b: Mesh,
  limit: number,
): { checks: Check[]; findings: Finding[]; interval: Interval } {
  const { check, findings, interval } = checkDistance(name, a, b, limit);
  if (!check.passed) return { checks: [check], findings, interval };
  const facing = checkFacing(a, b, limit, interval);
  return { checks: [check, facing.check], findings: facing.findings, interval };
}
