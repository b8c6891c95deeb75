// Mutated files must give a whole mesh or a clear error. MESHCHECK_FUZZ_COUNT sets how many are tried for each format.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { read3mf } from '../../src/formats/3mf/3mf.ts';
import { readGltf } from '../../src/formats/gltf/gltf.ts';
import { readObj } from '../../src/formats/obj/obj.ts';
import { readOff } from '../../src/formats/off.ts';
import { readPly } from '../../src/formats/ply/ply.ts';
import { readStl } from '../../src/formats/stl.ts';
import { seededRandom } from '../../src/geometry/random.ts';
import { weldMesh } from '../../src/mesh/weld.ts';
import { MeshcheckError } from '../../src/report/errors.ts';
import {
  gltfOf,
  meshXml,
  modelXml,
  plyOf,
  to3mf,
  toGlb,
  toObj,
  toOff,
  toPly,
  toTextStl,
  triples,
} from '../support/formats.ts';
import { cube } from '../support/loading.ts';
import { toStl } from '../support/meshes.ts';
import { fixture } from '../support/run.ts';

const COUNT = Number(process.env.MESHCHECK_FUZZ_COUNT ?? 600);
const WORDS = [
  '-1',
  '0',
  '1',
  '3',
  '0.5',
  '99',
  '4294967295',
  '4294967296',
  '1e38',
  '1e308',
  '-1e-320',
  'nan',
  'null',
  '""',
  '[]',
  '{}',
  '\n',
  '\\\n',
  '#',
  '/',
  '<',
  '>',
  '"',
  '\0',
];

function mutate(original, random) {
  const below = (limit) => Math.floor(random() * limit);
  let text = Buffer.from(original).toString('latin1');
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const at = below(text.length);
    const end = at + 1 + below(random() < 0.5 ? 4 : 80);
    const [before, after] = [text.slice(0, at), text.slice(at)];
    const word = WORDS[below(WORDS.length)];
    const changes = [
      () => before + String.fromCharCode(below(256)) + after.slice(1),
      () => before + text.slice(end),
      () => text.slice(0, end) + after,
      () => before + word + after,
      () => before + after.replace(/-?\d[\d.]*/, word),
      () => before + after.replace(/\d+/, String(below(12))),
      () => `${before}\xff\xff\xff\x7f${after.slice(4)}`,
      () => (random() < 0.3 ? before : text),
    ];
    text = changes[below(changes.length)]();
  }
  return Buffer.from(text, 'latin1');
}

const MTL = 'newmtl a\nKd 1 0 0\nnewmtl b\nmap_Kd -s 2 2 -clamp on b.png\n';
const OBJ = `mtllib a.mtl\no box\n${toObj(cube)}v 5 1 0 1 0 0\nvt 0 0\nvt 1 1\ng lid\nusemtl a\nf 1 2 9 4 3\nusemtl b\nf -1/1/1 -2/2 \\\n -3/1\n`;
const OFF =
  'COFF 5 2 0\n0 0 0 1 0 0 1\n4 0 0 0 1 0 1\n2 1 0 0 0 1 1\n4 4 0 1 1 1 1\n0 4 0 0 0 0 1\n5 0 1 2 3 4 255 0 0\n3 0 1 2\n';
const richPly = (encoding) =>
  plyOf(encoding, [
    [
      'vertex',
      ['double x', 'short y', 'float z', 'uchar red', 'uchar green', 'uchar blue'],
      triples(cube.positions).map((point) => [...point, 255, 0, 9]),
    ],
    [
      'face',
      ['list uchar int vertex_indices', 'list uchar float texcoord'],
      [
        [
          [0, 2, 3, 1],
          [0, 0, 0, 1, 1, 1, 1, 0],
        ],
      ],
    ],
    ['tristrips', ['list int int vertex_indices'], [[[4, 5, 6, 7, -1, 0, 1, 4]]]],
  ]);
const MODEL = modelXml(
  `<basematerials id="5"><base displaycolor="#FF0000"/></basematerials><m:texture2d id="6" path="/a.png"/>
  <m:texture2dgroup id="7" texid="6"><m:tex2coord u="0" v="1"/></m:texture2dgroup>
  <m:compositematerials id="9" matid="5" matindices="0 0"><m:composite values="1 2"/></m:compositematerials>
  <m:multiproperties id="8" pids="5 7"><m:multi pindices="0 0"/></m:multiproperties>
  <object id="1" pid="5" pindex="0">${meshXml(cube, (face) => (face % 4 ? '' : 'pid="8" p1="0"'))}</object>
  <object id="2"><components><component objectid="1" transform="1 0 0 0 1 0 0 0 -1 2 3 4"/><component objectid="1"/></components></object>`,
  '<item objectid="2"/><item objectid="1"/>',
);
const SETTINGS = `<config><object id="1"><volume firstid="0" lastid="5"><metadata key="name" value="a"/></volume><volume firstid="6" lastid="11"/></object>
  <object id="2"><part id="1" subtype="normal_part"/><part id="1" subtype="negative_part"/></object></config>`;
const zipped = (model, settings) => to3mf(model, { 'Metadata/model_settings.config': settings, 'a.png': 'image' }, 0);
const GLTF = gltfOf(
  cube,
  {
    nodes: [
      { children: [1], scale: [1, -1, 2] },
      { mesh: 0, rotation: [0, 0, 0, 1], extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } } },
    ],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0, COLOR_0: 0, TEXCOORD_0: 2 }, indices: 1, mode: 5, material: 0 }] },
    ],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ bufferView: 1 }],
  },
  cube.positions.slice(0, 16),
);

const mutantsOf = (...originals) => originals.map((original) => (random) => mutate(original, random));
const FORMATS = [
  ['STL', readStl, mutantsOf(toStl(cube), toTextStl(cube), readFileSync(fixture('cube20.stl')))],
  ['OBJ', readObj, mutantsOf(OBJ)],
  ['OFF', readOff, mutantsOf(toOff(cube), OFF)],
  [
    'PLY',
    readPly,
    mutantsOf(toPly(cube), richPly('ascii'), richPly('binary_little_endian'), richPly('binary_big_endian')),
  ],
  [
    '3MF',
    read3mf,
    [
      ...mutantsOf(to3mf(MODEL)),
      (random) => zipped(mutate(MODEL, random), SETTINGS),
      (random) => zipped(MODEL, mutate(SETTINGS, random)),
    ],
  ],
  ['glTF', readGltf, mutantsOf(JSON.stringify(GLTF), await toGlb(cube))],
];

function faultIn(file) {
  const { positions, indices, objects, step, appearance } = file;
  const faceCount = indices ? indices.length / 3 : positions.length / 9;
  if (!positions.every(Number.isFinite)) return 'a coordinate is not finite';
  if (indices?.some((vertex) => 3 * vertex >= positions.length)) return 'an index is out of range';
  if (!(step >= 0 && step < Infinity)) return `the step is ${step}`;
  if (faceCount !== objects.reduce((next, object) => (object.firstFace === next ? next + object.faceCount : -1), 0))
    return 'the objects do not cover the faces';
  if (appearance && appearance.isColored.length !== faceCount) return 'the colours do not cover the faces';
  return faceCount > 0 && weldMesh(file, 'auto').indices.length !== 3 * faceCount ? 'welding lost faces' : null;
}

test.each(FORMATS)('%s', { timeout: 30_000 + 10 * COUNT }, async (_, read, mutants) => {
  const faults = [];
  let refused = 0;
  for (let seed = 1; seed <= COUNT; seed++) {
    const random = seededRandom(seed);
    const context = { name: 'a', maxFaces: 1e7, maxBytes: 5e8, readSideFile: () => mutate(MTL, random) };
    try {
      const fault = faultIn(await read(mutants[seed % mutants.length](random), context));
      if (fault) faults.push(`seed ${seed}: ${fault}`);
    } catch (error) {
      if (error instanceof MeshcheckError && error.message.length < 400) refused++;
      else faults.push(`seed ${seed}: ${error.stack}`);
    }
  }
  expect(faults.slice(0, 5)).toEqual([]);
  // The mutations must reach both outcomes to test anything.
  expect(Math.min(refused, COUNT - refused)).toBeGreaterThan(COUNT / 50);
});
