import { CommanderError, type Command as Program } from 'commander';
import type { Command, CommandEntry } from '../command/define.ts';
import { toEnvelope } from '../report/errors.ts';
import { builtins, programForBuiltin } from './builtins.ts';
import { asTyped, checkStrayWords, checkSubcommand, usageError } from './mistakes.ts';
import { print } from './output.ts';
import { listCommands, listFields, showOverview } from './overview.ts';
import { programFor, takesSeveral } from './program.ts';
import { runCommand } from './run.ts';

function parse(program: Program, argv: string[], example: string): Program {
  return program.addHelpText('after', `\nExample:\n  meshcheck ${example}`).parse(argv, { from: 'user' });
}

/** Runs one command line and returns its exit code. Only the command that it names is loaded. */
export async function main(commandLine: string[], commands: readonly CommandEntry[]): Promise<number> {
  const wantsJson = commandLine.includes('--json');
  const words = commandLine.filter((word) => word !== '--json');
  const argv = words[0] === 'help' ? [...words.slice(1), '--help'] : words;
  const [first, second] = argv;
  const builtin = builtins.find(({ name }) => name === first);
  const entry =
    commands.find(({ name }) => name === `${first} ${second}`) ?? commands.find(({ name }) => name === first);
  const subcommands = commands.filter(({ name }) => name.startsWith(`${entry?.name ?? first} `));
  const name = entry?.name ?? builtin?.name ?? (subcommands.length > 0 ? first : undefined);
  const rest = argv.slice(name?.split(' ').length);
  let command: Command | undefined;
  try {
    if (entry) {
      command = (await entry.load()).default;
      const { program, flags } = programFor(entry, command);
      program.addHelpText('after', listFields.bind(null, command));
      program.addHelpText('after', () => listCommands(subcommands, 'Subcommands:'));
      if (!rest.includes('--help')) checkSubcommand(entry.name, rest[0] ?? '', subcommands);
      parse(program, wantsJson ? ['--json', ...rest] : rest, command.example);
      if (takesSeveral(command)) checkStrayWords(entry.name, program.args, subcommands);
      return await runCommand({ name: entry.name, command, program, flags, commands });
    }
    if (builtin) await builtin.run(parse(programForBuiltin(builtin), rest, builtin.example), commands);
    else showOverview(name, rest, commands);
    return 0;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const typed = name ? `meshcheck ${name}` : 'meshcheck';
    const envelope = toEnvelope(error instanceof CommanderError ? usageError(error, typed) : error);
    if (wantsJson) print(`${JSON.stringify(envelope)}\n`);
    else console.error((await import('./terminal.ts')).formatError(command ? asTyped(envelope, command) : envelope));
    return 2;
  }
}
