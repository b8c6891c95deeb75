import { cutOff } from '../formats/refusals.ts';
import { warmThreads } from '../geometry/threads.ts';
import { scaling } from '../geometry/transform.ts';
import { transformMesh } from '../mesh/copies.ts';
import { edgesOf } from '../mesh/edges.ts';
import { faceCount, type Mesh } from '../mesh/mesh.ts';
import { placeOfVertices } from '../mesh/patches.ts';
import { MILLIMETRES_PER_UNIT, type Units, type UpAxis } from '../mesh/units.ts';
import { type Weld, type Welded, weldMesh } from '../mesh/weld.ts';
import { MeshcheckError } from '../report/errors.ts';
import type { Finding } from '../report/report.ts';
import { plural } from '../report/text.ts';
import { resolvePath } from './files.ts';
import { selectObject } from './objects.ts';
import { type MeshData, readData, readFile } from './read.ts';

export type { MeshData };
export type MeshInput = string | MeshData;

export interface LoadOptions {
  weld?: Weld;
  object?: string;
  /** One for all files, or one each. */
  units?: Units[];
  up?: UpAxis[];
}

function checkListLengths(options: LoadOptions, fileCount: number): void {
  for (const key of ['units', 'up'] as const) {
    const count = options[key]?.length ?? 1;
    if (count === 1 || count === fileCount) continue;
    const message = `${key} has ${count} values, for ${plural(fileCount, 'file')}.`;
    throw new MeshcheckError('INVALID_ARGUMENT', message, 'Give one value for all the files, or one for each.');
  }
}

function weldFindings(mesh: Mesh, { wasOpenByIndex, crackVertices }: Welded): Finding[] {
  const findings: Finding[] = [];
  // Other formats split vertices at seams as a matter of course, but 3MF requires a mesh to be closed by its indices.
  if (wasOpenByIndex && mesh.source.format === '3mf')
    findings.push({
      code: 'OPEN_BY_INDEX',
      severity: 'warning',
      message: 'Faces meet at equal positions without sharing vertices, so a slicer may see open edges',
      hint: 'Merge equal vertices before exporting. --weld none shows the edges.',
      count: 1,
    });
  if (crackVertices.length > 0)
    findings.push({
      code: 'HAIRLINE_CRACKS',
      severity: 'info',
      message: `Cracks within one float32 step were closed at ${plural(crackVertices.length, 'vertex', 'vertices')}`,
      hint: 'CAD exports leave these, and slicers close them too. --weld exact leaves them open.',
      count: crackVertices.length,
      ...placeOfVertices(mesh, crackVertices),
    });
  return findings;
}

export async function loadMesh(input: MeshInput, options: LoadOptions = {}, directory = process.cwd()): Promise<Mesh> {
  checkListLengths(options, 1);
  let { file, origin } = typeof input === 'string' ? await readFile(resolvePath(input, directory)) : readData(input);
  warmThreads(file.indices ? file.indices.length / 3 : file.positions.length / 9);
  if (file.isUnfinished && edgesOf(weldMesh(file, 'auto')).boundary.length > 0)
    throw cutOff(origin, 'it has no closing line, and its surface is open');
  if (options.object !== undefined) file = selectObject(file, options.object, origin.name);
  if (file.objects.some(({ isNegative }) => isNegative))
    file = await (await import('./negative-parts.ts')).subtractNegativeParts(file, origin.name);

  const welded = weldMesh(file, options.weld ?? 'auto');
  const mesh: Mesh = {
    positions: welded.positions,
    indices: welded.indices,
    step: file.step,
    units: options.units?.[0] ?? file.units,
    up: options.up?.[0] ?? file.up,
    objects: file.objects.map(({ aliases, isNegative, ...object }) => object),
    appearance: file.appearance,
    source: {
      ...origin,
      fileVertices: welded.fileVertices,
      // With one object chosen, the vertices left over are those of the others.
      unreferencedVertexCount: options.object === undefined ? welded.unreferencedVertexCount : 0,
      findings: file.findings,
    },
  };
  mesh.source.findings.push(...weldFindings(mesh, welded));
  return mesh;
}

function convertUnits(mesh: Mesh, units: Units | null): Mesh {
  if (!units || !mesh.units || units === mesh.units) return mesh;
  return { ...transformMesh(mesh, scaling(MILLIMETRES_PER_UNIT[mesh.units] / MILLIMETRES_PER_UNIT[units])), units };
}

/** Where two meshes both have units, the later is converted to the first's. */
export async function loadMeshes(
  inputs: MeshInput[],
  options: LoadOptions = {},
  directory = process.cwd(),
  load = loadMesh,
): Promise<Mesh[]> {
  checkListLengths(options, inputs.length);
  const meshes: Mesh[] = [];
  const pick = <T>(values: T[] | undefined, i: number): T[] | undefined => values && [values[i] ?? values[0]];
  for (const [i, input] of inputs.entries()) {
    meshes.push(await load(input, { ...options, units: pick(options.units, i), up: pick(options.up, i) }, directory));
    // The others are usually as large.
    warmThreads(inputs.length * faceCount(meshes[i]));
  }
  return meshes.map((mesh) => convertUnits(mesh, meshes[0].units));
}
