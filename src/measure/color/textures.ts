import type { Texture, TextureWrap } from '../../mesh/appearance.ts';
import { derived } from '../../mesh/mesh.ts';

/** sRGB bytes, three a pixel, from the top row down. */
export interface Image {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** An image with more pixels than this (16384 × 8192) is not decoded. */
const MOST_PIXELS_READ = 2 ** 27;
/** All of a mesh's images are scaled down to fit in this many pixels together. */
const MOST_PIXELS_KEPT = 2 ** 25;
/** PNG, JPEG, WebP, GIF, TIFF and AVIF. sharp would also draw SVG, which can name other files. */
const RASTER_START = /^(\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8|II\*|MM.\*|....ftypavi)/s;

async function decode(bytes: Uint8Array, mostPixels: number): Promise<Image | null> {
  if (!RASTER_START.test(String.fromCharCode(...bytes.subarray(0, 12)))) return null;
  const { default: sharp } = await import('sharp');
  try {
    const image = sharp(bytes, { limitInputPixels: MOST_PIXELS_READ, ignoreIcc: true, failOn: 'error' }).removeAlpha();
    const { width, height } = await image.metadata();
    const scale = Math.sqrt(mostPixels / (width * height));
    // The nearest pixel is taken, since averaging would invent colours.
    if (scale < 1)
      image.resize(Math.ceil(width * scale), Math.ceil(height * scale), { kernel: 'nearest', fit: 'fill' });
    const { data, info } = await image.toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
    return { width: info.width, height: info.height, pixels: data };
  } catch {
    return null;
  }
}

/** The image of each of a mesh's textures; null for one that is damaged, too large or in another format. */
export const textureImages = derived(async ({ appearance }): Promise<(Image | null)[]> => {
  const textures = appearance?.textures ?? [];
  const images = new Map<Uint8Array, Image | null>(textures.map(({ bytes }) => [bytes, null]));
  for (const bytes of images.keys()) images.set(bytes, await decode(bytes, MOST_PIXELS_KEPT / images.size));
  return textures.map(({ bytes }) => images.get(bytes) ?? null);
});

function pixelAlong(coordinate: number, size: number, wrap: TextureWrap): number {
  let within = coordinate;
  // 1 itself stays at the far edge, where a face that ends there means it to be.
  if (wrap === 'repeat' && coordinate !== 1) within -= Math.floor(coordinate);
  else if (wrap === 'mirror') within = Math.abs(coordinate - 2 * Math.round(coordinate / 2));
  return Math.max(0, Math.min(size - 1, Math.floor(within * size))) || 0;
}

/** The packed colour of the pixel at u, v. */
export function texelAt({ width, height, pixels }: Image, { wrapU, wrapV }: Texture, u: number, v: number): number {
  const at = 3 * (pixelAlong(v, height, wrapV) * width + pixelAlong(u, width, wrapU));
  return (pixels[at] << 16) | (pixels[at + 1] << 8) | pixels[at + 2];
}
