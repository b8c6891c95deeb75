import { resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';

/** The SDK's own client, on a server that ends with the running test. */
export async function connect({ args = [], env = {} } = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [resolve('bin/meshcheck.js'), 'mcp', ...args],
    env,
  });
  const errors = [];
  client.onerror = (error) => errors.push(error.message);
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function call(name, given, options) {
    const result = await client.callTool({ name, arguments: { include_render: false, ...given } }, undefined, options);
    return { ...result, report: JSON.parse(result.content[0].text) };
  }
  return { client, call, errors, pid: transport.pid };
}
