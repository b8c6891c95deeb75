type Point = [number, number, number];

/** How a number was found. The true value lies within `error_abs` of it. */
export interface Confidence {
  tier: 'exact' | 'topological' | 'sampled' | 'estimated';
  error_abs: number;
  basis: string;
}

export interface Check {
  name: string;
  /** What it asks for, in words, where its name is a code. A number in `actual` then counts the places at fault. */
  demand?: string;
  passed: boolean;
  expected: unknown;
  actual: unknown;
  /** The slack that was allowed: one number, or one for each component. */
  tolerance?: number | number[];
  deviation?: number;
  deviation_pct?: number;
  confidence: Confidence;
  /** Where a pattern on a list failed: the nearest misses or, if too many meet it, those. Each has the asserted members. */
  found?: ({ index: number } & Record<string, unknown>)[];
  /** Why it failed, where the numbers alone do not say. */
  caveats?: string[];
}

export interface Place {
  center: Point;
  bbox_min: Point;
  bbox_max: Point;
}

export type Severity = 'error' | 'warning' | 'info';

/** What is wrong and where. Only a finding about the file itself has no place. */
export interface Finding extends Partial<Place> {
  code: string;
  severity: Severity;
  message: string;
  hint: string;
  count: number;
  area?: number;
}

export interface Report {
  /** One line, the verdict first. */
  summary: string;
  passed?: boolean;
  checks?: Check[];
  findings?: Finding[];
  confidence?: Record<string, Confidence>;
  /** The lists that were cut, by name. */
  truncated?: Record<string, { shown: number; total: number }>;
}

export const COUNTED: Confidence = { tier: 'topological', error_abs: 0, basis: 'counted' };

const SEVERITIES: Severity[] = ['error', 'warning', 'info'];

/**
 * Errors first. Within a severity the largest finding of every code comes before the second largest of any,
 * so a list that is cut still names each kind of fault.
 */
export function worstFirst(findings: Finding[]): Finding[] {
  const seen = new Map<string, number>();
  return findings
    .toSorted((a, b) => (b.area ?? 0) - (a.area ?? 0) || b.count - a.count)
    .map((finding) => {
      const rank = seen.get(finding.code) ?? 0;
      seen.set(finding.code, rank + 1);
      return { finding, rank, severity: SEVERITIES.indexOf(finding.severity) };
    })
    .sort((a, b) => a.severity - b.severity || a.rank - b.rank)
    .map(({ finding }) => finding);
}
