// Starts one entry of the bundled program, from V8's compiled form of it where there is one. bundle.js defines PROGRAM.
import { accessSync, constants, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, PROGRAM.file);
// The program's name holds a hash of its text, so this cannot be stale.
// Each group of commands has its own, which holds only the functions that it runs.
const group = PROGRAM.groups.includes(process.argv[2]) ? process.argv[2] : PROGRAM.groups[0];
const cacheFile = `${filename}.${group}.${process.version}-${process.arch}.cache`;
const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });

function saveCache() {
  const draft = `${cacheFile}.${process.pid}`;
  try {
    accessSync(__dirname, constants.W_OK);
    writeFileSync(draft, script.createCachedData(), { flag: 'wx' });
    renameSync(draft, cacheFile);
  } catch {
    // Where the package is read-only, each run compiles what it needs.
  }
}

if (!cachedData && PROGRAM.entry === 'cli') process.once('exit', saveCache);
const entries = {};
script.runInThisContext()(entries, require, (name) => import(name), filename);
void entries[PROGRAM.entry]();
