import { spawn } from 'node:child_process';
import { once } from 'node:events';

const SETTING = 'MALLOC_MMAP_THRESHOLD_';

/**
 * Left alone, glibc keeps each thread's freed arrays, and a server's memory climbs for thousands of calls. With a fixed
 * threshold it gives them back, but it reads that only as a process starts.
 */
export const needsRestart = (): boolean => process.platform === 'linux' && process.env[SETTING] === undefined;

/** Runs this same command line again with the setting, on the same input and output, and ends as it ends. */
export async function restart(): Promise<never> {
  const env = { ...process.env, [SETTING]: String(2 ** 20) };
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], { env, stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  const [code, signal] = await once(child, 'exit');
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  process.exit(code ?? 1);
}
