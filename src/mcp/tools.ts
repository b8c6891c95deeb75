import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import type { Command, CommandEntry } from '../command/define.ts';
import { assertableFields, type Parameter, parametersOf } from '../command/parameters.ts';
import { portableSchema, type Schema } from '../command/schema.ts';
import { MeshcheckError } from '../report/errors.ts';
import { suggest } from '../report/text.ts';

/** The instructions describe these once, where a schema would repeat them in every tool. */
const isExplained = ({ isCommon, errorCode }: Parameter): boolean =>
  isCommon === true || errorCode === 'INVALID_REGION';

function propertyOf(parameter: Parameter, command: Command): Schema {
  if (isExplained(parameter)) return { type: parameter.type };
  if (parameter.name !== 'expectations' || !command.fields) return portableSchema({ ...parameter });
  const names = assertableFields(command).map(([name]) => name);
  // Any other command's report shows the names.
  return command.hasExpectationFlags ? { type: 'object', description: `Keys: ${names.join(' ')}` } : { type: 'object' };
}

export function toolOf({ tool, summary }: CommandEntry, command: Command): Tool {
  const parameters = parametersOf(command);
  const properties = Object.fromEntries(parameters.map((each) => [each.name, propertyOf(each, command)]));
  if (command.picture === 'on_request') properties.include_render = { type: 'boolean' };
  const required = parameters.filter(({ isRequired }) => isRequired).map(({ name }) => name);
  const writes = command.writesFiles === true;
  return {
    name: tool,
    description: summary,
    inputSchema: { type: 'object', properties, ...(required.length > 0 && { required }) },
    annotations: { readOnlyHint: !writes, destructiveHint: writes, idempotentHint: true, openWorldHint: false },
  };
}

/** The commands picked by a comma-separated list of groups, such as `inspect`, and tool names. */
export function pickTools(commands: readonly CommandEntry[], list: string): CommandEntry[] {
  const namesOf = ({ name, tool }: CommandEntry): string[] => [name.split(' ')[0], tool];
  const known = [...new Set(commands.flatMap(namesOf))];
  const picked = list.split(',').map((word) => word.trim());
  const unknown = picked.find((word) => !known.includes(word));
  if (unknown !== undefined)
    throw new MeshcheckError('INVALID_ARGUMENT', `There is no tool or group "${unknown}".`, suggest(unknown, known));
  return commands.filter((entry) => namesOf(entry).some((name) => picked.includes(name)));
}
