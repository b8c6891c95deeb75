import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';

/** From the top down, as in docs/architecture.md. Folders on one line do not import each other. */
const LAYERS = [
  ['commands'],
  ['cli'],
  ['mcp'],
  ['suite'],
  ['command'],
  ['print', 'sculpt'],
  ['render'],
  ['measure'],
  ['load'],
  ['solid'],
  ['formats'],
  ['mesh'],
  ['geometry'],
  ['report'],
];
const ONLY_USERS = { commander: 'cli', chalk: 'cli', '@modelcontextprotocol/sdk': 'mcp', 'manifold-3d': 'solid' };

const folderOf = (file) => file.replace(/^src\//, '').split('/')[0];
const depthOf = (file) => LAYERS.findIndex((layer) => layer.includes(folderOf(file)));

const files = globSync(['src/**/*.ts', 'commands/**/*.ts']);
const imports = files.flatMap((file) =>
  [...readFileSync(file, 'utf8').matchAll(/(?:from |import\(|require\()'([^']+)'/g)].map(([, name]) => ({
    file,
    target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : name,
  })),
);

test('every file is in a layer', () => {
  expect(files.length).toBeGreaterThan(0);
  expect(files.filter((file) => depthOf(file) < 0)).toEqual([]);
});

test('imports point down the layers only', () => {
  const between = imports.filter(({ file, target }) => target.endsWith('.ts') && folderOf(target) !== folderOf(file));
  expect(between.filter(({ file, target }) => depthOf(target) <= depthOf(file))).toEqual([]);
});

test.each(Object.entries(ONLY_USERS))('%s is used only in %s', (name, folder) => {
  const users = imports.filter(({ target }) => target.startsWith(name)).map(({ file }) => folderOf(file));
  expect([...new Set(users)]).toEqual([folder]);
});
