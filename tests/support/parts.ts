// Solids as CAD programs export them: refined, tilted, moved and rounded.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../src/geometry/random.ts';
import { compose, IDENTITY, scaling, transformDirection, transformPoint } from '../../src/geometry/transform.ts';
import { normalize } from '../../src/geometry/vector.ts';
import { moved, randomMotion, solid, toStl } from './meshes.ts';
import { scratchFolder } from './run.ts';

export const POSES = [
  { name: 'as designed' },
  { name: 'tilted and rounded', seed: 1 },
  { name: 'refined, tilted and rounded', seed: 2, edge: 1.5 },
  { name: 'tiny', seed: 3, scale: 1e-6 },
  { name: 'huge, refined and far away', seed: 4, edge: 3, scale: 1e6, reach: 300 },
];

/** A binary STL of a solid in one of the poses, and where the design's points and directions went. */
export async function exported(build, { seed, edge, scale = 1, reach } = {}) {
  const motion = seed ? compose(scaling(scale), randomMotion(seededRandom(seed), reach)) : IDENTITY;
  const mesh = await solid((kernel) => (edge ? build(kernel).refineToLength(edge) : build(kernel)));
  const file_path = join(scratchFolder(), 'part.stl');
  writeFileSync(file_path, toStl(moved(mesh, motion)));
  return {
    file_path,
    scale,
    at: (point) => transformPoint(motion, point),
    along: (direction) => normalize(transformDirection(motion, direction)),
  };
}

/** The area of a regular polygon with its corners on a circle. */
export const polygonArea = (radius, sides) => (sides / 2) * radius ** 2 * Math.sin((2 * Math.PI) / sides);

/** A box between two corners, for `exported`. */
export const block = ({ Manifold }, min, max) => Manifold.cube(max.map((x, axis) => x - min[axis])).translate(min);
