import { hasBinaryStlSize } from '../formats/stl.ts';
import { MeshcheckError } from '../report/errors.ts';

interface Signature {
  start: RegExp;
  what: string;
  hint: string;
  /** The formats in which such a start is right. */
  formats?: string[];
}

const mesh = (start: RegExp, what: string, ...formats: string[]): Signature => ({
  start,
  what,
  formats,
  hint: `Rename it to end in .${formats[0]}.`,
});

const STL = mesh(/^\s*solid\b.*\s+facet\s/i, 'an STL file', 'stl');

const SIGNATURES: Signature[] = [
  {
    start: /^version https:\/\/git-lfs/,
    what: 'a Git LFS pointer, not the mesh itself',
    hint: 'Run git lfs pull, or check out with LFS turned on.',
  },
  {
    start: /^\s*<(!doctype html|html|head|body)/i,
    what: 'a saved web page (HTML)',
    hint: "Download the file itself, with the site's raw or download link.",
  },
  { start: /^(\xff\xfe|\xfe\xff)/, what: 'UTF-16 text', hint: 'Save it as UTF-8.' },
  { start: /^.\x8b/, what: 'compressed with gzip', hint: 'Unpack it first.' },
  { start: /^ISO-10303/, what: 'a STEP file', hint: 'Export it from your CAD program as STL or 3MF.' },
  {
    start: /^PK\p{Cc}{2}/u,
    what: 'a zip archive',
    formats: ['3mf'],
    hint: 'Unpack it or, if it is a 3MF file, rename it to end in .3mf.',
  },
  { start: /^\s*<\?xml/, what: 'an XML document', hint: 'Download or export the mesh again.' },
  mesh(/^glTF/, 'a GLB file', 'glb', 'gltf'),
  mesh(/^\s*\{\s*"/, 'JSON, perhaps glTF', 'gltf', 'glb'),
  mesh(/^ply\s/, 'a PLY file', 'ply'),
  mesh(/^C?N?OFF\s/, 'an OFF file', 'off'),
  STL,
  mesh(/^v( +-?[\d.]+){3}/m, 'an OBJ file', 'obj'),
];

/** For a file that gave no mesh: the error that says what it is instead, if its first bytes show that. */
export function mislabelled(name: string, format: string, bytes: Buffer): MeshcheckError | null {
  const start = bytes.toString('latin1', 0, 1024).replace(/^\xef\xbb\xbf/, '');
  const found = hasBinaryStlSize(bytes) ? STL : SIGNATURES.find((signature) => signature.start.test(start));
  if (!found || found.formats?.includes(format)) return null;
  return new MeshcheckError('LOAD_FAILED', `${name} is ${found.what}.`, found.hint);
}
