// Reading and writing users' files, with errors that name the cause.
import {
  closeSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, extname, resolve } from 'node:path';
import { type ErrorCode, MeshcheckError, messageOf } from '../report/errors.ts';

const MAX_DATA_FILE_BYTES = 16 * 2 ** 20;

export function resolvePath(path: string, directory: string): string {
  return resolve(directory, path.replace(/^~(?=$|[\\/])/, homedir));
}

export function statIfThere(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Refuses anything but a regular file: a device or a pipe could be read for ever. */
export function statInput(path: string): Stats {
  const stats = statIfThere(path);
  if (stats?.isFile()) return stats;
  const problem = stats ? `is ${stats.isDirectory() ? 'a folder' : 'not a regular file'}` : 'does not exist';
  throw new MeshcheckError(
    'FILE_NOT_FOUND',
    `${path} ${problem}.`,
    'Check the path, and that the export has finished.',
  );
}

function readShared(path: string, size: number): Buffer {
  const bytes = Buffer.from(new SharedArrayBuffer(size));
  const file = openSync(path, 'r');
  try {
    let length = 0;
    for (let count = 1; count > 0 && length < size; length += count)
      count = readSync(file, bytes, length, size - length, null);
    return bytes.subarray(0, length);
  } finally {
    closeSync(file);
  }
}

/** `isShared` reads into memory that other threads can use. */
export function readInput(path: string, isShared = false): Buffer {
  const { size } = statInput(path);
  try {
    return isShared ? readShared(path, size) : readFileSync(path);
  } catch (error) {
    throw new MeshcheckError(
      'LOAD_FAILED',
      `${path} cannot be read: ${messageOf(error)}`,
      "Check the file's permissions.",
    );
  }
}

/** A JSON or YAML file; YAML's grammar covers both. */
export async function readDataFile(path: string, code: ErrorCode = 'INVALID_ARGUMENT'): Promise<unknown> {
  if (statInput(path).size > MAX_DATA_FILE_BYTES)
    throw new MeshcheckError(code, `${path} is over the limit of 16 MB.`, 'Check that this is the JSON or YAML file.');
  const text = new TextDecoder().decode(readInput(path)).replace(/\r\n?/g, '\n');
  if (text.trim() === '') throw new MeshcheckError(code, `${path} is empty.`, 'Check that it has been saved.');
  const { parse } = await import('yaml');
  try {
    return parse(text, { logLevel: 'error', merge: true });
  } catch (error) {
    const [cause] = messageOf(error).split(/:?\n/);
    const hint = 'Fix the syntax there. The file must be UTF-8, and YAML is indented with spaces.';
    throw new MeshcheckError(code, `${path} is not valid JSON or YAML: ${cause}.`, hint);
  }
}

export interface OutputRules {
  extensions: string[];
  /** Files that must not be replaced, under any of their names. */
  inputs?: string[];
}

export function checkOutputPath(path: string, { extensions, inputs = [] }: OutputRules): void {
  if (!extensions.includes(extname(path).toLowerCase()))
    throw new MeshcheckError(
      'INVALID_ARGUMENT',
      `${path} has the wrong extension.`,
      `End the name in ${extensions.join(' or ')}.`,
    );
  const existing = statIfThere(path);
  if (!existing) return;
  const isSame = (other?: Stats): boolean => other?.ino === existing.ino && other.dev === existing.dev;
  if (inputs.some((input) => isSame(statIfThere(input))))
    throw new MeshcheckError(
      'WRITE_FAILED',
      `${path} is an input, so it was not replaced.`,
      'Name another output file.',
    );
  if (!existing.isFile())
    throw new MeshcheckError('WRITE_FAILED', `${path} is not a regular file.`, 'Name another output file.');
}

/** Writes all of a file or none of it, and makes its folder if need be. */
export function writeOutput(path: string, data: Uint8Array | string, rules: OutputRules): void {
  checkOutputPath(path, rules);
  const draft = `${path}.${crypto.randomUUID()}.tmp`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, data, { flag: 'wx' });
    renameSync(draft, path);
  } catch (error) {
    if (statIfThere(draft)) rmSync(draft);
    throw new MeshcheckError(
      'WRITE_FAILED',
      `${path} cannot be written: ${messageOf(error)}`,
      'Name a folder that you can write to.',
    );
  }
}
