import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { compose, scaling, translation } from '../../src/geometry/transform.ts';
import { dot } from '../../src/geometry/vector.ts';
import { faceAreas, faceNormals } from '../../src/mesh/faces.ts';
import { captureView } from '../../src/render/capture.ts';
import { planCloseUp } from '../../src/render/close-up.ts';
import { upright } from '../../src/render/drawing.ts';
import { createCanvas } from '../../src/render/flat/canvas.ts';
import { compactPng } from '../../src/render/flat/png.ts';
import { heatColor } from '../../src/render/palette.ts';
import { drawScene } from '../../src/render/scene.ts';
import { surfacesOf } from '../../src/render/surfaces.ts';
import { fitCamera, frame } from '../../src/render/tile/camera.ts';
import { creasesOf } from '../../src/render/tile/creases.ts';
import { overlayOf } from '../../src/render/tile/marks.ts';
import { drawPart } from '../../src/render/tile/part.ts';
import { Raster } from '../../src/render/tile/raster.ts';
import { viewNamed } from '../../src/render/views.ts';
import { asMesh, box, insideOut, moved, randomMotion, solid, together } from '../support/meshes.ts';

const cube = box([0, 0, 0], [10, 10, 10]);
const hollow = together(cube, insideOut(box([3, 3, 3], [7, 7, 7])));
const isRed = ([red, green]) => red > 190 && green < 70;
const isPurple = ([red, green, blue]) => blue > red && red > green + 20;
const isCutFace = ([red, , blue]) => red > blue + 40;

/** Draws the first layer's box onto the middle 100 of 120 pixels. `at` takes a share of the way right and up. */
async function shoot(scene, viewName = 'top') {
  const surfaces = await surfacesOf(scene);
  const framing = frame(viewNamed(viewName, 'z'), [scene.layers[0].mesh.positions]);
  const canvas = createCanvas(120, 120, 0xffffff);
  const overlays = surfaces.flatMap(({ mesh, marks = [] }) => marks.map((mark) => overlayOf(mesh, mark)));
  const shot = { surfaces, overlays, style: scene.style ?? 'shaded_edges', cut: scene.cutaway, zoom: 1 };
  const camera = fitCamera(framing, { x: 10, y: 10, width: 100, height: 100 });
  const shown = drawPart(canvas, camera, shot, [new Raster(), new Raster()]);
  const at = (right, up) => {
    const pixel = 120 * Math.floor(110 - 100 * up) + Math.floor(10 + 100 * right);
    return [...canvas.pixels.subarray(4 * pixel, 4 * pixel + 3)];
  };
  return { ...shown, at, pixels: canvas.pixels };
}

const alone = (data, more = {}) => ({ layers: [{ mesh: asMesh(data), ...more }] });

describe('surfaces', () => {
  test('a convex part covers half its projected area, by Cauchy', async () => {
    const random = seededRandom(2);
    for (let trial = 0; trial < 5; trial++) {
      const mesh = asMesh(moved(box([0, 0, 0], [3, 5, 8]), randomMotion(random)));
      const { width, height } = frame(viewNamed('top', 'z'), [mesh.positions]);
      const projected = faceAreas(mesh).reduce(
        (sum, area, f) => sum + area * Math.abs(faceNormals(mesh)[3 * f + 2]),
        0,
      );
      const { pixels } = await captureView(mesh, 'top', 200);
      const covered = pixels.reduce((sum, byte, i) => (i % 4 === 3 ? sum + byte / 255 : sum), 0);
      expect(covered / (180 / Math.max(width, height)) ** 2 / (projected / 2)).toBeCloseTo(1, 2);
    }
  });

  test.each([
    [2 ** -20, 0],
    [2 ** 20, 0],
    [1, 2 ** 22],
  ])('the picture is the same at scale %f, %f from the origin', async (scale, offset) => {
    const far = moved(hollow, compose(translation([offset, offset, offset]), scaling(scale)));
    const [usual, other] = await Promise.all([hollow, far].map((data) => shoot(alone(data), '20:35')));
    expect(other.pixels.filter((byte, i) => Math.abs(byte - usual.pixels[i]) > 4).length).toBeLessThan(30);
  });

  test('a flat face is one colour with no diagonal, except in wireframe', async () => {
    const colors = ({ at }) => new Set(Array.from({ length: 70 }, (_, i) => `${at(0.15 + i / 100, 0.4)}`)).size;
    expect(colors(await shoot(alone(cube)))).toBe(1);
    expect(colors(await shoot({ ...alone(cube), style: 'wireframe' }))).toBeGreaterThan(1);
  });

  test('a cylinder has creases at its rims only', async () => {
    const cylinder = asMesh(await solid(({ Manifold }) => Manifold.cylinder(20, 5, 5, 48)));
    expect(creasesOf(cylinder).halfEdges).toHaveLength(96);
  });

  test('a pocket seen straight on is darker than its rim', async () => {
    const part = await solid(({ Manifold }) =>
      Manifold.cube([10, 10, 4]).subtract(Manifold.cube([6, 6, 4]).translate([2, 2, 2])),
    );
    const { at } = await shoot(alone(part));
    expect(at(0.5, 0.5)[1]).toBeLessThan(at(0.1, 0.5)[1] - 10);
  });

  test('a hole shows back faces; bodies that touch show none', async () => {
    const open = await shoot(alone({ ...cube, indices: cube.indices.toSpliced(6, 6) }));
    expect([open.backFaces, isPurple(open.at(0.5, 0.5))]).toEqual([true, true]);
    expect((await shoot(alone(together(cube, box([0, 0, 10], [10, 10, 20]))), 'iso')).backFaces).toBe(false);
  });

  test('hidden edges are dashed only in a square view', async () => {
    expect((await shoot(alone(hollow))).hiddenEdges).toBe(true);
    expect((await shoot(alone(hollow), 'iso')).hiddenEdges).toBe(false);
  });

  test('a stack of one triangle looks like one', async () => {
    const positions = [0, 0, 0, 10, 0, 3, 0, 10, 7];
    const stack = await shoot(alone({ positions, indices: Array.from({ length: 60_000 }, (_, i) => i % 3) }));
    expect(stack.pixels).toEqual((await shoot(alone({ positions, indices: [0, 1, 2] }))).pixels);
  });

  test('a cut is filled in material and not in a cavity', async () => {
    const { at } = await shoot({
      ...alone(hollow),
      cutaway: { origin: [5, 5, 5], normal: [0, 0, 1] },
      colorMode: 'plain',
    });
    expect([at(0.15, 0.5), at(0.5, 0.5)].map(isCutFace)).toEqual([true, false]);
  });
});

describe('overlays', () => {
  test('a marked face is red where it shows and faint where it is hidden', async () => {
    const marked = (faces) => shoot(alone(cube, { marks: [{ label: 'bad', color: 'red', faces }] }));
    expect(isRed((await marked([2, 3])).at(0.5, 0.3))).toBe(true);
    const hidden = (await marked([0, 1])).at(0.5, 0.3);
    expect([isRed(hidden), hidden[0] > hidden[2]]).toEqual([false, true]);
  });

  test('a small patch of a heatmap shows on a big triangle, in the colour of the legend', async () => {
    const legend = { label: 'depth', min: 0, max: 1, ramp: 'amount' };
    const valueAt = (_, x, y) => (Math.hypot(x - 7, y - 3) < 0.3 ? 1 : 0.25);
    const { at } = await shoot({ ...alone(cube, { valueAt }), legend });
    const packed = (rgb) => Buffer.from(rgb).readUIntBE(0, 3);
    expect([at(0.7, 0.3), at(0.6, 0.3)].map(packed)).toEqual([heatColor(legend, 1), heatColor(legend, 0.25)]);
  });

  test('a speck of a heatmap three pixels wide shows wherever it is', async () => {
    const legend = { label: 'depth', min: 0, max: 1, ramp: 'amount' };
    const random = seededRandom(5);
    for (let trial = 0; trial < 12; trial++) {
      const center = [1 + 8 * random(), 1 + 8 * random()];
      const valueAt = (_, x, y) => (Math.max(Math.abs(x - center[0]), Math.abs(y - center[1])) < 0.15 ? 1 : 0);
      const { pixels } = await shoot({ ...alone(cube, { valueAt }), legend });
      expect(Buffer.from(pixels).includes(Buffer.of(0xfd, 0xe7, 0x25))).toBe(true);
    }
  });

  test('a ghost tints what is behind it without hiding it', async () => {
    const inner = { mesh: asMesh(box([3, 3, 3], [7, 7, 7])), marks: [] };
    const { at } = await shoot({ layers: [{ mesh: asMesh(cube), isGhost: true }, inner] });
    expect(at(0.5, 0.5)[1]).toBeLessThan(at(0.15, 0.5)[1] - 15);
    expect(at(0.15, 0.5)).not.toEqual([255, 255, 255]);
  });
});

describe('close-ups', () => {
  test.each([0, 1, 2].flatMap((axis) => [0, 10].map((at) => [axis, at])))(
    'face the side where axis %i is %i',
    (axis, at) => {
      const place = { min: [4, 4, 4].with(axis, at), max: [6, 6, 6].with(axis, at) };
      const { view, cut } = planCloseUp({ box: place }, [asMesh(cube)], []);
      expect(cut).toBeUndefined();
      expect(view.toward[axis] * (at - 5)).toBeGreaterThan(2.5);
    },
  );

  test('cut open a cavity, and keep the wall that is asked for', () => {
    const { view, cut } = planCloseUp({ box: { min: [4, 4, 3], max: [6, 6, 3] } }, [asMesh(hollow)], []);
    expect(view.toward[2]).toBeGreaterThan(0);
    const level = dot(cut.origin, cut.normal) - dot([5, 5, 5], cut.normal);
    expect(Math.abs(level)).toBeLessThan(2);
    expect(dot([5, 5, 3], cut.normal)).toBeLessThan(dot(cut.origin, cut.normal));
  });
});

describe('sheets', () => {
  test('a drawing that arrives upside down is stood upright, with its points where they were', () => {
    const shapes = [{ label: 'cut', color: 'green', isFilled: false, paths: [[2, 3]] }];
    const {
      axes,
      shapes: [{ paths }],
    } = upright(
      {
        title: 'Section',
        axes: [
          [1, 0, 0],
          [0, 0, -1],
        ],
        shapes,
      },
      'z',
    );
    expect(axes[1][2]).toBe(1);
    expect([0, 2].map((axis) => paths[0][0] * axes[0][axis] + paths[0][1] * axes[1][axis])).toEqual([2, -3]);
  });

  test('every part of a scene changes the picture', async () => {
    const mesh = asMesh(hollow);
    const marks = [
      { label: 'spot', color: 'blue', points: [[5, 5, 10]], callouts: [{ at: [5, 5, 10], text: '2 µm' }] },
    ];
    const shapes = [{ label: 'cut', color: 'green', isFilled: true, paths: [[0, 0, 1, 0, 0, 1]] }];
    const axes = [
      [1, 0, 0],
      [0, 1, 0],
    ];
    const variations = [
      {},
      { layers: [{ mesh, marks }] },
      { layers: [{ mesh }, { mesh: asMesh(cube) }], isSideBySide: true },
      { closeUp: { box: { min: [5, 5, 5], max: [5, 5, 5] } } },
      { cutaway: { origin: [5, 5, 5], normal: [1, 1, 0] } },
      { drawing: { title: 'Section', axes, shapes } },
      { drawing: { title: 'Section', axes, shapes: [] } },
      { legend: { label: 'flat', min: 0, max: 0, ramp: 'signed' } },
    ];
    const sheets = await Promise.all(
      variations.map((each) => drawScene({ layers: [{ mesh }], width: 400, ...each }, { summary: 'x' })),
    );
    expect(new Set(sheets.map(([{ png }]) => Buffer.from(png).toString('base64'))).size).toBe(variations.length);
  });

  test('a busy picture is made compact at the same size', async () => {
    const legend = { label: 'waves', min: -1, max: 1, ramp: 'amount' };
    const valueAt = (_, x, y, z) => Math.sin(x * y) * Math.cos(z);
    const [{ png }] = await drawScene({ ...alone(cube, { valueAt }), legend }, { summary: 'x' });
    const compact = await compactPng(png);
    expect(compact.length).toBeLessThan(png.length / 2);
    expect((await sharp(compact).metadata()).width).toBe(1024);
  });
});
