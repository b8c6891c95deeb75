import { relative } from 'node:path';
import { type FinishedJob, titleOf } from '../command/jobs.ts';
import { resolvePath } from '../load/files.ts';
import { plural, printable } from '../report/text.ts';
import { detailsOf, summaryOf } from './describe.ts';
import { verdictOn } from './jobs.ts';

/** GitHub drops a step summary of over 1 MB. */
const MOST_FAILURES = 50;
const MOST_PASSES = 200;
const MOST_DETAILS = 12;

const escapeMessage = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** So that no name becomes a link, a tag, an emoji, a mention or a formula. */
const escapeMarkdown = (text: string): string =>
  printable(text).replace(/[\\`*_[\]<>&#|~$@]|:(?=\S)|(?<=www)\.|^[-+]/g, '\\$&');

/** A workflow command for each job that did not pass, on its first file, named from the repository's root. */
export function annotations(jobs: FinishedJob[], root: string): string[] {
  return jobs
    .filter(({ status }) => status !== 'passed')
    .map((job) => {
      const paths = job.files.slice(0, 1).map((file) => relative(root, resolvePath(file, job.call.directory)));
      const properties = [
        ...paths.map((path) => `file=${escapeProperty(printable(path.replaceAll('\\', '/')))}`),
        `title=${escapeProperty(printable(`meshcheck ${titleOf(job)}`))}`,
      ];
      const message = [summaryOf(job), ...detailsOf(job).slice(0, MOST_DETAILS)].join('\n');
      return `::error ${properties.join(',')}::${escapeMessage(message)}`;
    });
}

function listed(jobs: FinishedJob[], most: number, linesOf: (job: FinishedJob) => string[]): string[] {
  const more = jobs.length > most ? [`- and ${jobs.length - most} more`] : [];
  return [...jobs.slice(0, most).flatMap(linesOf), ...more, ''];
}

/** The failures with their causes, then the passes, folded away. */
export function markdownReport(jobs: FinishedJob[]): string {
  const headline = (job: FinishedJob): string =>
    `**${escapeMarkdown(titleOf(job).trim())}**: ${escapeMarkdown(summaryOf(job))}`;
  const passes = jobs.filter(({ status }) => status === 'passed');
  const failures = jobs.filter(({ status }) => status !== 'passed');
  const failureLines = listed(failures, MOST_FAILURES, (job) => [
    `- ${job.status === 'failed' ? '❌' : '⚠️'} ${headline(job)}`,
    ...detailsOf(job)
      .slice(0, MOST_DETAILS)
      .map((line) => `  - ${escapeMarkdown(line)}`),
  ]);
  const passLines = [
    `<details><summary>${plural(passes.length, 'job')} passed</summary>\n`,
    ...listed(passes, MOST_PASSES, (job) => [`- ${headline(job)}`]),
    '</details>\n',
  ];
  return [`## meshcheck: ${verdictOn(jobs).summary}\n`, ...failureLines, ...(passes.length > 0 ? passLines : [])].join(
    '\n',
  );
}
