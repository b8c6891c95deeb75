import type * as z from 'zod';
import { readDataFile } from '../load/files.ts';
import { MeshcheckError, messageOf } from '../report/errors.ts';
import { isRecord } from '../report/expectations.ts';
import { suggest } from '../report/text.ts';
import type { Command, Context } from './define.ts';
import { type Parameter, type ParameterSchema, parametersOf } from './parameters.ts';

type Paths = Pick<Context, 'inputPath'>;

const NUMBER = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

/** Text that is not a number stays text, so that the error shows what was typed. */
export const asNumber = (text: string): number | string => (NUMBER.test(text) ? Number(text) : text);

export function parseInlineJson(name: string, text: string, code: ParameterSchema['errorCode']): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const hint = 'Put keys in double quotes and the whole in single quotes, or give the path of a JSON or YAML file.';
    throw new MeshcheckError(code ?? 'INVALID_ARGUMENT', `"${name}" is not valid JSON: ${messageOf(error)}`, hint);
  }
}

/** Reads a value that arrived as text, from a flag or from a client that sends everything as a string. */
async function fromText(name: string, text: string, schema: ParameterSchema, context: Paths): Promise<unknown> {
  const { type, items, errorCode } = schema;
  if (type === 'string') return schema.enum?.find((choice) => choice.toLowerCase() === text.toLowerCase()) ?? text;
  if (type === 'number' || type === 'integer') return asNumber(text);
  if (type === 'boolean') return text === 'true' || (text === 'false' ? false : text);
  if (/^\s*[[{]/.test(text)) return parseInlineJson(name, text, errorCode);
  if (type === 'object' || /\.(json|ya?ml)$/i.test(text)) return readDataFile(context.inputPath(text), errorCode);
  if (type !== 'array') return asNumber(text);
  const [, sign, axis] = (schema.isDirection && /^([+-]?)([xyz])$/i.exec(text)) || [];
  if (axis) return [...'xyz'].map((each) => (each === axis.toLowerCase() ? Number(`${sign}1`) : 0));
  const itemSchema = { ...items, type: items?.type ?? 'string' };
  return Promise.all(text.split(',').map((item) => fromText(name, item.trim(), itemSchema, context)));
}

/** Expectations from several places, such as a file and flags. A later one overrides an earlier. */
async function merged(parameter: Parameter, sources: unknown[], context: Paths): Promise<unknown> {
  const read = (each: unknown): unknown =>
    typeof each === 'string' ? fromText(parameter.name, each, parameter, context) : each;
  const objects = await Promise.all(sources.map(read));
  return objects.every(isRecord) ? Object.assign({}, ...objects) : objects.find((each) => !isRecord(each));
}

function errorFor(issue: z.core.$ZodIssue, parameters: Parameter[], otherKeys: string[]): MeshcheckError {
  const parameter = parameters.find(({ name }) => name === issue.path[0]);
  const code = issue.path.includes('region') ? 'INVALID_REGION' : (parameter?.errorCode ?? 'INVALID_ARGUMENT');
  const path = issue.path.join('.');
  if (!parameter && issue.code === 'unrecognized_keys') {
    const names = [...parameters.map(({ name }) => name), ...otherKeys];
    return new MeshcheckError(code, `There is no parameter "${issue.keys[0]}".`, suggest(issue.keys[0], names));
  }
  const hint = parameter?.description
    ? `${parameter.name}: ${parameter.description}.`
    : 'See the help for this command.';
  if (issue.input === undefined) return new MeshcheckError(code, `"${path}" is missing.`, hint);
  if (issue.code === 'invalid_value') {
    const choices = `Use one of: ${issue.values.join(', ')}.`;
    return new MeshcheckError(code, `"${path}" cannot be ${JSON.stringify(issue.input)}.`, choices);
  }
  const problem = issue.message.replace(/^Invalid input: /, '');
  const given = issue.code === 'invalid_type' && typeof issue.input === 'string' ? ` ("${issue.input}")` : '';
  return new MeshcheckError(
    code,
    `"${path}" is not valid: ${problem[0].toLowerCase()}${problem.slice(1)}${given}.`,
    hint,
  );
}

/**
 * Checks the arguments of a call from any transport. A null stands for a parameter left out. `otherKeys` are those
 * that the transport has taken for itself, which a misspelt key may have meant.
 */
export async function parseArguments(
  command: Command,
  given: Record<string, unknown>,
  context: Paths,
  otherKeys: string[] = [],
): Promise<Record<string, unknown> & { full: boolean }> {
  const parameters = parametersOf(command);
  const entries: [string, unknown][] = [];
  for (const [name, value] of Object.entries(given)) {
    const parameter = parameters.find((each) => each.name === name);
    if (!parameter) entries.push([name, value]);
    else if (typeof value === 'string') entries.push([name, await fromText(name, value, parameter, context)]);
    else if (name === 'expectations' && Array.isArray(value))
      entries.push([name, await merged(parameter, value, context)]);
    else if (value !== null) entries.push([name, parameter.choices && Array.isArray(value) ? value.join() : value]);
  }
  const parsed = command.schema.safeParse(Object.fromEntries(entries), { reportInput: true, jitless: true });
  if (parsed.success) return parsed.data as { full: boolean };
  // A misspelt name also leaves the right one missing; the misspelling is the cause.
  const { issues } = parsed.error;
  throw errorFor(issues.find((issue) => issue.code === 'unrecognized_keys') ?? issues[0], parameters, otherKeys);
}
