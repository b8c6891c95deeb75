import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { moved, randomMotion } from '../support/meshes.ts';
import { savedAsStl } from '../support/run.ts';
import { audit, findingsOf, part } from './parts.ts';

const onPlate = (feature) => (kit) => kit.block([-10, -10, 0], [10, 10, 3]).add(feature(kit).translate([0, 0, 3]));
const rib = (width, height) => onPlate(({ block }) => block([-6, 0, -1], [6, width, height]));
const pin = (diameter, height, facets) => onPlate(({ rod }) => rod(diameter, height + 1, facets).translate([0, 0, -1]));
const tube =
  (wall, facets) =>
  ({ rod }) =>
    rod(20, 10, facets).subtract(rod(20 - 2 * wall, 10, facets));
const letter =
  (height) =>
  ({ block, rod }) =>
    rod(5, height)
      .subtract(rod(4, height))
      .add(block([2, -0.25, 0], [6, 0.25, height]));
const wedge =
  (degrees, length) =>
  ({ profile, block }) =>
    profile(
      [
        [0, 0],
        [length, 0],
        [length, length * Math.tan((degrees * Math.PI) / 180)],
      ],
      10,
    ).add(block([length - 0.01, 0, 0], [length + 5, 10, 12]));

/** A screw with a 60° thread, cut off square at both ends. */
const screw =
  (diameter, pitch) =>
  ({ CrossSection }) => {
    const depth = 0.54 * pitch;
    const outline = Array.from({ length: 32 }, (_, i) => {
      const rise = Math.min(Math.max((Math.abs(i / 16 - 1) - 0.25) / 0.625, 0), 1);
      const radius = diameter / 2 - depth + depth * rise;
      return [radius * Math.cos((Math.PI * i) / 16), radius * Math.sin((Math.PI * i) / 16)];
    });
    return new CrossSection([outline]).extrude(3 * pitch, 95, 3 * 360);
  };

const gear =
  (module) =>
  ({ CrossSection }) => {
    const tooth = [
      [-1.25, -0.36],
      [0, -0.25],
      [1, -0.11],
      [1, 0.11],
      [0, 0.25],
      [-1.25, 0.36],
    ];
    const outline = Array.from({ length: 20 }, (_, i) =>
      tooth.map(([out, along]) =>
        [Math.cos, Math.sin].map((f) => module * (10 + out) * f(((i + along) * Math.PI) / 10)),
      ),
    );
    return new CrossSection([outline.flat()]).extrude(5);
  };

const SOUND = {
  'a rib at the limit': rib(0.8, 6),
  'a pin at the limit': pin(0.8, 6, 16),
  'a faceted tube at the limit': tube(0.8, 16),
  'a hollow ball at the limit': ({ Manifold }) => Manifold.sphere(6, 24).subtract(Manifold.sphere(5.2, 24)),
  'a thin rib as tall as the limit': rib(0.4, 0.8),
  'a burr with a thin stalk': onPlate((kit) =>
    kit
      .rod(0.01, 0.2)
      .translate([0, 0, -0.1])
      .add(kit.block([-0.02, -0.1, 0.05], [0.1, 0.1, 0.06])),
  ),
  'a dot': pin(0.5, 0.5),
  'raised lettering': onPlate(letter(0.6)),
  'the ridge between engraved strokes': ({ block }) =>
    block([0, 0, 0], [20, 20, 3])
      .subtract(block([5, 5, 2.5], [6, 15, 4]))
      .subtract(block([6.3, 5, 2.5], [7.3, 15, 4])),
  'an M4 thread': screw(4, 0.7),
  'an M20 thread': screw(20, 2.5),
  'a nut': (kit) => kit.rod(15, 3.75, 6).subtract(screw(8, 1.25)(kit)),
  'gear teeth of module 1': gear(1),
  'gear teeth of module 0.5': gear(0.5),
  'a cone': ({ Manifold }) => Manifold.cylinder(20, 4, 0, 32),
  'a wedge of 20°': wedge(20, 20),
  'a wedge of 7°': wedge(7, 30),
  'a short wedge of 3°': wedge(3, 0.7),
};

const THIN = {
  'a rib': rib(0.4, 6),
  'a rib just under the limit': rib(0.78, 6),
  'a rib just too tall to be detail': rib(0.4, 0.85),
  'a pin': pin(0.5, 3),
  'a pin of three sides': pin(1, 3, 3),
  'a tube': tube(0.76, 32),
  'tall lettering': onPlate(letter(1.5)),
  'a pin on lettering': onPlate((kit) => letter(0.5)(kit).add(kit.rod(0.4, 2).translate([4, 0, 0]))),
  'a small window': ({ block }) => block([0, 0, 0], [20, 20, 3]).subtract(block([5, 5, 0.3], [5.6, 5.6, 4])),
  'a living hinge': ({ block }) => block([0, 0, 0], [20, 10, 3]).subtract(block([10, -1, 0.4], [10.5, 11, 4])),
  'a short strut': ({ block }) =>
    block([0, 0, 0], [5, 5, 5])
      .add(block([5.3, 0, 0], [10, 5, 5]))
      .add(block([4, 2, 2], [6, 2.4, 2.6])),
  'blocks that barely overlap at an edge': ({ block }) =>
    block([0, 0, 0], [5, 5, 5]).add(block([4.9, 4.9, 0], [10, 10, 5])),
  'blocks that barely overlap at a corner': ({ block }) =>
    block([0, 0, 0], [5, 5, 5]).add(block([4.9, 4.9, 4.9], [10, 10, 10])),
  'a wedge of 4°': wedge(4, 30),
  'a cone that stands on its point': onPlate(({ Manifold }) => Manifold.cylinder(6, 0, 6, 16).translate([0, 0, -0.05])),
  'a pit that nearly goes through': ({ block, Manifold }) =>
    block([-9, -9, 0], [9, 9, 3]).subtract(Manifold.cylinder(4, 0, 3, 16).translate([0, 0, 0.2])),
  'a needle': ({ Manifold }) => Manifold.cylinder(40, 1.2, 0, 16),
};

/** The errors of a part as it was made, and after a turn and an export. */
async function errorsOf(build) {
  const mesh = await part(build);
  const turned = savedAsStl(moved(mesh, randomMotion(seededRandom(7))));
  return [(await audit(mesh, { drop: true })).errors, (await audit(turned, { drop: true })).errors];
}

describe('thin features', () => {
  test.each(Object.keys(SOUND))('%s is approved', async (name) => {
    expect(await errorsOf(SOUND[name])).toEqual([[], []]);
  });

  test.each(Object.keys(THIN))('%s is too thin', async (name) => {
    expect(await errorsOf(THIN[name])).toEqual([['THIN_FEATURE'], ['THIN_FEATURE']]);
  });

  test('a finding gives the place, the thickness and the limit', async () => {
    const [finding] = findingsOf(await audit(await part(rib(0.4, 6))), 'THIN_FEATURE');
    expect(finding).toMatchObject({ measured: expect.closeTo(0.4), limit: 0.8, area: expect.closeTo(72, 1) });
    expect(finding.center).toEqual([0, 0.2, 6].map((x) => expect.closeTo(x)));
  });

  test('detail and knife edges are warnings', async () => {
    expect((await audit(await part(onPlate(letter(0.6))))).warnings).toEqual(['THIN_DETAIL']);
    const [knife] = findingsOf(await audit(await part(wedge(20, 20))), 'KNIFE_EDGE');
    expect(knife.measured).toBeCloseTo(0.8 / Math.tan(Math.PI / 9), 2);
  });

  test('a given limit holds for walls and for the whole part', async () => {
    const sheet = await part(({ block }) => block([0, 0, 0], [20, 20, 1]));
    expect((await audit(sheet)).errors).toEqual(['THIN_FEATURE']);
    expect((await audit(sheet, { min_wall_mm: 1 })).errors).toEqual([]);
    expect((await audit(await part(rib(1, 6)), { min_wall_mm: 1.2 })).errors).toEqual(['THIN_FEATURE']);
  });
});

test('a narrow slot is a warning, and a wide one is not', async () => {
  const slotted = (width) =>
    part(({ block }) => block([0, 0, 0], [20, 10, 8]).subtract(block([10, -1, 3], [10 + width, 11, 9])));
  const narrow = await audit(await slotted(0.1));
  expect(narrow).toMatchObject({ critic_score: 10, findings: [{ code: 'NARROW_GAP', measured: expect.closeTo(0.1) }] });
  expect((await audit(await slotted(0.3))).findings).toEqual([]);
});
