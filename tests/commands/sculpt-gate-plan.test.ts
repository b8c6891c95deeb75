import { expect, test } from 'vitest';
import { readPage } from '../../src/sculpt/grimoire.ts';
import { readingFor, templateFor } from '../../src/sculpt/plan.ts';
import { gateSpec } from '../../src/sculpt/spec-gate.ts';
import { TIERS } from '../../src/sculpt/spec-schema.ts';
import { run } from '../support/run.ts';
import { mug } from '../support/sculpt.ts';

const plan = (file, more = {}) => run('sculpt-gate plan', { referencePath: mug(file), intent: 'a mug', ...more });

test('a plan has the passes, a short reading list and a template, within 8 KB', async () => {
  const report = await plan('mug.png', { tier: 'ultra-complex' });
  expect(report.reference).toMatchObject({ width: 512, height: 512 });
  expect(report.passes).toHaveLength(8);
  expect(report.grimoireResources).toHaveLength(4);
  expect(report.optionalTopics).toHaveLength(23);
  expect(report.grimoireResources.map((uri) => readPage(uri).text).join('').length).toBeLessThan(14_000);
  expect(report.specTemplate.componentTree).toHaveLength(21);
  expect(JSON.stringify(report).length).toBeLessThan(8000);
});

test('a blank or nearly blank reference is refused', async () => {
  await expect(plan('mug_blank.png')).rejects.toThrow(/one colour/);
  await expect(plan('mug_speck.png')).rejects.toThrow(/nearly blank/);
});

test('whole words choose the character pages', () => {
  expect(readingFor('a rough surface on an interface panel').grimoireResources.join()).not.toContain('character/');
  expect(readingFor('Two CREATURES').grimoireResources.join()).toContain('character/reconstruction');
  expect(readingFor('an animated face with hair').grimoireResources).toHaveLength(4);
});

test.each(TIERS)('the %s template passes only when it is wholly filled in', (tier) => {
  const template = { ...templateFor(tier), suitability: 'pass' };
  let count = 0;
  const filled = JSON.parse(JSON.stringify(template).replace(/<fill[^>]*>/g, () => `value ${count++}`));
  expect(gateSpec(template).valid).toBe(false);
  expect(gateSpec(filled).issues).toEqual([]);
  expect(gateSpec({ ...filled, silhouette: template.silhouette }).issues).toMatchObject([
    { path: '$.silhouette.outline' },
  ]);
});
