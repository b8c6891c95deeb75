import { createRequire } from 'node:module';
import type { Canvas } from './canvas.ts';

export async function encodePng({ width, height, pixels }: Canvas): Promise<Uint8Array> {
  const sharp: typeof import('sharp').default = createRequire(import.meta.url)('sharp');
  return sharp(pixels, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .png()
    .toBuffer();
}
