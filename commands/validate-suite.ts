import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { filePath } from '../src/command/inputs.ts';
import type { FinishedJob } from '../src/command/jobs.ts';
import { failedChecks, problemsOf } from '../src/suite/describe.ts';
import { drawFailures, exitCodeOf, finish, runJobs, verdictOn } from '../src/suite/jobs.ts';
import { planSuite } from '../src/suite/plan.ts';

const PICTURES_SHOWN = 3;
const FINDINGS_SHOWN = 3;

const shard = z
  .string()
  .transform((text) => /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [])
  .refine(([index, count]) => index >= 1 && index <= count, 'Expected I/N with I from 1 to N, such as 2/4')
  .optional()
  .meta({ description: 'I/N: run every Nth job, from the Ith', placeholder: 'I/N' });

/** Passing would hide that a check was left without its limits. */
function requireVerdict(job: FinishedJob): FinishedJob {
  if (job.status !== 'passed' || job.isJudged) return job;
  const message = `"${job.call.name}" only measured, and judged nothing.`;
  return finish(job, { error: { code: 'INVALID_EXPECTATION', message, hint: 'Give this check "expectations".' } });
}

function lineOf(job: FinishedJob) {
  const summary = job.status === 'errored' ? job.error.message : job.report.summary;
  return { run: job.call.name, name: job.label, files: job.files, status: job.status, summary };
}

function failureOf(job: FinishedJob) {
  const error = job.status === 'errored' ? job.error : undefined;
  return { ...lineOf(job), error, checks: failedChecks(job), findings: problemsOf(job).slice(0, FINDINGS_SHOWN) };
}

export default defineCommand({
  input: {
    file_path: filePath('YAML or JSON: {checks: [{run: command, files: globs, ...its parameters}]}').default(
      'meshcheck.yaml',
    ),
    shard,
  },
  positionals: ['file_path'],
  positionalLabels: ['FILE'],
  example: 'validate suite meshcheck.yaml --junit meshes.xml --html meshes.html',
  picture: 'on_request',
  runsJobs: true,

  async run({ file_path, shard: [index, count] = [1, 1] }, context) {
    const planned = await planSuite(context.inputPath(file_path), context);
    const dealt = planned.filter((_, i) => i % count === index - 1);
    const jobs = (await runJobs(dealt, context.progress)).map(requireVerdict);
    for (const { inputs } of jobs) inputs.forEach(context.inputPath);
    const failures = jobs.filter(({ status }) => status !== 'passed').map(failureOf);
    return {
      report: { ...verdictOn(jobs), failures, results: jobs.map(lineOf) },
      jobs,
      draw: async () =>
        (await drawFailures(jobs, PICTURES_SHOWN, context.progress)).flatMap(({ pictures }, i) =>
          pictures.slice(0, 1).map(({ png }) => ({ name: `job-${i + 1}`, png })),
        ),
    };
  },

  view: () => [],
  exitCode: ({ totals }) => exitCodeOf(totals),
});
