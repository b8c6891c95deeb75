import type { ZodType } from 'zod';
import { type Check, COUNTED, type Confidence } from './report.ts';

/**
 * What a value measures, which decides how it can be asserted and what rounding does to it.
 * `position` and `size` are vectors of lengths; `direction` is a unit vector and `axis` one that may point either
 * way; `vector` is any other three numbers; `angle` is in degrees. `detail` is reported but cannot be asserted.
 */
export type Kind =
  | 'count'
  | 'length'
  | 'area'
  | 'volume'
  | 'angle'
  | 'ratio'
  | 'position'
  | 'size'
  | 'direction'
  | 'axis'
  | 'vector'
  | 'flag'
  | 'text'
  | 'detail';

/** A plain kind, an object of them, or a list of such objects. Members left out cannot be asserted. */
export type Shape = Kind | { group: Record<string, Shape> } | { list: Record<string, Shape> };

/** The size of what was measured. Members may be getters, so that only those needed are computed. */
export interface Scale {
  /** D, the bounding-box diagonal. */
  diagonal: number;
  /** ε, the rounding allowance. */
  epsilon: number;
  /** How far storing the mesh may have moved a point. */
  precision: number;
  /** How fast the volume changes as the surface moves: its area. */
  volumeRate: number;
  /** How fast the area changes as the surface moves. */
  areaRate: number;
}

export interface FieldOptions<Subject> {
  /** A bare expected number is a floor or a ceiling instead of a target. */
  limit?: 'floor' | 'ceiling';
  /** The value's change per unit that the surface moves, where the whole mesh's rate for its kind does not fit. */
  rate?(subject: Subject): number | Promise<number>;
  /** Needed unless the value is exact for the stored coordinates. */
  confidence?(subject: Subject, scale: Scale): Confidence | Promise<Confidence>;
  /** Why the value, though reported, cannot decide a check; null if it can. */
  whyUntrusted?(subject: Subject): string | null;
  /** Why the value is null. */
  whyNull?(subject: Subject): string;
}

/** One entry of a report. It is computed only when it is printed or asserted. */
export interface Field<Subject, Value = unknown> extends FieldOptions<Subject> {
  shape: Shape;
  description: string;
  value(subject: Subject): Value | Promise<Value>;
}

/** An expectation that is no measurement, such as "these points are solid". It is judged but never reported. */
export interface Assertion<Subject, Expected = unknown> {
  description: string;
  schema: ZodType<Expected>;
  judge(subject: Subject, expected: Expected): Check[] | Promise<Check[]>;
}

export type Fields<Subject> = Record<string, Field<Subject>>;
export type Assertable<Subject> = Record<string, Field<Subject> | Assertion<Subject>>;
export type Values<F> = { [Name in keyof F]: F[Name] extends Field<never, infer Value> ? Value : never };

export function field<Subject, Value>(
  shape: Shape,
  description: string,
  value: (subject: Subject) => Value | Promise<Value>,
  options: FieldOptions<NoInfer<Subject>> = {},
): Field<Subject, Value> {
  return { shape, description, value, ...options };
}

/** How much a value of this kind changes per unit that the surface moves. */
export function rateOf(shape: Shape, scale: Scale): number {
  const perDiagonal = 1 / (scale.diagonal || 1);
  switch (shape) {
    case 'length':
    case 'position':
    case 'size':
      return 1;
    case 'area':
      return scale.areaRate;
    case 'volume':
      return scale.volumeRate;
    case 'angle':
      return (perDiagonal * 180) / Math.PI;
    case 'ratio':
    case 'direction':
    case 'axis':
      return perDiagonal;
    default:
      return 0;
  }
}

/** For a value computed without sampling: only the file's own rounding parts it from the designed one. */
export function exact(error: number): Confidence {
  return { tier: 'exact', error_abs: error, basis: 'file precision' };
}

export function defaultConfidence(shape: Shape, scale: Scale, rate = rateOf(shape, scale)): Confidence {
  if (shape === 'count' || shape === 'flag' || shape === 'text') return COUNTED;
  // A length has two ends, and each may have moved.
  return exact(2 * scale.precision * rate);
}

export async function confidenceOf<Subject>(of: Field<Subject>, subject: Subject, scale: Scale): Promise<Confidence> {
  return of.confidence?.(subject, scale) ?? defaultConfidence(of.shape, scale, await of.rate?.(subject));
}
