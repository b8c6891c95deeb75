// A comparison that the caller hands in is only a claim. It is believed when comparing its files again gives the same.
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { MeshcheckError } from '../report/errors.ts';
import { compareImages, type Files } from './compare/compare.ts';
import { type Comparison, type Evidence, evidenceSchema, pairSchema, regionsSchema, share } from './comparison.ts';
import type { Objection } from './review.ts';

export interface Verified {
  /** What the files give now, if they could be compared. */
  comparison?: Comparison;
  objections: Objection[];
}

const resultSchema = evidenceSchema.extend({
  status: z.literal('evidence'),
  authority: z.literal('diagnostic-only'),
  regions: z.array(z.looseObject({ score: share })).min(1),
});

/** Decoders differ a little between machines, and a caller may round. */
const SAME_SCORE = 0.006;
const COMPARE_AGAIN = 'Compare the current files again, and hand on the result unchanged.';

const objecting = (reason: string, correction = COMPARE_AGAIN): Objection[] => [{ reason, correction }];

type Claim = Evidence & {
  regions?: Pick<Comparison['regions'][number], 'id' | 'x' | 'y' | 'width' | 'height' | 'score'>[];
};

function objectionsTo(claim: Claim, actual: Comparison, name: string): Objection[] {
  const changed = (['reference', 'capture'] as const).filter(
    (role) => claim[`${role}Sha256`] !== actual[`${role}Sha256`],
  );
  if (changed.length > 0)
    return objecting(`${name} is stale: the ${changed.join(' and the ')} changed after it was made.`);
  const numbers = [
    [claim.overall.score, actual.overall.score],
    [claim.overall.confidence, actual.overall.confidence],
    ...(claim.regions ?? []).map(({ score }, i) => [score, actual.regions[i].score]),
  ];
  if (
    claim.ambiguous !== actual.ambiguous ||
    numbers.some(([claimed, found]) => Math.abs(claimed - found) > SAME_SCORE)
  )
    return objecting(`${name} is not what its files give: ${actual.summary}`);
  return actual.ambiguous ? objecting(`${name} is ambiguous.`, actual.notes[0]) : [];
}

export async function verifyEvidence(claim: Claim, files: Files): Promise<Verified> {
  const name = claim.viewpoint ? `The comparison from "${claim.viewpoint}"` : 'The comparison';
  try {
    const { report } = await compareImages(pairSchema.parse(claim), claim.regions ?? [], files);
    return { comparison: report, objections: objectionsTo(claim, report, name) };
  } catch (error) {
    if (!(error instanceof MeshcheckError)) throw error;
    return { objections: objecting(`${name} cannot be repeated: ${error.message}`) };
  }
}

/** Verifies what is said to be a whole report of `compareImages`. */
export async function verifyResult(given: unknown, files: Files): Promise<Verified> {
  const notAResult = (path: PropertyKey[]): Verified => ({
    objections: objecting(`compareResult is not a result of the comparison: "${toDotPath(path)}" is missing or wrong.`),
  });
  const { data: result, error } = resultSchema.safeParse(given, { jitless: true });
  if (error) return notAResult(error.issues[0].path);
  const regions = regionsSchema.safeParse(
    result.regions.map(({ id, x, y, width, height }) => ({ id, x, y, width, height })),
  );
  if (regions.error) return notAResult(['regions', ...regions.error.issues[0].path]);
  return verifyEvidence(
    { ...result, regions: regions.data.map((region, i) => ({ ...region, score: result.regions[i].score })) },
    files,
  );
}
