import { float32Step } from '../../mesh/bounds.ts';
import { List } from '../list.ts';
import { plainFile, unreadBytes } from '../objects.ts';
import { appearanceOf, Colors, readTexture } from '../paint.ts';
import { Polygons } from '../polygons.ts';
import { TextPrecision, widenedStep } from '../precision.ts';
import type { ReadContext, Reader } from '../reader.ts';
import { checkCoordinates, checkVertexCount, malformed } from '../refusals.ts';
import { Scanner } from '../scanner.ts';
import { type Element, type Property, readHeader } from './header.ts';
import { binaryValues, textValues, type Values } from './values.ts';

/** The properties that are used, each under its usual names. A row's values are kept in this order. */
const SINGLES = [
  ['x'],
  ['y'],
  ['z'],
  ['red', 'diffuse_red', 'r'],
  ['green', 'diffuse_green', 'g'],
  ['blue', 'diffuse_blue', 'b'],
  ['s', 'u', 'texture_u', 'texture_s'],
  ['t', 'v', 'texture_v', 'texture_t'],
  ['texnumber'],
];
const [X, Y, Z, RED, GREEN, BLUE, U, V, TEXTURE] = SINGLES.keys();
const LISTS = [['vertex_indices', 'vertex_index'], ['texcoord']];
const [CORNERS, CORNER_UVS] = LISTS.keys();

/** Reads an element's rows, one at a time. */
class Rows {
  readonly singles = new Float64Array(SINGLES.length);
  readonly lists = LISTS.map(() => new List(Float64Array));
  readonly precision = new TextPrecision();
  private readonly properties: Property[];
  /** Where each property goes in `singles` or `lists`; −1 if it is not used. */
  private readonly slots: number[];
  private readonly values: Values;
  private rowCount = 0;

  constructor({ properties }: Element, values: Values) {
    this.properties = properties;
    this.values = values;
    this.slots = properties.map(({ name, lengthType }) =>
      (lengthType ? LISTS : SINGLES).findIndex((names) => names.includes(name)),
    );
  }

  single(slot: number): Property | undefined {
    return this.properties.find(({ lengthType }, i) => !lengthType && this.slots[i] === slot);
  }

  hasCorners(): boolean {
    return this.properties.some(({ lengthType }, i) => lengthType && this.slots[i] === CORNERS);
  }

  /** Somewhere to keep this element's colours, at the scale of their type. Null if it has none. */
  colors(): Colors | null {
    if (![RED, GREEN, BLUE].every((slot) => this.single(slot))) return null;
    const type = this.single(RED)?.type ?? '';
    return new Colors(type.startsWith('float') ? undefined : type === 'uint16' ? 65535 : 255);
  }

  next(): void {
    const { properties, slots, values } = this;
    for (let i = 0; i < properties.length; i++) {
      const { type, lengthType } = properties[i];
      const slot = slots[i];
      if (lengthType) {
        const length = values.read(lengthType);
        if (slot >= 0) this.lists[slot].length = 0;
        for (let k = 0; k < length; k++)
          if (slot < 0) values.skip(type);
          else this.lists[slot].push(values.read(type));
      } else if (slot < 0) values.skip(type);
      else this.singles[slot] = values.read(type, slot <= Z ? this.precision : undefined);
    }
    values.endRow(this.rowCount++ === 0);
  }
}

interface Vertices {
  positions: Float64Array;
  step: number;
  colors: Colors | null;
  uvs: List<Float32Array>;
}

function readVertices(rows: Rows, count: number, isText: boolean, context: ReadContext): Vertices {
  if (![X, Y, Z].every((slot) => rows.single(slot))) throw malformed(context, 'its vertices lack x, y or z');
  checkVertexCount(context, count);
  const positions = new Float64Array(3 * count);
  const uvs = new List(Float32Array);
  const colors = rows.colors();
  const hasUvs = rows.single(U) && rows.single(V);
  const row = rows.singles;
  for (let vertex = 0; vertex < count; vertex++) {
    rows.next();
    for (let axis = 0; axis < 3; axis++) positions[3 * vertex + axis] = row[axis];
    colors?.set(vertex, row[RED], row[GREEN], row[BLUE]);
    for (let slot = U; hasUvs && slot <= V; slot++) uvs.push(row[slot]);
  }
  const largest = checkCoordinates(context, positions);
  const binaryStep = (): number => (rows.single(X)?.type === 'float32' ? float32Step(largest) : widenedStep(positions));
  return { positions, step: isText ? rows.precision.step() : binaryStep(), colors, uvs };
}

interface Faces {
  polygons: Polygons;
  colors: Colors | null;
  uvs: List<Float32Array>;
  textureNumbers: List<Int32Array>;
}

function readPolygons(rows: Rows, count: number, faces: Faces): void {
  const { polygons, uvs, textureNumbers } = faces;
  const colors = rows.colors();
  faces.colors = colors;
  const hasTextureNumbers = rows.single(TEXTURE);
  const [row, corners, cornerUvs] = [rows.singles, rows.lists[CORNERS], rows.lists[CORNER_UVS]];
  for (let polygon = 0; polygon < count; polygon++) {
    rows.next();
    const firstFace = polygons.faceCount;
    const hasUvs = cornerUvs.length === 2 * corners.length;
    for (let k = 0; k < corners.length; k++) polygons.addCorner(corners.values[k], hasUvs ? uvs.length / 2 + k : -1);
    for (let k = 0; hasUvs && k < cornerUvs.length; k++) uvs.push(cornerUvs.values[k]);
    polygons.close();
    for (let face = firstFace; face < polygons.faceCount; face++) {
      colors?.set(face, row[RED], row[GREEN], row[BLUE]);
      if (hasTextureNumbers) textureNumbers.set(face, row[TEXTURE]);
    }
  }
}

/** −1 starts a new strip. */
function readStrips(rows: Rows, count: number, { polygons }: Faces): void {
  for (let row = 0; row < count; row++) {
    rows.next();
    const strip = rows.lists[CORNERS].toArray();
    for (let i = 0, start = 0; i < strip.length; i++) {
      if (strip[i] === -1) start = i + 1;
      if (i - start < 2) continue;
      const isOdd = (i - start) % 2;
      polygons.addCorner(strip[i - 2 + isOdd]);
      polygons.addCorner(strip[i - 1 - isOdd]);
      polygons.addCorner(strip[i]);
      polygons.close();
    }
  }
}

export const readPly: Reader = (bytes, context) => {
  const scanner = new Scanner(bytes, context);
  const { encoding, elements, textureFiles } = readHeader(scanner, context);
  const isText = encoding === 'ascii';
  const values = isText
    ? textValues(scanner)
    : binaryValues(bytes, scanner.at, encoding === 'binary_little_endian', context);
  const listed = elements.filter(({ count, properties }) => count > 0 && properties.length > 0);
  const polygons = new Polygons(context, listed.find(({ name }) => name === 'face')?.count);
  const faces: Faces = { polygons, colors: null, uvs: new List(Float32Array), textureNumbers: new List(Int32Array) };
  let vertices: Vertices = { positions: new Float64Array(), step: 0, colors: null, uvs: new List(Float32Array) };
  for (const element of listed) {
    const { name, count } = element;
    const rows = new Rows(element, values);
    if (name === 'vertex') vertices = readVertices(rows, count, isText, context);
    else if (name === 'face' || name === 'tristrips') {
      if (!rows.hasCorners()) throw malformed(context, 'its faces have no list called vertex_indices');
      (name === 'face' ? readPolygons : readStrips)(rows, count, faces);
    } else for (let row = 0; row < count; row++) rows.next();
  }

  const { positions, step } = vertices;
  const { indices, uvIds } = polygons.finish(positions);
  const findings = isText && scanner.nextWord() ? [unreadBytes(bytes.length - scanner.at)] : [];
  const named = textureFiles.map((name) => readTexture(name, context, findings));
  const textures = named.filter((texture) => texture !== null);
  const textureIds = named.map((texture) => (texture ? textures.indexOf(texture) : -1));
  const textureNumbers = faces.textureNumbers.toArray();
  const hasVertexUvs = uvIds.length === 0 && textures.length > 0;
  const appearance = appearanceOf(indices, {
    vertexColors: vertices.colors ?? new Colors(),
    faceColors: faces.colors ?? new Colors(),
    textures,
    textureOf: (face) => textureIds[textureNumbers[face] ?? 0] ?? -1,
    uvs: (hasVertexUvs ? vertices : faces).uvs.toArray(),
    uvIds: hasVertexUvs ? indices.map((vertex) => vertex + 1) : uvIds,
  });
  return { ...plainFile(context, polygons.faceCount), positions, indices, step, appearance, findings };
};
