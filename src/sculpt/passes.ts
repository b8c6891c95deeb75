/** The passes, in the order that they must be built. */
export const PASSES = [
  'blockout',
  'structural-pass',
  'form-refinement',
  'material-pass',
  'surface-pass',
  'lighting-pass',
  'interaction-pass',
  'optimization-pass',
] as const;

export type PassId = (typeof PASSES)[number];

export const DECISIONS = ['advance', 'retry', 'stop'] as const;

export type Decision = (typeof DECISIONS)[number];
