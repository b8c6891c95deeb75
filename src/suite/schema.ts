import type { Command, CommandEntry } from '../command/define.ts';
import { assertableFields, type Parameter, parametersOf } from '../command/parameters.ts';
import { portableSchema, type Schema } from '../command/schema.ts';
import { firstFileOf, fitsInSuite } from './plan.ts';

const COMMON = { run: { description: 'The command' }, name: { description: 'What the reports call this check' } };
const FILES = {
  description: 'Patterns for the first file, from the folder of this suite. Each match is one job',
  anyOf: [{ type: 'string' }, { type: 'array', items: { type: 'string' }, minItems: 1 }],
};

function propertyOf(parameter: Parameter, command: Command): Schema {
  const { name, description, choices } = parameter;
  if (choices) return { description, examples: choices };
  const schema = portableSchema({ ...parameter });
  // An object may be given as the path of a file, and a list as text with commas.
  if (schema.type === 'object' || schema.type === 'array') schema.type = [schema.type, 'string'];
  if (name !== 'expectations') return schema;
  const fields = assertableFields(command).map(([key, field]) => [key, { description: field.description }]);
  const tolerance = { description: 'For targets that name none: {relative, absolute}' };
  return { ...schema, properties: { ...Object.fromEntries(fields), tolerance }, additionalProperties: false };
}

/** The JSON Schema of a suite file, for editors. */
export async function suiteSchema(commands: readonly CommandEntry[]): Promise<Schema> {
  const loaded = await Promise.all(commands.map(async ({ name, load }) => ({ name, command: (await load()).default })));
  const usable = loaded.filter(({ command }) => fitsInSuite(command));
  const rules = usable.map(({ name, command }) => {
    const own = Object.fromEntries(parametersOf(command).map((each) => [each.name, propertyOf(each, command)]));
    return {
      if: { properties: { run: { const: name } }, required: ['run'] },
      // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
      then: {
        properties: { ...COMMON, ...(firstFileOf(command) && { files: FILES }), ...own },
        additionalProperties: false,
      },
    };
  });
  const run = { enum: usable.map(({ name }) => name) };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'meshcheck suite',
    type: 'object',
    properties: {
      $schema: { type: 'string' },
      checks: {
        type: 'array',
        minItems: 1,
        items: { type: 'object', properties: { run }, required: ['run'], allOf: rules },
      },
    },
    required: ['checks'],
    additionalProperties: false,
  };
}
