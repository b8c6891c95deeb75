import chalk from 'chalk';
import type { Block, Command } from '../command/define.ts';
import { type FinishedJob, titleOf } from '../command/jobs.ts';
import type { ErrorEnvelope } from '../report/errors.ts';
import type { Check, Finding, Report } from '../report/report.ts';
import { formatExpected, formatHeading, formatValue, plural, printable } from '../report/text.ts';
import { failedChecks } from '../suite/describe.ts';

if (process.env.NO_COLOR) chalk.level = 0;

const SEVERITY_COLORS = { error: chalk.red, warning: chalk.yellow, info: chalk.cyan };
const FINDINGS_SHOWN_PER_CODE = 3;
const MOST_PASSES_LISTED = 30;

/** Pads the cells of each column to one width. */
function align(rows: unknown[][]): string[][] {
  const cells = rows.map((row) => row.map((cell) => printable(formatValue(cell))));
  const widths: number[] = [];
  for (const row of cells) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  return cells.map((row) => row.map((cell, i) => (i < row.length - 1 ? cell.padEnd(widths[i]) : cell)));
}

function blockLines(block: Block): string[] {
  const lines: string[] = [];
  if ('text' in block)
    lines.push(
      block.text
        .trimEnd()
        .split(/\r?\n/)
        .map((line) => line.split('\t').map(printable).join('\t'))
        .join('\n'),
    );
  else if ('list' in block) for (const item of block.list) lines.push(`  ${printable(item)}`);
  else if ('rows' in block)
    for (const [label, value] of align(block.rows)) lines.push(`  ${chalk.dim(label)}  ${value}`);
  else if (block.table.length > 0) {
    const [head, ...rows] = align([block.columns, ...block.table]).map((row) => `  ${row.join('  ')}`);
    lines.push(chalk.dim(head), rows.join('\n'));
  }
  return block.title && lines.length > 0 ? [chalk.bold(printable(block.title)), ...lines] : lines;
}

function cellsOf(check: Check): unknown[] {
  const { name, demand, passed, actual } = check;
  if (demand === undefined) return [name, actual, `expected ${formatExpected(check)}`];
  return [
    demand,
    passed ? 'yes' : 'no',
    !passed && typeof actual === 'number' ? `${name} in ${plural(actual, 'place')}` : '',
  ];
}

function checkLines(checks: Check[]): string[] {
  const rows = align(checks.map(cellsOf));
  return checks.flatMap(({ passed, caveats = [] }, i) => [
    `  ${passed ? chalk.green('✓') : chalk.red('✗')} ${rows[i][0]}  ${rows[i][1]}  ${chalk.dim(rows[i][2])}`.trimEnd(),
    ...caveats.map((caveat) => `    ${chalk.dim(printable(caveat))}`),
  ]);
}

/** Findings of one code share their hint. */
function findingLines(findings: Finding[], isFull: boolean): string[] {
  return [...new Set(findings.map(({ code }) => code))].flatMap((code) => {
    const all = findings.filter((finding) => finding.code === code);
    const shown = isFull ? all : all.slice(0, FINDINGS_SHOWN_PER_CODE);
    const lines = shown.map(
      (each) =>
        `  ${SEVERITY_COLORS[each.severity](`${each.severity} ${formatHeading(each)}:`)} ${printable(each.message)}`,
    );
    const more = all.length > shown.length ? [chalk.dim(`    and ${all.length - shown.length} more`)] : [];
    return [...lines, ...more, `    ${chalk.dim(`→ ${printable(all[0].hint)}`)}`];
  });
}

/** The terminal view: the verdict, the checks, the command's own blocks, then the findings. */
export function formatReport(report: Report, blocks: Block[], isFull: boolean): string {
  const verdictColor = report.passed === false ? chalk.bold.red : chalk.bold.green;
  const summary = printable(report.summary);
  const cuts = Object.entries(report.truncated ?? {}).map(([name, { shown, total }]) => `${shown} of ${total} ${name}`);
  const sections = [
    [report.passed === undefined ? chalk.bold(summary) : summary.replace(/^\S+/, (word) => verdictColor(word))],
    checkLines(report.checks ?? []),
    ...blocks.map(blockLines),
    findingLines(report.findings ?? [], isFull),
    cuts.length > 0 ? [chalk.dim(`Cut to ${cuts.join(' and ')}; --full lists all.`)] : [],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

export function formatError({ code, message, hint }: ErrorEnvelope): string {
  return `${chalk.bold.red('ERROR')} ${printable(message)} ${chalk.dim(`[${code}]`)}\n  ${chalk.dim('→')} ${printable(hint)}`;
}

/** Many jobs, in order: a line for each that passed, and the causes for each that did not. */
export function formatJobs(report: Report, jobs: FinishedJob[], command: Command, isFull: boolean): string {
  const isQuiet = (job: FinishedJob): boolean => job.status === 'passed' && job.isJudged;
  const listsPasses = isFull || jobs.filter(isQuiet).length <= MOST_PASSES_LISTED;
  const entries = jobs.flatMap((job) => {
    const title = printable(titleOf(job));
    if (isQuiet(job)) return listsPasses ? [`${chalk.green('✓')} ${title}`] : [];
    const mark = job.status === 'passed' ? '•' : chalk.red('✗');
    const body =
      job.status === 'errored'
        ? formatError(job.error)
        : formatReport(
            { ...job.report, checks: failedChecks(job) },
            job.isJudged ? [] : command.view(job.report),
            isFull,
          );
    return [`\n${mark} ${chalk.bold(title)}\n${body.replace(/^(?=.)/gm, '    ')}\n`];
  });
  const verdict = formatReport({ summary: report.summary, passed: report.passed }, [], isFull);
  return [verdict, '', ...entries]
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trimEnd();
}
