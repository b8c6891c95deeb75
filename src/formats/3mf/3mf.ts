import { compose, IDENTITY, scaling } from '../../geometry/transform.ts';
import { MILLIMETRES_PER_UNIT } from '../../mesh/units.ts';
import { type Assembly, flatten, type Part, type Placement } from '../assembly.ts';
import type { ReadContext, Reader } from '../reader.ts';
import { malformed } from '../refusals.ts';
import { type Model, type ModelObject, type Reference, readModel, unsupportedObject } from './model.ts';
import type { Package } from './properties.ts';
import { readSlicerObjects, type SlicerObject, sliceOfPart } from './slicer.ts';
import { Xml } from './xml.ts';
import { type Archive, openArchive, partName } from './zip.ts';

const RELATIONSHIPS = '_rels/.rels';

function findRootModel(archive: Archive, context: ReadContext): string {
  const bytes = archive.read(RELATIONSHIPS);
  if (bytes) {
    const xml = new Xml(bytes, context, RELATIONSHIPS);
    xml.nextChild(0);
    while (xml.nextChild(1)) {
      const attributes = xml.attributes();
      if (attributes.get('Type')?.endsWith('/3dmodel')) return attributes.get('Target') ?? '';
    }
  }
  if (archive.names.includes('3d/3dmodel.model')) return '3D/3dmodel.model';
  throw malformed(context, 'it is a zip archive with no 3D model in it');
}

/** The volumes of a PrusaSlicer object, which must follow one another and cover it. */
function placeRuns(part: Part, { runs }: SlicerObject, label: string, context: ReadContext): Placement[] {
  const sorted = runs.toSorted((a, b) => a.firstFace - b.firstFace);
  const ends = [0, ...sorted.map(({ lastFace }) => lastFace + 1)];
  const follows = sorted.every(({ firstFace }, i) => firstFace === ends[i] && Number.isInteger(ends[i + 1]));
  if (!follows || ends.at(-1) !== part.indices.length / 3)
    throw malformed(context, `the slicer's volumes do not match the triangles of ${label}`, 'Save the project again.');
  return sorted
    .filter(({ role }) => role !== 'marker')
    .map(({ name = '', role, firstFace, lastFace }) => ({
      assembly: { name, label, part: sliceOfPart(part, firstFace, lastFace), children: [] },
      transform: IDENTITY,
      isNegative: role === 'negative',
    }));
}

export const read3mf: Reader = async (bytes, context) => {
  const within: Package = { archive: await openArchive(bytes, context), textures: [], findings: [] };
  const models = new Map<string, Model>();
  const modelAt = (path: string): Model => {
    const model = models.get(partName(path)) ?? readModel(path, within, context);
    models.set(partName(path), model);
    return model;
  };
  const root = modelAt(findRootModel(within.archive, context));
  const units = root.units ?? 'mm';
  const slicerObjects = readSlicerObjects(within.archive, context);

  // Assemblies are filled in from a queue, so that no depth of nesting can exhaust the stack.
  const assemblies = new Map<ModelObject, { assembly: Assembly; model: Model; settings?: SlicerObject }>();
  function place({ objectId, path, transform, shiftStep, turnStep }: Reference, from: Model): Placement {
    const model = path ? modelAt(path) : from;
    const object = model.objects.get(objectId);
    if (!object) throw malformed(context, `it places object ${objectId}, which it does not have`);
    if (object.unsupported) throw unsupportedObject(context, objectId, object.unsupported);
    const settings = model === root ? slicerObjects.get(objectId) : undefined;
    const assembly = assemblies.get(object)?.assembly ?? {
      name: settings?.name ?? object.name,
      label: `object ${objectId}`,
      part: object.part,
      children: [],
    };
    assemblies.set(object, { assembly, model, settings });
    const scale = MILLIMETRES_PER_UNIT[model.units ?? units] / MILLIMETRES_PER_UNIT[from.units ?? units];
    return { assembly, transform: scale === 1 ? transform : compose(transform, scaling(scale)), shiftStep, turnStep };
  }
  const items = root.items.map((reference, item) => ({ ...place(reference, root), item }));
  for (const [{ part, components }, { assembly, model, settings }] of assemblies) {
    if (part && settings?.runs.length) {
      assembly.part = null;
      assembly.children = placeRuns(part, settings, assembly.label, context);
    }
    const volumes = settings?.components ?? [];
    const volumesById = new Map(volumes.map((volume) => [volume.objectId, volume]));
    for (const [i, component] of components.entries()) {
      // Volumes of one shape share an id, and only their order tells them apart.
      const volume = volumes[i]?.objectId === component.objectId ? volumes[i] : volumesById.get(component.objectId);
      if (volume?.role !== 'marker')
        assembly.children.push({
          ...place(component, model),
          name: volume?.name,
          isNegative: volume?.role === 'negative',
        });
    }
  }
  return { ...flatten(items, within.textures, context), units, up: 'z', findings: within.findings };
};
