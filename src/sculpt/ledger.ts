// The record of one sculpt. Every later release must open it: a change of meaning needs a new version, and a
// step here that brings the older ones up to it.
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { checkOutputPath, readInput, statIfThere, writeOutput } from '../load/files.ts';
import { MeshcheckError, messageOf } from '../report/errors.ts';
import { isRecord } from '../report/expectations.ts';
import { suggest } from '../report/text.ts';
import { type Evidence, evidenceSchema, nonBlank } from './comparison.ts';
import { sha256 } from './hash.ts';
import { whileLocked } from './lock.ts';
import { DECISIONS, PASSES, type PassId } from './passes.ts';
import { reviewSchema } from './review.ts';
import type { SpecVerdict } from './spec-gate.ts';

const FORMAT = 'meshcheck-sculpt-ledger';
const VERSION = 1;
const FILE_RULES = { extensions: ['.json'] };

const attemptSchema = z.strictObject({
  passId: z.enum(PASSES),
  maxAttempts: z.int().min(1),
  decision: z.enum(DECISIONS),
  reasons: z.array(z.string()),
  specSha256: nonBlank.nullable(),
  comparisons: z.array(evidenceSchema),
  review: reviewSchema.nullable(),
});

const ledgerSchema = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  /** Null unless the spec that was gated last passed. */
  spec: z.strictObject({ sha256: nonBlank, viewpoints: z.array(nonBlank).min(1) }).nullable(),
  /** The latest for each viewpoint, gathered for the next attempt. */
  comparisons: z.array(evidenceSchema),
  attempts: z.array(attemptSchema),
});

export type Attempt = z.output<typeof attemptSchema>;
export type Ledger = z.output<typeof ledgerSchema>;

/** The pass that is being built; undefined when all have advanced. */
export function currentPass({ attempts }: Pick<Ledger, 'attempts'>): PassId | undefined {
  return PASSES[attempts.filter(({ decision }) => decision === 'advance').length];
}

function parseLedger(path: string, text: string): Ledger {
  const damaged = (cause: string): MeshcheckError =>
    new MeshcheckError(
      'LOAD_FAILED',
      `${path} is damaged, or is no sculpt ledger: ${cause}. It was left as it is.`,
      'Restore it from a copy, or name a new file to start again.',
    );
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw damaged(`it is not JSON${/ at position \d+/.exec(messageOf(error))?.[0] ?? ''}`);
  }
  if (isRecord(data) && data.format === FORMAT && typeof data.version === 'number' && data.version > VERSION)
    throw new MeshcheckError(
      'UNSUPPORTED_FORMAT',
      `${path} is a version ${data.version} ledger, and this meshcheck reads up to version ${VERSION}. It was left as it is.`,
      'Update meshcheck.',
    );
  const { data: ledger, error } = ledgerSchema.safeParse(data, { jitless: true });
  if (error) throw damaged(`${toDotPath(error.issues[0].path) || 'its top level'} is not valid`);
  const stray = ledger.attempts.findIndex(
    ({ passId }, i) => passId !== currentPass({ attempts: ledger.attempts.slice(0, i) }),
  );
  if (stray >= 0) throw damaged(`attempts[${stray}] is out of order`);
  return ledger;
}

/** A file that does not exist yet is an empty ledger. One that is damaged or newer is an error. */
export function readLedger(path: string): Ledger {
  checkOutputPath(path, FILE_RULES);
  if (!statIfThere(path)) return { format: FORMAT, version: VERSION, spec: null, comparisons: [], attempts: [] };
  return parseLedger(path, new TextDecoder().decode(readInput(path)));
}

/** Reads, changes and writes under a lock, so that calls which overlap lose nothing. */
export function updateLedger<Result>(path: string, change: (ledger: Ledger) => Result): Result {
  checkOutputPath(path, FILE_RULES);
  return whileLocked(path, () => {
    const ledger = readLedger(path);
    const result = change(ledger);
    writeOutput(path, `${JSON.stringify(ledgerSchema.parse(ledger, { jitless: true }), null, 2)}\n`, FILE_RULES);
    return result;
  });
}

export function recordSpec(path: string, spec: unknown, { valid, viewpoints }: SpecVerdict): void {
  updateLedger(path, (ledger) => {
    ledger.spec = valid ? { sha256: sha256(JSON.stringify(spec)), viewpoints } : null;
  });
}

/** Keeps a comparison for the next attempt, in place of any earlier one from its viewpoint. */
export function recordComparison(path: string, evidence: Evidence): void {
  updateLedger(path, (ledger) => {
    const { viewpoint } = evidence;
    const known = ledger.spec?.viewpoints;
    if (!known)
      throw new MeshcheckError(
        'INVALID_ARGUMENT',
        `${path} has no spec that passed the gate.`,
        'Gate the spec with this ledger first.',
      );
    if (viewpoint === undefined || !known.includes(viewpoint))
      throw new MeshcheckError(
        'INVALID_ARGUMENT',
        `With a ledger, "viewpoint" must be one of the spec's review viewpoints${viewpoint ? `, and "${viewpoint}" is not` : ''}.`,
        viewpoint ? suggest(viewpoint, known) : `Use one of: ${known.join(', ')}.`,
      );
    ledger.comparisons = [...ledger.comparisons.filter((each) => each.viewpoint !== viewpoint), evidence];
  });
}
