import { checkEqual, checkNear, checkRange, type Reading, undecided } from './checks.ts';
import type { Expectations, NumberExpectation, Tolerance } from './expectations.ts';
import {
  type Assertable,
  confidenceOf,
  defaultConfidence,
  type Field,
  type Kind,
  rateOf,
  type Scale,
  type Shape,
} from './fields.ts';
import { type Check, COUNTED, type Confidence } from './report.ts';
import { formatValue } from './text.ts';

/** What a judgement depends on, beside the two values. */
export interface Terms {
  scale: Scale;
  tolerance: Tolerance;
  limit?: 'floor' | 'ceiling';
}

type Members = Record<string, unknown>;

const MOST_FOUND = 10;

/** Directions are compared as unit vectors, and an axis whichever way round is nearer. */
function alignedWith(actual: number[], expected: number[], kind: Kind): number[] {
  const isOpposed = kind === 'axis' && expected.reduce((sum, x, i) => sum + x * actual[i], 0) < 0;
  const length = Math.hypot(...expected);
  return expected.map((x) => (isOpposed ? -x : x) / length);
}

/** |actual − expected| ≤ max(abs, rel·|expected|, rounding). Ranges and limits get rounding only; counts nothing. */
export function judgeNumber(name: string, kind: Kind, asked: NumberExpectation, reading: Reading, terms: Terms): Check {
  let { expected } = asked;
  if (expected === undefined) return checkRange(name, asked, reading);
  const isDirection = kind === 'direction' || kind === 'axis';
  if (isDirection && reading.actual) expected = alignedWith([reading.actual].flat(), [expected].flat(), kind);
  const inherits = asked.rel_tol === undefined && asked.abs_tol === undefined && kind !== 'count' && !terms.limit;
  const { relative, absolute } = inherits
    ? terms.tolerance
    : { relative: asked.rel_tol ?? 0, absolute: asked.abs_tol ?? 0 };
  // Distance from the origin buys a position no slack.
  const largest = kind === 'position' ? terms.scale.diagonal : Infinity;
  const slackAt = (x: number): number =>
    Math.max(absolute, relative * (isDirection ? 1 : Math.min(Math.abs(x), largest)));
  const slack = typeof expected === 'number' ? slackAt(expected) : expected.map(slackAt);
  if (!terms.limit) return checkNear(name, expected, reading, slack);
  return checkRange(name, terms.limit === 'floor' ? { min: expected } : { max: expected }, reading, slack);
}

/** What is known of a value beyond its kind. A group or a list hands its confidence down to its members. */
interface Known {
  rate?: number;
  confidence?: Confidence;
  whyNull?: string;
}

function judgeShape(
  name: string,
  shape: Shape,
  expected: unknown,
  actual: unknown,
  terms: Terms,
  known: Known,
): Check[] {
  if (shape === 'text') return [checkEqual(name, expected, actual ?? null, known.confidence)];
  if (actual === null || actual === undefined)
    return [undecided(name, asWritten(expected), known.whyNull ?? 'There is no value to check.')];
  if (shape === 'flag') return [checkEqual(name, expected, actual, known.confidence)];
  if (typeof shape === 'string') {
    const rate = known.rate ?? rateOf(shape, terms.scale);
    const confidence = known.confidence ?? defaultConfidence(shape, terms.scale, rate);
    const reading = { actual: actual as number | number[], rounding: terms.scale.epsilon * rate, confidence };
    return [judgeNumber(name, shape, expected as NumberExpectation, reading, terms)];
  }
  if ('group' in shape) return judgeMembers(name, shape.group, expected as Members, actual as Members, terms, known);
  return (expected as Members[]).map((pattern) => judgeList(name, shape.list, pattern, actual as Members[], terms));
}

function judgeMembers(
  name: string,
  shapes: Record<string, Shape>,
  expected: Members,
  actual: Members,
  terms: Terms,
  known: Known = {},
): Check[] {
  return Object.entries(expected).flatMap(([key, each]) =>
    judgeShape(`${name}.${key}`, shapes[key], each, actual[key], terms, { confidence: known.confidence }),
  );
}

/** Counts the items that meet a pattern. Unless the pattern says how many, one is enough. */
function judgeList(
  name: string,
  shapes: Record<string, Shape>,
  pattern: Members,
  items: Members[],
  terms: Terms,
): Check {
  const countKey = 'count' in shapes || 'matching' in pattern ? 'matching' : 'count';
  const { [countKey]: wanted = { min: 1 }, ...traits } = pattern;
  const tried = items.map((item, index) => {
    const misses = judgeMembers(name, shapes, traits, item, terms).filter((check) => !check.passed);
    return {
      index,
      misses: misses.length,
      gap: misses.reduce((sum, { deviation }) => sum + Math.abs(deviation ?? 0), 0),
    };
  });
  const matching = tried.filter(({ misses }) => misses === 0);
  const reading = { actual: matching.length, rounding: 0, confidence: COUNTED };
  const count = wanted as { expected?: number; min?: number };
  const { passed } = judgeNumber(name, 'count', count, reading, terms);
  const expected = asWritten({ [countKey]: wanted, ...traits });
  const check = { name, passed, expected, actual: { [countKey]: matching.length }, confidence: COUNTED };
  if (passed) return check;
  const lacking = (count.expected ?? count.min ?? 0) - matching.length;
  const nearest = tried.filter(({ misses }) => misses > 0).sort((a, b) => a.misses - b.misses || a.gap - b.gap);
  const found = (lacking > 0 ? nearest.slice(0, lacking) : matching).slice(0, MOST_FOUND).map(({ index }) => ({
    index,
    ...Object.fromEntries(Object.keys(traits).map((key) => [key, items[index][key] ?? null])),
  }));
  if (lacking <= 0 || found.length === 0) return { ...check, found };
  const { index, ...instead } = found[0];
  return { ...check, found, caveats: [`The nearest miss is ${name}[${index}], with ${formatValue(instead)}.`] };
}

/** A parsed expectation in its shortest form, as its author would write it. */
function asWritten(expected: unknown): unknown {
  if (Array.isArray(expected)) return expected.map(asWritten);
  if (typeof expected !== 'object' || expected === null) return expected;
  const entries = Object.entries(expected).filter(([, value]) => value !== undefined);
  if (entries.length === 1 && entries[0][0] === 'expected') return entries[0][1];
  return Object.fromEntries(entries.map(([key, value]) => [key, asWritten(value)]));
}

async function judgeField<Subject>(
  name: string,
  of: Field<Subject>,
  expected: unknown,
  subject: Subject,
  terms: Terms,
): Promise<Check[]> {
  const doubt = of.whyUntrusted?.(subject);
  if (doubt) return [undecided(name, asWritten(expected), doubt)];
  const actual = await of.value(subject);
  const hasConfidence = typeof of.shape === 'string' || of.confidence !== undefined;
  const known: Known =
    actual === null
      ? { whyNull: of.whyNull?.(subject) }
      : {
          rate: await of.rate?.(subject),
          confidence: hasConfidence ? await confidenceOf(of, subject, terms.scale) : undefined,
        };
  return judgeShape(name, of.shape, expected, actual, { ...terms, limit: of.limit }, known);
}

/** The assertion engine. It computes only the fields that are asserted. */
export async function judge<Subject>(
  fields: Assertable<Subject>,
  subject: Subject,
  scale: Scale,
  { expected, tolerance }: Expectations,
): Promise<Check[]> {
  const checks: Check[] = [];
  for (const [name, each] of Object.entries(expected)) {
    const target = fields[name];
    const made =
      'shape' in target ? judgeField(name, target, each, subject, { scale, tolerance }) : target.judge(subject, each);
    checks.push(...(await made));
  }
  return checks;
}
