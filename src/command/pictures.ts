import { writeOutput } from '../load/files.ts';
import type { Result } from './execute.ts';

/** Writes a result's pictures to `path`; named ones to `<stem>-<name>.png`. Returns the paths. */
export function savePictures({ pictures, inputs }: Result, path: string): string[] {
  return pictures.map(({ name, png }) => {
    const file = name ? path.replace(/\.png$/i, (extension) => `-${name}${extension}`) : path;
    writeOutput(file, png, { extensions: ['.png'], inputs });
    return file;
  });
}
