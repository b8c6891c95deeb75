import { unescape as unescapeUri } from 'node:querystring';
import { crc32, inflateRawSync } from 'node:zlib';
import { type Entry, fromBufferPromise } from 'yauzl';
import { messageOf } from '../../report/errors.ts';
import type { ReadContext } from '../reader.ts';
import { checkByteCount, cutOff, malformed, quote } from '../refusals.ts';

const END_SIGNATURE = Buffer.from('PK\x05\x06');
const [STORED, DEFLATED] = [0, 8];

type Part = Entry & { start: number };

export interface Archive {
  /** As `partName` gives them. */
  names: string[];
  /** Null if there is no such part. All that is read counts towards the size limit. */
  read(name: string): Buffer | null;
}

/** Part names are compared without regard to case, escapes or a leading slash. */
export function partName(path: string): string {
  return unescapeUri(path)
    .replaceAll('\\', '/')
    .replace(/^\.?\/+/, '')
    .toLowerCase();
}

/** Each entry by its part name, with where its packed bytes start. */
async function readDirectory(bytes: Buffer): Promise<Map<string, Part>> {
  // Names stay raw, since yauzl would refuse the leading slash that some writers give them.
  const zip = await fromBufferPromise(bytes, { decodeStrings: false });
  const entries = new Map<string, Part>();
  for await (const entry of zip.eachEntry()) {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    entries.set(partName(entry.fileName.toString()), Object.assign(entry, { start: fileDataStart }));
  }
  return entries;
}

function unpack(bytes: Buffer, entry: Part): Buffer {
  const { compressionMethod: method, uncompressedSize: size, start } = entry;
  if (entry.isEncrypted()) throw new Error('it is encrypted');
  if (method !== STORED && method !== DEFLATED) throw new Error(`it uses compression method ${method}`);
  const packed = bytes.subarray(start, start + entry.compressedSize);
  // One chunk of the stated size: nothing is copied, and an entry that lies about its size cannot grow.
  const data = method === STORED ? packed : inflateRawSync(packed, { chunkSize: size + 64, maxOutputLength: size + 1 });
  if (data.length !== size || crc32(data) !== entry.crc32) throw new Error('its size or checksum is wrong');
  return data;
}

export async function openArchive(bytes: Buffer, context: ReadContext): Promise<Archive> {
  const entries = await readDirectory(bytes).catch(() => {
    if (bytes.includes(END_SIGNATURE)) throw malformed(context, 'its zip directory is damaged');
    if (bytes.toString('latin1', 0, 2) === 'PK') throw cutOff(context, 'its zip directory is missing');
    throw malformed(context, 'it is not a zip archive, as a 3MF file must be');
  });
  const unpacked = new Map<Entry, Buffer>();
  let byteCount = 0;
  return {
    names: [...entries.keys()],
    read(name) {
      const entry = entries.get(partName(name));
      if (!entry) return null;
      if (unpacked.has(entry)) return unpacked.get(entry) as Buffer;
      byteCount += entry.uncompressedSize;
      checkByteCount(`Unpacked, ${context.name}`, byteCount, context.maxBytes);
      try {
        unpacked.set(entry, unpack(bytes, entry));
      } catch (error) {
        const cause = error instanceof RangeError ? 'its sizes are wrong' : messageOf(error);
        throw malformed(context, `its part ${quote(name)} cannot be unpacked: ${cause}`);
      }
      return unpacked.get(entry) as Buffer;
    },
  };
}
