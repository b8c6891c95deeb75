import type { GLTF } from '@gltf-transform/core';
import type { Texture, TextureWrap } from '../../mesh/appearance.ts';
import type { Finding } from '../../report/report.ts';
import { missingSideFile } from '../paint.ts';
import type { ReadContext } from '../reader.ts';
import { bytesOfRange } from './accessors.ts';
import { type Container, readUri } from './container.ts';

export interface Material {
  /** Linear red, green and blue. */
  factor: number[];
  /** An index into the file's textures, or −1. */
  texture: number;
  uvSet: number;
  /** u' = a·u + b·v + c, and v' = d·u + e·v + f. */
  uvTransform: number[];
}

interface TextureTransform {
  offset?: number[];
  rotation?: number;
  scale?: number[];
  texCoord?: number;
}

const WRAPS = new Map<number | undefined, TextureWrap>([
  [33071, 'clamp'],
  [33648, 'mirror'],
]);

function baseOf({ pbrMetallicRoughness, extensions }: GLTF.IMaterial): { factor?: number[]; info?: GLTF.ITextureInfo } {
  const glossy = extensions?.KHR_materials_pbrSpecularGlossiness as
    | { diffuseFactor?: number[]; diffuseTexture?: GLTF.ITextureInfo }
    | undefined;
  if (glossy) return { factor: glossy.diffuseFactor, info: glossy.diffuseTexture };
  return { factor: pbrMetallicRoughness?.baseColorFactor, info: pbrMetallicRoughness?.baseColorTexture };
}

export interface Materials {
  /** Null for one whose texture is missing, since its colour is then not known. */
  materials: (Material | null)[];
  textures: Texture[];
  findings: Finding[];
}

export function readMaterials(container: Container, context: ReadContext): Materials {
  const { json } = container;
  const textures: Texture[] = [];
  const findings: Finding[] = [];
  const images = new Map<number, Uint8Array | null>();

  function readTexture(index: number): number {
    const { source, sampler = -1, extensions = {} } = json.textures?.[index] ?? {};
    const imageIndex = source ?? (Object.values(extensions)[0] as { source?: number })?.source ?? -1;
    const { uri, bufferView = -1 } = json.images?.[imageIndex] ?? {};
    const name = uri && !uri.startsWith('data:') ? uri : `image ${imageIndex}`;
    if (!images.has(imageIndex)) {
      const view = json.bufferViews?.[bufferView];
      // A copy, so that a texture does not keep the whole file in memory.
      images.set(
        imageIndex,
        view ? new Uint8Array(bytesOfRange(container, view, context)) : uri ? readUri(uri, 'image', context) : null,
      );
      if (!images.get(imageIndex)) findings.push(missingSideFile('texture', name));
    }
    const bytes = images.get(imageIndex);
    const { wrapS, wrapT } = json.samplers?.[sampler] ?? {};
    return bytes
      ? textures.push({ name, bytes, wrapU: WRAPS.get(wrapS) ?? 'repeat', wrapV: WRAPS.get(wrapT) ?? 'repeat' }) - 1
      : -1;
  }

  const bases = (json.materials ?? []).map(baseOf);
  // A material is white by default, but a file that sets no colour anywhere has none.
  const setsColor = bases.some(({ factor, info }) => factor || info);
  const materials = (setsColor ? bases : []).map(({ factor = [1, 1, 1], info }): Material | null => {
    const texture = info ? readTexture(info.index) : -1;
    if (info && texture < 0) return null;
    const transform = (info?.extensions?.KHR_texture_transform ?? {}) as TextureTransform;
    const { offset = [0, 0], rotation = 0, scale = [1, 1], texCoord = info?.texCoord ?? 0 } = transform;
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    const uvTransform = [cos * scale[0], sin * scale[1], offset[0], -sin * scale[0], cos * scale[1], offset[1]];
    return { factor, texture, uvSet: texCoord, uvTransform };
  });
  return { materials, textures, findings };
}
