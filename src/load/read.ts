// A path, or triangles in memory, to a file's unwelded triangles.
import { basename, extname } from 'node:path';
import type { FileMesh, Reader } from '../formats/reader.ts';
import { checkByteCount, checkCoordinates, checkFaceCount, checkIndices } from '../formats/refusals.ts';
import { warmThreads } from '../geometry/threads.ts';
import { float32Step } from '../mesh/bounds.ts';
import type { MeshSource } from '../mesh/mesh.ts';
import { MILLIMETRES_PER_UNIT, type Units, unitsNamed } from '../mesh/units.ts';
import { MeshcheckError } from '../report/errors.ts';
import { readInput, statInput } from './files.ts';
import { currentLimits } from './limits.ts';
import { sideFilesOf } from './side-files.ts';

/** Triangles in memory. Without `indices`, each three vertices are a face. */
export interface MeshData {
  /** x, y, z of each vertex. A Float32Array has float32's precision; anything else is taken as exact. */
  positions: ArrayLike<number>;
  indices?: ArrayLike<number> | null;
  /** What messages call it. */
  name?: string;
  units?: Units | null;
}

export interface Read {
  file: FileMesh;
  origin: Pick<MeshSource, 'name' | 'format' | 'byteCount' | 'files'>;
}

const gltf = async (): Promise<Reader> => (await import('../formats/gltf/gltf.ts')).readGltf;

/** By extension. `faceBytes` is about what a face takes in a dense file. */
const FORMATS = new Map<string, { faceBytes: number; load(): Promise<Reader> }>([
  ['stl', { faceBytes: 50, load: async () => (await import('../formats/stl.ts')).readStl }],
  ['obj', { faceBytes: 40, load: async () => (await import('../formats/obj/obj.ts')).readObj }],
  ['ply', { faceBytes: 20, load: async () => (await import('../formats/ply/ply.ts')).readPly }],
  ['off', { faceBytes: 40, load: async () => (await import('../formats/off.ts')).readOff }],
  ['3mf', { faceBytes: 12, load: async () => (await import('../formats/3mf/3mf.ts')).read3mf }],
  ['glb', { faceBytes: 18, load: gltf }],
  ['gltf', { faceBytes: 24, load: gltf }],
]);

export const MESH_EXTENSIONS = [...FORMATS.keys()];

function checkNotEmpty(name: string, { positions, indices }: FileMesh): void {
  if ((indices ?? positions).length > 0) return;
  const [message, hint] =
    positions.length > 0
      ? [`${name} has ${positions.length / 3} points but no faces.`, 'Export a surface, not points or lines.']
      : [`${name} has no faces.`, 'Check that the model is not empty, and that it was selected for export.'];
  throw new MeshcheckError('EMPTY_MESH', message, hint);
}

export async function readFile(path: string): Promise<Read> {
  const name = basename(path);
  const { size } = statInput(path);
  const format = extname(path).slice(1).toLowerCase();
  const known = FORMATS.get(format);
  if (!known) {
    const hint = `Export it as one of ${MESH_EXTENSIONS.map((each) => `.${each}`).join(', ')}.`;
    throw new MeshcheckError('UNSUPPORTED_FORMAT', `${name} is not in a mesh format that meshcheck reads.`, hint);
  }
  if (size === 0)
    throw new MeshcheckError(
      'EMPTY_MESH',
      `${name} is empty (0 bytes).`,
      'Check that the export has finished without an error.',
    );
  const limits = currentLimits();
  checkByteCount(name, size, limits.maxBytes);
  warmThreads(size / known.faceBytes);
  const read = await known.load();
  // A binary STL's corners stay in its bytes, where threads then weld them.
  const bytes = readInput(path, format === 'stl');
  const sideFiles = sideFilesOf(path, limits.maxBytes);
  try {
    const file = await read(bytes, { name, ...limits, readSideFile: sideFiles.read });
    checkNotEmpty(name, file);
    return { file, origin: { name, format, byteCount: bytes.length, files: [path, ...sideFiles.paths] } };
  } catch (error) {
    const { mislabelled } = await import('./mislabelled.ts');
    throw mislabelled(name, format, bytes) ?? error;
  }
}

function checkNumbers(name: string, key: string, values: ArrayLike<number>, perItem: number): void {
  const isFlat = Array.isArray(values)
    ? values.every((value) => typeof value === 'number')
    : ArrayBuffer.isView(values);
  if (isFlat && values.length % perItem === 0) return;
  throw new MeshcheckError(
    'INVALID_ARGUMENT',
    `The ${key} of ${name} are not a flat list of numbers whose length is a multiple of ${perItem}.`,
    'Give x, y, z of each vertex in positions, and three vertices a face in indices.',
  );
}

export function readData({ positions, indices, name = 'mesh', units: unitName }: MeshData): Read {
  checkNumbers(name, 'positions', positions, indices ? 3 : 9);
  if (indices) checkNumbers(name, 'indices', indices, 3);
  const units = unitName ? unitsNamed(String(unitName)) : null;
  if (units === undefined) {
    const hint = `Use one of: ${Object.keys(MILLIMETRES_PER_UNIT).join(', ')}.`;
    throw new MeshcheckError('INVALID_ARGUMENT', `${name} has the unknown units "${unitName}".`, hint);
  }
  const faceCount = indices ? indices.length / 3 : positions.length / 9;
  checkFaceCount({ name, ...currentLimits() }, faceCount);
  const largest = checkCoordinates({ name }, positions);
  if (indices) checkIndices({ name }, indices, positions.length / 3);
  const isFloat32 = positions instanceof Float32Array;
  const file: FileMesh = {
    positions: isFloat32 || positions instanceof Float64Array ? positions : Float64Array.from(positions),
    indices: indices ? Uint32Array.from(indices) : null,
    step: isFloat32 ? float32Step(largest) : 0,
    units,
    up: 'z',
    objects: [{ name, firstFace: 0, faceCount }],
    appearance: null,
    findings: [],
  };
  checkNotEmpty(name, file);
  return { file, origin: { name, format: 'memory', byteCount: 0, files: [] } };
}
