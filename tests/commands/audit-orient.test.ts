import { expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { compose, rotation, transformDirection } from '../../src/geometry/transform.ts';
import { toRadians } from '../../src/geometry/vector.ts';
import { audit, part } from '../print/parts.ts';
import { box, moved, randomMotion } from '../support/meshes.ts';
import { run, savedAsStl } from '../support/run.ts';

const mushroom = (edgeLength = 100) =>
  part(({ block }) =>
    block([-3, -3, 0], [3, 3, 15])
      .add(block([-15, -15, 15], [15, 15, 18]))
      .refineToLength(edgeLength),
  );
const near = (vector) => vector.map((x) => expect.closeTo(x, 4));

test.each([100, 20, 0.8])('a mushroom in any pose is stood on its cap (edges of %f)', async (edgeLength) => {
  const motion = randomMotion(seededRandom(10 * edgeLength));
  const mesh = moved(await mushroom(edgeLength), motion);
  const [best] = (await run('audit orient', { file_path: savedAsStl(mesh) })).orientations;
  expect(best).toMatchObject({
    up: near(transformDirection(motion, [0, 0, -1])),
    support_area_mm2: 0,
    bed_contact_area_mm2: expect.closeTo(900, 1),
    height_mm: expect.closeTo(18, 3),
  });
  const [x, y, z] = best.rotation.euler_deg.map(toRadians);
  const byEuler = compose(rotation([0, 0, 1], z), compose(rotation([0, 1, 0], y), rotation([1, 0, 0], x)));
  for (const turn of [byEuler, rotation(best.rotation.axis, toRadians(best.rotation.angle_deg))])
    expect((await audit(moved(mesh, turn), { drop: true })).findings).toEqual([]);
});

test("directions are the file's own", async () => {
  const { orientations, current } = await run('audit orient', { file_path: savedAsStl(await mushroom()), up: 'y' });
  expect(current.up).toEqual([0, 1, 0]);
  expect(orientations[0]).toMatchObject({ up: [0, 0, -1], rotation: { axis: [1, 0, 0], angle_deg: 90 } });
});

test('a part that stands well is left alone, unless it does not fit', async () => {
  const file_path = box([0, 0, 0], [60, 20, 20]);
  expect((await run('audit orient', { file_path })).orientations[0].rotation.angle_deg).toBe(0);
  const { orientations } = await run('audit orient', { file_path, build_volume_mm: [30, 30, 100] });
  expect(orientations[0]).toMatchObject({ height_mm: 60, build_volume_fit: true });
});
