import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { commands } from '../../commands/index.ts';
import { execute } from '../../src/command/execute.ts';
import { toStl } from './meshes.ts';

export const fixture = (name) => resolve('fixtures', name);

/** Runs a command by its name on the command line, in this process, and gives the whole result. */
export async function runFully(name, args, options = {}) {
  const { default: command } = await commands.find((entry) => entry.name === name).load();
  return execute(command, args, { commands, ...options });
}

/** The same, for the report alone. */
export async function run(name, args) {
  return (await runFully(name, args)).report;
}

export function runCli(args, options = {}) {
  return spawnSync(process.execPath, [resolve('bin/meshcheck.js'), ...args], { encoding: 'utf8', ...options });
}

/** A folder that is removed when the running test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'meshcheck-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A scratch folder that holds these files, by relative path. */
export function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), data);
  }
  return folder;
}

/** The path of a mesh saved as a binary STL, which rounds it to float32 and forgets its vertex numbers. */
export const savedAsStl = (mesh) => join(folderWith({ 'part.stl': toStl(mesh) }), 'part.stl');
