import { isRecord } from '../report/expectations.ts';

export type Schema = Record<string, unknown>;

const KEYWORDS = ['type', 'description', 'enum', 'default', 'required', 'minimum', 'maximum', 'minItems', 'maxItems'];

/** zod gives every integer the limits of a float. */
const saysSomething = (value: unknown): boolean =>
  value !== undefined && Math.abs(Number(value)) !== Number.MAX_SAFE_INTEGER;

/** A JSON Schema in the keywords that every client and editor understands: no `$ref`, tuple or note of ours. */
export function portableSchema(schema: Schema): Schema {
  const { properties, items, prefixItems, anyOf = schema.oneOf } = schema;
  const kept: Schema = Object.fromEntries(
    KEYWORDS.filter((key) => saysSomething(schema[key])).map((key) => [key, schema[key]]),
  );
  if ('const' in schema) kept.enum = [schema.const];
  if (isRecord(properties))
    kept.properties = Object.fromEntries(
      Object.entries(properties).map(([name, each]) => [name, portableSchema(each as Schema)]),
    );
  if (schema.type === 'array') kept.items = portableSchema([prefixItems, items, {}].flat().find(isRecord) ?? {});
  if (Array.isArray(anyOf) && !kept.type) kept.anyOf = anyOf.map(portableSchema);
  return kept;
}
