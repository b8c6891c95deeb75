// Errors about a command line, in the command line's own terms.
import { existsSync } from 'node:fs';
import type { CommanderError } from 'commander';
import type { Command, CommandEntry } from '../command/define.ts';
import { flagOf, parametersOf } from '../command/parameters.ts';
import { type ErrorEnvelope, MeshcheckError } from '../report/errors.ts';
import { suggest } from '../report/text.ts';

/** Commander's own errors, as the envelope that every error gets. */
export function usageError(error: CommanderError, name: string): MeshcheckError {
  const [problem, guess] = error.message.replace(/^error: /, '').split('\n');
  const hint = guess ? guess.replace(/^\(|\)$/g, '') : `See ${name} --help.`;
  return new MeshcheckError(
    'INVALID_ARGUMENT',
    `${problem[0].toUpperCase()}${problem.slice(1).replace(/\.$/, '')}.`,
    hint,
  );
}

const isNoFile = (word: string): boolean => /^[a-z][a-z_-]*$/i.test(word) && !existsSync(word);

/** A misspelt subcommand would otherwise be taken for a file. */
export function checkSubcommand(group: string, word: string, subcommands: CommandEntry[]): void {
  if (subcommands.length === 0 || !isNoFile(word)) return;
  const names = subcommands.map(({ name }) => name.slice(group.length + 1));
  const message = `"${word}" is neither a file nor a subcommand of ${group}.`;
  throw new MeshcheckError('INVALID_ARGUMENT', message, suggest(word, names));
}

/** So would a subcommand that comes after the file, or a value after a flag that takes none. */
export function checkStrayWords(group: string, args: string[], subcommands: CommandEntry[]): void {
  for (const word of args.filter(isNoFile)) {
    const refusal = (hint: string): Error => new MeshcheckError('INVALID_ARGUMENT', `"${word}" is not a file.`, hint);
    if (subcommands.some(({ name }) => name === `${group} ${word}`))
      throw refusal(`Put the subcommand first: meshcheck ${group} ${word} ${args[0]}.`);
    if (/^(true|false|yes|no)$/.test(word)) throw refusal('A switch takes no value: write --name or --no-name.');
  }
}

/** Names each parameter as it is typed: `--plane-origin` or `MESH`. */
export function asTyped(error: ErrorEnvelope, command: Command): ErrorEnvelope {
  if (error.code !== 'INVALID_ARGUMENT' && error.code !== 'INVALID_REGION') return error;
  // A suite's errors are about its file, which uses the parameters' own names.
  if (command.runsJobs) return error;
  const names = new Set(parametersOf(command).map(({ name }) => name));
  const retype = (text: string): string =>
    text.replace(/^"(\w+)"|^(\w+)(?=: )|(?<= )([a-z]+(?:_[a-z]+)+)(?=[ ,]|\.$)/g, (found, ...groups) => {
      const name = groups[0] ?? groups[1] ?? groups[2];
      if (!names.has(name)) return found;
      return command.positionalLabels[command.positionals.indexOf(name)] ?? flagOf(name);
    });
  return { code: error.code, message: retype(error.message), hint: retype(error.hint) };
}
