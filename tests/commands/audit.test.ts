import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { scaling, translation } from '../../src/geometry/transform.ts';
import { audit } from '../print/parts.ts';
import { box, insideOut, moved, together } from '../support/meshes.ts';
import { run, runCli, runFully, savedAsStl, scratchFolder } from '../support/run.ts';

const block = box([0, 0, 0], [20, 20, 10]);
const withIndices = (indices) => ({ ...block, indices });

const FAULTS = [
  ['a hole', withIndices(block.indices.slice(3)), ['NON_MANIFOLD'], 5],
  ['a raised base', moved(block, translation([0, 0, 0.02])), ['FLOATING_BASE'], 8],
  ['a sunken base', moved(block, translation([0, 0, -3])), ['FLOATING_BASE'], 8],
  ['no inside', insideOut(block), ['INVERTED_OR_ZERO_VOLUME'], 9],
  ['a collapsed triangle', withIndices([...block.indices, 0, 0, 1]), ['DEGENERATE_TRIANGLES'], 9],
  [
    'a flipped face',
    withIndices([...block.indices.slice(0, 3).reverse(), ...block.indices.slice(3)]),
    ['FLIPPED_FACES'],
    8,
  ],
  [
    'a corner through a side',
    { ...block, positions: block.positions.toSpliced(21, 3, -5, 8, 5) },
    ['SELF_INTERSECTION'],
    8,
  ],
  [
    'an inside-out box at a corner',
    together(block, insideOut(box([20, 20, 10], [25, 25, 15]))),
    ['MULTIPLE_SHELLS', 'INVERTED_OR_ZERO_VOLUME'],
    7,
  ],
  ['a size of 20 m', moved(block, scaling(1000)), ['IMPLAUSIBLE_SIZE'], 8],
  ['a size of 0.02 mm', moved(block, scaling(0.001)), ['THIN_FEATURE', 'IMPLAUSIBLE_SIZE'], 6.5],
];

describe('audit', () => {
  test.each(FAULTS)('rejects a block with %s', async (_, mesh, errors, critic_score) => {
    const { report, exitCode } = await runFully('audit', { path: savedAsStl(mesh) });
    expect(report).toMatchObject({ approved: false, passed: false, errors, critic_score });
    expect([report.critiques.length, report.repair_hints.length, exitCode]).toEqual([errors.length, errors.length, 1]);
    for (const finding of report.findings) expect(finding.center).toHaveLength(3);
  });

  test('a triangle without area that closes a T-junction is no fault', async () => {
    const indices = [0, 2, 3, 0, 3, 8, 8, 3, 1, 0, 8, 1, ...block.indices.slice(6)];
    const report = await audit({ positions: [...block.positions, 10, 0, 0], indices });
    expect(report).toMatchObject({ degenerate_triangle_count: 1, critic_score: 10, findings: [] });
  });

  test('a file with no triangles is rejected', async () => {
    const report = await audit(savedAsStl({ positions: [], indices: [] }));
    expect(report).toMatchObject({ file: 'part.stl', approved: false, critic_score: 0, errors: ['EMPTY_MESH'] });
  });

  test('works in millimetres with Z up, and names a likely unit', async () => {
    const path = savedAsStl(box([0, 1, 0], [1, 3, 0.5]));
    const report = await audit(path, { units: 'in', up: 'y', drop: true });
    expect(report.bounding_box_mm).toEqual({ width_x: 25.4, depth_y: 12.7, height_z: 50.8, min_z: 0, max_z: 50.8 });
    expect((await audit(moved(block, scaling(0.001)))).repair_hints[1]).toMatch(/--units m\./);
  });

  test('a failed expectation fails an approved part', async () => {
    const report = await audit(block, { density: 1.25, expectations: { mass_g: { max: 4.9 } } });
    expect(report).toMatchObject({ approved: true, passed: false, mass_g: 5 });
  });

  test('flags override a profile', async () => {
    const long = box([0, 0, 0], [200, 20, 10]);
    expect(await audit(long)).toMatchObject({ build_volume_fit: null, mass_g: null });
    expect(await audit(long, { printer: 'FDM-small' })).toMatchObject({ build_volume_fit: false, critic_score: 6 });
    expect((await audit(long, { printer: 'fdm-small', build_volume_mm: [200, 20, 10] })).build_volume_fit).toBe(true);
  });

  test('reads a profile file, and refuses a wrong one', async () => {
    const printer = join(scratchFolder(), 'mine.yaml');
    writeFileSync(printer, '\ufeffmin_wall_mm: 12\r\n');
    expect((await audit(block, { printer })).errors).toEqual(['THIN_FEATURE']);
    writeFileSync(printer, 'nozle_mm: 0.4');
    await expect(audit(block, { printer })).rejects.toMatchObject({ hint: 'Did you mean "nozzle_mm"?' });
    await expect(audit(block, { printer: 'constructor' })).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
  });
});

describe('audit reference-box', () => {
  test('replaces its own file, and another only by force', async () => {
    const out_path = join(scratchFolder(), 'new', 'box.stl');
    expect(await run('audit reference-box', { out_path })).toMatchObject({ critic_score: 10, volume_mm3: 4000 });
    expect((await run('audit reference-box', { out_path, width: 5 })).volume_mm3).toBe(1000);
    const edited = readFileSync(out_path, 'utf8').replace('5.000000', '4.000000');
    writeFileSync(out_path, edited);
    await expect(run('audit reference-box', { out_path })).rejects.toMatchObject({ code: 'WRITE_FAILED' });
    expect(readFileSync(out_path, 'utf8')).toBe(edited);
    expect((await run('audit reference-box', { out_path, force: true })).approved).toBe(true);
  });
});

describe('audit presets', () => {
  test('prints a preset as a file that OpenSCAD can build', () => {
    const source = readFileSync('src/print/presets/esp32_mount.scad', 'utf8');
    expect(runCli(['audit', 'presets', 'ESP32_mount']).stdout).toBe(`// esp32_mount.scad\n\n${source}`);
  });

  test('lists another folder, and reads nothing outside it', async () => {
    const folder = scratchFolder();
    for (const name of ['b.scad', 'a.scad', '.hidden']) writeFileSync(join(folder, name), '// A cube\r\ncube(1);');
    vi.stubEnv('MESHCHECK_PRESETS', folder);
    const { presets } = await run('audit presets', {});
    expect(presets).toEqual(['a.scad', 'b.scad'].map((name) => ({ name, size_bytes: 19, description: 'A cube' })));
    await expect(run('audit presets', { name: '../a.scad' })).rejects.toMatchObject({ code: 'FILE_NOT_FOUND' });
    vi.unstubAllEnvs();
  });
});
