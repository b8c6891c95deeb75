// Node's zlib inflates four times as fast as a zip library in JavaScript, so only the directory is read here.
import { unescape as unescapeUri } from 'node:querystring';
import { crc32, inflateRawSync } from 'node:zlib';
import { messageOf } from '../../report/errors.ts';
import type { ReadContext } from '../reader.ts';
import { checkByteCount, cutOff, malformed, quote } from '../refusals.ts';

const END_SIGNATURE = Buffer.from('PK\x05\x06');
const ENTRY_SIGNATURE = 0x02014b50;
const ZIP64_LOCATOR_SIGNATURE = 0x07064b50;
const ZIP64_FIELD = 1;
/** A size or an offset of this value is given in full in the zip64 field. */
const IN_ZIP64 = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];

interface Entry {
  method: number;
  isEncrypted: boolean;
  checksum: number;
  size: number;
  packedSize: number;
  offset: number;
}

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

function readDirectory(bytes: Buffer, end: number): Map<string, Entry> {
  const read64 = (at: number): number => Number(bytes.readBigUInt64LE(at));
  const isZip64 = end >= 20 && bytes.readUInt32LE(end - 20) === ZIP64_LOCATOR_SIGNATURE;
  const entries = new Map<string, Entry>();
  let at = isZip64 ? read64(read64(end - 12) + 48) : bytes.readUInt32LE(end + 16);
  while (bytes.readUInt32LE(at) === ENTRY_SIGNATURE) {
    const nameEnd = at + 46 + bytes.readUInt16LE(at + 28);
    const fieldsEnd = nameEnd + bytes.readUInt16LE(at + 30);
    let field = nameEnd;
    while (field < fieldsEnd && bytes.readUInt16LE(field) !== ZIP64_FIELD) field += 4 + bytes.readUInt16LE(field + 2);
    let wideCount = 0;
    const [size, packedSize, offset] = [24, 20, 42]
      .map((place) => bytes.readUInt32LE(at + place))
      .map((value) => (value === IN_ZIP64 ? read64(field + 4 + 8 * wideCount++) : value));
    entries.set(partName(bytes.toString('utf8', at + 46, nameEnd)), {
      isEncrypted: (bytes[at + 8] & 1) === 1,
      method: bytes.readUInt16LE(at + 10),
      checksum: bytes.readUInt32LE(at + 16),
      size,
      packedSize,
      offset,
    });
    at = fieldsEnd + bytes.readUInt16LE(at + 32);
  }
  return entries;
}

function unpack(bytes: Buffer, { method, isEncrypted, checksum, size, packedSize, offset }: Entry): Buffer {
  if (isEncrypted) throw new Error('it is encrypted');
  if (method !== STORED && method !== DEFLATED) throw new Error(`it uses compression method ${method}`);
  const start = offset + 30 + bytes.readUInt16LE(offset + 26) + bytes.readUInt16LE(offset + 28);
  const packed = bytes.subarray(start, start + packedSize);
  // One chunk of the stated size: nothing is copied, and an entry that lies about its size cannot grow.
  const data = method === STORED ? packed : inflateRawSync(packed, { chunkSize: size + 64, maxOutputLength: size + 1 });
  if (data.length !== size || crc32(data) !== checksum) throw new Error('its size or checksum is wrong');
  return data;
}

export function openArchive(bytes: Buffer, context: ReadContext): Archive {
  const end = bytes.lastIndexOf(END_SIGNATURE);
  if (end < 0 && bytes.toString('latin1', 0, 2) === 'PK') throw cutOff(context, 'its zip directory is missing');
  if (end < 0) throw malformed(context, 'it is not a zip archive, as a 3MF file must be');
  let entries: Map<string, Entry>;
  try {
    entries = readDirectory(bytes, end);
  } catch {
    throw malformed(context, 'its zip directory is damaged');
  }
  const unpacked = new Map<Entry, Buffer>();
  let byteCount = 0;
  return {
    names: [...entries.keys()],
    read(name) {
      const entry = entries.get(partName(name));
      if (!entry) return null;
      if (unpacked.has(entry)) return unpacked.get(entry) as Buffer;
      byteCount += entry.size;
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
