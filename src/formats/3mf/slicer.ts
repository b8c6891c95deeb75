// Slicer projects say in a file of their own which volumes of an object are material.
import { sequence } from '../../geometry/arrays.ts';
import { appearanceOfFaces } from '../../mesh/appearance.ts';
import type { Part } from '../assembly.ts';
import type { ReadContext } from '../reader.ts';
import { Xml } from './xml.ts';
import type { Archive } from './zip.ts';

export interface Volume {
  name?: string;
  role: 'material' | 'negative' | 'marker';
}

export interface SlicerObject {
  name?: string;
  /** Bambu Studio and OrcaSlicer: each volume is a component, known by its object's id. */
  components: (Volume & { objectId: number })[];
  /** PrusaSlicer: each volume is a run of the object's triangles. */
  runs: (Volume & { firstFace: number; lastFace: number })[];
}

const SETTINGS_PARTS = ['Metadata/model_settings.config', 'Metadata/Slic3r_PE_model.config'];

function roleOf(type = ''): Volume['role'] {
  if (/negative/i.test(type)) return 'negative';
  return /modifier|support|seam/i.test(type) ? 'marker' : 'material';
}

function readSetting(xml: Xml, settings: Map<string | undefined, string | undefined>): void {
  const attributes = xml.attributes();
  settings.set(attributes.get('key'), attributes.get('value'));
}

function readObject(xml: Xml, depth: number): SlicerObject {
  const object: SlicerObject = { components: [], runs: [] };
  const objectSettings = new Map<string, string>();
  while (xml.nextChild(depth)) {
    const kind = xml.name;
    if (kind === 'metadata') readSetting(xml, objectSettings);
    if (kind !== 'part' && kind !== 'volume') continue;
    const attributes = xml.attributes();
    const settings = new Map<string, string>();
    while (xml.nextChild(depth + 1)) if (xml.name === 'metadata') readSetting(xml, settings);
    const olderType = settings.get('modifier') === '1' ? 'modifier' : '';
    const volume = {
      name: settings.get('name'),
      role: roleOf(attributes.get('subtype') ?? settings.get('volume_type') ?? olderType),
    };
    const [objectId, firstFace, lastFace] = ['id', 'firstid', 'lastid'].map((key) => Number(attributes.get(key)));
    if (attributes.has('firstid')) object.runs.push({ ...volume, firstFace, lastFace });
    else object.components.push({ ...volume, objectId });
  }
  return { ...object, name: objectSettings.get('name') };
}

/** By the id of the object in the root model. */
export function readSlicerObjects(archive: Archive, context: ReadContext): Map<number, SlicerObject> {
  const objects = new Map<number, SlicerObject>();
  for (const path of SETTINGS_PARTS) {
    const bytes = archive.read(path);
    if (!bytes?.length) continue;
    const xml = new Xml(bytes, context, path);
    xml.nextChild(0);
    for (const name of xml.children()) {
      const { depth } = xml;
      if (name === 'object') objects.set(Number(xml.attributes().get('id')), readObject(xml, depth));
    }
  }
  return objects;
}

/** A run of a part's faces, with only the vertices that they use. */
export function sliceOfPart(part: Part, firstFace: number, lastFace: number): Part {
  const corners = part.indices.subarray(3 * firstFace, 3 * lastFace + 3);
  if (corners.length === part.indices.length) return part;
  const used = corners.toSorted().filter((vertex, i, all) => i === 0 || vertex !== all[i - 1]);
  const numbers = new Map(Array.from(used, (vertex, number) => [vertex, number]));
  const faces = sequence(corners.length / 3).map((face) => firstFace + face);
  return {
    ...part,
    positions: new Float64Array(3 * used.length).map((_, i) => part.positions[3 * used[Math.floor(i / 3)] + (i % 3)]),
    indices: corners.map((vertex) => numbers.get(vertex) as number),
    appearance: part.appearance && appearanceOfFaces(part.appearance, faces),
  };
}
