import type { Expectations } from './expectations.ts';
import { confidenceOf, type Fields, type Scale, type Values } from './fields.ts';
import { judge } from './judge.ts';
import { type Check, type Confidence, type Finding, type Report, worstFirst } from './report.ts';
import { plural } from './text.ts';

export interface ReportParts<F> {
  scale: Scale;
  /** What was found, in a few words. The verdict is put before it. */
  headline(values: Values<F>): string;
  expectations?: Expectations;
  /** The command's own checks. With none, and no expectations, the report has no verdict. */
  checks?: Check[];
  findings?: Finding[];
}

export type MeasuredReport<F> = Report & Values<F> & { findings: Finding[]; confidence: Record<string, Confidence> };

function verdictOf(checks: Check[]): string {
  const failed = checks.filter((check) => !check.passed);
  if (failed.length === 0) return `PASS (${plural(checks.length, 'check')})`;
  const names = [...new Set(failed.map((check) => check.name))];
  return `FAIL (${names.slice(0, 4).join(', ')}${names.length > 4 ? ` and ${names.length - 4} more` : ''})`;
}

const isNumeric = (value: unknown): boolean => typeof (Array.isArray(value) ? value[0] : value) === 'number';

/** Computes every field of a subject, judges the expectations, and puts the report together. */
export async function buildReport<Subject, F extends Fields<Subject>>(
  fields: F,
  subject: Subject,
  { scale, headline, expectations, checks: ownChecks = [], findings = [] }: ReportParts<F>,
): Promise<MeasuredReport<F>> {
  const computed: Record<string, unknown> = {};
  const confidence: Record<string, Confidence> = {};
  for (const [name, each] of Object.entries(fields)) {
    const value = await each.value(subject);
    computed[name] = value;
    if (value !== null && (each.confidence || (isNumeric(value) && each.shape !== 'detail')))
      confidence[name] = await confidenceOf(each, subject, scale);
  }
  const values = computed as Values<F>;
  const checks = expectations ? [...ownChecks, ...(await judge(fields, subject, scale, expectations))] : ownChecks;
  const verdict =
    checks.length === 0
      ? { summary: headline(values) }
      : { summary: `${verdictOf(checks)} ${headline(values)}`, passed: checks.every((check) => check.passed), checks };
  return { ...verdict, ...values, findings: worstFirst(findings), confidence };
}
