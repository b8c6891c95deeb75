// A mesh can name any path, so what it names is read only if it is a local file of the kind that it should be.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, extname, resolve, win32 } from 'node:path';
import type { ReadContext, SideFileKind } from '../formats/reader.ts';
import { checkByteCount } from '../formats/refusals.ts';

const EXTENSIONS: Record<SideFileKind, string[]> = {
  buffer: ['.bin', '.glbin', '.glbuf'],
  material: ['.mtl'],
  image: ['.png', '.jpg', '.jpeg', '.webp', '.avif', '.gif', '.tif', '.tiff'],
};

/** A scheme, but not a drive letter; or a network share. */
const REMOTE = /^([a-z][a-z\d+.-]+:|[\\/]{2})/i;

export interface SideFiles {
  read: ReadContext['readSideFile'];
  /** Every path that was tried, whether or not a file is there. */
  paths: Set<string>;
}

function ifPossible<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}

/** The side files of the mesh at `meshPath`, which together may hold `maxBytes`. */
export function sideFilesOf(meshPath: string, maxBytes: number): SideFiles {
  const paths = new Set<string>();
  const contents = new Map<string, Uint8Array | null>();
  let byteCount = 0;

  function readAt(path: string, kind: SideFileKind): Uint8Array | null {
    paths.add(path);
    const target = ifPossible(() => realpathSync(path));
    if (!target || !EXTENSIONS[kind].includes(extname(target).toLowerCase())) return null;
    if (!contents.has(target)) {
      const stats = statSync(target);
      if (!stats.isFile()) return null;
      byteCount += stats.size;
      checkByteCount(`What ${win32.basename(meshPath)} needs from other files`, byteCount, maxBytes);
      contents.set(
        target,
        ifPossible(() => readFileSync(target)),
      );
    }
    return contents.get(target) ?? null;
  }

  const beside = (reference: string): string => resolve(dirname(meshPath), reference.replaceAll('\\', '/'));
  return {
    paths,
    read(reference, kind) {
      if (REMOTE.test(reference)) return null;
      // Exporters often write a path from the author's machine, while the file travels beside the mesh.
      const isAbsolute = win32.isAbsolute(reference);
      return readAt(beside(reference), kind) ?? (isAbsolute ? readAt(beside(win32.basename(reference)), kind) : null);
    },
  };
}
