import { type Check, COUNTED, type Confidence } from './report.ts';
import { formatNumber } from './text.ts';

type Numeric = number | number[];

/** A measured value and what is known of it. `actual` is null when it could not be measured or trusted. */
export interface Reading<Value = Numeric> {
  actual: Value | null;
  /** What rounding alone could do to it. */
  rounding: number;
  confidence: Confidence;
  whyNull?: string;
}

export interface Range {
  min?: Numeric;
  max?: Numeric;
}

const componentOf = (value: Numeric, i: number): number => (typeof value === 'number' ? value : value[i]);

/** A check that could not be made. It never passes. */
export function undecided(name: string, expected: unknown, reason: string): Check {
  const confidence: Confidence = { tier: 'estimated', error_abs: 0, basis: 'not measured' };
  return { name, passed: false, expected, actual: null, confidence, caveats: [reason] };
}

export function checkEqual(name: string, expected: unknown, actual: unknown, confidence = COUNTED): Check {
  return { name, passed: actual === expected, expected, actual, confidence };
}

/** The value lies in a range, limits included. It gets rounding only, unless `slack` is more. */
export function checkRange(name: string, range: Range, reading: Reading, slack: Numeric = 0): Check {
  return checkBetween(name, range, range, reading, slack);
}

/** The value is within `slack` of a target, or within rounding if that is more. */
export function checkNear(name: string, expected: Numeric, reading: Reading, slack: Numeric = 0): Check {
  const check = checkBetween(name, expected, { min: expected, max: expected }, reading, slack);
  if (reading.actual === null) return check;
  const deviation = [reading.actual]
    .flat()
    .map((x, i) => x - componentOf(expected, i))
    .reduce((worst, each) => (Math.abs(each) > Math.abs(worst) ? each : worst));
  if (typeof expected !== 'number' || expected === 0) return { ...check, deviation };
  return { ...check, deviation, deviation_pct: (100 * deviation) / Math.abs(expected) };
}

function checkBetween(name: string, expected: unknown, range: Range, reading: Reading, slack: Numeric): Check {
  const { actual, rounding, confidence } = reading;
  if (actual === null) return undecided(name, expected, reading.whyNull ?? 'There is no value to check.');
  const components = [actual].flat();
  const tolerances = components.map((_, i) => Math.max(componentOf(slack, i), rounding));
  const holds = (doubt: number): boolean =>
    components.every(
      (x, i) =>
        componentOf(range.min ?? -Infinity, i) - (x - doubt) <= tolerances[i] &&
        x + doubt - componentOf(range.max ?? Infinity, i) <= tolerances[i],
    );
  // An exact value's error is the file's rounding, which the tolerance already forgives.
  const doubt = confidence.tier === 'sampled' || confidence.tier === 'estimated' ? confidence.error_abs : 0;
  const tolerance = tolerances.every((each) => each === tolerances[0]) ? tolerances[0] : tolerances;
  const check: Check = { name, passed: holds(doubt), expected, actual, tolerance, confidence };
  if (!check.passed && holds(0)) check.caveats = [`Undecided: the value is known only to ±${formatNumber(doubt)}.`];
  return check;
}
