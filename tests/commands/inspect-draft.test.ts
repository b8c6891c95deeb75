import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { RaySearch } from '../../src/geometry/rays.ts';
import { translation } from '../../src/geometry/transform.ts';
import { addScaled, distance, normalize, times, vectorAt } from '../../src/geometry/vector.ts';
import { faceNormals, faceTree } from '../../src/mesh/faces.ts';
import { sampleSurface } from '../../src/mesh/sampling.ts';
import { EXPORTS, exported } from '../support/exports.ts';
import { asMesh, box, moved, randomMotion, solid, together, toStl } from '../support/meshes.ts';
import { block, polygonArea } from '../support/parts.ts';
import { run, runCli, scratchFolder } from '../support/run.ts';

describe.each(EXPORTS)('$name', (pose) => {
  const draftOf = async (build, args) => {
    const part = await exported(build, pose);
    const report = await run('inspect draft', {
      file_path: part.path,
      pull_direction: part.direction([0, 0, 1]),
      ...args,
    });
    return { ...part, report, undercut: report.undercut_area / part.size ** 2 };
  };

  test('upright walls, bores and bosses are no undercuts', async () => {
    const { report, size } = await draftOf(
      (k) =>
        block(k, [0, 0, 0], [30, 20, 4])
          .add(k.Manifold.cylinder(15, 6, 6, 200).translate([15, 10, 0]))
          .add(
            k.Manifold.extrude(
              [
                [
                  [1, 1],
                  [9, 1],
                  [1, 3],
                ],
              ],
              9,
            ),
          )
          .subtract(k.Manifold.cylinder(15, 3, 3, 200).translate([15, 10, 0])),
      { min_draft_deg: 1, expectations: { undercut_area: 0 } },
    );
    const walls = 100 * 4 + 2 * Math.PI * (6 * 11 + 3 * 15) + 5 * (10 + Math.hypot(8, 2));
    expect(report).toMatchObject({ passed: true, undercut_area: 0, min_draft_angle_deg: 0 });
    expect(report.area_below_threshold / size ** 2 / walls).toBeCloseTo(1, 3);
  });

  test('a tapered part has its draft', async () => {
    const top = 1 - Math.tan(Math.PI / 90);
    const { report } = await draftOf((k) => k.CrossSection.square(20, true).extrude(10, 0, 0, [top, top]), {
      min_draft_deg: 2,
    });
    expect(Math.abs(report.min_draft_angle_deg - 2)).toBeLessThanOrEqual(
      report.confidence.min_draft_angle_deg.error_abs,
    );
    expect(report).toMatchObject({ undercut_area: 0, area_below_threshold: 0, findings: [] });
  });

  test('an arm hides only the part of the floor, and of the post, that lies under it', async () => {
    const { report, undercut, point, size } = await draftOf((k) =>
      block(k, [0, 0, 0], [30, 20, 2])
        .add(block(k, [5, 5, 0], [8, 15, 10]))
        .add(block(k, [5, 8, 8], [18, 12, 10])),
    );
    expect(undercut / (40 + 40 + 24)).toBeCloseTo(1, 2);
    expect(Math.abs(undercut - 104) * size ** 2).toBeLessThanOrEqual(report.confidence.undercut_area.error_abs);
    expect(report.findings).toHaveLength(1);
    expect(distance(report.findings[0].center, point([(80 * 13 + 24 * 8) / 104, 10, 5])) / size).toBeLessThan(0.02);
  });

  test('a hook over a hole of its own size is no undercut', async () => {
    const { undercut } = await draftOf((k) =>
      block(k, [0, 0, 0], [30, 20, 2])
        .subtract(block(k, [8, 8, 0], [12, 12, 2]))
        .add(block(k, [5, 8, 0], [8, 12, 10]))
        .add(block(k, [5, 8, 8], [12, 12, 10])),
    );
    expect(undercut).toBe(0);
  });

  test('the smallest side hole fails a limit of none', async () => {
    const { report, undercut } = await draftOf(
      (k) =>
        block(k, [0, 0, 0], [30, 20, 8]).subtract(
          k.Manifold.cylinder(0.2, 0.1, 0.1, 12).rotate([0, 90, 0]).translate([0, 9, 4]),
        ),
      { expectations: { undercut_area: 0 } },
    );
    expect(undercut).toBeCloseTo(polygonArea(0.1, 12) + 0.2 * 2.4 * Math.sin(Math.PI / 12), 2);
    expect(report.passed).toBe(false);
  });
});

test('the undercut share agrees with rays from random points, along any direction', async () => {
  const random = seededRandom(5);
  const part = await solid((k) =>
    k.CrossSection.circle(3, 24)
      .translate([9, 0])
      .revolve(40)
      .add(k.Manifold.sphere(4, 32).translate([2, 0, 9]))
      .add(block(k, [-12, -12, -7], [12, 12, -5])),
  );
  const mesh = asMesh(part);
  const rays = new RaySearch(faceTree(mesh));
  const { faces, points } = sampleSurface(mesh, 8000);
  for (let trial = 0; trial < 4; trial++) {
    const pull = normalize([random() - 0.5, random() - 0.5, random() - 0.5]);
    const hidden = faces.filter((face, i) => {
      const point = addScaled(vectorAt(points, i), vectorAt(faceNormals(mesh), face), 1e-7);
      return rays.firstHit(point, pull) && rays.firstHit(point, times(pull, -1));
    });
    const report = await run('inspect draft', { file_path: part, pull_direction: pull });
    expect(Math.abs(report.undercut_fraction - hidden.length / faces.length)).toBeLessThan(0.006);
  }
});

test('a heap of boxes hides as much as rays from random points say', async () => {
  const random = seededRandom(5);
  const boxes = Array.from({ length: 125 }, (_, i) => {
    const low = [i % 5, Math.floor(i / 5) % 5, Math.floor(i / 25)].map((cell) => 5 * cell + random());
    return box(
      low,
      low.map((x) => x + 2 + 1.9 * random()),
    );
  });
  for (const heap of [together(...boxes), moved(together(...boxes), randomMotion(random))]) {
    const mesh = asMesh(heap);
    const rays = new RaySearch(faceTree(mesh));
    const { faces, points } = sampleSurface(mesh, 20_000);
    const hidden = faces.filter((face, i) => {
      const from = addScaled(vectorAt(points, i), vectorAt(faceNormals(mesh), face), 1e-4);
      return rays.firstHit(from, [0, 0, 1]) && rays.firstHit(from, [0, 0, -1]);
    });
    const report = await run('inspect draft', { file_path: heap, pull_direction: [0, 0, 1] });
    expect(report.undercut_fraction).toBeCloseTo(hidden.length / faces.length, 2);
  }
});

test('two grilles over a plate, which cut its faces into thousands of cells', async () => {
  const count = 70;
  const length = 2 * count;
  const bars = Array.from({ length: count }, (_, i) => [
    box([0, 2 * i + 0.5, 2], [length, 2 * i + 1.5, 3]),
    box([2 * i + 0.5, 0, 4], [2 * i + 1.5, length, 5]),
  ]);
  const file_path = together(box([-1, -1, 0], [length + 1, length + 1, 1]), ...bars.flat());
  const report = await run('inspect draft', { file_path, pull_direction: [0, 0, 1] });
  const [undersides, crossings] = [2 * count * length, count ** 2];
  const onPlate = undersides - crossings;
  expect(report.undercut_area / (undersides + onPlate + 3 * crossings)).toBeCloseTo(1, 6);
});

test('the report is the same bytes on one thread and on three', async () => {
  const ball = await solid(({ Manifold }) => Manifold.sphere(10, 420));
  const file = join(scratchFolder(), 'balls.stl');
  writeFileSync(file, toStl(together(ball, moved(ball, translation([7, 1, 22])))));
  const words = ['inspect', 'draft', file, '--pull-direction', '0,0,1', '--json'];
  const [one, three] = ['1', '3'].map(
    (count) => runCli(words, { env: { ...process.env, MESHCHECK_THREADS: count } }).stdout,
  );
  expect(JSON.parse(one).undercut_area).toBeGreaterThan(100);
  expect(three).toBe(one);
});
