// Running many calls, and summing up how they went.
import { parseArguments } from '../command/arguments.ts';
import type { Command, Context } from '../command/define.ts';
import type { Result } from '../command/execute.ts';
import type { FinishedJob, Job } from '../command/jobs.ts';
import { parametersOf } from '../command/parameters.ts';
import type { Answer } from '../command/worker.ts';
import { threadCount } from '../geometry/threads.ts';
import { resolvePath } from '../load/files.ts';
import { plural } from '../report/text.ts';

export interface Totals {
  passed: number;
  failed: number;
  errored: number;
}

/** Few jobs share a mesh, and those that do come close together. */
const CACHE_SHARE = 0.25;
const PROGRESS_STEPS = 100;

/** The files that a call is about, in the order of its parameters. */
export function filesOf(command: Command, args: Record<string, unknown>): string[] {
  const names = parametersOf(command).flatMap(({ name, file }) => (file ? [name] : []));
  return names.map((name) => args[name]).filter((value) => typeof value === 'string');
}

export function finish(job: Job, answer: Answer): FinishedJob {
  if ('error' in answer)
    return { ...job, status: 'errored', error: answer.error, exitCode: 2, pictures: [], inputs: [] };
  return { ...job, ...answer.result, status: answer.result.exitCode === 0 ? 'passed' : 'failed' };
}

/** Runs jobs on all cores, and gives them back in order. One that cannot run does not stop the rest. */
export async function runJobs(jobs: Job[], onProgress: Context['progress']): Promise<FinishedJob[]> {
  const { Pool } = await import('../command/pool.ts');
  const pool = new Pool({ size: threadCount(), cacheShare: CACHE_SHARE });
  const step = Math.ceil(jobs.length / PROGRESS_STEPS);
  let done = 0;
  onProgress('Checking', done, jobs.length);
  const running = jobs.map(async (job) => {
    const answer = await pool.run(job.call);
    if (++done % step === 0) onProgress('Checking', done, jobs.length);
    return finish(job, answer);
  });
  pool.close();
  return Promise.all(running);
}

/** Gives the first `most` failures their pictures, by running them again. Nothing else is worth drawing or holding. */
export async function drawFailures(
  jobs: FinishedJob[],
  most: number,
  onProgress: Context['progress'],
): Promise<FinishedJob[]> {
  const failures = jobs.filter(({ status }) => status === 'failed').slice(0, most);
  const again = failures.map(({ call, files }) => ({ files, call: { ...call, wantsPictures: true } }));
  const drawn = await runJobs(again, (_, done, total) => onProgress('Drawing', done, total));
  return jobs.map((job) => ({ ...job, pictures: drawn[failures.indexOf(job)]?.pictures ?? [] }));
}

export function totalsOf(jobs: FinishedJob[]): Totals {
  const count = (status: keyof Totals): number => jobs.filter((job) => job.status === status).length;
  return { passed: count('passed'), failed: count('failed'), errored: count('errored') };
}

export const exitCodeOf = ({ failed, errored }: Totals): number => (errored > 0 ? 2 : Math.sign(failed));

/** What a report on many jobs begins with. It has no verdict if nothing was judged. */
export function verdictOn(jobs: FinishedJob[]): { summary: string; passed?: boolean; totals: Totals } {
  const totals = totalsOf(jobs);
  const { passed, failed, errored } = totals;
  if (jobs.every((job) => job.status === 'passed' && !job.isJudged))
    return { summary: `${plural(jobs.length, 'job')} ran`, totals };
  const counts = [failed > 0 && `${failed} failed`, errored > 0 && `${errored} could not run`, `${passed} passed`];
  const verdict = ['PASS', 'FAIL', 'ERROR'][exitCodeOf(totals)];
  return { summary: `${verdict} ${counts.filter(Boolean).join(', ')}`, passed: passed === jobs.length, totals };
}

/** One command over several files, as one result. A bad argument is one error, not one a file. */
export async function runSeveral(command: Command, planned: Job[], onProgress: Context['progress']): Promise<Result> {
  const [{ call }] = planned;
  await parseArguments(command, call.args, { inputPath: (path) => resolvePath(path, call.directory) });
  const jobs = await runJobs(planned, onProgress);
  const results = jobs.map((job) => ({
    files: job.files,
    status: job.status,
    ...(job.status === 'errored' ? { error: job.error } : { report: job.report }),
  }));
  const report = { ...verdictOn(jobs), results };
  const isJudged = report.passed !== undefined;
  return { report, jobs, isJudged, exitCode: exitCodeOf(report.totals), pictures: [], inputs: [] };
}
