import { parse } from 'node:path';
import type { Command as Program } from 'commander';
import type { Command, CommandEntry } from '../command/define.ts';
import { execute } from '../command/execute.ts';
import { parametersOf } from '../command/parameters.ts';
import { savePictures } from '../command/pictures.ts';
import { checkOutputPath } from '../load/files.ts';
import { expectationFromFlag, type Flag, flagsOf } from './flags.ts';
import { formatReport, printable } from './terminal.ts';

/** Gives a commander program one command's arguments, flags and help. */
function describe(program: Program, command: Command, flags: Flag[]): void {
  const parameters = parametersOf(command);
  command.positionals.forEach((name, i) => {
    const parameter = parameters.find((each) => each.name === name);
    const label = command.positionalLabels[i];
    program.argument(parameter?.isRequired ? `<${label}>` : `[${label}]`, parameter?.description);
  });
  for (const { option } of flags) program.addOption(option);
  if (command.picture) program.option('-o, --output <file.png>', 'Write the picture here');
  program.option('--json', 'Print the report as JSON');
  program.addHelpText('after', `\nExample:\n  meshcheck ${command.example}`);
}

function argumentsOf(program: Program, command: Command, flags: Flag[]): Record<string, unknown> {
  const given: Record<string, unknown> = Object.fromEntries(
    program.args.map((value, i) => [command.positionals[i], value]),
  );
  const expected: Record<string, unknown> = {};
  for (const { option, name, isExpectation } of flags) {
    if (program.getOptionValueSource(option.attributeName()) !== 'cli') continue;
    const value = program.getOptionValue(option.attributeName());
    if (isExpectation) expected[name] = expectationFromFlag(name, value);
    else given[name] = value;
  }
  if (Object.keys(expected).length > 0)
    given.expectations = given.expectations ? [given.expectations, expected] : expected;
  return given;
}

/** Parses the rest of the command line for one command, runs it and prints its report. Returns the exit code. */
export async function runCommand(
  program: Program,
  entry: CommandEntry,
  argv: string[],
  commands: readonly CommandEntry[],
): Promise<number> {
  const { default: command } = await entry.load();
  const flags = flagsOf(command);
  describe(program, command, flags);
  program.parse(argv, { from: 'user' });
  const given = argumentsOf(program, command, flags);
  const { json, output = command.picture === 'always' ? `${parse(program.args[0]).name}.png` : undefined } =
    program.opts();
  if (output !== undefined) checkOutputPath(output, { extensions: ['.png'] });

  const result = await execute(command, given, { commands, wantsPictures: output !== undefined });
  const written = savePictures(result, output);
  if (json) console.log(JSON.stringify(result.report));
  else {
    console.log(formatReport(result.report, command.view(result.report), given.full === true));
    for (const file of written) console.log(`\nWrote ${printable(file)}`);
  }
  return result.exitCode;
}
