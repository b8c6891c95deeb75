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
