import * as z from 'zod';
import { MeshcheckError } from './errors.ts';
import type { Assertable, Kind, Shape } from './fields.ts';
import { suggest } from './text.ts';

/** A target with its own tolerances, or a range. A bare number or vector is read as `{expected}`. */
export interface NumberExpectation {
  expected?: number | number[];
  rel_tol?: number;
  abs_tol?: number;
  min?: number | number[];
  max?: number | number[];
}

/** The tolerance of every target that names none of its own. */
export interface Tolerance {
  relative: number;
  absolute: number;
}

export interface Expectations {
  /** By field name, in the user's order, already checked against the field's shape. */
  expected: Record<string, unknown>;
  tolerance: Tolerance;
}

const DEFAULT_RELATIVE = 0.01;
const VECTOR_KINDS: Kind[] = ['position', 'size', 'direction', 'axis', 'vector'];

function refuse(key: string, problem: string, hint: string): never {
  throw new MeshcheckError('INVALID_EXPECTATION', `Expectation "${key}" ${problem}.`, hint);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The entries of an object whose keys are all known. */
function knownEntries(key: string, value: unknown, known: string[]): [string, unknown][] {
  if (!isRecord(value)) refuse(key, 'must be an object', `Its keys are: ${known.join(', ')}.`);
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  for (const [name] of entries)
    if (!known.includes(name)) refuse(key ? `${key}.${name}` : name, 'is not known', suggest(name, known));
  return entries;
}

function parseSlack(key: string, value: unknown): number | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'number' && value >= 0 && value < Infinity) return value;
  return refuse(key, 'must be a number, 0 or more', 'A relative tolerance is a fraction: 0.01 is 1%.');
}

export function parseTolerance(key: string, value: unknown): Tolerance {
  const given = Object.fromEntries(knownEntries(key, value ?? {}, ['relative', 'absolute']));
  if (given.relative === null) refuse(`${key}.relative`, 'is blank', 'Give a fraction, or leave the key out for 1%.');
  return {
    relative: parseSlack(`${key}.relative`, given.relative) ?? DEFAULT_RELATIVE,
    absolute: parseSlack(`${key}.absolute`, given.absolute) ?? 0,
  };
}

function parseNumbers(key: string, value: unknown, kind: Kind, isLimit: boolean): number | number[] | undefined {
  if (value === undefined || value === null) return undefined;
  const got = `not ${JSON.stringify(value)}`;
  if (VECTOR_KINDS.includes(kind) && !(isLimit && Number.isFinite(value))) {
    if (Array.isArray(value) && value.length === 3 && value.every(Number.isFinite)) return value;
    refuse(
      key,
      `must be three numbers, ${got}`,
      'Give [x, y, z], {"expected": [x, y, z], "abs_tol": t} or {"min", "max"}.',
    );
  }
  if (kind === 'count' && !Number.isInteger(value))
    refuse(key, `must be a whole number, ${got}`, 'Give a count, or {"min": a, "max": b}.');
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  return refuse(key, `must be a number, ${got}`, 'Write it with a decimal point and no unit or quotes, such as 12.5.');
}

export function parseNumberExpectation(key: string, value: unknown, kind: Kind): NumberExpectation {
  const keys = kind === 'count' ? ['expected', 'min', 'max'] : ['expected', 'rel_tol', 'abs_tol', 'min', 'max'];
  const given = isRecord(value) ? Object.fromEntries(knownEntries(key, value, keys)) : { expected: value };
  const expected = parseNumbers(key, given.expected, kind, false);
  const min = parseNumbers(`${key}.min`, given.min, kind, true);
  const max = parseNumbers(`${key}.max`, given.max, kind, true);
  const rel_tol = parseSlack(`${key}.rel_tol`, given.rel_tol);
  const abs_tol = parseSlack(`${key}.abs_tol`, given.abs_tol);
  if (min === undefined && max === undefined) {
    if (expected === undefined) refuse(key, 'asserts nothing', 'Give it a value, "expected", "min" or "max".');
    if ((kind === 'direction' || kind === 'axis') && [expected].flat().every((x) => x === 0))
      refuse(key, 'has no direction', 'Give a vector that is not zero.');
    return { expected, rel_tol, abs_tol };
  }
  if ((expected ?? rel_tol ?? abs_tol) !== undefined)
    refuse(key, 'mixes a range with a target', 'Give either "min" and "max", or "expected" with a tolerance.');
  const [lows, highs] = [[min ?? -Infinity].flat(), [max ?? Infinity].flat()];
  if ([0, 1, 2].some((i) => (lows[i] ?? lows[0]) > (highs[i] ?? highs[0])))
    refuse(key, 'is an empty range', '"min" must not be more than "max".');
  return { ...(min === undefined ? {} : { min }), ...(max === undefined ? {} : { max }) };
}

function parseMembers(key: string, value: unknown, members: Record<string, Shape>): Record<string, unknown> {
  const entries = knownEntries(key, value, Object.keys(members));
  if (entries.length === 0) refuse(key, 'asserts nothing', `Name one of: ${Object.keys(members).join(', ')}.`);
  return Object.fromEntries(entries.map(([name, each]) => [name, parseShape(`${key}.${name}`, each, members[name])]));
}

function parseShape(key: string, value: unknown, shape: Shape): unknown {
  if (typeof shape === 'object') {
    if ('group' in shape) return parseMembers(key, value, shape.group);
    const patterns = [value].flat();
    if (patterns.length === 0) refuse(key, 'asserts nothing', 'To assert that there are none, give {"count": 0}.');
    // `matching` stands in for `count` where the items have a count of their own.
    return patterns.map((each) => parseMembers(key, each, { count: 'count', matching: 'count', ...shape.list }));
  }
  if (shape === 'detail') refuse(key, 'is reported but cannot be asserted', 'Assert one of the numbers beside it.');
  if (shape === 'flag')
    return typeof value === 'boolean' ? value : refuse(key, 'must be true or false', 'Use no quotes.');
  if (shape !== 'text') return parseNumberExpectation(key, value, shape);
  return typeof value === 'string' || value === null ? value : refuse(key, 'must be text', 'Put it in quotes.');
}

/** Refuses an unknown key or a value of the wrong shape, before any work is done. */
export function parseExpectations<Subject>(fields: Assertable<Subject>, value: unknown): Expectations {
  const { tolerance, ...asserted } = Object.fromEntries(knownEntries('', value, [...Object.keys(fields), 'tolerance']));
  const expected: Record<string, unknown> = {};
  for (const [key, each] of Object.entries(asserted)) {
    const target = fields[key];
    if ('shape' in target) expected[key] = parseShape(key, each, target.shape);
    else {
      const parsed = target.schema.safeParse(each);
      if (!parsed.success) refuse(key, `is not valid: ${parsed.error.issues[0].message}`, target.description);
      expected[key] = parsed.data;
    }
  }
  if (Object.keys(expected).length === 0)
    throw new MeshcheckError(
      'INVALID_EXPECTATION',
      'The expectations assert nothing.',
      'Name at least one field of the report.',
    );
  return { expected, tolerance: parseTolerance('tolerance', tolerance) };
}

type ExpectationsInput<F> = { [Name in keyof F]?: unknown } & { tolerance?: Partial<Tolerance> };

/** The `expectations` parameter of a command with these fields. */
export function expectationsOn<F extends Assertable<never>>(
  fields: F,
): z.ZodOptional<z.ZodType<Expectations, ExpectationsInput<F>>> {
  return z
    .custom<ExpectationsInput<F>>(isRecord, 'Expected an object')
    .transform((value) => parseExpectations(fields, value))
    .optional()
    .meta({
      type: 'object',
      errorCode: 'INVALID_EXPECTATION',
      description: 'Assertions on the report, by field name: a value, {expected, rel_tol, abs_tol} or {min, max}',
    });
}
