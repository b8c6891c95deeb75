import { toDotPath } from 'zod/v4/core';
import { MeshcheckError } from '../report/errors.ts';
import { isRecord } from '../report/expectations.ts';
import type { Report } from '../report/report.ts';
import { plural } from '../report/text.ts';
import {
  DEPTH_KEYS,
  type Depth,
  type DepthKey,
  depthBy,
  minimumsOf,
  specSchema,
  TIERS,
  type Tier,
} from './spec-schema.ts';

export interface Issue {
  /** The depth key for a count that is too low, else the dotted path. */
  region: string;
  path: string;
  need: string;
  have: string;
  message: string;
}

export interface SpecVerdict extends Report {
  valid: boolean;
  tier: Tier | null;
  actualDepth: Depth;
  requiredDepth: Depth | null;
  /** The names by which comparisons refer to the review viewpoints. */
  viewpoints: string[];
  issues: Issue[];
}

type Path = PropertyKey[];

const PLACEHOLDER = /<fill\b/i;
const MOST_NESTING = 64;
const DECLARED = ['qualityContract', 'minimumSpecDepth'];
const TYPE_NAMES: Record<string, string> = { object: 'an object', array: 'a list', string: 'text', number: 'a number' };

/** Where each count comes from, and what it counts. */
const COUNTED: Record<DepthKey, { path: Path; what: string }> = {
  macroComponents: { path: ['componentTree'], what: 'components of level "macro"' },
  mesoComponents: { path: ['componentTree'], what: 'components of level "meso"' },
  microFeatureGroups: { path: ['componentTree'], what: 'localFeatures in all' },
  materialLayers: { path: ['materials'], what: 'materials' },
  repetitionSystems: { path: ['repetitionSystems'], what: 'repetition systems' },
  reviewViewpoints: { path: ['qualityTargets', 'reviewViewpoints'], what: 'viewpoints' },
  detailInventory: { path: ['preSpecAssessment', 'detailInventory', 'details'], what: 'details' },
};

const valueAt = (value: unknown, path: Path): unknown =>
  path.reduce((parent, key) => (parent as Record<PropertyKey, unknown> | null | undefined)?.[key], value);

function listAt(value: unknown, path: Path): unknown[] {
  const list = valueAt(value, path);
  return Array.isArray(list) ? list : [];
}

/** Letter case and spacing do not make a name another one. */
export const plainName = (name: string): string =>
  name
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, '-');

/** What an entry says, with its keys in order and without what is empty or unfilled; undefined if that is nothing. */
function contentOf(value: unknown): unknown {
  if (typeof value === 'string') return value.trim() === '' || PLACEHOLDER.test(value) ? undefined : plainName(value);
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  const kept = Object.entries(value)
    .map(([key, each]) => [key, contentOf(each)])
    .filter(([, each]) => each !== undefined);
  return kept.length > 0 ? kept.sort() : undefined;
}

/** An entry's id or name, or the entry itself if it is text. */
function nameOf(entry: unknown): string | undefined {
  const name = isRecord(entry) ? (entry.id ?? entry.name) : entry;
  return typeof name === 'string' ? (contentOf(name) as string | undefined) : undefined;
}

/** The entries that count: texts and objects that say something, each once. */
function distinct(entries: unknown[]): unknown[] {
  const seen = new Set<string>();
  return entries.filter((entry) => {
    const content = typeof entry === 'string' || isRecord(entry) ? contentOf(entry) : undefined;
    const key = nameOf(entry) ?? JSON.stringify(content);
    return content !== undefined && !seen.has(key) && seen.add(key);
  });
}

function depthOf(spec: unknown): Depth {
  const entriesOf = (key: DepthKey): unknown[] => distinct(listAt(spec, COUNTED[key].path));
  const components = entriesOf('macroComponents').filter(isRecord).filter(nameOf);
  return {
    ...depthBy((key) => entriesOf(key).length),
    macroComponents: components.filter(({ level }) => level === 'macro').length,
    mesoComponents: components.filter(({ level }) => level === 'meso').length,
    microFeatureGroups: components.flatMap((each) => distinct(listAt(each, ['localFeatures']))).length,
  };
}

function issueAt(path: Path, need: string, have: string, region = toDotPath(path)): Issue {
  const jsonPath = `$.${toDotPath(path)}`;
  return { region, path: jsonPath, need, have, message: `${jsonPath} needs ${need}, and has ${have}.` };
}

function shown(value: unknown): string {
  const json = JSON.stringify(value) ?? 'nothing';
  return json.length > 60 ? `${json.slice(0, 59)}…` : json;
}

function contractIssues(spec: unknown): Issue[] {
  const issues = specSchema.safeParse(spec, { jitless: true }).error?.issues ?? [];
  return issues.map((issue) => {
    const have = shown(valueAt(spec, issue.path));
    if (issue.code === 'invalid_value') return issueAt(issue.path, `one of ${issue.values.join(', ')}`, have);
    return issueAt(issue.path, issue.code === 'invalid_type' ? TYPE_NAMES[issue.expected] : issue.message, have);
  });
}

function repeatedIds(spec: unknown): Issue[] {
  const firstUses = new Map<string, number>();
  return listAt(spec, ['componentTree']).flatMap((component, i) => {
    const id = valueAt(component, ['id']);
    const name = typeof id === 'string' ? nameOf(id) : undefined;
    if (name === undefined) return [];
    const first = firstUses.getOrInsert(name, i);
    return first === i
      ? []
      : [issueAt(['componentTree', i, 'id'], 'an id of its own', `${shown(id)}, as entry ${first} does`)];
  });
}

function placeholdersIn(value: unknown, path: Path): Path[] {
  if (path.length > MOST_NESTING)
    throw new MeshcheckError(
      'INVALID_ARGUMENT',
      `"${String(path[0])}" in the spec is nested more than ${MOST_NESTING} deep, or holds itself.`,
      'Flatten it: components are one list, and name their parents by id.',
    );
  if (typeof value === 'string') return PLACEHOLDER.test(value) ? [path] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, each]) =>
    placeholdersIn(each, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

/** One issue for each section of the spec that still holds any of the template's placeholders. */
function unfilled(spec: Record<string, unknown>): Issue[] {
  return Object.entries(spec).flatMap(([section, value]) => {
    const [first, ...more] = placeholdersIn(value, [section]);
    const others = more.length > 0 ? ` (${more.length} more in ${section})` : '';
    return first ? [issueAt(first, 'your own value', `a <fill> placeholder${others}`)] : [];
  });
}

function declaredTooLow(spec: unknown, tier: Tier): Issue[] {
  return Object.entries(minimumsOf(tier)).flatMap(([key, least]) => {
    const declared = valueAt(spec, [...DECLARED, key]);
    const isLow = typeof declared === 'number' && declared < least;
    return isLow ? [issueAt([...DECLARED, key], `at least ${least} for a ${tier} spec`, String(declared))] : [];
  });
}

/** The tier's minimums, or the spec's own where those are higher. */
function requiredOf(spec: unknown, tier: Tier): Depth {
  return depthBy((key) => {
    const declared = valueAt(spec, [...DECLARED, key]);
    return Math.max(minimumsOf(tier)[key], Number.isFinite(declared) ? Math.ceil(declared as number) : 0);
  });
}

function tooShallow(actual: Depth, required: Depth): Issue[] {
  return DEPTH_KEYS.filter((key) => actual[key] < required[key]).map((key) =>
    issueAt(COUNTED[key].path, `${required[key]} or more distinct ${COUNTED[key].what}`, String(actual[key]), key),
  );
}

/** Checks a spec against the contract and the depth that its tier asks for, and lists every issue. */
export function gateSpec(spec: Record<string, unknown>): SpecVerdict {
  const placeholders = unfilled(spec);
  const tier = TIERS.find((each) => each === valueAt(spec, ['preSpecAssessment', 'complexity', 'tier'])) ?? null;
  const actualDepth = depthOf(spec);
  const requiredDepth = tier && requiredOf(spec, tier);
  const issues = [
    ...contractIssues(spec),
    ...(spec.suitability === 'reject'
      ? [issueAt(['suitability'], 'pass or conditional, from a usable reference', '"reject"')]
      : []),
    ...repeatedIds(spec),
    ...placeholders,
    ...(tier ? declaredTooLow(spec, tier) : []),
    ...(requiredDepth ? tooShallow(actualDepth, requiredDepth) : []),
  ];
  const valid = issues.length === 0;
  const viewpoints = distinct(listAt(spec, COUNTED.reviewViewpoints.path)).map(
    (entry, i) => nameOf(entry) ?? `viewpoint-${i + 1}`,
  );
  const summary = valid
    ? `PASS The spec is deep enough for the ${tier} tier`
    : `FAIL The spec has ${plural(issues.length, 'issue')}`;
  return { summary, passed: valid, valid, tier, actualDepth, requiredDepth, viewpoints, issues };
}
