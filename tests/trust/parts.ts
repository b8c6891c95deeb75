// Seeded plates and trays with holes, bosses and ribs, whose measures are known from their dimensions.
import { seededRandom } from '../../src/geometry/random.ts';
import { compose, IDENTITY, scaling } from '../../src/geometry/transform.ts';
import { randomMotion, solid } from '../support/meshes.ts';
import { FORMATS } from '../support/writers.ts';

export function dice(seed) {
  const random = seededRandom(seed);
  return {
    random,
    between: (low, high) => low + (high - low) * random(),
    pick: (items) => items[Math.floor(random() * items.length)],
  };
}

export const polygonArea = ({ radius, sides }) => (sides / 2) * radius ** 2 * Math.sin((2 * Math.PI) / sides);
const perimeter = ({ radius, sides }) => 2 * sides * radius * Math.sin(Math.PI / sides);
const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);

/** Features sit in the cells of a 3 × 2 grid, far enough apart that only the floor, walls and ribs are thin. */
export function design({ between, pick }) {
  const [cellX, cellY, floor] = [between(18, 28), between(18, 28), between(2, 3.5)];
  const wall = pick([0, between(1.2, 3)]);
  const [width, depth, rise] = [3 * cellX + 2 * wall, 2 * cellY + 2 * wall, wall ? between(4, 15) : 0];
  const cells = [0, 1, 2, 3, 4, 5].map((i) => [
    wall + ((i % 3) + between(0.45, 0.55)) * cellX,
    wall + (Math.floor(i / 3) + between(0.45, 0.55)) * cellY,
  ]);
  const [spare] = cells.splice(pick([0, 1, 2, 3, 4, 5]), 1);
  const features = cells.map((at, i) => {
    const kind = i === 0 ? 'hole' : pick(['hole', 'boss', 'rib', 'nothing']);
    return {
      kind,
      at,
      radius: between(kind === 'boss' ? 2.5 : 1.5, 3.5),
      sides: pick([16, 24, 32]),
      height: between(4, 9),
      thickness: between(1.2, 3),
      length: between(6, 9),
    };
  });
  const [holes, bosses, ribs] = ['hole', 'boss', 'rib'].map((kind) =>
    features.filter((feature) => feature.kind === kind),
  );
  const floorArea = width * depth - sum(holes, polygonArea);
  const rimArea = width * depth - 6 * cellX * cellY;
  const sideArea =
    2 * (width + depth) * (floor + rise) + 2 * (3 * cellX + 2 * cellY) * rise + sum(holes, perimeter) * floor;
  const standing = [...bosses, ...ribs];
  const prism = (area, [x, y], low, height) => ({ volume: area * height, center: [x, y, low + height / 2] });
  const prisms = [
    prism(width * depth, [width / 2, depth / 2], 0, floor),
    prism(rimArea, [width / 2, depth / 2], floor, rise),
    ...holes.map((hole) => prism(-polygonArea(hole), hole.at, 0, floor)),
    ...bosses.map((boss) => prism(polygonArea(boss), boss.at, floor, boss.height)),
    ...ribs.map((rib) => prism(rib.thickness * rib.length, rib.at, floor, rib.height)),
  ];
  const volume = sum(prisms, (each) => each.volume);
  return {
    width,
    depth,
    floor,
    wall,
    rise,
    spare,
    holes,
    bosses,
    ribs,
    floorArea,
    top: floor + Math.max(rise, ...standing.map(({ height }) => height)),
    volume,
    centerOfMass: [0, 1, 2].map((axis) => sum(prisms, (each) => each.volume * each.center[axis]) / volume),
    area:
      2 * floorArea +
      sideArea +
      sum(bosses, (boss) => perimeter(boss) * boss.height) +
      sum(ribs, (rib) => 2 * (rib.thickness + rib.length) * rib.height),
    thinnest: Math.min(floor, wall || floor, ...ribs.map(({ thickness }) => thickness)),
  };
}

export const drill = (Manifold, { at, radius, sides }) =>
  Manifold.cylinder(30, radius, radius, sides).translate([...at, -5]);
export const block = (Manifold, size, [x, y], z) =>
  Manifold.cube(size).translate([x - size[0] / 2, y - size[1] / 2, z]);

/** The part before it is drilled. */
export function blank(Manifold, { width, depth, floor, wall, rise, bosses, ribs }) {
  const outer = Manifold.cube([width, depth, floor + rise]);
  return Manifold.union([
    wall
      ? outer.subtract(Manifold.cube([width - 2 * wall, depth - 2 * wall, 99]).translate([wall, wall, floor]))
      : outer,
    ...bosses.map(({ at, radius, sides, height }) =>
      Manifold.cylinder(height + 1, radius, radius, sides).translate([...at, floor - 1]),
    ),
    ...ribs.map(({ at, thickness, length, height }) => block(Manifold, [thickness, length, height + 1], at, floor - 1)),
  ]);
}

export const finished = (Manifold, part) =>
  Manifold.difference([blank(Manifold, part), ...part.holes.map((hole) => drill(Manifold, hole))]);

/** A flange: a prism with a ring of holes, one towards each of its corners. */
export function flange({ between, pick }) {
  const [fold, radius, height] = [pick([3, 4, 5, 6, 8]), between(25, 40), between(3, 9)];
  const hole = { at: [radius / 2, 0], radius: between(1.5, 3), sides: 12 };
  const build = (Manifold) =>
    Manifold.difference([
      Manifold.cylinder(height, radius, radius, fold),
      ...Array.from({ length: fold }, (_, i) => drill(Manifold, hole).rotate([0, 0, (360 * i) / fold])),
    ]);
  return { fold, height, hole, build, profileArea: polygonArea({ radius, sides: fold }) - fold * polygonArea(hole) };
}

/** Builds a solid in one of several triangulations. */
export function triangulated({ pick }, build) {
  const refine = pick([(made) => made, (made) => made, (made) => made.refine(2), (made) => made.refineToLength(14)]);
  return solid(({ Manifold }) => refine(build(Manifold)));
}

/** Upright or tilted, near the origin or twenty sizes from it, in millimetres or from 1e-6 to 1e6 times that. */
export function pose({ random, between, pick }) {
  const size = pick([1, 1, 10 ** between(-6, 6)]);
  const motion = pick([IDENTITY, randomMotion(random, 100), randomMotion(random, 100), randomMotion(random, 1500)]);
  return { size, transform: compose(scaling(size), motion) };
}

export const anyFormat = ({ pick }) => pick(FORMATS);

export const GAP = 0.3;
export const lid = (Manifold, { width, depth, top }) => Manifold.cube([width, depth, 2]).translate([0, 0, top + GAP]);
