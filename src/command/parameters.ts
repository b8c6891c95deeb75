import * as z from 'zod';
import type { ErrorCode } from '../report/errors.ts';
import type { Assertable } from '../report/fields.ts';
import type { Command } from './define.ts';

/** A parameter's JSON Schema, with the notes that its definition added through `.meta()`. */
export interface ParameterSchema {
  type?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  items?: ParameterSchema;
  /** It names a file of this kind. */
  file?: 'mesh' | 'image' | 'any';
  /** Usual values, where others are allowed too. */
  choices?: string[];
  /** What the help calls its value, where the type does not say enough. */
  placeholder?: string;
  /** As text, it may also be an axis: `z`, `-x`. */
  isDirection?: boolean;
  /** It means the same in every command. */
  isCommon?: boolean;
  /** The code of the error for a bad value, if not INVALID_ARGUMENT. */
  errorCode?: ErrorCode;
}

export interface Parameter extends ParameterSchema {
  name: string;
  isRequired: boolean;
}

const cache = new WeakMap<Command, Parameter[]>();

/** A command's parameters as plain data, for flags, help, completions, MCP and the docs. */
export function parametersOf(command: Command): Parameter[] {
  let parameters = cache.get(command);
  if (!parameters) {
    const { properties = {}, required = [] } = z.toJSONSchema(command.schema, { io: 'input', unrepresentable: 'any' });
    parameters = Object.entries(properties).map(([name, schema]) => ({
      ...(schema as ParameterSchema),
      name,
      isRequired: required.includes(name),
    }));
    cache.set(command, parameters);
  }
  return parameters;
}

/** The fields that `expectations` can name. */
export function assertableFields({ fields = {} }: Command): [string, Assertable<never>[string]][] {
  return Object.entries(fields).filter(([, field]) => !('shape' in field) || field.shape !== 'detail');
}

/** Whether it gives a verdict, at least when asked for one. */
export function canJudge(command: Command): boolean {
  const { fields, exitCode, rejectsWithError, picture } = command;
  const readsMeshes = parametersOf(command).some(({ file }) => file === 'mesh');
  return Boolean(fields || exitCode || rejectsWithError) || (readsMeshes && picture !== 'always');
}

/** `plane_origin` is `--plane-origin`, `maxAttempts` is `--max-attempts`, and `reference_path` is `--reference`. */
export function flagOf(name: string): string {
  const words = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`).replace(/_path$/, '');
  return `--${words.replaceAll('_', '-')}`;
}
