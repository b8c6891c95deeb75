import { PassThrough, type Writable } from 'node:stream';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ErrorCode, isJSONRPCRequest, LATEST_PROTOCOL_VERSION } from '@modelcontextprotocol/sdk/types.js';
import type { CommandEntry } from '../command/define.ts';
import { Pool } from '../command/pool.ts';
import { threadCount } from '../geometry/threads.ts';
import { createServer } from './server.ts';
import { pickTools } from './tools.ts';

/** At least two, so that a quick question need not wait behind a slow one. */
const [FEWEST_WORKERS, MOST_WORKERS] = [2, 4];
const GREETING = { protocolVersion: LATEST_PROTOCOL_VERSION, capabilities: {}, clientInfo: { name: '', version: '' } };

/** Standard input, with a line end after its last line if that has none. */
function wholeLines(): PassThrough {
  let isLineOpen = false;
  process.stdin.on('data', (chunk: Buffer) => {
    isLineOpen = chunk.at(-1) !== '\n'.charCodeAt(0);
  });
  return process.stdin.pipe(new PassThrough({ flush: (done) => done(null, isLineOpen ? '\n' : undefined) }));
}

/** Serves until standard input ends and every call has been answered. */
export async function serveStdio(commands: readonly CommandEntry[], output: Writable, tools?: string): Promise<void> {
  const served = tools === undefined ? commands : pickTools(commands, tools);
  const pool = new Pool({ size: Math.min(Math.max(threadCount(), FEWEST_WORKERS), MOST_WORKERS) });
  const input = wholeLines().on('end', () => pool.close());
  const transport = new StdioServerTransport(input, output);
  // The transport waits for 'drain' once for each reply in flight.
  output.setMaxListeners(0);
  // The SDK refuses an `initialize` typed by hand, and is silent about a line that is no message. It calls these first.
  transport.onmessage = (message) => {
    if (isJSONRPCRequest(message) && message.method === 'initialize')
      message.params = { ...GREETING, ...message.params };
  };
  transport.onerror = (error) => {
    const code = error instanceof SyntaxError ? ErrorCode.ParseError : ErrorCode.InvalidRequest;
    void transport.send({
      jsonrpc: '2.0',
      error: { code, message: 'Send one JSON-RPC 2.0 message a line, under 10 MB.' },
    });
  };
  // It closes itself on a line that is too long, and then nothing more can be read.
  transport.onclose = () => {
    process.exitCode = 2;
    process.stdin.destroy();
    pool.close();
  };
  pool.warm();
  await createServer(served, pool).connect(transport);
}
