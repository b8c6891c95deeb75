// Start-up is most of a small run, and most of start-up is finding and compiling code. So the program ships as one
// script, whose modules start only when they are imported, and launcher.js keeps V8's compiled form of it.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };

const common = {
  bundle: true,
  platform: 'node',
  target: 'node26',
  minifyWhitespace: true,
  minifySyntax: true,
  // These find a binary or a WASM file beside themselves.
  external: ['sharp', 'manifold-3d', 'draco3dgltf'],
  logLevel: 'warning',
};

const script = {
  ...common,
  format: 'cjs',
  define: { 'import.meta.url': '__filename' },
};

/** Every run reads the whole script, so large packages that few commands need stay out of it. */
const SELDOM_USED = ['@modelcontextprotocol/sdk', '@gltf-transform/*', 'culori', 'ml-matrix', 'tinyglobby', 'yaml'];

const [PART, PICTURE] = ['fixtures/bracket.stl', 'dist/first.png'];
/** A group's first run leaves its compiled form behind, so let that be a usual one. */
const USUAL_RUNS = [
  ['validate', PART],
  ['inspect', PART],
  ['compare', PART, 'fixtures/bracket_bore82.stl'],
  ['audit', PART],
  ['render', PART, '--output', PICTURE],
];

/** ASCII is read as it is, with no decoding. */
const asAscii = (code) =>
  code.replace(/[\u0080-\uffff]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Features that we do not use: commander's child processes, which bring in sockets, and zod's other languages. */
const withoutUnused = {
  name: 'without-unused',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ importer, path }) =>
      /[\\/]commander[\\/]/.test(importer) ? { path, namespace: 'unused' } : undefined,
    );
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: 'export {}' }));
    bundler.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: '' }));
  },
};

async function buildProgram() {
  const { outputFiles } = await build({
    ...script,
    stdin: {
      contents: "exports.cli = () => import('./cli.ts'); exports.worker = () => import('./worker.ts');",
      resolveDir: 'commands/entries',
    },
    banner: { js: '(function(exports,require,importModule,__filename){"use strict";' },
    footer: { js: '})' },
    external: [...common.external, ...SELDOM_USED],
    plugins: [withoutUnused],
    write: false,
  });
  // A script that V8 restores from its cache cannot call import(), so the launcher does that for it.
  const contents = Buffer.from(asAscii(outputFiles[0].text).replace(/\bimport\((?="[\w:@/.-]+"\))/g, 'importModule('));
  const file = `program-${createHash('sha256').update(contents).digest('hex').slice(0, 12)}.js`;
  writeFileSync(`dist/${file}`, contents);
  for (const entry of ['cli', 'worker']) {
    const PROGRAM = JSON.stringify({ file, entry, groups: USUAL_RUNS.map(([group]) => group) });
    await build({ ...script, entryPoints: ['.config/launcher.js'], outfile: `dist/${entry}.cjs`, define: { PROGRAM } });
  }
}

/** The library stays plain modules, which other people's tools can load. It takes in only packages of many files. */
function buildLibrary() {
  return build({
    ...common,
    entryPoints: ['commands/entries/library.ts'],
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    splitting: true,
    format: 'esm',
    external: Object.keys(manifest.dependencies).filter((name) => !['zod', 'robust-predicates'].includes(name)),
    plugins: [withoutUnused],
  });
}

function buildThreads() {
  const entryPoints = ['commands/entries/thread.ts', 'commands/entries/progress.ts'];
  return build({ ...script, entryPoints, outdir: 'dist', outExtension: { '.js': '.cjs' } });
}

mkdirSync('dist', { recursive: true });
for (const name of readdirSync('dist')) if (name !== 'types') rmSync(`dist/${name}`, { recursive: true });
await Promise.all([buildProgram(), buildLibrary(), buildThreads()]);
for (const words of USUAL_RUNS)
  spawnSync(process.execPath, ['bin/meshcheck.js', ...words], { stdio: ['ignore', 'ignore', 'inherit'] });
rmSync(PICTURE, { force: true });
