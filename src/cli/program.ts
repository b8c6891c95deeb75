// A command as commander sees it. The help, the completions and the reference all read this.
import { Option, Command as Program } from 'commander';
import type { Command, CommandEntry } from '../command/define.ts';
import { canJudge, parametersOf } from '../command/parameters.ts';
import { REPORT_FILES } from '../suite/report-kinds.ts';
import { EXPECTATIONS, type Flag, flagsOf } from './flags.ts';
import { print } from './output.ts';

const OUTPUT = 'Output:';
const REPORTS = 'Reports for CI:';

export function createProgram(name: string, description: string): Program {
  return new Program(name)
    .description(description)
    .helpOption('-h, --help', 'Show this help')
    .exitOverride()
    .configureOutput({ writeOut: print, outputError: () => {} });
}

function takesMeshes(command: Command, count: number): boolean {
  const meshes = parametersOf(command).filter(
    ({ name, file }) => file === 'mesh' && command.positionals.includes(name),
  );
  return meshes.length === count && command.positionals.length === count;
}

/** A command on one mesh takes several, as a shell's glob gives them. */
export const takesSeveral = (command: Command): boolean => takesMeshes(command, 1) && command.picture !== 'always';

function ownOptions(command: Command): Option[] {
  const options: Option[] = [];
  const add = (group: string, flags: string, description: string): number =>
    options.push(new Option(flags, description).helpGroup(group));
  if (takesMeshes(command, 2))
    add('Options:', '--rev <revision>', 'Give one mesh, and compare it with itself at this git revision');
  if (command.picture) {
    const note = command.picture === 'always' ? " (default: the mesh's name, with .png)" : '';
    add(OUTPUT, '-o, --output <file.png>', `Write the picture here${note}`);
  }
  add(OUTPUT, '--json', 'Print the report as JSON');
  if (command.pins)
    add(OUTPUT, '--emit-expectations', 'Print expectations that pin the part as it is now; for several files, a suite');
  if (!canJudge(command)) return options;
  for (const { kind, extensions, description } of REPORT_FILES)
    add(REPORTS, `--${kind} <file${extensions[0]}>`, description);
  add(REPORTS, '--github', 'In GitHub Actions, annotate the files and add to the step summary');
  return options;
}

/** A program with one command's arguments and options, and the flags among them that set a parameter. */
export function programFor(entry: CommandEntry, command: Command): { program: Program; flags: Flag[] } {
  const program = createProgram(`meshcheck ${entry.name}`, entry.summary);
  const parameters = parametersOf(command);
  command.positionals.forEach((name, i) => {
    const { isRequired, description, default: byDefault } = parameters.find((each) => each.name === name) ?? {};
    const label = `${command.positionalLabels[i]}${takesSeveral(command) ? '...' : ''}`;
    const isNeeded = isRequired && !(i === 1 && takesMeshes(command, 2));
    const note = takesSeveral(command) ? ', or several' : byDefault === undefined ? '' : ` (default ${byDefault})`;
    program.argument(isNeeded ? `<${label}>` : `[${label}]`, `${description}${note}`);
  });
  if (takesMeshes(command, 2))
    program.usage(`[options] ${command.positionalLabels.map((label) => `<${label}>`).join(' ')}`);
  const flags = flagsOf(command);
  const options = [...flags.map(({ option }) => option), ...ownOptions(command)];
  // The help lists groups in the order that it meets them.
  const groups = ['Options:', OUTPUT, 'Reading the mesh:', REPORTS, EXPECTATIONS];
  const rankOf = (option: Option): number => groups.indexOf(option.helpGroupHeading ?? groups[0]);
  for (const option of options.toSorted((a, b) => rankOf(a) - rankOf(b))) program.addOption(option);
  program.addHelpOption(new Option('-h, --help', 'Show this help').helpGroup(OUTPUT));
  return { program, flags };
}
