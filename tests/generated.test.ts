// These fail when a generated file is stale. `npm run generate` runs them so that they rewrite it.
import { expect, test } from 'vitest';
import { commands } from '../commands/index.ts';
import { completionScript } from '../src/cli/completions.ts';
import { suiteSchema } from '../src/suite/schema.ts';
import { commandReference, libraryEntry } from './support/generated.ts';

const generators = {
  'commands/entries/library.ts': () => libraryEntry(commands),
  'completions/meshcheck.bash': () => completionScript('bash', commands),
  'completions/_meshcheck': () => completionScript('zsh', commands),
  'completions/meshcheck.fish': () => completionScript('fish', commands),
  'docs/commands.md': () => commandReference(commands),
  'docs/schemas/suite.schema.json': async () => `${JSON.stringify(await suiteSchema(commands), null, 2)}\n`,
};

test.each(Object.keys(generators))('%s is up to date (npm run generate)', async (file) => {
  await expect(await generators[file]()).toMatchFileSnapshot(`../${file}`);
});
