import { isRecord } from './expectations.ts';
import type { Report } from './report.ts';

/** Leaves room under 8 KB for the note of what was cut. */
const BYTE_BUDGET = 7600;
const ALWAYS_SHOWN = 3;
/** No more items than this could fit the budget, so the rest need not be sized. */
const MOST_SHOWN = 400;

function tidyValue(value: unknown, key = ''): unknown {
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) return null;
    if (Number.isInteger(value)) return value + 0;
    // A bound is rounded up, so that it still holds.
    return key === 'error_abs' ? Number((value * 1.05).toPrecision(2)) : Number(value.toPrecision(13));
  }
  if (Array.isArray(value)) return value.map((each) => tidyValue(each));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  return Object.fromEntries(entries.map(([name, each]) => [name, tidyValue(each, name)]));
}

/** Makes a report what its JSON will be: no undefined, −0 or infinity, and no floating-point dust in the last digits. */
export function tidy<R extends Report>(report: R): R {
  return tidyValue(report) as R;
}

/** Cuts the longest top-level lists of objects until the report is under 8 KB, and says what was cut. Checks stay. */
export function cutLists<R extends Report>(report: R, keepWhole: readonly string[] = []): R {
  const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(tidyValue(value))) + 1;
  const lists = Object.entries(report)
    .filter(
      ([name, value]) => Array.isArray(value) && isRecord(value[0]) && name !== 'checks' && !keepWhole.includes(name),
    )
    .map(([name, items]: [string, unknown[]]) => {
      const sizes = items.slice(0, MOST_SHOWN).map(sizeOf);
      return { name, items, sizes, bytes: sizes.reduce((sum, size) => sum + size) };
    });
  const rest = sizeOf({ ...report, ...Object.fromEntries(lists.map(({ name }) => [name, []])) });
  let excess = lists.reduce((sum, list) => sum + list.bytes, rest) - BYTE_BUDGET;
  while (excess > 0) {
    const [longest] = lists.filter((list) => list.sizes.length > ALWAYS_SHOWN).sort((a, b) => b.bytes - a.bytes);
    if (!longest) break;
    const freed = longest.sizes.pop() ?? 0;
    longest.bytes -= freed;
    excess -= freed;
  }
  const cut = lists.filter(({ items, sizes }) => sizes.length < items.length);
  if (cut.length === 0) return report;
  return {
    ...report,
    ...Object.fromEntries(cut.map(({ name, items, sizes }) => [name, items.slice(0, sizes.length)])),
    truncated: {
      ...report.truncated,
      ...Object.fromEntries(cut.map(({ name, items, sizes }) => [name, { shown: sizes.length, total: items.length }])),
    },
  };
}
