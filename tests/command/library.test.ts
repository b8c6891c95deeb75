import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import * as library from '../../commands/entries/library.ts';
import { commands } from '../../commands/index.ts';
import { functionName } from '../support/generated.ts';
import { box } from '../support/meshes.ts';
import { fixture, folderWith, runCli, scratchFolder } from '../support/run.ts';

test('every command is a function', () => {
  expect(Object.keys(library).sort()).toEqual(
    ['MeshcheckError', ...commands.map(({ tool }) => functionName(tool))].sort(),
  );
});

test("a path gives the command line's report, and a mesh in memory its own", async () => {
  const printed = runCli(['inspect', fixture('bracket.stl'), '--json']).stdout;
  expect(await library.inspectMesh(fixture('bracket.stl'))).toEqual(JSON.parse(printed));
  const mesh = box([0, 0, 0], [2, 3, 4]);
  expect((await library.validateMesh(mesh, { expectations: { volume: 24 }, output: undefined })).passed).toBe(true);
  expect((await library.validateMesh(mesh, { expectations: { volume: 25 } })).passed).toBe(false);
});

test('output writes the picture', async () => {
  const output = join(scratchFolder(), 'part.png');
  await library.inspectMesh(box([0, 0, 0], [1, 1, 1]), { output });
  expect(readFileSync(output).toString('latin1', 1, 4)).toBe('PNG');
});

test('what cannot run is a MeshcheckError', async () => {
  await expect(library.inspectMesh('nowhere.stl')).rejects.toBeInstanceOf(library.MeshcheckError);
  await expect(library.inspectMesh(fixture('cube20.stl'), 'mm')).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
  await expect(library.inspectMesh()).rejects.toThrow('"file_path" is missing');
});

const CONSUMER = `
import { checkClearance, type Finding, fitFeature, inspectMesh, MeshcheckError, validateMesh, validateSuite } from 'meshcheck';

const mesh = { positions: new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]), indices: [0, 1, 2] };
const report = await inspectMesh(mesh, { units: 'mm', full: true });
const volume: number | null = report.volume;
const findings: Finding[] = report.findings;
console.log(volume, report.surface_area, findings[0].code, new MeshcheckError('EMPTY_MESH', '', '').code);

export async function onlyTypeChecked(): Promise<number> {
  await validateMesh('a.stl', { expectations: { volume: { min: 1 } }, output: 'a.png', weld: 0.1 });
  await validateMesh('a.stl', { expectations: 'a.yaml' });
  await checkClearance('a.stl', mesh, { min_clearance: 0.2 });
  // @ts-expect-error the second mesh is missing
  await checkClearance('a.stl');
  // @ts-expect-error a required option is missing
  await fitFeature('a.stl');
  // @ts-expect-error there is no such option
  await inspectMesh('a.stl', { wled: 1 });
  // @ts-expect-error there is no such expectation
  await validateMesh('a.stl', { expectations: { volum: 1 } });
  // @ts-expect-error there is no such field
  report.volum;
  return (await validateSuite()).totals.failed;
}`;

test("a consumer's code type-checks against the built package, and runs", () => {
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2022', lib: ['es2022', 'dom'], types: [] };
  const folder = folderWith({
    'use.mts': CONSUMER,
    'tsconfig.json': JSON.stringify({ compilerOptions: { ...compilerOptions, skipLibCheck: true } }),
  });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules', 'meshcheck'), 'junction');
  const node = (...args) => spawnSync(process.execPath, args, { encoding: 'utf8' }).stdout;
  const tsc = resolve('node_modules/typescript/bin/tsc');
  expect(node(tsc)).toBe('');
  expect(node(tsc, '--project', folder)).toBe('');
  expect(node(join(folder, 'use.mjs'))).toBe('null 0.5 OPEN_EDGES EMPTY_MESH\n');
});
