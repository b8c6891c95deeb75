import { createRequire } from 'node:module';
import type Sharp from 'sharp';
import type { Canvas } from './canvas.ts';

/** What a picture that travels in a message should stay under. */
const COMPACT_BYTES = 150_000;

/** sharp loads quicker through `require` than through `import`. */
const loadSharp = (): typeof Sharp => createRequire(import.meta.url)('sharp');

export function encodePng({ width, height, pixels }: Canvas): Promise<Uint8Array> {
  return loadSharp()(pixels, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .png()
    .toBuffer();
}

/** The same picture, in 256 colours if it is large. */
export async function compactPng(png: Uint8Array): Promise<Uint8Array> {
  if (png.length <= COMPACT_BYTES) return png;
  return loadSharp()(png).png({ palette: true, effort: 1, dither: 0 }).toBuffer();
}
