import { readFileSync } from 'node:fs';
import { fixture, run } from './run.ts';

export const mug = (name = 'mug.png') => fixture(`sculpt/${name}`);

export const exampleSpec = () => JSON.parse(readFileSync('docs/schemas/object-sculpt-spec.example.json', 'utf8'));

export const compare = (referencePath, capturePath, more = {}) =>
  run('sculpt-gate compare', { referencePath, capturePath, ...more });

export function review(score = 0.9, feature = {}) {
  const criticalFeatures = [{ id: 'handle', score: 0.9, threshold: 0.7, critical: true, ...feature }];
  return { score, confidence: 0.9, notes: 'The body and the handle agree.', criticalFeatures };
}
