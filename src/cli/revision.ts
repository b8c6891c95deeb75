// A mesh as it was at a git revision.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, parse, posix } from 'node:path';
import { resolvePath, statInput } from '../load/files.ts';
import { MeshcheckError, messageOf } from '../report/errors.ts';

const NAMES_OTHER_FILES = /\.(obj|mtl|gltf|glb|ply)$/i;
const SIDE_FILE = /\.(mtl|bin|png|jpe?g|webp)$/i;

function git(directory: string, args: string[], problem: string): Buffer {
  try {
    return execFileSync('git', args, { cwd: directory, maxBuffer: 2 ** 31 - 1, stdio: 'pipe' });
  } catch (error) {
    const [cause] = String((error as { stderr?: Buffer }).stderr ?? messageOf(error)).split('\n');
    const hint =
      'Check that the file is committed there. A shallow clone, as CI makes by default, has no earlier commits.';
    throw new MeshcheckError('FILE_NOT_FOUND', `${problem} (${cause.replace(/^fatal: /, '')})`, hint);
  }
}

/** Writes a file as it was, and any side file that it mentions, into `folder`. Returns the file's new path. */
function checkOut(path: string, revision: string, folder: string): string {
  const ask = (args: string[], problem: string): string => String(git(dirname(path), args, problem));
  const [root, prefix] = ask(
    ['rev-parse', '--show-toplevel', '--show-prefix'],
    `${path} is not in a git repository`,
  ).split('\n');
  const commit = ask(
    ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`],
    `There is no revision "${revision}"`,
  ).trim();
  const wanted = `${prefix}${basename(path)}`;
  const tree = NAMES_OTHER_FILES.test(path)
    ? ask(['ls-tree', '-rz', '--name-only', '--full-tree', commit], `${revision} cannot be listed`)
    : '';
  const sideFiles = tree.split('\0').filter((file) => SIDE_FILE.test(file) && !file.split(/[\\/]/).includes('..'));

  const fetch = (file: string, copy: string): void => {
    // The filters turn a Git LFS pointer into its file.
    const bytes = git(root, ['cat-file', '--filters', `${commit}:${file}`], `${file} is not in ${revision}`);
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, bytes);
    if (!NAMES_OTHER_FILES.test(file)) return;
    for (const side of sideFiles) {
      const name = posix.basename(side);
      const isMentioned = bytes.includes(name) || bytes.includes(encodeURI(name));
      if (isMentioned && !existsSync(join(folder, side))) fetch(side, join(folder, side));
    }
  };
  const { name, ext } = parse(path);
  const copy = join(folder, prefix, `${name}@${revision.replace(/[^\w~^.-]/g, '_').slice(0, 40)}${ext}`);
  fetch(wanted, copy);
  return copy;
}

/** The path of a copy that lasts as long as this process. */
export function fileAtRevision(file: string, revision: string): string {
  const path = resolvePath(file, process.cwd());
  statInput(path);
  const folder = mkdtempSync(join(tmpdir(), 'meshcheck-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return checkOut(realpathSync(path), revision, folder);
}
