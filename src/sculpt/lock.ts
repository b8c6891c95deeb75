import { mkdirSync, rmdirSync } from 'node:fs';
import { statIfThere } from '../load/files.ts';
import { MeshcheckError, messageOf } from '../report/errors.ts';

const POLL_MS = 20;
/** A lock is held for milliseconds. One that outlasts this many polls was left by a process that was killed. */
const MOST_POLLS = 150;

/** Runs `work` while no other thread or process does for this path. The lock is a folder, since making one is atomic. */
export function whileLocked<Result>(path: string, work: () => Result): Result {
  const lock = `${path}.lock`;
  try {
    for (let polls = 0; polls < MOST_POLLS && mkdirSync(lock, { recursive: true }) === undefined; polls++)
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  } catch (error) {
    throw new MeshcheckError(
      'WRITE_FAILED',
      `${path} cannot be locked: ${messageOf(error)}`,
      'Name a folder that you can write to.',
    );
  }
  try {
    return work();
  } finally {
    if (statIfThere(lock)) rmdirSync(lock);
  }
}
