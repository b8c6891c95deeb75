// The agent's own judgement of a capture, and what it must say for a pass to advance.
import * as z from 'zod';
import { nonBlank, share } from './comparison.ts';

/** No threshold can be set so low that a failure meets it. */
export const thresholdSchema = z.number().min(0.5, 'It cannot be below 0.5').max(1);

export const reviewSchema = z.strictObject({
  score: share,
  confidence: share,
  notes: nonBlank,
  criticalFeatures: z
    .array(z.strictObject({ id: nonBlank, score: share, threshold: thresholdSchema, critical: z.boolean() }))
    .max(5),
});

export type Review = z.output<typeof reviewSchema>;

export interface Bar {
  threshold: number;
  minimumConfidence: number;
}

/** Something that keeps a pass from advancing, and what to do about it. */
export interface Objection {
  reason: string;
  correction: string;
}

export function objectionsToReview(review: Review | undefined, { threshold, minimumConfidence }: Bar): Objection[] {
  if (!review)
    return [
      {
        reason: 'There is no semantic review.',
        correction:
          'Look at both images, and give semanticReview: {score, confidence, notes, criticalFeatures: [{id, score, threshold, critical}]}.',
      },
    ];
  const objections: Objection[] = [];
  const critical = review.criticalFeatures.filter((feature) => feature.critical);
  if (review.score < threshold)
    objections.push({
      reason: `The review's score is ${review.score}, below ${threshold}.`,
      correction: "Fix what the review's notes describe, and capture again.",
    });
  if (review.confidence < minimumConfidence)
    objections.push({
      reason: `The review's confidence is ${review.confidence}, below ${minimumConfidence}.`,
      correction: 'Capture a closer or clearer view of what is in doubt, and review again.',
    });
  if (critical.length === 0)
    objections.push({
      reason: 'The review has no critical feature.',
      correction: 'Score the features that identify the object, with critical: true.',
    });
  for (const { id, score, threshold: least } of critical)
    if (score < least)
      objections.push({
        reason: `The critical feature "${id}" scores ${score}, below ${least}.`,
        correction: `Rework "${id}".`,
      });
  return objections;
}

/** A critical feature that failed an earlier attempt cannot be dropped, or held to less. */
export function objectionsToEasing(review: Review, earlier: Review[]): Objection[] {
  return earlier
    .flatMap(({ criticalFeatures }) => criticalFeatures)
    .filter(({ critical, score, threshold }) => critical && score < threshold)
    .filter(
      ({ id, threshold }) =>
        !review.criticalFeatures.some((now) => now.id === id && now.critical && now.threshold >= threshold),
    )
    .map(({ id, threshold }) => ({
      reason: `The critical feature "${id}" failed an earlier attempt, and is now left out or held to less.`,
      correction: `Score "${id}" again as critical, with a threshold of ${threshold} or more.`,
    }));
}
