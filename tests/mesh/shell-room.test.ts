import { expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { shellRoom } from '../../src/mesh/shell-room.ts';
import { asMesh, box, moved, randomMotion, together } from '../support/meshes.ts';

test("each shell's room is the gap to the nearest other box, and never more when they are tilted", () => {
  const random = seededRandom(1);
  const boxes = Array.from({ length: 300 }, () => {
    const low = [0, 1, 2].map(() => 30 * random());
    return [low, low.map((x) => x + 0.1 + 4 * random())];
  });
  const gap = ([lowA, highA], [lowB, highB]) =>
    Math.hypot(...[0, 1, 2].map((axis) => Math.max(lowA[axis] - highB[axis], lowB[axis] - highA[axis], 0)));
  const heap = together(...boxes.map((corners) => box(...corners)));
  const room = shellRoom(asMesh(heap));
  for (const [i, own] of boxes.entries())
    expect(room[i]).toBeCloseTo(Math.min(...boxes.filter((other) => other !== own).map((other) => gap(own, other))), 9);
  expect(room).toContain(0);
  const tilted = shellRoom(asMesh(moved(heap, randomMotion(random))));
  expect(tilted.every((each, i) => each <= room[i] + 1e-9)).toBe(true);
  expect(tilted.filter((each) => each > 0).length).toBeGreaterThan(0.8 * room.filter((each) => each > 0).length);
});
