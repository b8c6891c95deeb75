import { greater, greatest } from '../geometry/integers.ts';
import { float32Step } from '../mesh/bounds.ts';
import { List } from './list.ts';
import { endObject, plainFile, startObject, unreadBytes } from './objects.ts';
import { TextPrecision } from './precision.ts';
import type { FileMesh, FileObject, ReadContext, Reader } from './reader.ts';
import { checkCoordinates, checkFaceCount, cutOff } from './refusals.ts';
import { Scanner } from './scanner.ts';

const HEADER_BYTES = 84;
const FACE_BYTES = 50;
const NORMAL_BYTES = 12;
const USUAL_TEXT_FACE_BYTES = 180;
const SIZE_BITS = 0x7fffffff;
const LONGEST_NAME = 1024;

/** Moves the corners together within the file's own memory, and gives the size of the largest; NaN if one is. */
function packCorners(file: DataView, positions: Float32Array): number {
  const words = new Int32Array(positions.buffer, positions.byteOffset, positions.length);
  // Without their signs, the bits of float32 numbers are in the order of their sizes.
  let largest = 0;
  for (
    let to = 0, from = HEADER_BYTES + NORMAL_BYTES;
    to < words.length;
    to += 3, from += to % 9 === 0 ? FACE_BYTES - 24 : 12
  ) {
    const x = file.getInt32(from, true);
    const y = file.getInt32(from + 4, true);
    const z = file.getInt32(from + 8, true);
    words[to] = x;
    words[to + 1] = y;
    words[to + 2] = z;
    largest = greater(largest, greatest(x & SIZE_BITS, y & SIZE_BITS, z & SIZE_BITS));
  }
  return new Float32Array(Int32Array.of(largest).buffer)[0];
}

function readBinary(bytes: Buffer, context: ReadContext): FileMesh {
  if (bytes.length < HEADER_BYTES) throw cutOff(context, `its ${bytes.length} bytes do not hold a header`);
  const room = (bytes.length - HEADER_BYTES) / FACE_BYTES;
  // A writer that streams its faces may never go back to fill in their count.
  const count = bytes.readUInt32LE(80) || (Number.isInteger(room) ? room : 0);
  if (count > room) {
    const needed = HEADER_BYTES + FACE_BYTES * count;
    throw cutOff(context, `its header gives ${count} faces, which take ${needed} bytes, but it has ${bytes.length}`);
  }
  checkFaceCount(context, count);
  const positions = new Float32Array(bytes.buffer, bytes.byteOffset + HEADER_BYTES, 9 * count);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const largest = packCorners(view, positions);
  const step = float32Step(largest < Infinity ? largest : checkCoordinates(context, positions, 'face', 9));
  const file = { ...plainFile(context, count), positions, indices: null, step };
  if (room - count >= 1) file.findings.push(unreadBytes(bytes.length - HEADER_BYTES - FACE_BYTES * count));
  return file;
}

/** The name after `solid` or `endsolid`. In a file of one line it stops where the next facet or solid starts. */
function readName(scanner: Scanner, next: RegExp): string {
  const start = scanner.at;
  const { bytes } = scanner;
  let end = start;
  while (end < Math.min(bytes.length, start + LONGEST_NAME) && bytes[end] !== 10 && bytes[end] !== 13) end++;
  const stop = bytes.toString('latin1', start, end).search(next);
  scanner.at = stop < 0 ? end : start + stop;
  return bytes.toString('utf8', start, scanner.at).trim();
}

function readText(bytes: Buffer, context: ReadContext): FileMesh {
  const scanner = new Scanner(bytes, context);
  const precision = new TextPrecision();
  const positions = new List(Float64Array, 9 * Math.min(bytes.length / USUAL_TEXT_FACE_BYTES, context.maxFaces));
  const objects: FileObject[] = [];
  startObject(objects, { name: context.name, firstFace: 0 });
  let faceCount = 0;
  let corners = 0;
  let isInFacet = false;
  let isUnfinished = false;
  while (scanner.nextWord()) {
    if (scanner.take('vertex')) {
      if (++corners > 3) throw scanner.fault('has a fourth vertex in one facet');
      const x = scanner.numberOnAnyLine(precision);
      positions.pushThree(x, scanner.numberOnAnyLine(precision), scanner.numberOnAnyLine(precision));
    } else if (scanner.take('facet')) {
      if (corners > 0) throw scanner.fault('starts a facet inside another');
      isInFacet = isUnfinished = true;
    } else if (scanner.take('endfacet') || (!isInFacet && corners > 0)) {
      if (corners !== 3) throw scanner.fault(`ends a facet of ${corners} vertices, not 3`);
      checkFaceCount(context, ++faceCount);
      corners = 0;
      isInFacet = false;
    } else if (isInFacet) scanner.skipWord();
    else if (scanner.take('solid')) {
      startObject(objects, {
        name: readName(scanner, /\s(facet\s+normal|endsolid)\b/i) || context.name,
        firstFace: faceCount,
      });
      isUnfinished = true;
    } else if (scanner.take('endsolid') || scanner.take('end')) {
      readName(scanner, /\ssolid\s.*\sfacet\s+normal\s/i);
      isUnfinished = false;
    } else scanner.skipWord();
  }
  if (isInFacet || corners > 0) throw scanner.unexpected('"endfacet"');
  endObject(objects, faceCount);
  checkCoordinates(context, positions.toArray(), 'face', 9);
  const step = precision.step();
  return {
    ...plainFile(context, faceCount),
    positions: positions.toArray(),
    indices: null,
    step,
    objects,
    isUnfinished,
  };
}

export function hasBinaryStlSize(bytes: Buffer): boolean {
  return bytes.length >= HEADER_BYTES && HEADER_BYTES + FACE_BYTES * bytes.readUInt32LE(80) === bytes.length;
}

/** A binary header may say anything, "solid" included, so the size and what follows the header decide. */
function isBinary(bytes: Buffer): boolean {
  if (hasBinaryStlSize(bytes)) return true;
  const start = bytes.subarray(0, 1024);
  return start.includes(0) && !/outer\s+loop\s+vertex/i.test(start.toString('latin1'));
}

export const readStl: Reader = (bytes, context) => (isBinary(bytes) ? readBinary : readText)(bytes, context);
