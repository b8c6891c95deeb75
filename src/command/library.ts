// A command as a function: its positionals, then an object of its other parameters.
import type * as z from 'zod';
import { checkOutputPath, resolvePath } from '../load/files.ts';
import { MeshcheckError } from '../report/errors.ts';
import { isRecord } from '../report/expectations.ts';
import type { Report } from '../report/report.ts';
import type { CommandEntry } from './define.ts';
import { execute } from './execute.ts';
import { savePictures } from './pictures.ts';

interface CommonOptions {
  /** Do not cut long lists. */
  full?: boolean;
  /** Write the picture, if the command has one, to this PNG file. */
  output?: string;
}

/** Expectations may also be the path of a JSON or YAML file. */
type Options<Input> = { [Name in keyof Input]: Name extends 'expectations' ? Input[Name] | string : Input[Name] };

/** The options can be left out if none is required, and then so can a last positional that is not. */
type Arguments<Input, Names> = Names extends readonly [infer First extends keyof Input, ...infer Others]
  ? object extends Input
    ? [first?: Input[First], ...rest: Arguments<Omit<Input, First>, Others>]
    : [first: Input[First], ...rest: Arguments<Omit<Input, First>, Others>]
  : object extends Input
    ? [options?: Options<Input> & CommonOptions]
    : [options: Options<Input> & CommonOptions];

export type FunctionOf<Entry extends CommandEntry> = Awaited<ReturnType<Entry['load']>>['default'] extends {
  input: infer Shape extends z.ZodRawShape;
  positionals: infer Names;
  view(report: infer R): unknown;
}
  ? (...args: Arguments<z.input<z.ZodObject<Shape>>, Names>) => Promise<R>
  : never;

async function call(entry: CommandEntry, args: unknown[], commands: readonly CommandEntry[]): Promise<Report> {
  const { default: command } = await entry.load();
  const { positionals } = command;
  const options = args[positionals.length] ?? {};
  if (!isRecord(options) || args.length > positionals.length + 1)
    throw new MeshcheckError(
      'INVALID_ARGUMENT',
      'The options must be one object, after the positional arguments.',
      `The arguments are: ${[...positionals, 'options'].join(', ')}.`,
    );
  const { output, ...others } = options;
  const file = command.picture && typeof output === 'string' ? resolvePath(output, process.cwd()) : undefined;
  if (file) checkOutputPath(file, { extensions: ['.png'] });
  const entries = [...Object.entries(file ? others : options), ...positionals.map((name, i) => [name, args[i]])];
  const given = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  const result = await execute(command, given, { commands, wantsPictures: file !== undefined });
  if (file) savePictures(result, file);
  return result.report;
}

/** The function for one tool of a list. The command is loaded at the first call. */
export function functionFor<Commands extends readonly CommandEntry[], Tool extends Commands[number]['tool']>(
  commands: Commands,
  tool: Tool,
): FunctionOf<Extract<Commands[number], { tool: Tool }>> {
  const entry = commands.find((each) => each.tool === tool) as CommandEntry;
  return ((...args: unknown[]) => call(entry, args, commands)) as never;
}
