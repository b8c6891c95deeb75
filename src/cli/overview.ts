import { Help } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type { Command, CommandEntry } from '../command/define.ts';
import { assertableFields } from '../command/parameters.ts';
import { MeshcheckError } from '../report/errors.ts';
import { suggest } from '../report/text.ts';
import { builtins } from './builtins.ts';
import { createProgram } from './program.ts';

type Listed = Pick<CommandEntry, 'name' | 'summary'>;

const EXAMPLES = `Examples:
  meshcheck validate part.stl                 Is it a sound solid?
  meshcheck validate part.stl --volume 8000   Is it what was meant?
  meshcheck inspect part.stl -o part.png      Measure it, and show its defects
  meshcheck inspect thickness --help          The options of one command

Meshes: STL, OBJ, PLY, OFF, 3MF, glTF and GLB.
Exit codes: 0 passed, or nothing to judge; 1 a check failed; 2 could not run; 3 stop.`;

const groupOf = ({ name }: Listed): string => name.split(' ')[0];

/** The help's list of commands, with a blank line between groups. */
export function listCommands(listed: readonly Listed[], title = 'Commands:'): string {
  if (listed.length === 0) return '';
  const help = new Help();
  help.prepareContext({ helpWidth: process.stdout.columns || 120 });
  const width = Math.max(...listed.map(({ name }) => name.length));
  const groups = [...new Set(listed.map(groupOf))].map((group) =>
    listed
      .filter((each) => groupOf(each) === group)
      .map(({ name, summary }) => help.formatItem(name, width, summary, help))
      .join('\n'),
  );
  return `\n${title}\n${groups.join('\n\n')}`;
}

/** The help's list of what `--expectations` can assert, unless the flags have shown it. */
export function listFields(command: Command): string {
  const names = command.hasExpectationFlags ? [] : assertableFields(command).map(([name]) => name);
  if (names.length === 0) return '';
  return `\nFields for --expectations:\n${new Help().boxWrap(names.join(', '), 78).replace(/^/gm, '  ')}`;
}

function hintFor(word: string, known: string[], commands: readonly CommandEntry[]): string {
  const meant = commands.find(({ name, tool }) => name.endsWith(` ${word}`) || tool === word);
  if (meant) return `Did you mean "meshcheck ${meant.name}"?`;
  return word.includes('.') ? `Put a command before the file: meshcheck validate ${word}.` : suggest(word, known);
}

/** For a command line that names no command: the help of the tool or of a group, or else an error. */
export function showOverview(group: string | undefined, argv: string[], commands: readonly CommandEntry[]): void {
  const listed = group ? commands.filter((entry) => groupOf(entry) === group) : [...commands, ...builtins];
  const example = group ? `Example:\n  meshcheck ${listed[0].name} --help` : EXAMPLES;
  const program = createProgram(group ? `meshcheck ${group}` : 'meshcheck', group ? '' : manifest.description)
    .usage('<command> [options]')
    .version(manifest.version, '-V, --version', 'Show the version')
    .addHelpText('after', () => `${listCommands(listed)}\n\n${example}`);
  if (/^[^-]/.test(argv[0] ?? '')) {
    const words = new Set(listed.map(({ name }) => name.split(' ')[group ? 1 : 0]));
    throw new MeshcheckError(
      'INVALID_ARGUMENT',
      `There is no command "${argv[0]}".`,
      hintFor(argv[0], [...words], commands),
    );
  }
  program.parse(argv.length > 0 ? argv : ['--help'], { from: 'user' });
}
