import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { holdsRecipe, listPages, readPage } from '../../src/sculpt/grimoire.ts';
import { DEPTH_KEYS, minimumsOf, TIERS } from '../../src/sculpt/spec-schema.ts';
import { run, scratchFolder } from '../support/run.ts';

const fenced = (language, code, fence = '```') => `# A page\n\n${fence}${language}\n${code}\n${fence}\n`;

test('every shipped page is served, the geometry page too', () => {
  const files = readdirSync('src/sculpt/grimoire', { recursive: true }).filter((file) => file.includes('.'));
  expect(listPages()).toHaveLength(files.length);
  expect(listPages()).toContainEqual({
    topic: 'build/geometry_patterns',
    uri: 'sculpt://grimoire/build/geometry_patterns',
    name: 'grimoire-build-geometry_patterns',
    title: 'build/geometry_patterns',
    mimeType: 'text/markdown',
  });
});

test('pages are short, and cite no script or page that is not shipped', () => {
  const topics = listPages().map(({ topic }) => topic);
  for (const { text, mimeType } of topics.map((topic) => readPage(topic))) {
    expect(text.length).toBeLessThan(3000);
    expect(text).not.toMatch(/\.py\b|python/i);
    for (const [cited] of text.matchAll(/\b(intake|build|character|feedback|readiness|review)\/\w+/g))
      expect(topics).toContain(cited);
    if (mimeType === 'application/json') expect(JSON.parse(text)).toHaveProperty('parameters');
  }
});

test("the page on tiers gives the gate's own minimums", () => {
  const text = readPage('intake/quality_contract').text.replace(/ +/g, ' ');
  for (const key of DEPTH_KEYS)
    expect(text).toContain(`| \`${key}\` | ${TIERS.map((tier) => minimumsOf(tier)[key]).join(' | ')} |`);
});

test.each([
  [fenced('glsl', 'void main() {}'), true],
  [fenced('WGSL', 'fn main() {}', '~~~').replaceAll('\n', '\r\n'), true],
  [fenced('ts', 'new MeshPhysicalMaterial()'), true],
  [fenced('js', 'new Group()') + fenced('javascript', 'new RawShaderMaterial()'), true],
  ['```js\nnew MeshBasicNodeMaterial()', true],
  ['## A Material Recipe for gold', true],
  [`${fenced('js', 'new Group()')}MeshStandardMaterial is named in prose, and so is a material recipe.`, false],
  [fenced('json', '"MeshStandardMaterial"'), false],
])('the filter on %j says %s', (text, isRecipe) => {
  expect(holdsRecipe(text)).toBe(isRecipe);
});

test('a page with a recipe is neither listed nor read, by topic or by URI', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'shapes.md'), '# Shapes');
  writeFileSync(join(folder, 'gold.md'), fenced('glsl', 'void main() {}'));
  expect(listPages(folder).map(({ topic }) => topic)).toEqual(['shapes']);
  for (const name of ['gold', 'sculpt://grimoire/gold']) expect(() => readPage(name, folder)).toThrow(/withheld/);
});

test('the command lists the topics, and an unknown one fails with all of them', async () => {
  const { topics } = await run('sculpt-gate grimoire', {});
  expect(topics).toHaveLength(27);
  for (const topic of ['nothing', '../../../README'])
    await expect(run('sculpt-gate grimoire', { topic })).rejects.toMatchObject({
      hint: `Use one of: ${topics.join(', ')}.`,
    });
});
