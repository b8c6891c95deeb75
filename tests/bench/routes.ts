// Times one call by each of the three routes.
import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { flagOf } from '../../src/command/parameters.ts';
import { folder } from './inputs.ts';

const BIN = resolve('bin/meshcheck.js');
const LIMIT_SECONDS = 50;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A whole process, under GNU time for its peak memory. One under a second runs three times, for the median. */
export function timeProcess(command) {
  const runs = [];
  while (runs.length < (runs[0]?.seconds > 1 ? 1 : 3)) {
    const start = performance.now();
    const timed = ['-f', '%M', 'timeout', `${LIMIT_SECONDS}`, ...command];
    const { stdout, stderr, status, error } = spawnSync('/usr/bin/time', timed, {
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    if (error) throw error;
    const megabytes = Number(stderr.trim().split('\n').at(-1)) / 1024;
    runs.push({ seconds: (performance.now() - start) / 1000, megabytes, stdout, status, timedOut: status === 124 });
  }
  return { ...runs[0], seconds: median(runs.map(({ seconds }) => seconds)) };
}

export const timeNodeStart = () => median([1, 2, 3].map(() => timeProcess([process.execPath, '-e', '0']).seconds));

export const timeMeshcheck = (...words) => timeProcess([process.execPath, BIN, ...words, '--json']);

export function timeCli(entry, command, args) {
  const asText = (value) => (typeof value === 'object' ? JSON.stringify(value) : String(value));
  const flags = Object.entries(args)
    .filter(([name]) => !command.positionals.includes(name))
    .map(([name, value]) => (value === true ? flagOf(name) : `${flagOf(name)}=${asText(value)}`));
  const output = command.picture === 'always' ? ['--output', join(folder, 'picture.png')] : [];
  return timeMeshcheck(
    ...entry.name.split(' '),
    ...command.positionals.flatMap((name) => args[name] ?? []),
    ...flags,
    ...output,
  );
}

/** Importing the package and making one call, in a process that has already started. */
export function timeLibrary(entry, command, args) {
  const name = entry.tool.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const options = Object.fromEntries(Object.entries(args).filter(([key]) => !command.positionals.includes(key)));
  const values = [...command.positionals.map((key) => args[key]), options].map(
    (value) => JSON.stringify(value) ?? 'undefined',
  );
  const call = `(await import('meshcheck')).${name}(${values.join()}).catch(() => {})`;
  const script = `const start = performance.now(); await ${call}; console.log((performance.now() - start) / 1000);`;
  return Number(timeProcess([process.execPath, '--input-type=module', '-e', script]).stdout);
}

export async function startServer() {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'] }));
  return client;
}

/** The same call made again on a server that has answered it. */
export async function timeWarmServer(client, entry, args) {
  const seconds = [];
  while (seconds.length < (seconds[0] > 0.3 ? 2 : 6)) {
    const start = performance.now();
    await client.callTool({ name: entry.tool, arguments: args });
    seconds.push((performance.now() - start) / 1000);
  }
  return median(seconds.slice(seconds.length >> 1));
}
