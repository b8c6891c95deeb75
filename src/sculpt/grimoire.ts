// The pages in the folder beside this file. A page's topic is its path there, without the extension.
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { packageFile } from '../load/package-files.ts';
import { MeshcheckError } from '../report/errors.ts';

export interface PageInfo {
  topic: string;
  uri: string;
  /** The name of its MCP resource. */
  name: string;
  title: string;
  mimeType: string;
}

export interface Page extends PageInfo {
  text: string;
}

const MIME_TYPES: Record<string, string> = { '.md': 'text/markdown', '.json': 'application/json' };
const FENCE = /^[ \t>]*(`{3,}|~{3,})[ \t]*(\w*)(.*?)(?:^[ \t>]*\1|(?![\s\S]))/gms;
const RECIPE_HEADING = /^ {0,3}#{1,6}\s.*material\s+recipe|^.*material\s+recipe.*\r?\n(?:=+|-+)\s*$/im;
const MATERIAL_CLASS = /Mesh(?:Standard|Physical|Basic|Phong|Lambert|Toon)Material|ShaderMaterial|NodeMaterial/;

const uriOf = (topic: string): string => `sculpt://grimoire/${topic}`;

/** The grimoire teaches technique. Shaders and materials are for the agent to write, so pages that give them are withheld. */
export function holdsRecipe(text: string): boolean {
  if (RECIPE_HEADING.test(text)) return true;
  return [...text.matchAll(FENCE)].some(
    ([, , language, code]) =>
      /^(glsl|wgsl)$/i.test(language) ||
      (/^([jt]sx?|javascript|typescript)$/i.test(language) && MATERIAL_CLASS.test(code)),
  );
}

function pagesIn(folder: string): Page[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => extname(file) in MIME_TYPES)
    .map((file) => file.replaceAll('\\', '/'))
    .sort()
    .map((file) => {
      const topic = file.slice(0, -extname(file).length);
      return {
        topic,
        uri: uriOf(topic),
        name: `grimoire-${topic.replaceAll('/', '-')}`,
        title: topic,
        mimeType: MIME_TYPES[extname(file)],
        text: readFileSync(join(folder, file), 'utf8'),
      };
    });
}

const shippedPages = (): string => packageFile('src', 'sculpt', 'grimoire');

/** Every page that may be served. */
export function listPages(folder = shippedPages()): PageInfo[] {
  return pagesIn(folder)
    .filter(({ text }) => !holdsRecipe(text))
    .map(({ text: _, ...info }) => info);
}

/** Takes a topic or its URI. The error for one that is unknown or withheld lists all that can be read. */
export function readPage(topic: string, folder = shippedPages()): Page {
  const page = pagesIn(folder).find((each) => each.topic === topic || each.uri === topic);
  if (page && !holdsRecipe(page.text)) return page;
  const topics = listPages(folder).map((each) => each.topic);
  throw new MeshcheckError(
    'INVALID_ARGUMENT',
    page
      ? `The page "${page.topic}" is withheld, because it holds a shader or material recipe.`
      : `The grimoire has no topic "${topic}".`,
    `Use one of: ${topics.join(', ')}.`,
  );
}
