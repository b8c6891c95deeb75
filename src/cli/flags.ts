import { Option, type Command as Program } from 'commander';
import { asNumber, parseInlineJson } from '../command/arguments.ts';
import type { Command } from '../command/define.ts';
import { flagOf, type Parameter, parametersOf } from '../command/parameters.ts';
import { MeshcheckError } from '../report/errors.ts';
import { formatValue } from '../report/text.ts';

/** A command-line option, and the parameter or expectation that it sets. */
export interface Flag {
  option: Option;
  name: string;
  isExpectation: boolean;
}

export const EXPECTATIONS = 'Expectations, as flags:';

// If the last of a repeated flag won, the earlier ones' checks would be dropped unnoticed. So they add up, or are refused.
const collect = (value: string, earlier: unknown): unknown => [earlier ?? [], value].flat();

function once(flag: string): typeof collect {
  return (value, earlier) => {
    if (earlier === undefined) return value;
    throw new MeshcheckError('INVALID_ARGUMENT', `${flag} is given twice.`, 'Give it once. A list takes commas.');
  };
}

function placeholderOf({ type, file, items, enum: choices, name, placeholder }: Parameter): string {
  if (placeholder) return placeholder;
  if (file) return 'file';
  if (choices || type === 'string') return choices ? 'name' : (name.split('_').at(-1) ?? 'text');
  if (type === 'number' || type === 'integer') return 'n';
  if (type === 'array' && items?.type !== 'object') return items?.type === 'number' ? 'x,y,z' : 'list';
  return 'json|file';
}

function optionsFor(parameter: Parameter): Option[] {
  const flag = flagOf(parameter.name);
  const description = parameter.description ?? '';
  if (parameter.type === 'boolean') {
    // Both forms work; the help shows the one that changes the default.
    const isOn = parameter.default === true;
    return [
      new Option(flag, description).hideHelp(isOn),
      new Option(`--no-${flag.slice(2)}`, `Turn off: ${description}`).hideHelp(!isOn),
    ];
  }
  const choices = parameter.enum ?? parameter.items?.enum;
  const notes = [
    choices?.join(', '),
    parameter.isRequired ? 'required' : undefined,
    parameter.default === undefined ? undefined : `default ${formatValue([parameter.default].flat().join(','))}`,
  ].filter((note) => note !== undefined && note !== 'default ');
  const option = new Option(
    `${flag} <${placeholderOf(parameter)}>`,
    notes.length > 0 ? `${description} (${notes.join('; ')})` : description,
  );
  if (parameter.name === 'expectations') option.argParser(collect);
  else if (parameter.type === 'array') option.argParser(once(flag));
  return [option];
}

function expectationFlags({ fields = {}, input }: Command): Flag[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const shape = 'shape' in field ? field.shape : undefined;
    if (shape === 'detail' || name in input) return [];
    const flag = flagOf(name);
    const isList = typeof shape === 'object' ? 'list' in shape : shape === undefined;
    const options =
      shape === 'flag'
        ? [new Option(flag, field.description), new Option(`--no-${flag.slice(2)}`).hideHelp()]
        : [
            new Option(`${flag} <${typeof shape === 'string' ? shape : 'json'}>`, field.description).argParser(
              isList ? collect : once(flag),
            ),
          ];
    return options.map((option) => ({
      option: option.helpGroup(EXPECTATIONS),
      name,
      isExpectation: true,
    }));
  });
}

export function flagsOf(command: Command): Flag[] {
  const own = parametersOf(command)
    .filter(({ name }) => !command.positionals.includes(name))
    .flatMap((parameter) =>
      optionsFor(parameter).map((option) => ({
        option: parameter.isCommon
          ? option.helpGroup(parameter.name === 'full' ? 'Output:' : 'Reading the mesh:')
          : option,
        name: parameter.name,
        isExpectation: false,
      })),
    );
  if (!command.hasExpectationFlags) return own;
  const tolerance = new Option('--tolerance <json>', 'For every bare number: {"relative": 0.01, "absolute": 0}');
  return [
    ...own,
    { option: tolerance.helpGroup(EXPECTATIONS), name: 'tolerance', isExpectation: true },
    ...expectationFlags(command),
  ];
}

/** `8000`, `20,20,20`, or JSON for a tolerance or a range. */
function expectationFromFlag(name: string, value: string | string[] | boolean): unknown {
  if (typeof value === 'boolean') return value;
  if (Array.isArray(value)) {
    const isPoint = (each: unknown): boolean => Array.isArray(each) && typeof each[0] === 'number';
    return value.map((text) => expectationFromFlag(name, text)).flatMap((each) => (isPoint(each) ? [each] : each));
  }
  if (/^\s*[[{]/.test(value)) return parseInlineJson(name, value, 'INVALID_EXPECTATION');
  const parts = value.split(',').map(asNumber);
  return parts.length === 1 ? parts[0] : parts.length === 3 ? parts : value;
}

/** The parameters that a parsed command line's flags set. Expectations given as flags override those of a file. */
export function argumentsFrom(program: Program, flags: Flag[]): Record<string, unknown> {
  const given: Record<string, unknown> = {};
  const expected: Record<string, unknown> = {};
  for (const { option, name, isExpectation } of flags) {
    if (program.getOptionValueSource(option.attributeName()) !== 'cli') continue;
    const value = program.getOptionValue(option.attributeName());
    if (isExpectation) expected[name] = expectationFromFlag(name, value);
    else given[name] = value;
  }
  if (Object.keys(expected).length > 0) given.expectations = [given.expectations ?? [], expected].flat();
  return given;
}
