// The words that every kind of CI report shares.
import type { FinishedJob } from '../command/jobs.ts';
import type { Check, Finding } from '../report/report.ts';
import { formatExpected, formatHeading, formatValue, printable } from '../report/text.ts';

export const summaryOf = (job: FinishedJob): string =>
  printable(job.status === 'errored' ? job.error.message : job.report.summary);

export const failedChecks = (job: FinishedJob): Check[] =>
  job.status === 'errored' ? [] : (job.report.checks ?? []).filter(({ passed }) => !passed);

export const problemsOf = (job: FinishedJob): Finding[] =>
  job.status === 'errored' ? [] : (job.report.findings ?? []).filter(({ severity }) => severity !== 'info');

function checkLine(check: Check): string {
  const line = `${check.name} is ${formatValue(check.actual)}, expected ${formatExpected(check)}.`;
  return [line, ...(check.caveats ?? [])].join(' ');
}

export const findingLine = (finding: Finding): string => `${formatHeading(finding)}: ${finding.message}`;

/** What went wrong, where, and what to do, a line each. */
export function detailsOf(job: FinishedJob): string[] {
  if (job.status === 'errored') return [printable(job.error.hint)];
  const problems = problemsOf(job);
  const hints = new Set(problems.map(({ hint }) => hint));
  return [...failedChecks(job).map(checkLine), ...problems.map(findingLine), ...hints].map(printable);
}

/** Makes any text mean itself in XML and HTML, in an element or in an attribute. */
export function escapeMarkup(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
