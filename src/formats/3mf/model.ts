// One model part of a package, as it is written.
import { fromColumns, IDENTITY } from '../../geometry/transform.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { type Units, unitsNamed } from '../../mesh/units.ts';
import { MeshcheckError } from '../../report/errors.ts';
import { checkPlacementCount, type Part, type Placement } from '../assembly.ts';
import { List } from '../list.ts';
import { TextPrecision } from '../precision.ts';
import type { ReadContext } from '../reader.ts';
import { checkCoordinates, checkFaceCount, checkIndices, malformed, quote } from '../refusals.ts';
import { Scanner } from '../scanner.ts';
import { type Package, Properties } from './properties.ts';
import { Xml } from './xml.ts';

/** A build item or a component. */
export interface Reference extends Pick<Placement, 'transform' | 'shiftStep' | 'turnStep'> {
  objectId: number;
  /** The model part that the object is in, if it is another. */
  path?: string;
}

export interface ModelObject {
  name: string;
  part: Part | null;
  components: Reference[];
  /** What it holds that is not triangles, if anything. */
  unsupported?: string;
}

export interface Model {
  units: Units | null;
  objects: Map<number, ModelObject>;
  items: Reference[];
}

const SHAPES_NOT_READ = new Map([
  ['beamlattice', 'a beam lattice'],
  ['booleanshape', 'a boolean shape'],
  ['displacementmesh', 'a displaced mesh'],
  ['levelset', 'a level set'],
]);

export function unsupportedObject({ name }: ReadContext, id: number, what: string): MeshcheckError {
  const message = `Object ${id} of ${name} is ${what}, which meshcheck does not read.`;
  return new MeshcheckError('UNSUPPORTED_FORMAT', message, 'Export it as plain triangles.');
}

function readTransform(text: string, xml: Xml): Omit<Reference, 'objectId'> {
  const scanner = new Scanner(Buffer.from(text), { name: '' });
  const [turn, shift] = [new TextPrecision(), new TextPrecision()];
  const entries: number[] = [];
  try {
    while (entries.length <= 12 && scanner.nextWord()) entries.push(scanner.number(entries.length < 9 ? turn : shift));
  } catch {
    entries.length = 0;
  }
  if (entries.length !== 12) throw xml.fault(`has the transform ${quote(text)}, which is not 12 finite numbers`);
  const [x, y, z, origin] = [0, 3, 6, 9].map((start) => entries.slice(start, start + 3) as Vec3);
  const turnStep = entries.slice(0, 9).every(Number.isInteger) ? 0 : turn.step();
  return { transform: fromColumns(x, y, z, origin), shiftStep: shift.step(), turnStep };
}

function readReferences(xml: Xml, kind: string, context: ReadContext): Reference[] {
  const references: Reference[] = [];
  for (const name of xml.children()) {
    if (name !== kind) continue;
    checkPlacementCount(context, references.length + 1);
    const attributes = xml.attributes();
    const objectId = Number.parseInt(attributes.get('objectid') ?? '', 10);
    if (Number.isNaN(objectId)) throw xml.fault(`has no objectid for its ${kind}`);
    const path = [...attributes].find(([key]) => key.endsWith(':path'))?.[1];
    const transform = attributes.get('transform')?.trim();
    references.push({ objectId, path, ...(transform ? readTransform(transform, xml) : { transform: IDENTITY }) });
  }
  return references;
}

function readVertices(xml: Xml, precision: TextPrecision): Float64Array {
  const positions = new List(Float64Array);
  for (const { depth } = xml; xml.nextChild(depth);) {
    if (xml.name !== 'vertex') continue;
    let x = Number.NaN;
    let y = Number.NaN;
    let z = Number.NaN;
    while (xml.nextAttribute())
      if (xml.isKey('x')) x = xml.numberValue(precision);
      else if (xml.isKey('y')) y = xml.numberValue(precision);
      else if (xml.isKey('z')) z = xml.numberValue(precision);
    if (Number.isNaN(x + y + z)) throw xml.fault('has a vertex without x, y or z');
    positions.pushThree(x, y, z);
  }
  return positions.toArray();
}

interface Triangles {
  indices: Uint32Array;
  /** As `Properties.appearance` takes them; empty if no face has any. */
  references: Int32Array;
}

const TRIANGLE_KEYS = ['v1', 'v2', 'v3', 'pid', 'p1', 'p2', 'p3'];
const [V1, V2, V3, PID, P1, P2, P3] = TRIANGLE_KEYS.keys();

/** A triangle without properties of its own takes its object's: entry `objectIndex` of `objectGroup`. */
function readTriangles(xml: Xml, objectGroup: number, objectIndex: number, context: ReadContext): Triangles {
  const [indices, references] = [new List(Uint32Array), new List(Int32Array)];
  const row = new Int32Array(TRIANGLE_KEYS.length);
  for (const { depth } = xml; xml.nextChild(depth);) {
    if (xml.name !== 'triangle') continue;
    for (let slot = 0; slot < row.length; slot++) row[slot] = -1;
    for (let slot = 0; xml.nextAttribute(); slot++) {
      if (slot >= row.length || !xml.isKey(TRIANGLE_KEYS[slot]))
        slot = TRIANGLE_KEYS.findIndex((key) => xml.isKey(key));
      if (slot >= 0) row[slot] = Math.min(xml.indexValue(), 2 ** 31 - 1);
    }
    if (row[V1] < 0 || row[V2] < 0 || row[V3] < 0) throw xml.fault('has a triangle without v1, v2 or v3');
    indices.pushThree(row[V1], row[V2], row[V3]);
    const faceCount = indices.length / 3;
    checkFaceCount(context, faceCount);
    const group = row[PID] >= 0 && row[P1] >= 0 ? row[PID] : objectGroup;
    if (group < 0) continue;
    const first = row[P1] >= 0 ? row[P1] : objectIndex;
    const isBlended = row[P1] >= 0 && row[P2] >= 0 && row[P3] >= 0;
    while (references.length < 4 * (faceCount - 1)) references.push(-1);
    references.push(group);
    references.pushThree(first, isBlended ? row[P2] : first, isBlended ? row[P3] : first);
  }
  while (references.length > 0 && 3 * references.length < 4 * indices.length) references.push(-1);
  return { indices: indices.toArray(), references: references.toArray() };
}

function readObject(xml: Xml, properties: Properties, context: ReadContext): [number, ModelObject] {
  const { depth } = xml;
  const attributes = xml.attributes();
  const [id, group, index] = ['id', 'pid', 'pindex'].map((key) => Number(attributes.get(key) ?? -1));
  const object: ModelObject = { name: attributes.get('name') ?? '', part: null, components: [] };
  while (xml.nextChild(depth)) {
    object.unsupported ??= SHAPES_NOT_READ.get(xml.name);
    if (xml.name === 'components') object.components = readReferences(xml, 'component', context);
    if (xml.name !== 'mesh') continue;
    const precision = new TextPrecision();
    let positions: Float64Array = new Float64Array();
    let triangles: Triangles = { indices: new Uint32Array(), references: new Int32Array() };
    for (const name of xml.children())
      if (name === 'vertices') positions = readVertices(xml, precision);
      else if (name === 'triangles') triangles = readTriangles(xml, group, Math.max(index, 0), context);
      else object.unsupported ??= SHAPES_NOT_READ.get(name);
    const { indices, references } = triangles;
    checkIndices(context, indices, positions.length / 3, ` of object ${id}`);
    const reach = checkCoordinates(context, positions);
    object.part = { positions, indices, step: precision.step(), reach, appearance: properties.appearance(references) };
  }
  return [id, object];
}

export function readModel(path: string, within: Package, context: ReadContext): Model {
  const bytes = within.archive.read(path);
  if (!bytes) throw malformed(context, `its model part ${quote(path)} is missing`);
  const xml = new Xml(bytes, context, quote(path));
  xml.nextChild(0);
  if (xml.name !== 'model') throw xml.fault('does not start a 3MF model');
  const unit = xml.attributes().get('unit');
  const units = unit ? unitsNamed(unit) : null;
  if (units === undefined) throw xml.fault(`has the unknown unit ${quote(unit ?? '')}`);
  const model: Model = { units, objects: new Map(), items: [] };
  const properties = new Properties(within);
  while (xml.nextChild(1)) {
    const section: string = xml.name;
    if (section === 'build') model.items = readReferences(xml, 'item', context);
    if (section !== 'resources') continue;
    for (const name of xml.children())
      if (name === 'object') {
        const [id, object] = readObject(xml, properties, context);
        if (model.objects.has(id)) throw xml.fault(`ends a second object with the id ${id}`);
        model.objects.set(id, object);
        checkPlacementCount(context, model.objects.size);
      } else properties.read(xml);
  }
  return model;
}
