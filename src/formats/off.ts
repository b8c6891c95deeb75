import { plainFile, unreadBytes } from './objects.ts';
import { appearanceOf, Colors } from './paint.ts';
import { Polygons } from './polygons.ts';
import { TextPrecision } from './precision.ts';
import type { ReadContext, Reader } from './reader.ts';
import { checkCoordinates, checkVertexCount, cutOff, malformed } from './refusals.ts';
import { Scanner } from './scanner.ts';

/** Each letter before OFF adds to a vertex: texture coordinates, a colour, a normal, a weight, a stated dimension. */
const KEYWORD = /^(ST)?(C)?(N)?(C)?(4)?(n)?OFF/i;
/** The shortest vertex is "0 0 0" and a line break; the shortest face is "0" and one. */
const [LEAST_VERTEX_BYTES, LEAST_FACE_BYTES] = [6, 2];

interface Header {
  vertexCount: number;
  polygonCount: number;
  hasColors: boolean;
  hasNormals: boolean;
  hasWeights: boolean;
}

function readCount(scanner: Scanner): number {
  const count = scanner.numberOnAnyLine();
  if (!Number.isInteger(count) || count < 0) throw scanner.fault(`has ${count} where a count should be`);
  return count;
}

function readHeader(scanner: Scanner, context: ReadContext): Header {
  scanner.nextWord();
  // The keyword is optional, and the first count may follow it without a space.
  const [keyword = '', , color, normal, lateColor, weight, dimension] =
    KEYWORD.exec(scanner.bytes.toString('latin1', scanner.at, scanner.at + 16)) ?? [];
  scanner.at += keyword.length;
  if (scanner.nextOnLine() && scanner.take('binary'))
    throw malformed(context, 'it is binary OFF', 'Export it as text.');
  if (dimension && readCount(scanner) !== 3) throw malformed(context, 'its vertices are not in three dimensions');
  const [vertexCount, polygonCount] = [readCount(scanner), readCount(scanner)];
  if (scanner.nextOnLine()) scanner.skipWord();
  if (LEAST_VERTEX_BYTES * vertexCount + LEAST_FACE_BYTES * polygonCount > scanner.bytes.length)
    throw cutOff(context, `it is too short for the ${vertexCount} vertices and ${polygonCount} faces in its header`);
  return { vertexCount, polygonCount, hasColors: !!(color || lateColor), hasNormals: !!normal, hasWeights: !!weight };
}

/** Reads a colour from the rest of the line into some entries. One number alone is an index into a viewer's palette. */
function readColor(scanner: Scanner, colors: Colors, start: number, end: number): void {
  if (!scanner.nextOnLine()) return;
  const red = scanner.number();
  const green = scanner.nextOnLine() ? scanner.number() : -1;
  const blue = scanner.nextOnLine() ? scanner.number() : -1;
  for (let i = start; i < end; i++) colors.set(i, red, green, blue);
  scanner.skipLine();
}

export const readOff: Reader = (bytes, context) => {
  const scanner = new Scanner(bytes, context);
  const { vertexCount, polygonCount, hasColors, hasNormals, hasWeights } = readHeader(scanner, context);
  checkVertexCount(context, vertexCount);
  const polygons = new Polygons(context, polygonCount);
  const [vertexColors, faceColors] = [new Colors(), new Colors()];
  const precision = new TextPrecision();
  const positions = new Float64Array(3 * vertexCount);
  let leastWeight = 1;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    for (let i = 3 * vertex; i < 3 * vertex + 3; i++) positions[i] = scanner.numberOnAnyLine(precision);
    if (hasWeights) {
      const weight = scanner.numberOnAnyLine();
      leastWeight = Math.min(leastWeight, Math.abs(weight));
      for (let i = 3 * vertex; i < 3 * vertex + 3; i++) positions[i] /= weight;
    }
    for (let k = 0; hasNormals && k < 3 && scanner.nextOnLine(); k++) scanner.skipWord();
    if (hasColors) readColor(scanner, vertexColors, vertex, vertex + 1);
    scanner.skipLine();
  }
  for (let polygon = 0; polygon < polygonCount; polygon++) {
    const firstFace = polygons.faceCount;
    for (let left = readCount(scanner); left > 0; left--) polygons.addCorner(scanner.numberOnAnyLine());
    polygons.close();
    readColor(scanner, faceColors, firstFace, polygons.faceCount);
  }
  checkCoordinates(context, positions);
  const { indices } = polygons.finish(positions);
  const appearance = appearanceOf(indices, { vertexColors, faceColors });
  return {
    ...plainFile(context, polygons.faceCount),
    positions,
    indices,
    step: precision.step() / leastWeight,
    appearance,
    findings: scanner.nextWord() ? [unreadBytes(bytes.length - scanner.at)] : [],
  };
};
