import { shared } from '../geometry/arrays.ts';

export type TextureWrap = 'repeat' | 'clamp' | 'mirror';

export interface Texture {
  name: string;
  /** The image file, still encoded: only a question about colour pays for decoding it. */
  bytes: Uint8Array;
  wrapU: TextureWrap;
  wrapV: TextureWrap;
}

/** Authored colour, by face and corner, so welding does not touch it. */
export interface Appearance {
  /** 1 for each face that has a colour or a texture. */
  isColored: Uint8Array;
  /** sRGB bytes: red, green and blue at each of a face's three corners. On a textured face they multiply the texture. */
  cornerColors: Uint8Array;
  textures: Texture[];
  /** For each face, an index into `textures`, or −1. Empty when there are no textures. */
  faceTextures: Int32Array;
  /** u and v at each corner, with v = 0 at the top of the image and any transform applied. Empty likewise. */
  cornerUvs: Float32Array;
}

/** No face has a colour yet. */
export function blankAppearance(faceCount: number, textures: Texture[] = []): Appearance {
  const texturedFaces = textures.length > 0 ? faceCount : 0;
  return {
    isColored: shared(Uint8Array, faceCount),
    cornerColors: shared(Uint8Array, 9 * faceCount),
    textures,
    faceTextures: shared(Int32Array, texturedFaces).fill(-1),
    cornerUvs: shared(Float32Array, 6 * texturedFaces),
  };
}

/** Makes one face look like another. If it is mirrored, its second and third corners are swapped. */
export function copyFaceAppearance(
  from: Appearance,
  face: number,
  to: Appearance,
  copy: number,
  isMirrored = false,
): void {
  const isTextured = face < from.faceTextures.length;
  to.isColored[copy] = from.isColored[face];
  if (isTextured) to.faceTextures[copy] = from.faceTextures[face];
  for (let k = 0; k < 3; k++) {
    const corner = 3 * copy + (isMirrored ? (3 - k) % 3 : k);
    setCornerColor(to, corner, cornerColor(from, 3 * face + k));
    for (let axis = 0; isTextured && axis < 2; axis++)
      to.cornerUvs[2 * corner + axis] = from.cornerUvs[6 * face + 2 * k + axis];
  }
}

/** The appearance of a mesh whose face i looks like `faces[i]`. */
export function appearanceOfFaces(whole: Appearance, faces: ArrayLike<number>): Appearance {
  const part = blankAppearance(faces.length, whole.textures);
  for (let i = 0; i < faces.length; i++) copyFaceAppearance(whole, faces[i], part, i);
  return part;
}

/** A single colour is packed as 0xRRGGBB, in sRGB. */
export const NO_COLOR = -1;
export const WHITE = 0xffffff;

const toByte = (value: number): number => Math.max(0, Math.min(255, Math.round(value)));

/** From channels of 0 to 255. */
export function packColor(red: number, green: number, blue: number): number {
  return (toByte(red) << 16) | (toByte(green) << 8) | toByte(blue);
}

export function cornerColor({ cornerColors }: Appearance, corner: number): number {
  return (cornerColors[3 * corner] << 16) | (cornerColors[3 * corner + 1] << 8) | cornerColors[3 * corner + 2];
}

function setCornerColor({ cornerColors }: Appearance, corner: number, color: number): void {
  cornerColors[3 * corner] = color >> 16;
  cornerColors[3 * corner + 1] = color >> 8;
  cornerColors[3 * corner + 2] = color;
}

/** Colours a face's three corners, unless one of them has no colour. */
export function paintFace(appearance: Appearance, face: number, a: number, b = a, c = a): void {
  if (a < 0 || b < 0 || c < 0) return;
  appearance.isColored[face] = 1;
  setCornerColor(appearance, 3 * face, a);
  setCornerColor(appearance, 3 * face + 1, b);
  setCornerColor(appearance, 3 * face + 2, c);
}

/** The sRGB curve, on 0 to 1. */
export const toLinear = (x: number): number => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);
export const fromLinear = (x: number): number => (x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055);

export const hexOf = (color: number): string => `#${color.toString(16).padStart(6, '0')}`;
