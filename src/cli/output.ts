// Standard output, without process.stdout where it can be done: making that stream is a tenth of a small run.
import { fstatSync, writeSync } from 'node:fs';

/** A reader that has gone, such as `head`, is no fault. */
function onOutputError(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') process.exit();
  console.error(`The output cannot be written: ${error.message}`);
  process.exit(2);
}

export function outputStream(): NodeJS.WriteStream {
  return process.stdout.off('error', onOutputError).on('error', onOutputError);
}

/** True of terminals, and of the null device. */
export const isDevice = (descriptor: number): boolean => fstatSync(descriptor).isCharacterDevice();

let hasUsedStream = false;

export function print(text: string): void {
  let rest = Buffer.from(text);
  try {
    // A Windows console takes text only through the stream.
    if (!hasUsedStream && !isDevice(1)) rest = rest.subarray(writeSync(1, rest));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EPIPE') return;
  }
  if (rest.length === 0) return;
  hasUsedStream = true;
  outputStream().write(rest);
}
