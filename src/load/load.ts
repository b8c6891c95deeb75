import { basename } from 'node:path';
import { readStl } from '../formats/stl.ts';
import { warmThreads } from '../geometry/threads.ts';
import { scaling } from '../geometry/transform.ts';
import { transformMesh } from '../mesh/copies.ts';
import { createMesh, type Mesh } from '../mesh/mesh.ts';
import { MILLIMETRES_PER_UNIT, type Units, type UpAxis } from '../mesh/units.ts';
import { type Weld, weldMesh } from '../mesh/weld.ts';
import { readInput, resolvePath, statInput } from './files.ts';

/** Triangles in memory. Without `indices`, each three vertices are a face. */
export interface MeshData {
  positions: ArrayLike<number>;
  indices?: ArrayLike<number> | null;
}

export type MeshInput = string | MeshData;

export interface LoadOptions {
  weld?: Weld;
  object?: string;
  /** One for all files, or one each. */
  units?: Units[];
  up?: UpAxis[];
}

export async function loadMesh(input: MeshInput, options: LoadOptions = {}, directory = process.cwd()): Promise<Mesh> {
  if (typeof input !== 'string') return createMesh(input.positions, input.indices ?? []);
  const path = resolvePath(input, directory);
  const name = basename(path);
  warmThreads(statInput(path).size / 50);
  const bytes = readInput(path);
  const file = await readStl(bytes, { name, maxFaces: 1e7, maxBytes: 5e8, readSideFile: () => null });
  const { positions, indices, fileVertices, unreferencedVertexCount } = weldMesh(file, options.weld ?? 'auto');
  const { step, objects, appearance, findings } = file;
  const source = {
    name,
    format: 'stl',
    byteCount: bytes.length,
    files: [path],
    fileVertices,
    unreferencedVertexCount,
    findings,
  };
  return {
    positions,
    indices,
    step,
    units: options.units?.[0] ?? file.units,
    up: options.up?.[0] ?? file.up,
    objects,
    appearance,
    source,
  };
}

export function convertUnits(mesh: Mesh, units: Units | null): Mesh {
  if (!units || !mesh.units || units === mesh.units) return mesh;
  return { ...transformMesh(mesh, scaling(MILLIMETRES_PER_UNIT[mesh.units] / MILLIMETRES_PER_UNIT[units])), units };
}

export async function loadMeshes(
  inputs: MeshInput[],
  options: LoadOptions = {},
  directory = process.cwd(),
): Promise<Mesh[]> {
  const meshes: Mesh[] = [];
  const pick = <T>(values: T[] | undefined, i: number): T[] | undefined => values && [values[i] ?? values[0]];
  for (const [i, input] of inputs.entries())
    meshes.push(
      await loadMesh(input, { ...options, units: pick(options.units, i), up: pick(options.up, i) }, directory),
    );
  return meshes.map((mesh) => convertUnits(mesh, meshes[0].units));
}
