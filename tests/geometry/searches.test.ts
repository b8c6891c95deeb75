import { describe, expect, test } from 'vitest';
import { reachOfNode } from '../../src/geometry/bvh-bounds.ts';
import { NearestSearch } from '../../src/geometry/nearest.ts';
import { seededRandom } from '../../src/geometry/random.ts';
import { RaySearch } from '../../src/geometry/rays.ts';
import { invert, transformPoint } from '../../src/geometry/transform.ts';
import { addScaled, distance, dot, normalize, subtract, vectorAt } from '../../src/geometry/vector.ts';
import { faceTree } from '../../src/mesh/faces.ts';
import { faceCorners, faceCount } from '../../src/mesh/mesh.ts';
import { asMesh, box, moved, randomMotion, solid } from '../support/meshes.ts';

describe.each([1, 2, 3])('a tilted cylinder of long thin faces (seed %i)', async (seed) => {
  const random = seededRandom(seed);
  const motion = randomMotion(random);
  const mesh = asMesh(moved(await solid(({ Manifold }) => Manifold.cylinder(40, 10, 10, 2000, true)), motion));
  const tree = faceTree(mesh);
  const anywhere = () =>
    transformPoint(
      motion,
      [0, 1, 2].map(() => (random() - 0.5) * 50),
    );
  const depthInside = (point) => {
    const [x, y, z] = transformPoint(invert(motion), point);
    const [radial, axial] = [Math.hypot(x, y) - 10, Math.abs(z) - 20];
    return -(Math.hypot(Math.max(radial, 0), Math.max(axial, 0)) + Math.min(Math.max(radial, axial), 0));
  };

  test('has turned boxes, and every box holds its faces', () => {
    expect(tree.frames.length).toBeGreaterThan(0);
    expect([...tree.faces].sort((a, b) => a - b)).toEqual([...Array(faceCount(mesh)).keys()]);
    const direction = normalize([random() - 0.5, random() - 0.5, random() - 0.5]);
    for (let node = 0; node < tree.seconds.length; node++) {
      const corners = [...tree.faces.subarray(tree.starts[node], tree.ends[node])].flatMap((face) =>
        faceCorners(mesh, face),
      );
      expect(corners.every((corner) => dot(corner, direction) <= reachOfNode(tree, node, ...direction) + 1e-12)).toBe(
        true,
      );
    }
  });

  test('nearest points and winding numbers are those of the true cylinder', () => {
    const [nearest, rays] = [new NearestSearch(tree), new RaySearch(tree)];
    for (let i = 0; i < 300; i++) {
      const point = anywhere();
      const found = nearest.distanceFrom(...point);
      expect(found).toBeCloseTo(Math.abs(depthInside(point)), 4);
      expect(distance(point, nearest.point)).toBeCloseTo(found, 9);
      expect(rays.windingNumber(point)).toBe(depthInside(point) > 0 ? 1 : 0);
    }
  });

  test('no ray slips between faces, even when aimed at a vertex', () => {
    const rays = new RaySearch(tree);
    const center = transformPoint(motion, [0, 0, 0]);
    for (let vertex = 0; vertex < mesh.positions.length / 3; vertex += 7) {
      const direction = normalize(subtract(vectorAt(mesh.positions, vertex), center));
      const hit = rays.firstHit(center, direction);
      expect(hit.isLeaving).toBe(true);
      expect(depthInside(addScaled(center, direction, hit.distance))).toBeCloseTo(0, 4);
    }
  });
});

test('a ray along an axis hits each side of a box in turn', () => {
  const rays = new RaySearch(faceTree(asMesh(box([0, 0, 0], [4, 5, 6]))));
  expect(rays.allHits([-1, 1, 2], [1, 0, 0])).toMatchObject([
    { distance: 1, isLeaving: false },
    { distance: 5, isLeaving: true },
  ]);
  expect(rays.firstHit([-1, 1, 2], [1, 0, 0], 2, 4)).toBeUndefined();
});
