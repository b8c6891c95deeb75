// Colour as the polygon formats keep it: on vertices, on faces, or in an image.
import {
  type Appearance,
  blankAppearance,
  NO_COLOR,
  packColor,
  paintFace,
  type Texture,
  WHITE,
} from '../mesh/appearance.ts';
import type { Finding } from '../report/report.ts';
import { List } from './list.ts';
import type { ReadContext } from './reader.ts';
import { quote } from './refusals.ts';

/** The colours of vertices or of faces, where some may have none. */
export class Colors {
  /** Each channel plus one, so that 0 is no colour. */
  private readonly channels = new List(Float32Array);
  private largest = 0;
  private fullScale: number | undefined;

  /** Without `fullScale`, channels run to 1 unless one is clearly larger, and then to 255. */
  constructor(fullScale?: number) {
    this.fullScale = fullScale;
  }

  get isEmpty(): boolean {
    return this.channels.length === 0;
  }

  set(index: number, red: number, green: number, blue: number): void {
    // Negative numbers are something else, such as a normal.
    if (!(red >= 0 && green >= 0 && blue >= 0)) return;
    this.largest = Math.max(this.largest, red, green, blue);
    this.channels.set(3 * index, red + 1);
    this.channels.set(3 * index + 1, green + 1);
    this.channels.set(3 * index + 2, blue + 1);
  }

  at(index: number): number {
    const { values, length } = this.channels;
    const i = 3 * index;
    if (i >= length || values[i] === 0) return NO_COLOR;
    const scale = 255 / (this.fullScale ?? (this.largest < 2 ? 1 : 255));
    return packColor(scale * (values[i] - 1), scale * (values[i + 1] - 1), scale * (values[i + 2] - 1));
  }

  /** Whether there is more than one colour. */
  varies(): boolean {
    const { values, length } = this.channels;
    for (let i = 3; i < length; i++) if (values[i] !== values[i - 3]) return true;
    return false;
  }
}

export interface Paint {
  vertexColors: Colors;
  faceColors: Colors;
  /** Face colours that only stand in where there is nothing else, as a material's do. */
  prefersVertices?: boolean;
  textures?: Texture[];
  /** An index into `textures`, or −1. */
  textureOf?(face: number): number;
  /** u and v, with v = 0 at the bottom of the image. */
  uvs?: ArrayLike<number>;
  /** For each corner, one more than an index into `uvs`; 0 for none. */
  uvIds?: ArrayLike<number>;
}

/** A texture comes first. Where both faces and vertices have colours, one constant colour is an exporter's filler. */
export function appearanceOf(indices: Uint32Array, paint: Paint): Appearance | null {
  const { vertexColors, faceColors, textures = [], textureOf, uvs = [], uvIds = [] } = paint;
  if (vertexColors.isEmpty && faceColors.isEmpty && textures.length === 0) return null;
  const appearance = blankAppearance(indices.length / 3, textures);
  const [facesVary, verticesVary] = [faceColors.varies(), vertexColors.varies()];
  const verticesWin = paint.prefersVertices ? verticesVary || !facesVary : verticesVary && !facesVary;
  const hasUv = (corner: number): boolean => uvIds[corner] > 0 && 2 * uvIds[corner] <= uvs.length;
  for (let face = 0, corner = 0; corner < indices.length; face++, corner += 3) {
    const texture = textureOf?.(face) ?? -1;
    if (texture >= 0 && hasUv(corner) && hasUv(corner + 1) && hasUv(corner + 2)) {
      appearance.faceTextures[face] = texture;
      for (let k = corner; k < corner + 3; k++) {
        appearance.cornerUvs[2 * k] = uvs[2 * uvIds[k] - 2];
        appearance.cornerUvs[2 * k + 1] = 1 - uvs[2 * uvIds[k] - 1];
      }
      paintFace(appearance, face, WHITE);
      continue;
    }
    paintFace(appearance, face, faceColors.at(face));
    if (appearance.isColored[face] && !verticesWin) continue;
    const a = vertexColors.at(indices[corner]);
    paintFace(appearance, face, a, vertexColors.at(indices[corner + 1]), vertexColors.at(indices[corner + 2]));
  }
  return appearance.isColored.includes(1) ? appearance : null;
}

export function missingSideFile(kind: 'material' | 'texture', reference: string): Finding {
  return {
    code: kind === 'material' ? 'MISSING_MTL' : 'MISSING_TEXTURE',
    severity: 'warning',
    message: `The ${kind} file ${quote(reference)} is missing or cannot be used, so its colours are left out`,
    hint: 'Keep it beside the mesh, as a local MTL, PNG, JPEG or WebP file. The shape is not affected.',
    count: 1,
  };
}

/** A tiling texture from a side file. If there is none, a finding says so. */
export function readTexture(name: string, context: ReadContext, findings: Finding[]): Texture | null {
  const bytes = context.readSideFile(name, 'image');
  if (!bytes) findings.push(missingSideFile('texture', name));
  return bytes && { name, bytes, wrapU: 'repeat', wrapV: 'repeat' };
}
