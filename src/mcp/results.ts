import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Result } from '../command/execute.ts';
import type { ErrorEnvelope } from '../report/errors.ts';

/** Clients close the connection on a message over 10 MB. */
const MOST_BYTES = 9_000_000;

export function errorResult(error: ErrorEnvelope): CallToolResult {
  return { isError: true, content: [{ type: 'text', text: JSON.stringify(error) }] };
}

/** The report as one text block, then as many of the pictures as fit. A rejection is an error, and text only. */
export function toolResult({ report, pictures }: Result, isRejection: boolean): CallToolResult {
  let room = MOST_BYTES - Buffer.byteLength(JSON.stringify(JSON.stringify(report)));
  if (room < 0)
    return errorResult({
      code: 'MESH_TOO_LARGE',
      message: `The report is too large for one MCP message. It begins: ${report.summary.slice(0, 500)}`,
      hint: 'Call again without "full", or run the command line with --json and write the report to a file.',
    });
  if (isRejection) return { isError: true, content: [{ type: 'text', text: JSON.stringify(report) }] };
  const images = pictures
    .map(({ png }) => ({ type: 'image' as const, mimeType: 'image/png', data: Buffer.from(png).toString('base64') }))
    .filter(({ data }) => {
      room -= data.length;
      return room >= 0;
    });
  const cut = { shown: images.length, total: pictures.length };
  const told = cut.shown < cut.total ? { ...report, truncated: { ...report.truncated, pictures: cut } } : report;
  return { content: [{ type: 'text', text: JSON.stringify(told) }, ...images] };
}
