import { closest, distance } from 'fastest-levenshtein';
import type { Check, Finding } from './report.ts';

/** Six significant digits; whole numbers in full. */
export function formatNumber(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
}

/** For a label or a message: four digits, or all those before the point. */
export const brief = (value: number): number =>
  Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4));

/** Components that are only dust, beside the largest or beside `size`, show as 0. */
export function formatVector(vector: readonly number[], size = 0): string {
  const dust = Math.max(1e-8 * Math.max(...vector.map(Math.abs)), 1e-5 * size);
  return `(${vector.map((x) => formatNumber(Math.abs(x) < dust ? 0 : x)).join(', ')})`;
}

/** A finding's code and place. */
export function formatHeading({ code, center, bbox_min = [0, 0, 0], bbox_max = bbox_min }: Finding): string {
  const size = Math.hypot(...bbox_max.map((high, axis) => high - bbox_min[axis]));
  return center ? `${code} at ${formatVector(center, size)}` : code;
}

/** A share of 0 to 1, to three significant digits. */
export function formatPercent(share: number): string {
  return `${Number((100 * share).toPrecision(3))}%`;
}

export function formatSize(extents: readonly number[]): string {
  return extents.map(formatNumber).join(' × ');
}

/** Any value of a report, on one line. */
export function formatValue(value: unknown): string {
  if (value === null || value === undefined) return 'none';
  if (typeof value === 'number') return formatNumber(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) {
    if (value.length === 0) return 'none';
    return value.every((x) => typeof x === 'number') ? formatVector(value) : value.map(formatValue).join('; ');
  }
  if (typeof value !== 'object') return String(value);
  return Object.entries(value)
    .map(([key, each]) => `${key} ${formatValue(each)}`)
    .join(', ');
}

/** What a check asked for, with its tolerance. */
export function formatExpected({ expected, tolerance }: Check): string {
  const range: { min?: unknown; max?: unknown } = typeof expected === 'object' ? { ...expected } : {};
  const keys = Object.keys(range);
  if (keys.length > 0 && keys.every((key) => key === 'min' || key === 'max')) {
    const [min, max] = [formatValue(range.min), formatValue(range.max)];
    if (range.max === undefined) return `at least ${min}`;
    return range.min !== undefined ? `${min} to ${max}` : `at most ${max}`;
  }
  if (!tolerance) return formatValue(expected);
  const rough = (x: number): number => Number(x.toPrecision(3));
  return `${formatValue(expected)} ± ${formatValue(Array.isArray(tolerance) ? tolerance.map(rough) : rough(tolerance))}`;
}

/** Names from users' files must not steer a terminal, or hold what XML forbids. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cs}\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A code such as THIN_WALL, for a legend. */
export const wordsOf = (code: string): string => code.toLowerCase().replaceAll('_', ' ');

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** A hint for a name that is not among the known ones: the nearest if it is near, else all of them. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'Leave it out.';
  const typed = name.toLowerCase().replaceAll('-', '_');
  const nearest = closest(typed, known);
  if (distance(typed, nearest) <= Math.max(2, typed.length / 4)) return `Did you mean "${nearest}"?`;
  const related = known.filter((each) => each.includes(typed) || typed.includes(each));
  if (related.length > 0) return `Did you mean ${related.map((each) => `"${each}"`).join(' or ')}?`;
  return `Use one of: ${known.join(', ')}.`;
}
