import { expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { transformPoint } from '../../src/geometry/transform.ts';
import { distance } from '../../src/geometry/vector.ts';
import { thickPieces } from '../../src/measure/pieces.ts';
import { combine } from '../../src/solid/boolean.ts';
import { asMesh, box, moved, randomMotion, solid } from '../support/meshes.ts';

const rounded = ({ positions, indices }) =>
  asMesh({ positions: positions.map((x) => Number(x.toPrecision(6))), indices });
const EPSILON = 2e-3;

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'two pockets are two pieces among the films of a rounded, tilted plate (seed %i)',
  async (seed) => {
    const motion = randomMotion(seededRandom(seed));
    const plate = await solid(({ Manifold }) => Manifold.cube([80, 50, 5]).refine(1 + (seed % 3)));
    const cut = await solid(({ Manifold }) =>
      Manifold.cube([80, 50, 5])
        .subtract(Manifold.cube([10, 10, 3]).translate([10, 10, 3]))
        .subtract(Manifold.cube([0.1, 0.1, 1]).translate([60, 30, 4.9])),
    );
    const [a, b] = [plate, cut].map((mesh) => rounded(moved(mesh, motion)));
    const pieces = thickPieces(await combine('difference', a, b), EPSILON);
    expect(pieces).toHaveLength(2);
    expect(pieces[0].volume).toBeCloseTo(200, 1);
    expect(pieces[1].volume).toBeCloseTo(0.001, 4);
    expect(distance(pieces[0].center, transformPoint(motion, [15, 15, 4]))).toBeLessThan(0.05);
    expect(thickPieces(await combine('difference', b, a), EPSILON)).toEqual([]);
  },
);

test('a skin all round a part is one piece, less its cavity', async () => {
  const skin = await combine('difference', asMesh(box([0, 0, 0], [10, 10, 10])), asMesh(box([1, 1, 1], [9, 9, 9])));
  expect(thickPieces(skin, 0.9).map((piece) => piece.volume)).toEqual([expect.closeTo(488)]);
  expect(thickPieces(skin, 1.1)).toEqual([]);
});
