import { closest, distance } from 'fastest-levenshtein';

/** Six significant digits; whole numbers in full. */
export function formatNumber(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
}

/** Components that are only floating-point dust beside the largest show as 0. */
export function formatVector(vector: readonly number[]): string {
  const dust = 1e-9 * Math.max(...vector.map(Math.abs));
  return `(${vector.map((x) => formatNumber(Math.abs(x) < dust ? 0 : x)).join(', ')})`;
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
