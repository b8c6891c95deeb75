// The JSON and the buffers of a .gltf or .glb file.

import { unescape as unescapeUri } from 'node:querystring';
import type { GLTF } from '@gltf-transform/core';
import { MeshcheckError, messageOf } from '../../report/errors.ts';
import type { ReadContext, SideFileKind } from '../reader.ts';
import { cutOff, malformed, quote } from '../refusals.ts';

export interface Container {
  json: GLTF.IGLTF;
  /** Null for a buffer that only stands in for compressed data. */
  buffers: (Uint8Array | null)[];
}

const [JSON_CHUNK, BINARY_CHUNK] = [0x4e4f534a, 0x004e4942];
const [HEADER_BYTES, CHUNK_HEADER_BYTES] = [12, 8];
/** Parsed JSON takes many times its size in memory, so it may have only this many arrays and objects. */
const MOST_JSON_NODES = 3_000_000;

/** An entry of one of the file's lists. */
export function entryAt<T>(list: T[] | undefined, index: number | undefined, kind: string, context: ReadContext): T {
  const entry = Number.isInteger(index) ? list?.[index as number] : undefined;
  if (entry === undefined || entry === null)
    throw malformed(context, `it uses ${kind} ${Number(index)}, which it does not have`);
  return entry;
}

function readChunks(bytes: Buffer, context: ReadContext): Map<number, Buffer> {
  if (bytes.length < HEADER_BYTES) throw cutOff(context, 'it ends in its header');
  const version = bytes.readUInt32LE(4);
  if (version !== 2) throw malformed(context, `it is GLB version ${version}`, 'Export it as glTF 2.0.');
  const length = bytes.readUInt32LE(8);
  if (length > bytes.length) throw cutOff(context, `its header gives ${length} bytes, but it has ${bytes.length}`);
  const chunks = new Map<number, Buffer>();
  for (let at = HEADER_BYTES + CHUNK_HEADER_BYTES; at <= length && chunks.size < 2;) {
    const [end, type] = [at + bytes.readUInt32LE(at - 8), bytes.readUInt32LE(at - 4)];
    if (end > bytes.length) throw cutOff(context, `a chunk ends at byte ${end}, but it has ${bytes.length}`);
    chunks.set(type, bytes.subarray(at, end));
    at = end + CHUNK_HEADER_BYTES;
  }
  return chunks;
}

function parseJson(bytes: Buffer, context: ReadContext): GLTF.IGLTF {
  let nodeCount = 0;
  for (const opener of '[{')
    for (let at = bytes.indexOf(opener); at >= 0; at = bytes.indexOf(opener.charCodeAt(0), at + 1))
      if (++nodeCount > MOST_JSON_NODES) {
        const message = `${context.name} has more than the limit of ${MOST_JSON_NODES} JSON arrays and objects.`;
        throw new MeshcheckError('MESH_TOO_LARGE', message, 'Export fewer nodes, or join them.');
      }
  let json: GLTF.IGLTF;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes).replace(/\0{1,3}$/, ''));
  } catch (error) {
    throw malformed(context, `its JSON is cut off or not valid: ${quote(messageOf(error))}`);
  }
  if (!String(json?.asset?.version).startsWith('2'))
    throw malformed(context, 'it is not glTF 2.0', 'Export it as glTF 2.0.');
  return json;
}

/** The bytes behind a URI: its own data, or a local file. */
export function readUri(uri: string, kind: SideFileKind, context: ReadContext): Uint8Array | null {
  if (/^data:/i.test(uri)) return Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64');
  return context.readSideFile(unescapeUri(uri), kind) ?? context.readSideFile(uri, kind);
}

export function readContainer(bytes: Buffer, context: ReadContext): Container {
  const chunks =
    bytes.toString('latin1', 0, 4) === 'glTF' ? readChunks(bytes, context) : new Map([[JSON_CHUNK, bytes]]);
  const json = parseJson(chunks.get(JSON_CHUNK) ?? Buffer.alloc(0), context);
  const buffers = (json.buffers ?? []).map(({ uri, extensions = {} }, index) => {
    if (Object.values(extensions).some((extension) => (extension as { fallback?: boolean }).fallback)) return null;
    if (uri === undefined) return index === 0 ? (chunks.get(BINARY_CHUNK) ?? null) : null;
    const buffer = readUri(uri, 'buffer', context);
    if (buffer) return buffer;
    const hint = 'Keep the .bin file beside it, or export a .glb. URLs are never fetched.';
    throw malformed(context, `its buffer ${quote(uri)} is missing, or is not a local .bin file`, hint);
  });
  return { json, buffers };
}
