import { expect, test } from 'vitest';
import { boundsOf } from '../../src/mesh/bounds.ts';
import { meshXml, modelXml, to3mf } from '../support/formats.ts';
import { cube, load, refusal, sums } from '../support/loading.ts';
import { box, insideOut, together } from '../support/meshes.ts';

const cubeObject = `<object id="1" name="a &amp; b">${meshXml(cube)}</object>`;
const assembly = (id, ...ids) =>
  `<object id="${id}"><components>${ids.map((each) => `<component objectid="${each}"/>`).join('')}</components></object>`;
const item = (id) => `<item objectid="${id}"/>`;
const file = (...args) => ({ 'a.3mf': to3mf(...args) });

test('components, mirrored transforms, units and other model parts', async () => {
  const component =
    '<component p:path="/3D/Objects/b%C3%BCchse.model" objectid="1" transform="-2 0 0 0 1 0 0 0 1 0 0 5"/>';
  const root = modelXml(
    `<object id="1"><components>${component}</components></object>`,
    '<item objectid="1" transform="0 1 0 -1 0 0 0 0 1 100 0 0"/>',
    'inch',
  );
  const mesh = await load(file(root, { '3D/Objects/Büchse.model': modelXml(cubeObject, '', 'inch') }));
  expect(boundsOf(mesh)).toEqual({ min: [90, -20, 5], max: [100, 0, 15] });
  expect(sums(mesh).volume).toBeCloseTo(2000, 9);
  expect([mesh.units, mesh.objects[0].name]).toEqual(['in', 'a & b']);
});

test('any prefix, quoting and order; foreign markup and comments are ignored', async () => {
  const strange = modelXml(cubeObject)
    .replace(/<(\/?)(?=[a-z])/g, '<$1c:')
    .replace('xmlns=', 'xmlns:x="urn:other" xmlns:c=')
    .replace(/x="(\d+)" y="(\d+)"/g, "y = ' $2 ' x:x='7>' x='$1'")
    .replace(
      '<c:vertices>',
      '$&<!-- <c:vertex x="1" y="1" z="1"/> --><x:vertex x="9" y="9" z="9"><c:vertex/></x:vertex><![CDATA[<c:vertex>]]>',
    );
  expect(sums(await load(file(strange)))).toEqual({ volume: expect.closeTo(1000, 9), area: 600 });
});

const drill = box([4, 4, -1], [6, 6, 11]);
const marker = box([0, 0, 0], [50, 50, 50]);

test('a Bambu project: markers are left out, and a negative part cuts only its own item', async () => {
  const objects = `${cubeObject}<object id="2">${meshXml(drill)}</object><object id="3">${meshXml(marker)}</object>${assembly(4, 1, 2, 3)}`;
  const parts = ['normal_part', 'negative_part', 'support_blocker'].map(
    (subtype, i) => `<part id="${i + 1}" subtype="${subtype}"/>`,
  );
  const settings = `<config><object id="4"><metadata key="name" value="drilled"/>${parts.join('')}</object></config>`;
  const files = file(modelXml(objects, item(4) + item(1)), { 'Metadata/model_settings.config': settings });
  expect(sums(await load(files)).volume).toBeCloseTo(960 + 1000, 9);
  expect(sums(await load(files, { object: 'drilled' })).volume).toBeCloseTo(960, 9);
});

test('a negative part that is inside out is refused', async () => {
  const objects = `${cubeObject}<object id="2">${meshXml(insideOut(drill))}</object>${assembly(3, 1, 2)}`;
  const settings = '<config><object id="3"><part id="2" subtype="negative_part"/></object></config>';
  expect((await refusal(file(modelXml(objects, item(3)), { 'Metadata/model_settings.config': settings }))).code).toBe(
    'NOT_A_SOLID',
  );
});

test('a PrusaSlicer project, whose volumes are runs of triangles', async () => {
  const volumes = ['ModelPart', 'NegativeVolume', 'ParameterModifier'].map(
    (type, i) =>
      `<volume firstid="${12 * i}" lastid="${12 * i + 11}"><metadata type="volume" key="volume_type" value="${type}"/></volume>`,
  );
  const model = modelXml(`<object id="1">${meshXml(together(cube, drill, marker))}</object>`);
  const mesh = await load(
    file(model, { 'Metadata/Slic3r_PE_model.config': `<config><object id="1">${volumes.join('')}</object></config>` }),
  );
  expect(sums(mesh).volume).toBeCloseTo(960, 9);
  expect(mesh.source.unreferencedVertexCount).toBe(0);
});

const chain = (length, width) =>
  Array.from({ length }, (_, i) => assembly(i + 2, ...Array(width).fill(i + 1))).join('');

test.each([
  ['a cycle', modelXml(assembly(1, 2) + assembly(2, 1)), /cycle/],
  ['components that multiply', modelXml(cubeObject + chain(60, 2), item(61)), /limit of 10000000 faces/],
  ['deep components', modelXml(cubeObject + chain(10_000, 1), item(10_001)), /nested more than/],
  ['deep markup', modelXml('<a>'.repeat(100_000)), /nested more than/],
  ['a missing object', modelXml(cubeObject, item(7)), /object 7/],
  ['a missing vertex', modelXml(cubeObject.replace('v1="0"', 'v1="99"')), /vertex 99/],
  ['a model that stops early', modelXml(cubeObject).slice(0, -30), /cut off/],
  ['a beam lattice', modelXml(cubeObject.replace('</mesh>', '<beamlattice/></mesh>')), /beam lattice/],
])('%s is refused', async (_, model, cause) => {
  expect((await refusal(file(model))).message).toMatch(cause);
});

test('empty components that multiply cost nothing', async () => {
  const objects = `<object id="1"/>${chain(60, 2)}<object id="99">${meshXml(cube)}</object>`;
  expect((await load(file(modelXml(objects, item(61) + item(99))))).indices.length).toBe(36);
});

test('an archive cannot inflate past the limit, or past the size that it states', async () => {
  const bytes = to3mf(modelXml(cubeObject) + ' '.repeat(1e6));
  const sizeAt = bytes.lastIndexOf('PK\x01\x02') + 24;
  bytes.writeUInt32LE(2 ** 31, sizeAt);
  expect((await refusal({ 'a.3mf': bytes })).code).toBe('MESH_TOO_LARGE');
  bytes.writeUInt32LE(1000, sizeAt);
  expect((await refusal({ 'a.3mf': bytes })).message).toMatch(/sizes are wrong/);
});

test('a cut-off or altered archive is refused', async () => {
  const bytes = to3mf(modelXml(cubeObject), {}, 0);
  expect((await refusal({ 'a.3mf': bytes.subarray(0, -40) })).message).toMatch(/cut off/);
  bytes.write('x="99"', bytes.indexOf('x="10"'));
  expect((await refusal({ 'a.3mf': bytes })).message).toMatch(/checksum/);
});
