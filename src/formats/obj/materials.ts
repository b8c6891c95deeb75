import type { Texture } from '../../mesh/appearance.ts';
import type { Finding } from '../../report/report.ts';
import { missingSideFile, readTexture } from '../paint.ts';
import type { ReadContext } from '../reader.ts';

export interface Material {
  /** Red, green and blue, from 0 to 1. */
  color?: number[];
  texture?: Texture;
  /** u and v are multiplied by `scale`, and then `offset` is added. */
  scale?: number[];
  offset?: number[];
}

const toNumber = (word: string): number => Number(word.replace(',', '.'));
const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
const isRelative = (path: string): boolean => !/^([\\/]|[a-z]+:)/i.test(path);

/** A map line is options, each with one word or up to three numbers, and then a file name that may have spaces. */
function splitMapLine(words: string[]): { options: Map<string, string[]>; file: string } {
  const options = new Map<string, string[]>();
  let at = 0;
  while (at < words.length - 2 && words[at].startsWith('-')) {
    const start = at;
    for (at += 2; at < Math.min(start + 4, words.length - 1) && Number.isFinite(toNumber(words[at]));) at++;
    options.set(words[start], words.slice(start + 1, at));
  }
  return { options, file: words.slice(at).join(' ') };
}

/** The libraries that one `mtllib` line names: a file with spaces in its name, or several files. */
function librariesOf(line: string): string[] {
  return line.split(/(?<=\.mtl"?)\s+/i).map((name) => name.replaceAll('"', ''));
}

/** The materials that the faces use, by name. No text of a library appears in an error, since none is thrown. */
export function readMaterials(
  lines: Iterable<string>,
  used: Set<string>,
  context: ReadContext,
  findings: Finding[],
): Map<string, Material> {
  const materials = new Map<string, Material>();
  const images = new Map<string, Texture | null>();
  for (const library of new Set([...lines].flatMap(librariesOf))) {
    const bytes = context.readSideFile(library, 'material');
    if (!bytes) {
      findings.push(missingSideFile('material', library));
      continue;
    }
    let material: Material = {};
    for (const [line] of new TextDecoder().decode(bytes).matchAll(/[^\r\n]+/g)) {
      const [keyword, ...words] = line
        .replace(/(^|\s)#.*/, '')
        .trim()
        .split(/\s+/);
      const statement = keyword.toLowerCase();
      if (statement === 'newmtl') {
        material = {};
        if (used.has(words.join(' '))) materials.set(words.join(' '), material);
      } else if (statement === 'kd') {
        const [red, green = red, blue = red] = words.map(toNumber);
        material.color = [red, green, blue];
      } else if (statement === 'map_kd' && words.length > 0) {
        const { options, file } = splitMapLine(words);
        const path = (isRelative(file) ? folderOf(library) : '') + file.replaceAll('"', '');
        if (!images.has(path)) images.set(path, readTexture(path, context, findings));
        const image = images.get(path);
        const wrap = options.get('-clamp')?.[0] === 'on' ? 'clamp' : 'repeat';
        if (image) material.texture = { ...image, wrapU: wrap, wrapV: wrap };
        material.scale = options.get('-s')?.map(toNumber);
        material.offset = options.get('-o')?.map(toNumber);
      }
    }
  }
  return materials;
}
