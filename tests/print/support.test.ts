import { describe, expect, test } from 'vitest';
import { compose, rotation, translation } from '../../src/geometry/transform.ts';
import { box, moved, together } from '../support/meshes.ts';
import { savedAsStl } from '../support/run.ts';
import { audit, findingsOf, part } from './parts.ts';

const gate =
  (span) =>
  ({ block }) =>
    block([0, 0, 0], [span + 10, 14, 12]).subtract(block([5, -1, -1], [5 + span, 15, 8]));
const leaning =
  (degrees) =>
  ({ profile }) =>
    profile(
      [
        [0, 0],
        [30, 0],
        [30 + 10 * Math.tan((degrees * Math.PI) / 180), 10],
        [0, 10],
      ],
      10,
    );
const bored =
  (diameter) =>
  ({ block, rod }) =>
    block([-20, 0, 0], [20, 20, 40]).subtract(rod(diameter, 30, 48).rotate([-90, 0, 0]).translate([0, -5, 20]));
const shelf =
  (reach) =>
  ({ block }) =>
    block([0, 0, 0], [20, 10, 20]).add(block([10, 0, 15], [20 + reach, 10, 20]));
const roofed =
  (side) =>
  ({ block }) =>
    block([0, 0, 0], [side + 6, side + 6, 12]).subtract(block([3, 3, -1], [side + 3, side + 3, 8]));

const OVERHANGS = [
  ['a slope of 45°', leaning(45), 0],
  ['a slope of 46°', leaning(46), 100 / Math.cos((46 * Math.PI) / 180)],
  ['a cone of 45°', ({ Manifold }) => Manifold.cylinder(5, 10, 15, 200), 0],
  ['a bridge of 10 mm', gate(10), 0],
  ['a bridge of 10.5 mm', gate(10.5), 147],
  ['a small level hole', bored(10), 0],
  ['a large level hole', bored(30), 12 * 30 * Math.sin(Math.PI / 48) * 20],
  ['a ledge as deep as lettering', shelf(0.6), 0],
  ['a shelf', shelf(3), 30],
  [
    'a shelf that ends beside a tower',
    (kit) =>
      shelf(3)(kit)
        .add(kit.block([24, 0, 0], [30, 10, 20]))
        .add(kit.block([0, 0, 0], [30, 10, 3])),
    30,
  ],
  ['a small roof', roofed(8), 0],
  ['a large roof', roofed(20), 400],
];

describe('overhangs', () => {
  test.each(OVERHANGS)('%s', async (_, build, area) => {
    const mesh = await part(build);
    const turned = savedAsStl(moved(mesh, compose(translation([80, -40, 0]), rotation([0, 0, 1], 0.4))));
    for (const each of [mesh, turned]) {
      const report = await audit(each);
      expect(report.overhang_area_mm2).toBeCloseTo(area, 2);
      expect(report).toMatchObject({ critic_score: 10, warnings: area > 0 ? ['OVERHANG'] : [] });
    }
  });

  test('the bridged part of a ceiling is left out, within the stated bound', async () => {
    const report = await audit(await part((kit) => gate(8)(kit).add(kit.block([5, 13, 8], [13, 20, 12]))));
    expect(Math.abs(report.overhang_area_mm2 - 48)).toBeLessThan(report.confidence.overhang_area_mm2.error_abs);
  });

  test('the limits can be set', async () => {
    expect((await audit(await part(leaning(55)), { max_overhang_deg: 60 })).warnings).toEqual([]);
    expect((await audit(await part(gate(8)), { max_bridge_mm: 5 })).overhang_area_mm2).toBeCloseTo(112);
  });
});

describe('islands', () => {
  test('a hanging spike starts in mid-air, though it is steep', async () => {
    const spike = ({ Manifold }) => Manifold.cylinder(5, 0, 2, 16).translate([9, 7, 4]);
    const report = await audit(await part((kit) => gate(8)(kit).add(spike(kit))));
    expect(findingsOf(report, 'ISLAND')).toMatchObject([{ severity: 'warning', center: [9, 7, 4], measured: 4 }]);
  });

  test('a hanging block is one island', async () => {
    const report = await audit(
      await part((kit) =>
        gate(20)(kit)
          .add(kit.block([12, 4, 5], [16, 8, 9]))
          .refine(3),
      ),
    );
    expect(findingsOf(report, 'ISLAND')).toMatchObject([{ center: [14, 6, 5] }]);
  });

  test('the floor of an undercut pocket, a ceiling and a shallow bump are none', async () => {
    const pocket = ({ block, Manifold }) =>
      block([0, 0, 0], [20, 20, 10]).subtract(Manifold.cylinder(6, 6, 3, 5).translate([10, 10, 4]));
    const bump = (kit) => gate(20)(kit).add(kit.block([12, 4, 7.9], [16, 8, 9]));
    for (const build of [pocket, bump, roofed(20)])
      expect((await audit(await part(build))).warnings).not.toContain('ISLAND');
  });
});

describe('standing', () => {
  test('a ball barely touches the plate', async () => {
    const report = await audit(await part(({ Manifold }) => Manifold.sphere(10, 32)), { drop: true });
    expect(report).toMatchObject({ approved: true, warnings: ['OVERHANG', 'SMALL_BED_CONTACT', 'TIPPING_RISK'] });
  });

  test('a slender post topples at the angle of its diagonal', async () => {
    const [finding, ...others] = (await audit(box([0, 0, 0], [6, 6, 150]))).findings;
    expect(finding).toMatchObject({
      code: 'TIPPING_RISK',
      measured: expect.closeTo((Math.atan(6 / 150) * 180) / Math.PI),
    });
    expect(others).toEqual([]);
  });

  test('a part that leans past its base cannot stand', async () => {
    const report = await audit(
      await part(({ profile }) =>
        profile(
          [
            [0, 0],
            [10, 0],
            [30, 30],
            [20, 30],
          ],
          10,
        ),
      ),
    );
    expect(report.findings).toMatchObject([
      { code: 'TIPPING_RISK', measured: expect.closeTo((-Math.atan(5 / 15) * 180) / Math.PI) },
    ]);
  });

  test('each loose piece stands by itself', async () => {
    const report = await audit(together(box([0, 0, 0], [20, 20, 5]), box([30, 0, 0], [36, 6, 150])), { max_shells: 2 });
    expect(report).toMatchObject({
      bed_contact_area_mm2: 436,
      findings: [{ code: 'TIPPING_RISK', center: [33, 3, 0] }],
    });
  });
});
