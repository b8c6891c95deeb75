import { EXTMeshoptCompression, KHRDracoMeshCompression, KHRMeshQuantization } from '@gltf-transform/extensions';
import draco3d from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { gltfOf, meshXml, modelXml, to3mf, toGlb, toObj, toPly, triples } from '../support/formats.ts';
import { cube, load } from '../support/loading.ts';
import { box, moved, randomMotion } from '../support/meshes.ts';

/** Its largest coordinate is between 128 and 256. */
const tilted = moved(box([100, 100, 100], [130, 120, 110]), randomMotion(seededRandom(3), 1));
const FLOAT32_STEP = 2 ** -16;
const sixDigits = (x) => String(Number(x.toPrecision(6)));

function worstError(mesh, truth) {
  const miss = (point) =>
    Math.min(...triples(truth.positions).map((each) => Math.max(...each.map((x, k) => Math.abs(x - point[k])))));
  return Math.max(...triples(mesh.positions).map(miss));
}

test.each([
  ['six significant digits', sixDigits, 1e-3],
  ['an exponent', (x) => x.toExponential(5), 1e-3],
  ['four decimals', (x) => x.toFixed(4), 1e-4],
  ['nine decimals', (x) => x.toFixed(9), 1e-9],
  ['float32 in six decimals', (x) => Math.fround(x).toFixed(6), FLOAT32_STEP],
  ['float32 in nine digits', (x) => Math.fround(x).toPrecision(9), FLOAT32_STEP],
  ['float32 in full', (x) => String(Math.fround(x)), FLOAT32_STEP],
])('text with %s', async (_, print, step) => {
  const mesh = await load({ 'a.obj': toObj(tilted, print) });
  expect(mesh.step).toBe(step);
  expect(worstError(mesh, tilted)).toBeLessThanOrEqual(step);
});

test('short numbers are exact, and long ones nearly so', async () => {
  expect((await load({ 'a.obj': toObj(box([0, 0, 0], [20.5, 0.125, 3])) })).step).toBe(0);
  expect((await load({ 'a.obj': toObj(tilted) })).step).toBeLessThan(1e-12);
});

test('zeros that only pad a whole number are not digits', async () => {
  const large = { ...tilted, positions: tilted.positions.map((x) => 1e6 * x) };
  expect((await load({ 'a.obj': toObj(large, sixDigits) })).step).toBe(1000);
  expect((await load({ 'a.obj': toObj(box([0, 0, 0], [2000000, 1500000, 300000])) })).step).toBe(0);
});

test('fixed decimals round a small part as much as a large one', async () => {
  const small = box([0, 0, 0], [0.00123456, 0.002, 0.003]);
  expect((await load({ 'a.obj': toObj(small, (x) => x.toFixed(6)) })).step).toBe(1e-6);
});

test('binary PLY follows its type, and sees float32 values in a double', async () => {
  const stepOf = async (mesh, type) => (await load({ 'a.ply': toPly(mesh, 'binary_little_endian', type) })).step;
  expect(await stepOf(tilted, 'float')).toBe(FLOAT32_STEP);
  expect(await stepOf(tilted, 'double')).toBe(0);
  expect(await stepOf({ ...tilted, positions: tilted.positions.map(Math.fround) }, 'double')).toBe(FLOAT32_STEP);
});

test('a transform scales the step, and adds its own rounding', async () => {
  const scaled = await load({
    'a.gltf': JSON.stringify(gltfOf(tilted, { nodes: [{ mesh: 0, scale: [1, 1000, 1], translation: [1e7, 0, 0] }] })),
  });
  expect(scaled.step).toBe(1000 * FLOAT32_STEP);
  const item = '<item objectid="1" transform="1 0 0 0 1 0 0 0 1 1234.56 0 0"/>';
  expect((await load({ 'a.3mf': to3mf(modelXml(`<object id="1">${meshXml(cube)}</object>`, item)) })).step).toBe(0.01);
});

test('Draco positions have the step of their grid', async () => {
  const glb = await toGlb(tilted, async (document, io) => {
    io.registerExtensions([KHRDracoMeshCompression]).registerDependencies({
      'draco3d.encoder': await draco3d.createEncoderModule(),
    });
    document
      .createExtension(KHRDracoMeshCompression)
      .setRequired(true)
      .setEncoderOptions({ quantizationBits: { POSITION: 10 } });
  });
  const mesh = await load({ 'a.glb': glb });
  expect(worstError(mesh, tilted)).toBeLessThanOrEqual(mesh.step);
  expect(worstError(mesh, tilted)).toBeGreaterThan(mesh.step / 5);
});

test('meshopt positions of 12 bits, stored in 16, have the step of 12', async () => {
  const glb = await toGlb(tilted, async (document, io, accessor) => {
    await MeshoptEncoder.ready;
    io.registerExtensions([EXTMeshoptCompression, KHRMeshQuantization]).registerDependencies({
      'meshopt.encoder': MeshoptEncoder,
    });
    for (const extension of [EXTMeshoptCompression, KHRMeshQuantization])
      document.createExtension(extension).setRequired(true);
    const widen = (level) => Math.sign(level) * ((Math.abs(level) << 4) | (Math.abs(level) >> 7));
    accessor
      .setArray(Int16Array.from(tilted.positions, (x) => widen(Math.round((x / 256) * 2047))))
      .setNormalized(true);
    document.getRoot().listNodes()[0].setScale([256, 256, 256]);
  });
  const mesh = await load({ 'a.glb': glb });
  const ratified = Buffer.from(glb.toString('latin1').replaceAll('EXT_meshopt', 'KHR_meshopt'), 'latin1');
  expect((await load({ 'a.glb': ratified })).positions).toEqual(mesh.positions);
  expect(mesh.step).toBeCloseTo(256 / 2047, 9);
  expect(worstError(mesh, tilted)).toBeLessThanOrEqual(mesh.step);
});
