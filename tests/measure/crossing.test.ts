import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { compose, rotation, translation } from '../../src/geometry/transform.ts';
import { crossingsOf, crossingsWithinBodies } from '../../src/measure/crossing.ts';
import { selfIntersectingFaces } from '../../src/measure/self-intersection.ts';
import { hasVolume } from '../../src/measure/volume.ts';
import { asMesh, box, insideOut, moved, randomMotion, solid, together, toStl } from '../support/meshes.ts';
import { run, scratchFolder } from '../support/run.ts';

const cube = box([0, 0, 0], [10, 10, 10]);
const octahedron = {
  positions: [7, 5, 10, 5, 7, 10, 3, 5, 10, 5, 3, 10, 5, 5, 12, 5, 5, 8],
  indices: [0, 1, 2, 3].flatMap((i) => [i, (i + 1) % 4, 4, (i + 1) % 4, i, 5]),
};
const onItsEdge = (at) => moved(box([0, 0, 0], [6, 3, 3]), compose(translation(at), rotation([1, 0, 0], Math.PI / 4)));
const poses = (data) =>
  Array.from({ length: 25 }, (_, seed) => {
    const { positions, indices } = seed === 0 ? data : moved(data, randomMotion(seededRandom(seed)));
    return asMesh({ positions: Float32Array.from(positions), indices });
  });

describe('contact is no crossing, in any pose', () => {
  test.each([
    ['stacked cubes', together(cube, box([0, 0, 10], [10, 10, 20]))],
    ['a small box on a large one', together(cube, box([2, 3, 10], [5, 7, 12]))],
    ['a box that overhangs', together(cube, box([5, 5, 10], [15, 15, 12]))],
    ['cubes that share an edge', together(cube, box([10, 10, 0], [20, 20, 10]))],
    ['an edge lying on a face', together(cube, onItsEdge([2, 5, 10]))],
    ['an edge lying along an edge', together(cube, onItsEdge([2, 10, 10]))],
    ['a cavity that reaches the wall', together(cube, insideOut(box([2, 2, 5], [8, 8, 10])))],
    ['a box sunk by less than rounding', together(cube, box([2, 3, 9.99995], [5, 7, 12]))],
  ])('%s', (_, data) => {
    const meshes = poses(data);
    expect(meshes.some((mesh) => selfIntersectingFaces(mesh).length > 0)).toBe(true);
    for (const mesh of meshes) expect(crossingsOf(mesh).faces).toHaveLength(0);
  });

  test('crossed cylinders that graze', async () => {
    const rod = await solid(({ Manifold }) => Manifold.cylinder(40, 5, 5, 64, true));
    const other = moved(rod, compose(translation([9.9999, 0, 0]), rotation([1, 0, 0], 1)));
    for (const mesh of poses(together(rod, other))) expect(hasVolume(mesh)).toBe(true);
  });
});

describe('an overlap thicker than rounding is found, in any pose', () => {
  test.each([
    ['corners that overlap', together(cube, box([5, 5, 5], [15, 15, 15]))],
    ['a box sunk by ten times rounding', together(cube, box([2, 3, 9.998], [5, 7, 12]))],
    ['cubes of one section that overlap', together(cube, box([0, 0, 9], [10, 10, 19]))],
    ['a body that crosses only along its edges', together(cube, octahedron)],
    ['a cube and its copy', together(cube, cube)],
    ['a cavity that breaks out', together(cube, insideOut(box([2, 2, 5], [8, 8, 11])))],
  ])('%s', (_, data) => {
    for (const mesh of poses(data)) expect(hasVolume(mesh)).toBe(false);
    expect(crossingsOf(asMesh(data)).faces.length).toBeGreaterThan(0);
    expect(crossingsWithinBodies(asMesh(data)).faces).toHaveLength(0);
  });

  test('between open surfaces that cross along edges', () => {
    const sheet = { positions: [-20, -20, 10, 40, -20, 10, 5, 40, 10], indices: [0, 1, 2] };
    expect(crossingsOf(asMesh(together(sheet, octahedron))).faces).toHaveLength(9);
  });

  test('between faces that are smaller than rounding', async () => {
    const ball = await solid(({ Manifold }) => Manifold.sphere(1, 200));
    const mesh = asMesh(together(ball, moved(ball, translation([1.9, 0, 0])), box([0, 0, 3000], [9, 9, 3009])));
    expect(hasVolume(mesh)).toBe(false);
  });
});

test('a crossing is placed where the faces meet, not round the whole of them', () => {
  const { places } = crossingsOf(asMesh(together(box([0, 0, 0], [100, 100, 1]), box([70, 20, 0.5], [71, 21, 50]))));
  expect(places.map((place) => place.box)).toEqual([
    { min: [70, 20, 1].map((x) => expect.closeTo(x)), max: [71, 21, 1].map((x) => expect.closeTo(x)) },
  ]);
});

test('a body that pierces itself is told from bodies that overlap', () => {
  const pierced = { ...cube, positions: [...cube.positions.slice(0, 21), 4, 6, -3] };
  const mesh = asMesh(together(box([20, 0, 0], [30, 10, 10]), box([25, 5, 5], [35, 15, 15]), pierced));
  const { faces } = crossingsWithinBodies(mesh);
  expect(faces.length).toBeGreaterThan(0);
  expect(Math.min(...faces)).toBeGreaterThanOrEqual(24);
});

test('the rounded slivers of tilted CAD exports never fail a sound part', async () => {
  const file = join(scratchFolder(), 'part.stl');
  const part = await solid(({ Manifold }) => {
    const holes = [0, 1, 2, 3, 4, 5].map((i) => Manifold.cylinder(20, 2, 2, 96).translate([8 + 9 * i, 10, -5]));
    return Manifold.difference([Manifold.cube([60, 20, 4]), ...holes]).add(
      Manifold.sphere(6, 64).translate([30, 20, 4]),
    );
  });
  for (let seed = 1; seed <= 20; seed++) {
    writeFileSync(file, toStl(moved(part, randomMotion(seededRandom(seed), 100 * seed))));
    expect(await run('validate', { file_path: file })).toMatchObject({ passed: true });
  }
});
