import { resolvePath } from '../load/files.ts';
import { loadMesh, loadMeshes } from '../load/load.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Picture } from '../render/scene.ts';
import { MeshcheckError } from '../report/errors.ts';
import type { Report } from '../report/report.ts';
import { suggest } from '../report/text.ts';
import { cutLists, tidy } from '../report/tidy.ts';
import { parseArguments } from './arguments.ts';
import type { Command, CommandEntry, Context } from './define.ts';
import type { FinishedJob } from './jobs.ts';

export interface ExecuteOptions {
  commands: readonly CommandEntry[];
  /** Where relative paths start; by default the working directory. */
  directory?: string;
  wantsPictures?: boolean;
  isReadOnly?: boolean;
  onProgress?: Context['progress'];
  /** Stands in for `loadMesh`, as a cache does. */
  loadMesh?: typeof loadMesh;
}

/** Plain data, so that a worker can post it. */
export interface Result {
  report: Report;
  pictures: Picture[];
  exitCode: number;
  /** False if it only measured. */
  isJudged: boolean;
  jobs?: FinishedJob[];
  /** Every file that was read. No output may replace one. */
  inputs: string[];
}

/** A command by its name as typed, such as `inspect thickness`. */
export async function loadCommand(commands: readonly CommandEntry[], name: string): Promise<Command> {
  const entry = commands.find((each) => each.name === name);
  if (entry) return (await entry.load()).default;
  const names = commands.map((each) => each.name);
  throw new MeshcheckError('INVALID_ARGUMENT', `There is no command "${name}".`, suggest(name, names));
}

/** The one path from arguments to a report, for the CLI, MCP, suites and the library. Throws a MeshcheckError. */
export async function execute(
  command: Command,
  given: Record<string, unknown>,
  options: ExecuteOptions,
): Promise<Result> {
  const { commands, directory = process.cwd(), onProgress = () => {}, loadMesh: load = loadMesh } = options;
  const inputs = new Set<string>();
  const remember = (mesh: Mesh): Mesh => {
    for (const file of mesh.source.files) inputs.add(file);
    return mesh;
  };
  const context: Context = {
    commands,
    progress: onProgress,
    outputPath(path) {
      if (!options.isReadOnly) return resolvePath(path, directory);
      throw new MeshcheckError(
        'WRITE_FAILED',
        `${path} was not written: a suite only reads.`,
        'Run this command by itself.',
      );
    },
    inputPath(path) {
      const absolute = resolvePath(path, directory);
      inputs.add(absolute);
      return absolute;
    },
    async load(input, loadOptions) {
      onProgress('Loading');
      return remember(await load(input, loadOptions, directory));
    },
    async loadAll(meshInputs, loadOptions) {
      onProgress('Loading');
      return (await loadMeshes(meshInputs, loadOptions, directory, load)).map(remember);
    },
  };
  const input = await parseArguments(command, given, context);
  const { report, draw, jobs } = await command.run(input, context);
  let pictures: Picture[] = [];
  if (options.wantsPictures && draw) {
    onProgress('Drawing');
    pictures = await draw();
  }
  return {
    report: tidy(input.full ? report : cutLists(report, command.keepWhole)),
    pictures,
    exitCode: command.exitCode?.(report) ?? (report.passed === false ? 1 : 0),
    isJudged: report.passed !== undefined || (command.exitCode !== undefined && !command.fields),
    jobs,
    inputs: [...inputs],
  };
}
