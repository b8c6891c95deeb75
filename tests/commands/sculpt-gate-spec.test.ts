import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import * as z from 'zod';
import { specSchema } from '../../src/sculpt/spec-schema.ts';
import { run, scratchFolder } from '../support/run.ts';
import { exampleSpec } from '../support/sculpt.ts';

const gate = (change = {}) => run('sculpt-gate spec', { spec: { ...exampleSpec(), ...change } });
const assessed = (tier, details = ['a', 'b', 'c']) => ({
  preSpecAssessment: { complexity: { tier }, detailInventory: { details } },
});
const declaring = (change) => ({
  qualityContract: { minimumSpecDepth: { ...exampleSpec().qualityContract.minimumSpecDepth, ...change } },
});
const viewpoints = (...reviewViewpoints) => ({ qualityTargets: { reviewViewpoints } });
const body = { id: 'body', level: 'macro' };
const handle = { id: 'handle', level: 'meso' };

test('the shipped JSON Schema is up to date (npx vitest run sculpt-gate-spec --update)', async () => {
  await expect(`${JSON.stringify(z.toJSONSchema(specSchema), null, 2)}\n`).toMatchFileSnapshot(
    '../../docs/schemas/object-sculpt-spec.schema.json',
  );
});

test('the shipped example passes', async () => {
  expect(await gate()).toMatchObject({
    valid: true,
    tier: 'simple',
    issues: [],
    viewpoints: ['front', 'side'],
    actualDepth: {
      macroComponents: 1,
      mesoComponents: 1,
      microFeatureGroups: 2,
      materialLayers: 2,
      repetitionSystems: 0,
      reviewViewpoints: 2,
      detailInventory: 3,
    },
  });
});

// biome-ignore format: one case a line
test.each([
  ['no assessment', { preSpecAssessment: null }, 'preSpecAssessment'],
  ['a tier named like a property of every object', assessed('constructor'), 'preSpecAssessment.complexity.tier'],
  ['details that are null or empty', assessed('simple', ['a', 'b', null, {}, ' ', [], { id: '' }, { note: null }, 7]), 'detailInventory'],
  ['one detail under two spellings', assessed('simple', ['a', 'Rim band', { id: 'rim-band', on: 'body' }]), 'detailInventory'],
  ['one detail with its keys in two orders', assessed('simple', ['a', { on: 1, at: 2 }, { at: 2, on: 1 }]), 'detailInventory'],
  ['one viewpoint twice', viewpoints('front', ' FRONT '), 'reviewViewpoints'],
  ['an empty material', { materials: [{ id: 'glaze' }, {}] }, 'materialLayers'],
  ['a declared minimum that is not met', declaring({ macroComponents: 4 }), 'macroComponents'],
  ['a declared inventory that is not met', declaring({ detailInventory: 4 }), 'detailInventory'],
  ["a declared minimum under the tier's", declaring({ reviewViewpoints: 1 }), 'qualityContract.minimumSpecDepth.reviewViewpoints'],
  ['a minimum that is not declared', declaring({ materialLayers: undefined }), 'qualityContract.minimumSpecDepth.materialLayers'],
  ['a rejected reference', { suitability: 'reject' }, 'suitability'],
  ['a suitability in a list', { suitability: ['reject'] }, 'suitability'],
  ['a repeated component', { componentTree: [body, handle, body] }, 'componentTree[2].id'],
  ['a blank step', { proceduralStrategy: ['Lathe', ' '] }, 'proceduralStrategy[1]'],
])('%s is the one issue', async (_, change, region) => {
  expect(await gate(change)).toMatchObject({ valid: false, passed: false, issues: [{ region }] });
});

test('all issues come at once, with the path, the need and what is there', async () => {
  const { issues } = await gate({ targetName: 5, ...assessed('moderate') });
  expect(issues).toContainEqual(expect.objectContaining({ path: '$.targetName', need: 'text', have: '5' }));
  expect(issues).toContainEqual(
    expect.objectContaining({
      path: '$.preSpecAssessment.detailInventory.details',
      need: '6 or more distinct details',
      have: '3',
    }),
  );
  expect((await run('sculpt-gate spec', { spec: {} })).issues).toHaveLength(10);
});

test('a spec that holds itself is refused', async () => {
  const silhouette = {};
  silhouette.self = silhouette;
  await expect(gate({ silhouette })).rejects.toThrow(/"silhouette".*holds itself/);
});

test("JSON and YAML with a byte-order mark, CRLF and tabs give the clean file's result", async () => {
  const files = { 'spéc.json': JSON.stringify(exampleSpec(), null, '\t'), 'spec.YAML': stringify(exampleSpec()) };
  for (const [name, text] of Object.entries(files)) {
    const spec = join(scratchFolder(), name);
    writeFileSync(spec, `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n\r\n`);
    expect(await run('sculpt-gate spec', { spec })).toEqual(await gate());
  }
});
