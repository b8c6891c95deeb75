import { parse } from 'node:path';
import type { Command as Program } from 'commander';
import type { Command, CommandEntry, Context } from '../command/define.ts';
import { execute, type Result } from '../command/execute.ts';
import type { FinishedJob, Job } from '../command/jobs.ts';
import { savePictures } from '../command/pictures.ts';
import { checkOutputPath } from '../load/files.ts';
import { MeshcheckError, toEnvelope } from '../report/errors.ts';
import { printable } from '../report/text.ts';
import { drawFailures, filesOf, finish, runSeveral } from '../suite/jobs.ts';
import { REPORT_FILES, type ReportRequest } from '../suite/report-kinds.ts';
import { argumentsFrom, type Flag } from './flags.ts';
import { isDevice, print } from './output.ts';
import { takesSeveral } from './program.ts';

/** A command line that has been parsed. */
export interface Invocation {
  name: string;
  command: Command;
  program: Program;
  flags: Flag[];
  commands: readonly CommandEntry[];
}

/** The options that are not parameters of the command. */
interface Options extends ReportRequest {
  json?: boolean;
  output?: string;
  rev?: string;
  emitExpectations?: boolean;
}

/** More would make a page too large to open. */
const MOST_PICTURES_ON_A_PAGE = 40;

/** The positional arguments of each call that the command line asks for. */
async function positionalsOf({ command, program }: Invocation, { rev }: Options): Promise<string[][]> {
  const { args } = program;
  if (takesSeveral(command)) return args.map((file) => [file]);
  if (rev === undefined) return [args];
  if (args.length !== 1) throw new MeshcheckError('INVALID_ARGUMENT', '--rev takes one mesh.', 'Leave out the second.');
  const old = (await import('./revision.ts')).fileAtRevision(args[0], rev);
  return [command.positionals[1].startsWith('reference') ? [args[0], old] : [old, args[0]]];
}

async function jobsOf(invocation: Invocation, options: Options): Promise<Job[]> {
  const { name, command, program, flags } = invocation;
  const given = argumentsFrom(program, flags);
  const calls = await positionalsOf(invocation, options);
  return calls.map((values, call) => {
    const args: Record<string, unknown> = {
      ...Object.fromEntries(values.map((value, i) => [command.positionals[i], value])),
      ...given,
    };
    for (const key of ['units', 'up']) {
      const each = String(given[key]).split(',');
      if (calls.length > 1 && each.length === calls.length) args[key] = each[call];
    }
    const files = options.rev === undefined ? filesOf(command, args) : program.args;
    return { call: { name, args, directory: process.cwd() }, files };
  });
}

/** The picture's path, once every output's name is known to be usable. */
function checkOutputs({ command }: Invocation, options: Options, jobs: Job[]): string | undefined {
  for (const { kind, extensions } of REPORT_FILES) {
    const path = options[kind];
    if (path !== undefined) checkOutputPath(path, { extensions });
  }
  const { output = command.picture === 'always' ? `${parse(jobs[0].files[0]).name}.png` : undefined } = options;
  if (output === undefined) return undefined;
  if (jobs.length > 1) {
    const hint = 'Give one file, or use --html for the pictures of all that fail.';
    throw new MeshcheckError('INVALID_ARGUMENT', '--output holds the picture of one file, not of several.', hint);
  }
  checkOutputPath(output, { extensions: ['.png'] });
  return output;
}

async function withProgress<T>(work: (onProgress: Context['progress']) => Promise<T>): Promise<T> {
  if (!isDevice(2) || !process.stderr.isTTY || process.env.TERM === 'dumb') return work(() => {});
  const { report, stop } = (await import('./progress.ts')).startProgress();
  return work(report).finally(stop);
}

async function reportToCi(jobs: FinishedJob[], options: Options): Promise<string[]> {
  if (!options.github && REPORT_FILES.every(({ kind }) => options[kind] === undefined)) return [];
  return (await import('../suite/write-reports.ts')).writeReports(jobs, options);
}

/** One job runs on this thread, and several in workers. */
function run(
  { command, commands }: Invocation,
  jobs: Job[],
  wantsPicture: boolean,
  wantsPage: boolean,
): Promise<Result> {
  return withProgress(async (onProgress) => {
    const wantsPictures = wantsPicture || (wantsPage && !command.runsJobs);
    const result =
      jobs.length > 1
        ? await runSeveral(command, jobs, onProgress)
        : await execute(command, jobs[0].call.args, { commands, wantsPictures, onProgress });
    if (!wantsPage || !result.jobs) return result;
    return { ...result, jobs: await drawFailures(result.jobs, MOST_PICTURES_ON_A_PAGE, onProgress) };
  });
}

/** Runs a command line, writes what it asks for and prints the report. Returns the exit code. */
export async function runCommand(invocation: Invocation): Promise<number> {
  const { command, program } = invocation;
  const options = program.opts<Options & { full?: boolean }>();
  const jobs = await jobsOf(invocation, options);
  const output = checkOutputs(invocation, options, jobs);
  const result = await run(invocation, jobs, output !== undefined, options.html !== undefined).catch(async (error) => {
    // CI must not be left with no report, or with that of an earlier run.
    await reportToCi(
      jobs.map((job) => finish(job, { error: toEnvelope(error) })),
      options,
    );
    throw error;
  });
  const finished = result.jobs ?? [finish(jobs[0], { result })];
  const written = [...(output ? savePictures(result, output) : []), ...(await reportToCi(finished, options))];

  if (options.emitExpectations && command.pins) {
    const { pinJobs, pinsAsYaml } = await import('../suite/pin.ts');
    const pinned = pinJobs(finished, command.pins);
    print(`${options.json ? JSON.stringify(pinned) : await pinsAsYaml(pinned)}\n`);
  } else if (options.json) print(`${JSON.stringify(result.report)}\n`);
  else {
    const { formatJobs, formatReport } = await import('./terminal.ts');
    const isFull = options.full === true;
    const text = result.jobs
      ? formatJobs(result.report, result.jobs, command, isFull)
      : formatReport(result.report, command.view(result.report), isFull);
    const notes = written.map((file) => `Wrote ${printable(file)}\n`).join('');
    print(`${text}\n${notes && `\n${notes}`}`);
  }
  return result.exitCode;
}
