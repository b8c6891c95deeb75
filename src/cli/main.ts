import { CommanderError, Command as Program } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type { CommandEntry } from '../command/define.ts';
import { MeshcheckError, toEnvelope } from '../report/errors.ts';
import { runCommand } from './run.ts';
import { formatError } from './terminal.ts';

const EXIT_CODES = 'Exit codes: 0 passed, or nothing to judge; 1 a check failed; 2 could not run; 3 stop.';

function createProgram(name: string, description: string): Program {
  return new Program(name)
    .description(description)
    .helpOption('-h, --help', 'Show this help')
    .exitOverride()
    .configureOutput({ outputError: () => {} });
}

/** The help's list of the commands whose names start with `prefix`. */
function listCommands(commands: readonly CommandEntry[], prefix: string): string {
  const listed = commands.filter(({ name }) => name.startsWith(prefix));
  if (listed.length === 0) return '';
  const width = Math.max(...listed.map(({ name }) => name.length));
  return `\nCommands:\n${listed.map(({ name, summary }) => `  ${name.padEnd(width)}  ${summary}`).join('\n')}`;
}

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

/** For a command line that names no command: the help of the tool or of one group, or an error. */
function runOverview(program: Program, group: string, argv: string[], commands: readonly CommandEntry[]): number {
  program.usage('<command> [options]').version(manifest.version, '-V, --version', 'Show the version');
  program.addHelpText(
    'after',
    `${listCommands(commands, group)}\n\nExample:\n  meshcheck ${group ? `${group}<command> --help` : 'validate part.stl --volume 8000'}\n\n${EXIT_CODES}`,
  );
  const words = commands
    .filter(({ name }) => name.startsWith(group))
    .map(({ name }) => name.slice(group.length).split(' ')[0]);
  // Hidden commands, so that commander can suggest the nearest.
  for (const word of new Set(words)) program.command(word, { hidden: true });
  program
    .helpCommand(false)
    .option('--json', 'Print reports and errors as JSON')
    .parse(argv.length > 0 ? argv : ['--help'], { from: 'user' });
  return 2;
}

/** Runs one command line and returns its exit code. Only the command that it names is loaded. */
export async function main(commandLine: string[], commands: readonly CommandEntry[]): Promise<number> {
  const wantsJson = commandLine.includes('--json');
  const argv =
    commandLine[0] === 'help' ? [...commandLine.slice(1), '--help'] : commandLine.filter((word) => word !== '--json');
  const entry =
    commands.find(({ name }) => name === `${argv[0]} ${argv[1]}`) ?? commands.find(({ name }) => name === argv[0]);
  const group = commands.some(({ name }) => name.startsWith(`${argv[0]} `)) ? `${argv[0]} ` : '';
  const name = `meshcheck ${entry?.name ?? group}`.trim();
  try {
    if (argv[0] === 'mcp') {
      const program = createProgram('meshcheck mcp', 'Serve the commands as MCP tools').option('--tools <list>');
      const { tools } = program.parse(argv.slice(1), { from: 'user' }).opts();
      await (await import('../mcp/stdio.ts')).serveStdio(commands, tools);
      return 0;
    }
    if (!entry)
      return runOverview(createProgram(name, manifest.description), group, argv.slice(group ? 1 : 0), commands);
    const program = createProgram(name, entry.summary).addHelpText('after', listCommands(commands, `${entry.name} `));
    const rest = argv.slice(entry.name.split(' ').length);
    return await runCommand(program, entry, wantsJson ? ['--json', ...rest] : rest, commands);
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const envelope = toEnvelope(error instanceof CommanderError ? usageError(error, name) : error);
    if (wantsJson) console.log(JSON.stringify(envelope));
    else console.error(formatError(envelope));
    return 2;
  }
}
