import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { toEnvelope } from '../report/errors.ts';
import type { Report } from '../report/report.ts';
import { listPages, readPage } from '../sculpt/grimoire.ts';

const RESOURCE_NOT_FOUND = -32002;

const LAST_AUDITS = {
  uri: 'meshcheck://audit/last',
  name: 'last-audits',
  title: 'The last five reports of audit_stl, newest first',
  mimeType: 'application/json',
};

/** Serves the grimoire and the last audits. Returns the function to tell of each tool's report. */
export function serveResources(server: Server): (tool: string, report: Report) => void {
  let audits: Report[] = [];
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));
  server.setRequestHandler(ListResourcesRequestSchema, () => ({
    resources: [LAST_AUDITS, ...listPages().map(({ topic: _, ...resource }) => resource)],
  }));
  server.setRequestHandler(ReadResourceRequestSchema, ({ params: { uri } }) => {
    try {
      const { mimeType, text } =
        uri === LAST_AUDITS.uri ? { ...LAST_AUDITS, text: JSON.stringify(audits) } : readPage(uri);
      return { contents: [{ uri, mimeType, text }] };
    } catch (error) {
      const { message, hint } = toEnvelope(error);
      throw new McpError(RESOURCE_NOT_FOUND, `${message} ${hint}`);
    }
  });
  return (tool, report) => {
    if (tool === 'audit_stl') audits = [report, ...audits].slice(0, 5);
  };
}
