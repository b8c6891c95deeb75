import type { Appearance, Texture } from '../../mesh/appearance.ts';
import type { Finding } from '../../report/report.ts';
import { List } from '../list.ts';
import { endObject, plainFile, startObject } from '../objects.ts';
import { appearanceOf, Colors } from '../paint.ts';
import { Polygons } from '../polygons.ts';
import { TextPrecision } from '../precision.ts';
import type { FileObject, ReadContext, Reader } from '../reader.ts';
import { checkCoordinates, checkVertexCount } from '../refusals.ts';
import { Scanner } from '../scanner.ts';
import { readMaterials } from './materials.ts';

const SLASH = 47;
/** A face's line and its share of the vertices' lines, in a file without normals. */
const USUAL_FACE_BYTES = 32;

/** What the statements of a file have built up so far. */
interface Contents {
  scanner: Scanner;
  precision: TextPrecision;
  positions: List<Float64Array>;
  vertexColors: Colors;
  uvs: List<Float32Array>;
  polygons: Polygons;
  /** The highest vertex number that a face has used, and where. It may be one that is listed later. */
  highest: { vertex: number; at: number };
  /** Runs of faces, named after their material. */
  materialRuns: FileObject[];
  libraries: Set<string>;
}

/** After x, y and z may come a weight, which only curves use, or a colour. */
function readVertex({ scanner, precision, positions, vertexColors }: Contents): void {
  const x = scanner.numberOnLine(precision);
  positions.pushThree(x, scanner.numberOnLine(precision), scanner.numberOnLine(precision));
  if (!scanner.nextOnLine()) return;
  const red = scanner.numberOrZero();
  const green = scanner.nextOnLine() ? scanner.numberOrZero() : -1;
  vertexColors.set(positions.length / 3 - 1, red, green, scanner.nextOnLine() ? scanner.numberOrZero() : -1);
}

/** Texture coordinates that are not numbers do not spoil the shape. */
function readUv({ scanner, uvs }: Contents): void {
  for (let k = 0; k < 2; k++) uvs.push(scanner.nextOnLine() ? scanner.numberOrZero() : 0);
}

function readFace({ scanner, positions, uvs, polygons, highest }: Contents): void {
  const vertexCount = positions.length / 3;
  while (scanner.nextOnLine()) {
    const vertex = scanner.integer();
    if (vertex === 0 || -vertex > vertexCount) throw scanner.fault(`uses vertex ${vertex}, which does not exist`);
    if (vertex > highest.vertex) {
      highest.vertex = vertex;
      highest.at = scanner.at;
    }
    let uv = 0;
    if (scanner.peek() === SLASH) {
      scanner.at++;
      if (scanner.peek() !== SLASH && !scanner.isAtWordEnd()) uv = scanner.integer();
      while (!scanner.isAtWordEnd()) scanner.at++;
    } else if (!scanner.isAtWordEnd()) throw scanner.unexpected('the end of a vertex number');
    polygons.addCorner(vertex < 0 ? vertexCount + vertex : vertex - 1, uv < 0 ? uvs.length / 2 + uv : uv - 1);
  }
  if (polygons.close() < 3 && scanner.peek() < 0) throw scanner.unexpected('the rest of a face');
}

function readName(scanner: Scanner): string {
  return scanner.restOfLine().replace(/\s#.*/, '').replace(/\s+/g, ' ').trim();
}

function paint(
  contents: Contents,
  indices: Uint32Array,
  uvIds: Uint32Array,
  context: ReadContext,
  findings: Finding[],
): Appearance | null {
  const { materialRuns, libraries, vertexColors, uvs } = contents;
  const materials = readMaterials(libraries, new Set(materialRuns.map(({ name }) => name)), context, findings);
  const textureIds = new Map<Texture, number>();
  for (const { texture } of materials.values()) if (texture) textureIds.set(texture, textureIds.size);
  const faceTextures = new Int32Array(textureIds.size > 0 ? indices.length / 3 : 0).fill(-1);
  const faceColors = new Colors(1);
  for (const { name, firstFace, faceCount } of materialRuns) {
    const { color, texture } = materials.get(name) ?? {};
    if (texture) faceTextures.fill(textureIds.get(texture) ?? -1, firstFace, firstFace + faceCount);
    for (let face = firstFace; color && face < firstFace + faceCount; face++)
      faceColors.set(face, color[0], color[1], color[2]);
  }
  const appearance = appearanceOf(indices, {
    vertexColors,
    faceColors,
    prefersVertices: true,
    textures: [...textureIds.keys()],
    textureOf: (face) => faceTextures[face] ?? -1,
    uvs: uvs.toArray(),
    uvIds,
  });
  for (const { name, firstFace, faceCount } of materialRuns) {
    const { texture, scale, offset } = materials.get(name) ?? {};
    if (!appearance || !texture || !(scale || offset)) continue;
    const { cornerUvs } = appearance;
    for (let i = 6 * firstFace; i < 6 * (firstFace + faceCount); i += 2) {
      cornerUvs[i] = cornerUvs[i] * (scale?.[0] ?? 1) + (offset?.[0] ?? 0);
      cornerUvs[i + 1] = 1 - ((1 - cornerUvs[i + 1]) * (scale?.[1] ?? 1) + (offset?.[1] ?? 0));
    }
  }
  return appearance;
}

export const readObj: Reader = (bytes, context) => {
  const scanner = new Scanner(bytes, context);
  const polygons = new Polygons(context, Math.min(Math.floor(bytes.length / USUAL_FACE_BYTES), context.maxFaces));
  const contents: Contents = {
    scanner,
    precision: new TextPrecision(),
    positions: new List(Float64Array),
    vertexColors: new Colors(),
    uvs: new List(Float32Array),
    polygons,
    highest: { vertex: 0, at: 0 },
    materialRuns: [],
    libraries: new Set(),
  };
  const objects: FileObject[] = [];
  startObject(objects, { name: context.name, firstFace: 0 });
  let objectName = '';
  while (scanner.nextWord()) {
    if (scanner.take('f')) readFace(contents);
    else if (scanner.take('v')) {
      readVertex(contents);
      checkVertexCount(context, contents.positions.length / 3);
    } else if (scanner.take('vn')) scanner.skipLine();
    else if (scanner.take('vt')) readUv(contents);
    else if (scanner.take('o')) {
      objectName = readName(scanner);
      startObject(objects, { name: objectName || context.name, firstFace: polygons.faceCount });
    } else if (scanner.take('g')) {
      const group = readName(scanner);
      const aliases = [objectName, ...group.split(' ')].filter(Boolean);
      startObject(objects, { name: group || objectName || context.name, aliases, firstFace: polygons.faceCount });
    } else if (scanner.take('usemtl'))
      startObject(contents.materialRuns, { name: readName(scanner), firstFace: polygons.faceCount });
    else if (scanner.take('mtllib')) {
      if (scanner.nextOnLine()) contents.libraries.add(scanner.restOfLine());
    } else if (scanner.take('surf')) throw scanner.fault('has a free-form surface, which must be exported as polygons');
    scanner.skipLine();
  }
  endObject(objects, polygons.faceCount);
  endObject(contents.materialRuns, polygons.faceCount);

  const positions = contents.positions.toArray();
  if (contents.highest.vertex > positions.length / 3) {
    scanner.at = contents.highest.at;
    throw scanner.fault(`uses vertex ${contents.highest.vertex}, but there are ${positions.length / 3} vertices`);
  }
  checkCoordinates(context, positions);
  const { indices, uvIds } = polygons.finish(positions);
  const findings: Finding[] = [];
  const appearance = paint(contents, indices, uvIds, context, findings);
  const step = contents.precision.step();
  return { ...plainFile(context, polygons.faceCount), positions, indices, step, objects, appearance, findings };
};
