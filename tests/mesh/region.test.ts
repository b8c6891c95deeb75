import { expect, test } from 'vitest';
import { polygonArea } from '../../src/geometry/polygon.ts';
import { selectByShape } from '../../src/mesh/region.ts';
import { asMesh, box } from '../support/meshes.ts';

const cube = asMesh(box([0, 0, 0], [10, 10, 10]));

function areaIn(region) {
  const { faces, partsOf } = selectByShape(cube, region);
  return [...faces].flatMap(partsOf).reduce((sum, part) => sum + polygonArea(part), 0);
}

test.each([
  ['a box where no vertex lies', { kind: 'box', min: [2, 3, 9], max: [6, 5, 11] }, 8],
  [
    'a flat box on one side, and not the sides that it only touches',
    { kind: 'box', min: [0, 0, 10], max: [10, 10, 10] },
    100,
  ],
  ['a half-space', { kind: 'plane', origin: [0, 0, 7], normal: [0, 0, 2] }, 220],
  ['a sphere', { kind: 'sphere', center: [5, 5, 13], radius: 5 }, 16 * Math.PI],
  ['face ids', { kind: 'face_ids', face_ids: [0, 5, 5] }, 100],
  ['vertex ids', { kind: 'vertex_ids', vertex_ids: [0, 1, 2, 3] }, 100],
])('%s selects its area', (_, region, area) => expect(areaIn(region) / area).toBeCloseTo(1, 2));

test('an id past the last is refused', () => {
  expect(() => areaIn({ kind: 'face_ids', face_ids: [12] })).toThrow(
    expect.objectContaining({ code: 'INVALID_REGION' }),
  );
});
