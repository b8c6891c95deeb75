// From a suite file to its ordered jobs. Any fault in the file is found here, before any mesh is read.
import { dirname } from 'node:path';
import { parseArguments } from '../command/arguments.ts';
import type { Command, Context } from '../command/define.ts';
import { loadCommand } from '../command/execute.ts';
import type { Job } from '../command/jobs.ts';
import { canJudge, parametersOf } from '../command/parameters.ts';
import { readDataFile, resolvePath } from '../load/files.ts';
import { MeshcheckError } from '../report/errors.ts';
import { isRecord } from '../report/expectations.ts';
import { suggest } from '../report/text.ts';
import { filesOf } from './jobs.ts';
import { expandPatterns } from './patterns.ts';

const EXAMPLE = 'A suite looks like this: checks: [{run: validate, files: "parts/*.stl"}]';

function refuse(message: string, hint = EXAMPLE): never {
  throw new MeshcheckError('INVALID_ARGUMENT', message, hint);
}

/** A suite holds no other suite. */
export function fitsInSuite(command: Command): boolean {
  return canJudge(command) && !command.runsJobs;
}

/** The parameter that `files` gives values to. */
export function firstFileOf(command: Command): string | undefined {
  return parametersOf(command).find(({ name, file }) => file && name === command.positionals[0])?.name;
}

async function argumentsFor(
  command: Command,
  given: Record<string, unknown>,
  files: unknown,
  directory: string,
): Promise<Record<string, unknown>[]> {
  if (files === undefined) return [given];
  const first = firstFileOf(command) ?? refuse('This command takes no "files".', 'Name its files by their parameters.');
  if (first in given) refuse(`It has both "files" and "${first}".`, 'Keep one of them.');
  const patterns = [files].flat();
  if (patterns.length === 0 || !patterns.every((pattern) => typeof pattern === 'string' && pattern !== ''))
    refuse('"files" must be a pattern or a list of patterns.', 'Put a pattern that starts with * or ! in quotes.');
  return (await expandPatterns(patterns as string[], directory)).map((file) => ({ [first]: file, ...given }));
}

async function jobsOf(entry: unknown, directory: string, context: Context): Promise<Job[]> {
  if (!isRecord(entry) || typeof entry.run !== 'string') refuse('It has no "run" that names a command.');
  const { run, files, name: label, ...given } = entry;
  const name = run.trim().split(/\s+/).join(' ');
  const command = await loadCommand(context.commands, name);
  if (!fitsInSuite(command)) refuse(`"${name}" cannot run in a suite.`, 'Use a command that judges, such as validate.');
  // In YAML a key with nothing after it is null. Read as left out, it would drop a check unnoticed.
  const blank = Object.keys(entry).find((key) => entry[key] === null);
  if (blank)
    refuse(`"${blank}" has no value.`, 'Give it one, indented under it if it has several lines, or remove it.');
  const calls = await argumentsFor(command, given, files, directory);
  await parseArguments(command, calls[0], { inputPath: (path) => context.inputPath(resolvePath(path, directory)) }, [
    'files',
    'name',
  ]);
  return calls.map((args) => ({
    call: { name, args, directory, isReadOnly: true },
    files: filesOf(command, args),
    label: label === undefined ? undefined : String(label),
  }));
}

export async function planSuite(path: string, context: Context): Promise<Job[]> {
  const suite = await readDataFile(path);
  const stray = isRecord(suite) && Object.keys(suite).find((key) => key !== 'checks' && key !== '$schema');
  if (stray) refuse(`${path} has an unknown key "${stray}".`, suggest(stray, ['checks']));
  if (!isRecord(suite) || !Array.isArray(suite.checks) || suite.checks.length === 0)
    refuse(`${path} has no list of "checks".`);
  const jobs: Job[][] = [];
  for (const [i, entry] of suite.checks.entries()) {
    try {
      jobs.push(await jobsOf(entry, dirname(path), context));
    } catch (error) {
      if (!(error instanceof MeshcheckError)) throw error;
      throw new MeshcheckError(error.code, `${path}, check ${i + 1}: ${error.message}`, error.hint);
    }
  }
  return jobs.flat();
}
