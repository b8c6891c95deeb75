import type { GLTF, PlatformIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import type { Attribute, Decoder, DecoderModule } from 'draco3d';
import draco3d from 'draco3dgltf';
import type { ReadContext } from '../reader.ts';
import { checkFaceCount, malformed } from '../refusals.ts';
import { bytesOfRange, DRACO } from './accessors.ts';
import { type Container, entryAt } from './container.ts';

interface Quantization {
  InitFromAttribute(attribute: Attribute): boolean;
  quantization_bits(): number;
  range(): number;
}

/** The published types leave these out. */
type Draco = DecoderModule & { AttributeQuantizationTransform: new () => Quantization; POSITION: number };
type FullDecoder = Decoder & { SkipAttributeTransform(type: number): void };

/** The spacing of the grid that a stream's positions are on, which only a decoding that leaves them there tells. */
function quantizationStep(draco: Draco, bytes: Uint8Array, attributeId: number, context: ReadContext): number {
  const decoder = new draco.Decoder() as FullDecoder;
  const [buffer, mesh, grid] = [
    new draco.DecoderBuffer(),
    new draco.Mesh(),
    new draco.AttributeQuantizationTransform(),
  ];
  try {
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    decoder.SkipAttributeTransform(draco.POSITION);
    if (!decoder.DecodeBufferToMesh(buffer, mesh).ok()) throw malformed(context, 'its Draco data is damaged');
    checkFaceCount(context, mesh.num_faces());
    const isQuantized = grid.InitFromAttribute(decoder.GetAttributeByUniqueId(mesh, attributeId));
    return isQuantized ? grid.range() / (2 ** grid.quantization_bits() - 1) : 0;
  } finally {
    for (const object of [decoder, buffer, mesh, grid]) draco.destroy(object);
  }
}

/** Lets `io` decode these primitives, and gives the quantisation step of each of their position accessors. */
export async function useDraco(
  io: PlatformIO,
  primitives: GLTF.IMeshPrimitive[],
  container: Container,
  context: ReadContext,
): Promise<Map<number, number>> {
  // A module of its own for each file, since damaged data can leave one unusable.
  const draco = (await draco3d.createDecoderModule({ print() {}, printErr() {} })) as Draco;
  io.registerExtensions([KHRDracoMeshCompression]).registerDependencies({ 'draco3d.decoder': draco });
  const steps = new Map<number, number>();
  for (const { attributes, extensions } of primitives) {
    const stream = extensions?.[DRACO] as { bufferView: number; attributes: Record<string, number> };
    const bytes = bytesOfRange(
      container,
      entryAt(container.json.bufferViews, stream.bufferView, 'buffer view', context),
      context,
    );
    steps.set(attributes.POSITION, quantizationStep(draco, bytes, stream.attributes.POSITION, context));
  }
  return steps;
}
