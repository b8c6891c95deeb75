import type { Option, Command as Program } from 'commander';
import type { Command, CommandEntry } from '../command/define.ts';
import { type Parameter, parametersOf } from '../command/parameters.ts';
import { builtins, programForBuiltin } from './builtins.ts';
import { programFor } from './program.ts';

/** All that can be said of one command, for the completions and the reference. */
export interface Page {
  name: string;
  summary: string;
  example: string;
  program: Program;
  options: { option: Option; parameter?: Parameter }[];
  tool?: string;
  command?: Command;
}

/** Loads every command. */
export async function pagesOf(commands: readonly CommandEntry[]): Promise<Page[]> {
  const visible = (program: Program): Option[] => program.options.filter(({ hidden }) => !hidden);
  const pages = commands.map(async (entry) => {
    const { default: command } = await entry.load();
    const { program, flags } = programFor(entry, command);
    const options = visible(program).map((option) => {
      const flag = flags.find((each) => each.option === option);
      return { option, parameter: parametersOf(command).find(({ name }) => name === flag?.name) };
    });
    return { ...entry, example: command.example, program, options, command };
  });
  const own = builtins.map((builtin) => {
    const program = programForBuiltin(builtin);
    return { ...builtin, program, options: visible(program).map((option) => ({ option })) };
  });
  return [...(await Promise.all(pages)), ...own];
}
