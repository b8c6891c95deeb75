import { type FinishedJob, titleOf } from '../command/jobs.ts';
import { detailsOf, escapeMarkup, summaryOf } from './describe.ts';
import { totalsOf } from './jobs.ts';

function testCase(job: FinishedJob): string {
  const start = `    <testcase classname="${escapeMarkup(job.call.name)}" name="${escapeMarkup(titleOf(job))}"`;
  if (job.status === 'passed') return `${start}/>`;
  const [element, type] = job.status === 'errored' ? ['error', job.error.code] : ['failure', 'FAILED'];
  const text = [summaryOf(job), ...detailsOf(job)].map(escapeMarkup).join('\n');
  const message = escapeMarkup(summaryOf(job));
  return `${start}>\n      <${element} type="${type}" message="${message}">${text}</${element}>\n    </testcase>`;
}

/** One test case a job. It has no times, so the same input gives the same bytes. */
export function junitReport(jobs: FinishedJob[]): string {
  const { failed, errored } = totalsOf(jobs);
  const attributes = `name="meshcheck" tests="${jobs.length}" failures="${failed}" errors="${errored}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${attributes}>`,
    `  <testsuite ${attributes}>`,
    ...jobs.map(testCase),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
