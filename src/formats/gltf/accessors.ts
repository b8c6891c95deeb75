// glTF Transform decodes the accessors: strided, sparse, Draco or meshopt. It trusts every size and offset that it is
// given, so they are checked first.
import { Accessor, type GLTF, Logger, WebIO } from '@gltf-transform/core';
import { MeshcheckError } from '../../report/errors.ts';
import type { ReadContext } from '../reader.ts';
import { checkByteCount, checkFaceCount, cutOff, malformed, quote } from '../refusals.ts';
import { type Container, entryAt } from './container.ts';

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = 'EXT_meshopt_compression';
/** Extensions that are read, or that have no bearing on shape. */
const HARMLESS =
  /^(KHR_(draco_mesh|meshopt|mesh_quantization|accessor_float64)|EXT_(meshopt|mesh_gpu|mesh_features))|_(materials?|textures?|lights?|techniques?|xmp|animation)(_|$)/;

interface Range {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

export interface MeshoptView extends Range {
  count: number;
  byteStride: number;
  filter?: string;
}

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;

export function bytesOfRange(
  { buffers }: Container,
  { buffer, byteOffset = 0, byteLength }: Range,
  context: ReadContext,
): Uint8Array {
  const bytes = entryAt(buffers, buffer, 'buffer', context) as Uint8Array;
  if (!isCount(byteOffset) || !isCount(byteLength)) throw malformed(context, 'a buffer view has no valid size');
  const end = byteOffset + byteLength;
  if (end > bytes.length) throw cutOff(context, `it needs ${end} bytes of buffer ${buffer}, which has ${bytes.length}`);
  return bytes.subarray(byteOffset, end);
}

function checkSizes(container: Container, context: ReadContext): void {
  const { bufferViews = [], accessors = [] } = container.json;
  let inflatedBytes = 0;
  const viewSizes = bufferViews.map((view) => {
    const packed = view.extensions?.[MESHOPT] as MeshoptView | undefined;
    const { length } = bytesOfRange(container, packed ?? view, context);
    if (!packed) return length;
    if (!isCount(packed.count) || !isCount(packed.byteStride))
      throw malformed(context, 'a meshopt view has no valid size');
    inflatedBytes += packed.count * packed.byteStride;
    return packed.count * packed.byteStride;
  });
  const byteCounts = accessors.flatMap((accessor, index) => {
    const { sparse } = accessor;
    const patches = sparse ? [{ ...sparse.indices, type: 'SCALAR' as const }, sparse.values] : [];
    // glTF Transform would give a patch its accessor's offset.
    if (sparse) for (const patch of [sparse.indices, sparse.values]) patch.byteOffset ??= 0;
    const stored = [
      accessor,
      ...patches.map((patch) => ({ ...accessor, byteOffset: 0, ...patch, count: sparse?.count as number })),
    ];
    return stored.map(({ bufferView, byteOffset = 0, count, type, componentType }) => {
      if (!isCount(count) || !isCount(byteOffset)) throw malformed(context, `accessor ${index} has no valid size`);
      const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
      if (bufferView === undefined) return count * size;
      const stride = entryAt(bufferViews, bufferView, 'buffer view', context).byteStride || size;
      if (!isCount(stride) || byteOffset + stride * (count - 1) + size > viewSizes[bufferView])
        throw malformed(context, `accessor ${index} has ${count} entries, more than its buffer view holds`);
      return count * size;
    });
  });
  const total = byteCounts.reduce((sum, count) => sum + count, 0);
  checkByteCount(`Unpacked, ${context.name}`, Math.max(total, inflatedBytes), context.maxBytes);
}

export interface Decoded {
  accessors: Accessor[];
  /** The quantisation step of each Draco position accessor. */
  dracoSteps: Map<number, number>;
}

export async function decodeAccessors(container: Container, context: ReadContext): Promise<Decoded> {
  const { json, buffers } = container;
  const unknown = json.extensionsRequired?.find((name) => !HARMLESS.test(name));
  if (unknown) {
    const message = `${context.name} needs the extension ${quote(unknown)}, which meshcheck does not read.`;
    throw new MeshcheckError('UNSUPPORTED_FORMAT', message, 'Export it without that extension.');
  }
  // The ratified meshopt extension has the same fields and the same decoder.
  for (const { extensions } of json.bufferViews ?? [])
    if (extensions) extensions[MESHOPT] ??= extensions.KHR_meshopt_compression;
  checkSizes(container, context);
  // Only readJSON is called, which fetches nothing.
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  const extensionsUsed: string[] = [];
  if (json.bufferViews?.some(({ extensions }) => extensions?.[MESHOPT])) {
    const { useMeshopt } = await import('./meshopt.ts');
    await useMeshopt(io);
    extensionsUsed.push(MESHOPT);
  }
  const packed = (json.meshes ?? [])
    .flatMap(({ primitives = [] }) => primitives)
    .filter(({ extensions }) => extensions?.[DRACO]);
  let dracoSteps = new Map<number, number>();
  if (packed.length > 0) {
    checkFaceCount(
      context,
      packed.reduce((sum, { indices = -1 }) => sum + (json.accessors?.[indices]?.count ?? 0) / 3, 0),
    );
    const { useDraco } = await import('./draco.ts');
    dracoSteps = await useDraco(io, packed, container, context);
    extensionsUsed.push(DRACO);
  }
  const data: GLTF.IGLTF = {
    asset: { version: '2.0' },
    extensionsUsed,
    buffers: buffers.map((buffer, index) => ({ uri: `${index}.bin`, byteLength: buffer?.length ?? 0 })),
    bufferViews: json.bufferViews?.map((view) => ({ ...view, byteStride: view.byteStride || undefined })),
    accessors: json.accessors,
    meshes: [
      { primitives: packed.map(({ attributes, indices, extensions }) => ({ attributes, indices, extensions })) },
    ],
  };
  const resources = Object.fromEntries(
    buffers.map((buffer, index) => [`${index}.bin`, (buffer ?? new Uint8Array()) as Uint8Array<ArrayBuffer>]),
  );
  const document = await io.readJSON({ json: data, resources });
  return { accessors: document.getRoot().listAccessors(), dracoSteps };
}

/** What 1 is stored as, in each normalised type. */
const FULL_SCALES = new Map([
  [5120, 127],
  [5121, 255],
  [5122, 32767],
  [5123, 65535],
]);

export function fullScaleOf(accessor: Accessor): number {
  return (accessor.getNormalized() && FULL_SCALES.get(accessor.getComponentType())) || 1;
}

/** An accessor's numbers, with normalised integers scaled to 1. */
export function valuesOf(accessor: Accessor): ArrayLike<number> {
  const stored = accessor.getArray() ?? [];
  const fullScale = fullScaleOf(accessor);
  return fullScale === 1 ? stored : new Float64Array(stored).map((value) => Math.max(value / fullScale, -1));
}
