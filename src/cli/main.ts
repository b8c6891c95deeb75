import { existsSync } from 'node:fs';
import { CommanderError, type Command as Program } from 'commander';
import type { CommandEntry } from '../command/define.ts';
import { MeshcheckError, toEnvelope } from '../report/errors.ts';
import { suggest } from '../report/text.ts';
import { builtins, programForBuiltin } from './builtins.ts';
import { print } from './output.ts';
import { listCommands, listFields, showOverview } from './overview.ts';
import { programFor } from './program.ts';
import { runCommand } from './run.ts';

/** Commander's own errors, as the envelope that every error gets. */
function usageError(error: CommanderError, name: string): MeshcheckError {
  const [problem, guess] = error.message.replace(/^error: /, '').split('\n');
  const hint = guess ? guess.replace(/^\(|\)$/g, '') : `See ${name} --help.`;
  return new MeshcheckError(
    'INVALID_ARGUMENT',
    `${problem[0].toUpperCase()}${problem.slice(1).replace(/\.$/, '')}.`,
    hint,
  );
}

/** A misspelt subcommand would otherwise be taken for a file. */
function checkSubcommand(group: string, word: string | undefined, subcommands: CommandEntry[]): void {
  if (subcommands.length === 0 || !/^[a-z][a-z_-]*$/i.test(word ?? '') || existsSync(word ?? '')) return;
  const names = subcommands.map(({ name }) => name.slice(group.length + 1));
  const message = `"${word}" is neither a file nor a subcommand of ${group}.`;
  throw new MeshcheckError('INVALID_ARGUMENT', message, suggest(word ?? '', names));
}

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
  try {
    if (entry) {
      const { default: command } = await entry.load();
      const { program, flags } = programFor(entry, command);
      program.addHelpText('after', () => listFields(command));
      program.addHelpText('after', () => listCommands(subcommands, 'Subcommands:'));
      if (!rest.includes('--help')) checkSubcommand(entry.name, rest[0], subcommands);
      parse(program, wantsJson ? ['--json', ...rest] : rest, command.example);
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
    else console.error((await import('./terminal.ts')).formatError(envelope));
    return 2;
  }
}
