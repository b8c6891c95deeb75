import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  type ServerNotification,
  type ServerRequest,
} from '@modelcontextprotocol/sdk/types.js';
import manifest from '../../package.json' with { type: 'json' };
import type { Command, CommandEntry, Context } from '../command/define.ts';
import type { Call } from '../command/jobs.ts';
import type { Pool } from '../command/pool.ts';
import type { Answer } from '../command/worker.ts';
import { MeshcheckError, toEnvelope } from '../report/errors.ts';
import { suggest } from '../report/text.ts';
import { INSTRUCTIONS } from './instructions.ts';
import { serveResources } from './resources.ts';
import { errorResult, toolResult } from './results.ts';
import { toolOf } from './tools.ts';

type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** Clients give up at 60. */
const DEFAULT_SECONDS = 50;

/** The protocol wants a number that always rises, so it counts the steps. */
function progressTo({ _meta, sendNotification }: Extra): Context['progress'] | undefined {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return (step, done, total) => {
    const message = total === undefined ? step : `${step} (${done} of ${total})`;
    void sendNotification({
      method: 'notifications/progress',
      params: { progressToken, progress: ++progress, message },
    });
  };
}

/** Runs a call until it is answered, cancelled or out of time. */
async function runLimited(pool: Pool, call: Call, extra: Extra): Promise<Answer> {
  const seconds = Number(process.env.MESHCHECK_TIMEOUT_SECONDS) || DEFAULT_SECONDS;
  const stop = new AbortController();
  const timer = setTimeout(() => {
    const hint = `Use fewer faces or a coarser precision, or run "meshcheck ${call.name}" in a terminal, where there is no limit.`;
    stop.abort(new MeshcheckError('TIMED_OUT', `The call was stopped after ${seconds} s, with no verdict.`, hint));
  }, 1000 * seconds);
  if (extra.signal.aborted) stop.abort();
  extra.signal.addEventListener('abort', () => stop.abort());
  const answer = await pool.run(call, { signal: stop.signal, onProgress: progressTo(extra) });
  clearTimeout(timer);
  return answer;
}

function wantsPictures(command: Command, includeRender: unknown): boolean {
  const answer = String(includeRender ?? true);
  if (answer === 'true' || answer === 'false') return command.picture !== undefined && answer === 'true';
  throw new MeshcheckError('INVALID_ARGUMENT', '"include_render" is not valid.', 'Give true or false.');
}

/** The SDK's plain Server, since its McpServer would answer bad arguments itself, without the error envelope. */
export function createServer(commands: readonly CommandEntry[], pool: Pool): Server {
  const server = new Server(
    { name: manifest.name, version: manifest.version },
    { capabilities: { tools: {}, resources: {} }, instructions: INSTRUCTIONS },
  );
  const remember = serveResources(server);

  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: await Promise.all(commands.map(async (entry) => toolOf(entry, (await entry.load()).default))),
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    try {
      const entry = commands.find(({ tool }) => tool === params.name);
      if (!entry) {
        const tools = commands.map(({ tool }) => tool);
        throw new MeshcheckError('INVALID_ARGUMENT', `There is no tool "${params.name}".`, suggest(params.name, tools));
      }
      const { default: command } = await entry.load();
      const { include_render, ...args } = params.arguments ?? {};
      const call = {
        name: entry.name,
        args,
        directory: process.cwd(),
        wantsPictures: wantsPictures(command, include_render),
      };
      const answer = await runLimited(pool, call, extra);
      if ('error' in answer) return errorResult(answer.error);
      remember(entry.tool, answer.result.report);
      return toolResult(answer.result, command.rejectsWithError === true && answer.result.exitCode !== 0);
    } catch (error) {
      return errorResult(toEnvelope(error));
    }
  });
  return server;
}
