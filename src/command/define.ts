import * as z from 'zod';
import type { LoadOptions, MeshInput } from '../load/load.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Picture } from '../render/scene.ts';
import type { Assertable } from '../report/fields.ts';
import type { Report } from '../report/report.ts';
import type { FinishedJob } from './jobs.ts';

/** A piece of the terminal view. The summary, checks and findings are printed for every command. */
export type Block =
  | { title?: string; rows: [label: string, value: unknown][] }
  | { title?: string; columns: string[]; table: unknown[][] }
  | { title?: string; list: string[] }
  | { title?: string; text: string };

/** What `run` may do beyond computing. */
export interface Context {
  commands: readonly CommandEntry[];
  /** The absolute path of an input. It is remembered, so that no output replaces it. */
  inputPath(path: string): string;
  /** The absolute path of an output. */
  outputPath(path: string): string;
  load(input: MeshInput, options: LoadOptions): Promise<Mesh>;
  /** Loads several files. Where both have units, the later ones are converted to the first's. */
  loadAll(inputs: MeshInput[], options: LoadOptions): Promise<Mesh[]>;
  /** Names the step that is about to start. */
  progress(message: string, done?: number, total?: number): void;
}

export interface Outcome<R> {
  report: R;
  /** Called only when a picture is wanted. */
  draw?(): Promise<Picture[]>;
  /** The other commands that it ran, whole, for the terminal and for CI reports. */
  jobs?: FinishedJob[];
}

/** Everything about one command. Flags, help, the MCP tool, the library function and the docs all come from it. */
export interface Definition<Shape extends z.ZodRawShape, Names extends readonly string[], R extends Report> {
  input: Shape;
  /** The parameters that the CLI and the library take by position. */
  positionals: Names;
  /** What the help calls each of them, such as MESH. */
  positionalLabels: string[];
  /** Arguments as typed after `meshcheck`. */
  example: string;
  /** What `expectations` can assert. */
  fields?: Assertable<never>;
  /** The CLI also takes each of the fields as a flag. */
  hasExpectationFlags?: boolean;
  /** With `always`, the CLI draws without being asked. */
  picture?: 'on_request' | 'always';
  writesFiles?: boolean;
  /** It runs other commands, and gives them as `jobs`. */
  runsJobs?: boolean;
  /** What `--emit-expectations` pins, and the command that will judge it. */
  pins?: { fields: string[]; judgedBy: string };
  /** Over MCP, a failed verdict is an error result. */
  rejectsWithError?: boolean;
  /** Lists that are passed on to other commands, and so never cut. */
  keepWhole?: string[];
  run(input: z.output<z.ZodObject<Shape>> & { full: boolean }, context: Context): Promise<Outcome<R>>;
  view(report: R): Block[];
  /** By default 1 when `passed` is false, else 0. */
  exitCode?(report: R): number;
}

export interface Command<
  Shape extends z.ZodRawShape = z.ZodRawShape,
  Names extends readonly string[] = readonly string[],
  R extends Report = Report,
> extends Definition<Shape, Names, R> {
  /** `input` and the parameters that every command has, with unknown keys refused. */
  schema: z.ZodObject;
}

/** A command's line in the list. The rest of it is loaded only when it is needed. */
export interface CommandEntry {
  /** As typed: `inspect thickness`. */
  name: string;
  tool: string;
  summary: string;
  load(): Promise<{ default: Command }>;
}

export function defineCommand<Shape extends z.ZodRawShape, const Names extends readonly string[], R extends Report>(
  definition: Definition<Shape, Names, R>,
): Command<Shape, Names, R> {
  const full = z.boolean().default(false).meta({ description: 'Do not cut long lists', isCommon: true });
  return { ...definition, schema: z.strictObject({ ...definition.input, full }) };
}
