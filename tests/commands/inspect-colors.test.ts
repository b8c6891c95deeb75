import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { polygonArea } from '../../src/geometry/polygon.ts';
import { nameOf } from '../../src/measure/color/names.ts';
import { surfaceColorOf } from '../../src/measure/color/surface-color.ts';
import { selectSurface } from '../../src/measure/select.ts';
import { gltfOf, meshXml, modelXml, plyOf, to3mf, toObj, triples } from '../support/formats.ts';
import { cube, load, save } from '../support/loading.ts';
import { fixture, run, runFully } from '../support/run.ts';

const [RED, YELLOW, BLUE, WHITE] = [
  [255, 0, 0],
  [255, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
];
const RGB = ['uchar red', 'uchar green', 'uchar blue'];
const XYZ = ['float x', 'float y', 'float z'];
const CORNERS = 'list uchar int vertex_indices';

const colorsOf = (files, args = {}) => run('inspect colors', { file_path: save(files), ...args });
const sharesOf = ({ colors }) => Object.fromEntries(colors.map(({ hex, area_share }) => [hex, area_share]));

function png(size, colorAt) {
  const pixels = Array.from({ length: size * size }, (_, i) =>
    colorAt(((i % size) + 0.5) / size, (Math.floor(i / size) + 0.5) / size),
  );
  return sharp(Uint8Array.from(pixels.flat()), { raw: { width: size, height: size, channels: 3 } })
    .png()
    .toBuffer();
}

/** A square 10 wide, which each format covers with the image, upright as seen from +Z. */
const square = { positions: [0, 0, 0, 10, 0, 0, 10, 10, 0, 0, 10, 0], indices: [0, 1, 2, 0, 2, 3] };
const UVS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const asGltf = (image, info = {}, factor = [1, 1, 1, 1], nodes = [{ mesh: 0 }]) => ({
  'a.gltf': JSON.stringify(
    gltfOf(
      square,
      {
        nodes,
        meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 2 }, indices: 1, material: 0 }] }],
        materials: [{ pbrMetallicRoughness: { baseColorFactor: factor, baseColorTexture: { index: 0, ...info } } }],
        textures: [{ source: 0 }],
        images: [{ uri: 'a.png' }],
      },
      UVS.flatMap(([u, v]) => [u, 1 - v]),
    ),
  ),
  'a.png': image,
});
const TEXTURED = {
  glTF: asGltf,
  OBJ: (image) => ({
    'a.obj': `mtllib art/a b.mtl\nusemtl paint\n${toObj({ ...square, indices: [] })}${UVS.map((uv) => `vt ${uv.join(' ')}\n`).join('')}f 1/1 2/2 3/3 4/4\n`,
    'art/a b.mtl': 'newmtl paint\r\nKd 0.8 0.8 0.8\r\nmap_Kd -bm 1 maps\\my image.png\r\n',
    'art/maps/my image.png': image,
  }),
  PLY: (image) => ({
    'a.ply': String(
      plyOf('ascii', [
        ['vertex', [...XYZ, 'float s', 'float t'], triples(square.positions).map((point, i) => [...point, ...UVS[i]])],
        ['face', [CORNERS], [[[0, 1, 2, 3]]]],
      ]),
    ).replace('element', 'comment TextureFile a.png\nelement'),
    'a.png': image,
  }),
  '3MF': (image) => {
    const group = `<m:texture2dgroup id="3" texid="2">${UVS.map(([u, v]) => `<m:tex2coord u="${u}" v="${v}"/>`).join('')}</m:texture2dgroup>`;
    const mesh = meshXml(square, (face) => `pid="3" p1="0" p2="${face + 1}" p3="${face + 2}"`);
    return {
      'a.3mf': to3mf(modelXml(`<m:texture2d id="2" path="/a.png"/>${group}<object id="1">${mesh}</object>`), {
        'a.png': image,
      }),
    };
  },
};
const redAtTopLeft = await png(4, (x, y) => (x < 0.25 && y < 0.5 ? RED : BLUE));

describe('textures', () => {
  test.each(Object.entries(TEXTURED))('in %s are sampled across a face, the right way up', async (_, filesOf) => {
    const report = await colorsOf(filesOf(redAtTopLeft));
    const [blue, red] = report.colors;
    expect([report.color_count, blue.name, red.name, red.patch_count, red.location]).toEqual([
      2,
      'blue',
      'red',
      1,
      '-X +Y side',
    ]);
    expect(Math.abs(red.area_share - 1 / 8)).toBeLessThanOrEqual(
      Math.min(0.002, report.confidence['colors.area_share'].error_abs),
    );
    expect(red.centroid).toEqual([expect.closeTo(1.25, 1), expect.closeTo(7.5, 1), 0]);
  });

  test('follow a texture transform, a linear factor and a mirror', async () => {
    const tiled = await colorsOf(
      asGltf(redAtTopLeft, { extensions: { KHR_texture_transform: { scale: [2, 3] } } }, [0.5, 1, 1, 1]),
    );
    expect(tiled.colors[1]).toMatchObject({ hex: '#bc0000', patch_count: 6 });
    const mirrored = await colorsOf(asGltf(redAtTopLeft, {}, undefined, [{ mesh: 0, scale: [-1, 1, 1] }]));
    expect(mirrored.colors[1].centroid).toEqual([expect.closeTo(-1.25, 1), expect.closeTo(7.5, 1), 0]);
  });

  test('have no colour of their own along an antialiased edge', async () => {
    const disc = await png(400, (x, y) => {
      const light = Math.round(255 * Math.min(1, Math.max(0, 0.5 + 400 * (Math.hypot(x - 0.5, y - 0.5) - 0.4))));
      return [255, light, light];
    });
    expect(sharesOf(await colorsOf(asGltf(disc)))).toEqual({
      '#ff0000': expect.closeTo(0.16 * Math.PI, 2),
      '#ffffff': expect.closeTo(1 - 0.16 * Math.PI, 2),
    });
  });

  test('may be grey, with transparency, in 16 bits', async () => {
    const grey = sharp({ create: { width: 4, height: 4, channels: 4, background: '#80808080' } });
    expect(sharesOf(await colorsOf(asGltf(await grey.toColourspace('grey16').png().toBuffer())))).toEqual({
      '#808080': expect.closeTo(1, 9),
    });
  });

  test('that are damaged, drawings or too large are findings', async () => {
    const huge = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'red' } })
      .jpeg()
      .toBuffer();
    huge.writeUInt32BE(0x7fff7fff, huge.indexOf(Buffer.from([0xff, 0xc0])) + 5);
    for (const image of [
      redAtTopLeft.subarray(0, 40),
      '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
      huge,
    ])
      expect(await colorsOf(asGltf(image))).toMatchObject({
        has_color: false,
        findings: [{ code: 'MISSING_TEXTURE' }],
      });
  });

  test('give a region that holds parts of faces', async () => {
    const files = asGltf(redAtTopLeft);
    const { region } = await run('inspect find-color', { file_path: save(files), color: '#f00' });
    const selection = await selectSurface(await load(files), region);
    expect([...selection.faces]).toEqual([1]);
    expect(selection.partsOf(1).reduce((sum, part) => sum + polygonArea(part), 0)).toBeCloseTo(12.5, 0);
    expect(
      [
        [1, 8, 0],
        [2.4, 5.1, 0],
        [2.6, 8, 0],
        [1, 4.9, 0],
      ].map((point) => selection.contains(1, point)),
    ).toEqual([true, true, false, false]);
  });
});

/** A strip along X with a column of two vertices for each colour. */
function strip(colors) {
  const vertices = colors.flatMap((color, x) => [0, 1].map((y) => [x, y, 0, ...color]));
  const faces = colors.slice(1).map((_, x) => [[2 * x, 2 * x + 2, 2 * x + 3, 2 * x + 1]]);
  return {
    'a.ply': plyOf('ascii', [
      ['vertex', [...XYZ, ...RGB], vertices],
      ['face', [CORNERS], faces],
    ]),
  };
}

describe('vertex colours', () => {
  test('a blend is reported apart, and shared between its two colours', async () => {
    const report = await colorsOf(strip([RED, RED, YELLOW, YELLOW, YELLOW]));
    expect(sharesOf(report)).toEqual({ '#ff0000': expect.closeTo(1.5 / 4, 9), '#ffff00': expect.closeTo(2.5 / 4, 9) });
    expect(report).toMatchObject({
      blended_face_count: 2,
      blended_area_share: 0.25,
      color_boundary_resolution: expect.closeTo(Math.SQRT2, 9),
    });
  });

  test('an averaged border is no colour, but a stripe is', async () => {
    const orange = [255, 127, 0];
    expect(sharesOf(await colorsOf(strip([RED, RED, orange, YELLOW, YELLOW])))).toEqual({
      '#ff0000': expect.closeTo(0.5, 2),
      '#ffff00': expect.closeTo(0.5, 2),
    });
    expect((await colorsOf(strip([RED, RED, orange, orange, YELLOW, YELLOW]))).color_count).toBe(3);
    expect((await colorsOf(strip([RED, RED, BLUE, YELLOW, YELLOW]))).color_count).toBe(3);
  });

  test('are interpolated for pictures', async () => {
    expect((await surfaceColorOf(await load(strip([RED, BLUE]))))(0, 0.1, 0.1)).toBe(0xcc0033);
  });
});

describe('face colours', () => {
  const sides = [RED, [250, 5, 5], BLUE, WHITE, WHITE, WHITE];
  const files = {
    'a.ply': plyOf('binary_big_endian', [
      ['vertex', XYZ, triples(cube.positions)],
      ['face', [CORNERS, ...RGB], triples(cube.indices).map((face, i) => [face, ...sides[i >> 1]])],
    ]),
  };

  test('are grouped within the tolerance, and the list is cut to size', async () => {
    expect((await colorsOf(files)).colors).toMatchObject([
      { name: 'white', patch_count: 1, area: 300 },
      { name: 'red', patch_count: 2, area: 200 },
      { name: 'blue', location: '-Y side', area: 100 },
    ]);
    expect(await colorsOf(files, { merge_tolerance: 0, max_colors: 1 })).toMatchObject({
      color_count: 4,
      other_area_share: 0.5,
    });
  });

  test.each(['blue', ' Blue', '#0000FF', '00f', '0,0,255', 'rgb(0, 0, 255)', [0, 0, 1]])(
    '%s is found',
    async (color) => {
      const report = await run('inspect find-color', { file_path: save(files), color });
      expect(report).toMatchObject({
        span: [10, 0, 10],
        centroid: [5, 0, 5],
        region: { kind: 'face_ids', face_ids: [4, 5] },
      });
    },
  );

  test('a colour that is absent fails, unless that is expected', async () => {
    const args = { file_path: save(files), color: 'navy' };
    expect(await runFully('inspect find-color', args)).toMatchObject({
      exitCode: 1,
      report: { region: null, nearest: { hex: '#0000ff' } },
    });
    expect((await runFully('inspect find-color', { ...args, expectations: { matched: false } })).exitCode).toBe(0);
    expect((await run('inspect find-color', { ...args, tolerance: 70 })).matched).toBe(true);
    await expect(run('inspect find-color', { ...args, color: 'bleu' })).rejects.toMatchObject({
      hint: expect.stringMatching(/"blue"/),
    });
  });

  test('in 3MF come from the object, unless a triangle has its own', async () => {
    const groups =
      '<basematerials id="2"><base displaycolor="#FFFFFF"/><base displaycolor="#00FF00FF"/></basematerials><m:colorgroup id="3"><m:color color="#ff0000"/></m:colorgroup>';
    const object = `<object id="1" pid="2" pindex="1">${meshXml(cube, (face) => (face < 3 ? 'pid="3" p1="0"' : ''))}</object>`;
    expect(sharesOf(await colorsOf({ 'a.3mf': to3mf(modelXml(groups + object)) }))).toEqual({
      '#00ff00': 0.75,
      '#ff0000': 0.25,
    });
  });
});

test('STL has no colour', async () => {
  expect(await run('inspect colors', { file_path: fixture('cube20.stl') })).toMatchObject({
    has_color: false,
    colors: [],
  });
});

test('usual colours get their everyday names', () => {
  const names = {
    red: 0xc12e1f,
    orange: 0xff8c00,
    yellow: 0xf4ee2a,
    green: 0x00ae42,
    blue: 0x0a2989,
    purple: 0x663399,
    brown: 0xa0522d,
    grey: 0x8e9089,
    black: 0x111111,
    white: 0xfafaf5,
  };
  expect(Object.values(names).map(nameOf)).toEqual(Object.keys(names));
  expect([0x5e35b1, 0x3f51b5].map(nameOf)).toEqual(['purple', 'blue']);
});
