import { isAbsolute } from 'node:path';
import { resolvePath, statIfThere } from '../load/files.ts';
import { MeshcheckError } from '../report/errors.ts';

/**
 * The files that patterns name, each once: in the patterns' order, and sorted within a pattern, so that every machine
 * deals shards alike. Letter case is ignored, so that PART.STL is not passed over. `!pattern` leaves files out.
 */
export async function expandPatterns(patterns: string[], directory: string): Promise<string[]> {
  const { glob, isDynamicPattern } = await import('tinyglobby');
  const options = { cwd: directory, caseSensitiveMatch: false, expandDirectories: false };
  const filesFor = async (written: string): Promise<string[]> => {
    const pattern = written.replaceAll('\\', '/');
    // A plain name stays even if it is missing: its job then says so, and the others still run.
    if (!isDynamicPattern(pattern) || statIfThere(resolvePath(pattern, directory))) return [pattern];
    const ignore = pattern.includes('node_modules') ? [] : ['**/node_modules/**'];
    const full = pattern.startsWith('~') ? resolvePath(pattern, directory) : pattern;
    const files = await glob(full, { ...options, ignore, absolute: isAbsolute(full) });
    return files.sort();
  };
  const refuse = (what: string): never => {
    const hint = `Patterns start from the suite's folder, ${directory}. Check that the parts have been exported.`;
    throw new MeshcheckError('FILE_NOT_FOUND', `No file matches ${what}.`, hint);
  };

  const chosen = new Map<string, string>();
  for (const pattern of patterns.filter((each) => !each.startsWith('!'))) {
    const files = await filesFor(pattern);
    if (files.length === 0) refuse(`"${pattern}"`);
    for (const file of files) chosen.set(resolvePath(file, directory), file);
  }
  for (const pattern of patterns.filter((each) => each.startsWith('!')))
    for (const file of await filesFor(pattern.slice(1))) chosen.delete(resolvePath(file, directory));
  return chosen.size > 0 ? [...chosen.values()] : refuse('once those after "!" are left out');
}
