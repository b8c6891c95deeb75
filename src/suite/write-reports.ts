import { appendFileSync } from 'node:fs';
import type { FinishedJob } from '../command/jobs.ts';
import { writeOutput } from '../load/files.ts';
import { MeshcheckError, messageOf } from '../report/errors.ts';
import { annotations, markdownReport } from './github.ts';
import { htmlReport } from './html.ts';
import { junitReport } from './junit.ts';
import { REPORT_FILES, type ReportRequest } from './report-kinds.ts';

const WRITERS = { junit: junitReport, html: htmlReport, markdown: markdownReport };

function tellGitHub(jobs: FinishedJob[]): void {
  const { GITHUB_WORKSPACE = process.cwd(), GITHUB_STEP_SUMMARY } = process.env;
  // The runner reads both streams, and this one leaves --json whole.
  for (const line of annotations(jobs, GITHUB_WORKSPACE)) console.error(line);
  try {
    if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, `${markdownReport(jobs)}\n`);
  } catch (error) {
    const message = `The step summary cannot be written: ${messageOf(error)}`;
    throw new MeshcheckError('WRITE_FAILED', message, 'Check GITHUB_STEP_SUMMARY.');
  }
}

/** Writes the CI reports that were asked for, and returns their paths. */
export function writeReports(jobs: FinishedJob[], request: ReportRequest): string[] {
  if (request.github) tellGitHub(jobs);
  const inputs = jobs.flatMap((job) => job.inputs);
  return REPORT_FILES.flatMap(({ kind, extensions }) => {
    const path = request[kind];
    if (path === undefined) return [];
    writeOutput(path, WRITERS[kind](jobs), { extensions, inputs });
    return [path];
  });
}
