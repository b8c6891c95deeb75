import type { ReadContext } from '../reader.ts';
import { cutOff, malformed, quote } from '../refusals.ts';
import type { Scanner } from '../scanner.ts';

export const SCALAR_BYTES = {
  int8: 1,
  uint8: 1,
  int16: 2,
  uint16: 2,
  int32: 4,
  uint32: 4,
  int64: 8,
  uint64: 8,
  float32: 4,
  float64: 8,
} as const;

export type Scalar = keyof typeof SCALAR_BYTES;

const OLDER_NAMES = new Map<string, Scalar>([
  ['char', 'int8'],
  ['uchar', 'uint8'],
  ['short', 'int16'],
  ['ushort', 'uint16'],
  ['int', 'int32'],
  ['uint', 'uint32'],
  ['float', 'float32'],
  ['double', 'float64'],
]);

const ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;

export interface Property {
  name: string;
  type: Scalar;
  /** The type of a list's length. Null for a single value. */
  lengthType: Scalar | null;
}

export interface Element {
  name: string;
  count: number;
  properties: Property[];
}

export interface Header {
  encoding: (typeof ENCODINGS)[number];
  elements: Element[];
  textureFiles: string[];
}

function readProperty(scanner: Scanner): Property {
  const scalar = (word = ''): Scalar => {
    const type = OLDER_NAMES.get(word) ?? word;
    // The constant is given back, since the readers compare it often and a copy compares slowly.
    const known = (Object.keys(SCALAR_BYTES) as Scalar[]).find((each) => each === type);
    if (!known) throw scanner.fault(`has the unknown type ${quote(word)}`);
    return known;
  };
  const words = scanner.restOfLine().toLowerCase().split(/\s+/);
  if (words[0] === 'list') return { name: words[3], type: scalar(words[2]), lengthType: scalar(words[1]) };
  return { name: words[1], type: scalar(words[0]), lengthType: null };
}

/** Refuses counts that the rest of the file cannot hold, before anything is allocated for them. */
function checkRoom({ encoding, elements }: Header, room: number, context: ReadContext): void {
  let needed = 0;
  for (const { name, count, properties } of elements) {
    for (const { type, lengthType } of properties)
      needed += count * (encoding === 'ascii' ? 2 : SCALAR_BYTES[lengthType ?? type]);
    if (needed > room + 1) throw cutOff(context, `it is too short for the ${count} of ${quote(name)} in its header`);
  }
}

/** Leaves the scanner at the first byte of the data. */
export function readHeader(scanner: Scanner, context: ReadContext): Header {
  if (!scanner.nextWord() || !scanner.take('ply')) throw malformed(context, 'it does not start with "ply"');
  // Binary data may start with a line feed, so the header's last line is taken to end as its first does.
  const endsInReturnAlone = scanner.peek() === 13 && scanner.peek(1) !== 10;
  let encoding: Header['encoding'] | undefined;
  const elements: Element[] = [];
  const textureFiles: string[] = [];
  while (!scanner.take('end_header')) {
    if (scanner.take('format')) {
      const [word] = scanner.restOfLine().toLowerCase().split(/\s+/);
      encoding = ENCODINGS.find((known) => known === word);
    } else if (scanner.take('element')) {
      const [name, count] = scanner.restOfLine().toLowerCase().split(/\s+/);
      if (!/^\d{1,15}$/.test(count)) throw scanner.fault(`gives no count for ${quote(name)}`);
      elements.push({ name, count: Number(count), properties: [] });
    } else if (scanner.take('property')) {
      if (elements.length === 0) throw scanner.fault('has a property before any element');
      elements[elements.length - 1].properties.push(readProperty(scanner));
    } else if (scanner.take('comment') && scanner.nextOnLine() && scanner.take('texturefile')) {
      textureFiles.push(scanner.restOfLine());
    }
    scanner.skipLine();
    if (!scanner.nextWord()) throw scanner.unexpected('"end_header"');
  }
  if (!encoding) throw malformed(context, `its header has no format line with one of ${ENCODINGS.join(', ')}`);
  scanner.skipLine();
  if (scanner.peek() === 13 && scanner.peek(1) === 10 && !endsInReturnAlone) scanner.at++;
  scanner.at = Math.min(scanner.at + 1, scanner.bytes.length);
  const header = { encoding, elements, textureFiles };
  checkRoom(header, scanner.bytes.length - scanner.at, context);
  return header;
}
