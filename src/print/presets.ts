// The folder of parametric OpenSCAD presets.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { readInput, resolvePath } from '../load/files.ts';
import { packageFile } from '../load/package-files.ts';
import { MeshcheckError } from '../report/errors.ts';
import { suggest } from '../report/text.ts';

export interface Preset {
  name: string;
  size_bytes: number;
  /** The comment on its first line. */
  description?: string;
}

const LARGEST_PRESET_BYTES = 2 ** 20;

export function presetsFolder(): string {
  const named = process.env.MESHCHECK_PRESETS;
  return named ? resolvePath(named, process.cwd()) : packageFile('src', 'print', 'presets');
}

const textOf = (path: string): string => new TextDecoder().decode(readInput(path));

/** Its files in order of name, hidden ones left out. A folder that is not there has none. */
export function listPresets(folder: string): Preset[] {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return [];
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      const stats = statSync(path, { throwIfNoEntry: false });
      if (name.startsWith('.') || !stats?.isFile()) return [];
      const comment = stats.size <= LARGEST_PRESET_BYTES ? /^\/\/ *(.{1,200})/.exec(textOf(path)) : null;
      return { name, size_bytes: stats.size, description: comment?.[1].trim() };
    });
}

/** Only a listed file can be named, with or without its extension and in any case. */
export function readPreset(folder: string, name: string): Preset & { source: string } {
  const presets = listPresets(folder);
  const isNamed = (preset: Preset): boolean =>
    [preset.name, parse(preset.name).name].some((each) => each.toLowerCase() === name.toLowerCase());
  const preset = presets.find((each) => each.name === name) ?? presets.find(isNamed);
  if (!preset) {
    const names = presets.map((each) => parse(each.name).name);
    const hint = names.length > 0 ? suggest(name, names) : 'The folder holds no presets. Check MESHCHECK_PRESETS.';
    throw new MeshcheckError('FILE_NOT_FOUND', `There is no preset "${name}" in ${folder}.`, hint);
  }
  if (preset.size_bytes > LARGEST_PRESET_BYTES)
    throw new MeshcheckError('LOAD_FAILED', `${preset.name} is over the limit of 1 MB.`, `Open it in ${folder}.`);
  return { ...preset, source: textOf(join(folder, preset.name)) };
}
