const SETTING = 'MALLOC_MMAP_THRESHOLD_';

/**
 * Left alone, glibc keeps each thread's freed arrays, and a server's memory climbs for thousands of calls. With a fixed
 * threshold it gives them back, but it reads that only as a process starts. So this process starts over with it.
 */
export function restartWithFlatMemory(): void {
  if (process.platform !== 'linux' || process.env[SETTING] !== undefined) return;
  const commandLine = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.execve?.(process.execPath, commandLine, { ...process.env, [SETTING]: String(2 ** 20) });
}
