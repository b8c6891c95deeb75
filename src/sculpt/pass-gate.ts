import type { Report } from '../report/report.ts';
import type { Files } from './compare/compare.ts';
import { allCorrections, type Comparison } from './comparison.ts';
import { type Verified, verifyEvidence, verifyResult } from './evidence.ts';
import { currentPass, type Ledger, readLedger, updateLedger } from './ledger.ts';
import { type Decision, PASSES, type PassId } from './passes.ts';
import { type Bar, type Objection, objectionsToEasing, objectionsToReview, type Review } from './review.ts';

export interface PassRequest extends Bar {
  passId: PassId;
  compareResult: unknown;
  semanticReview?: Review;
  attempt: number;
  maxAttempts: number;
}

export interface PassVerdict extends Report {
  decision: Decision;
  passId: PassId;
  attempt: number;
  maxAttempts: number;
  /** The pass to work on now; null after a stop, and after the last one. */
  nextPassId: PassId | null;
  reasons: string[];
  corrections: string[];
  /** Whether a ledger held this decision to the spec gate, the pass order, the viewpoints and its count of attempts. */
  enforced: boolean;
  notes: string[];
}

const NOT_ENFORCED =
  'With no ledger, the spec gate, the pass order, a comparison for each review viewpoint and the count of attempts were not enforced.';

const unique = (texts: string[]): string[] => [...new Set(texts)];

/** Pixels only advise: their corrections are handed on, and never block. */
function adviceFrom(comparison: Comparison, { threshold, minimumConfidence }: Bar): string[] {
  const { viewpoint, overall } = comparison;
  const advice = allCorrections(comparison);
  if (overall.score < threshold)
    advice.push(
      `The pixel score is ${overall.score}, below ${threshold}. Check that the review accounts for the difference.`,
    );
  if (overall.confidence < minimumConfidence) advice.push(...comparison.notes);
  return advice.map((text) => (viewpoint ? `From "${viewpoint}": ${text}` : text));
}

function verdictOf(request: PassRequest, decision: Decision, reasons: string[], corrections: string[]): PassVerdict {
  const { passId, attempt, maxAttempts } = request;
  const next = { advance: PASSES[PASSES.indexOf(passId) + 1], retry: passId, stop: undefined }[decision];
  return {
    summary: `${decision.toUpperCase()} ${passId}, attempt ${attempt} of ${maxAttempts}: ${reasons[0]}`,
    passed: decision === 'advance',
    decision,
    passId,
    attempt,
    maxAttempts,
    nextPassId: next ?? null,
    reasons: unique(reasons),
    corrections: unique(corrections),
    enforced: true,
    notes: [],
  };
}

function decide(request: PassRequest, evidence: Verified[], fromLedger: Objection[]): PassVerdict {
  const { attempt, maxAttempts } = request;
  const objections = [
    ...fromLedger,
    ...evidence.flatMap((each) => each.objections),
    ...objectionsToReview(request.semanticReview, request),
  ];
  if (attempt > maxAttempts)
    objections.unshift({
      reason: `Attempt ${attempt} is past the last one allowed.`,
      correction: 'Tell the user what still differs, and ask how to go on.',
    });
  const corrections = [
    ...objections.map(({ correction }) => correction),
    ...evidence.flatMap(({ comparison }) => (comparison ? adviceFrom(comparison, request) : [])),
  ];
  if (objections.length === 0)
    return verdictOf(
      request,
      'advance',
      ['The evidence is current, and the review meets every threshold.'],
      corrections,
    );
  return verdictOf(
    request,
    attempt >= maxAttempts ? 'stop' : 'retry',
    objections.map(({ reason }) => reason),
    corrections,
  );
}

function objectionsToCoverage({ spec }: Ledger, comparisons: Comparison[]): Objection[] {
  if (!spec)
    return [{ reason: 'The ledger has no spec that passed the gate.', correction: 'Gate the spec with this ledger.' }];
  const viewpointOf = new Map<string, string>();
  return spec.viewpoints.flatMap((viewpoint) => {
    const correction = `Capture "${viewpoint}" from its own camera, and compare it with that viewpoint and this ledger.`;
    const comparison = comparisons.find((each) => each.viewpoint === viewpoint);
    if (!comparison) return [{ reason: `There is no comparison from the viewpoint "${viewpoint}".`, correction }];
    const capture = `${comparison.captureSha256} ${comparison.mesh?.view}`;
    const other = viewpointOf.get(capture);
    viewpointOf.set(capture, viewpoint);
    return other ? [{ reason: `The viewpoints "${other}" and "${viewpoint}" have the same capture.`, correction }] : [];
  });
}

/** The verdict on a call that is no attempt at the current pass. It is not counted. */
function outOfTurn(request: PassRequest, ledger: Ledger): PassVerdict | undefined {
  const last = ledger.attempts.at(-1);
  const current = currentPass(ledger);
  if (last?.decision === 'stop')
    return verdictOf(
      request,
      'stop',
      [`The ledger stopped at ${last.passId}.`],
      ['Ask the user how to go on. A new ledger starts again.'],
    );
  if (!current) return verdictOf(request, 'stop', ['Every pass has advanced already.'], []);
  if (current === request.passId) return undefined;
  const reason = `It is out of order: the current pass is ${current}.`;
  return { ...verdictOf(request, 'retry', [reason], [`Build and gate ${current}.`]), nextPassId: current };
}

/** Decides an attempt by the ledger's rules, and adds it to the ledger. */
function decideAndRecord(given: PassRequest, evidence: Verified[], ledger: Ledger): PassVerdict {
  const earlier = ledger.attempts.filter(({ passId }) => passId === given.passId);
  const maxAttempts = Math.min(given.maxAttempts, earlier.at(-1)?.maxAttempts ?? Infinity);
  const request = { ...given, attempt: Math.max(given.attempt, earlier.length + 1), maxAttempts };
  const refusal = outOfTurn(request, ledger);
  if (refusal) return refusal;

  const { passId, semanticReview: review = null } = request;
  const comparisons = evidence.flatMap(({ comparison }) => comparison ?? []);
  const gaps = objectionsToCoverage(ledger, comparisons);
  const easing = review
    ? objectionsToEasing(
        review,
        earlier.flatMap((each) => each.review ?? []),
      )
    : [];
  const verdict = decide(request, evidence, [...gaps, ...easing]);
  const { decision, reasons } = verdict;
  ledger.attempts.push({
    passId,
    maxAttempts,
    decision,
    reasons,
    specSha256: ledger.spec?.sha256 ?? null,
    comparisons,
    review,
  });
  // The model changes after a complete attempt, so its captures say nothing of the next.
  if (gaps.length === 0) ledger.comparisons = [];
  return verdict;
}

/** Advance, retry or stop. Whatever is uncertain, stale or missing keeps the pass from advancing. */
export async function gatePass(request: PassRequest, files: Files, ledgerPath?: string): Promise<PassVerdict> {
  if (ledgerPath === undefined) {
    const verdict = decide(request, [await verifyResult(request.compareResult, files)], []);
    return { ...verdict, enforced: false, notes: [NOT_ENFORCED] };
  }
  const { spec, comparisons } = readLedger(ledgerPath);
  const given = await verifyResult(request.compareResult, files);
  const others = comparisons.filter(
    ({ viewpoint = '' }) => spec?.viewpoints.includes(viewpoint) && viewpoint !== given.comparison?.viewpoint,
  );
  const evidence = [given, ...(await Promise.all(others.map((recorded) => verifyEvidence(recorded, files))))];
  return updateLedger(ledgerPath, (latest) => decideAndRecord(request, evidence, latest));
}
