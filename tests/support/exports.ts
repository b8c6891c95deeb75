// One solid as exporters write it: refined, in any pose and size, and rounded.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../src/geometry/random.ts';
import { compose, IDENTITY, scaling, transformDirection, transformPoint } from '../../src/geometry/transform.ts';
import { normalize } from '../../src/geometry/vector.ts';
import { toObj } from './formats.ts';
import { moved, randomMotion, shuffled, solid, toStl } from './meshes.ts';
import { scratchFolder } from './run.ts';

export const EXPORTS = [
  { name: 'as built' },
  { name: 'refined and tilted', edge: 2.5, seed: 1 },
  { name: 'tilted, to six digits', seed: 2, digits: 6 },
  { name: 'refined, tiny, to six digits', edge: 4, seed: 3, digits: 6, size: 1e-5 },
  { name: 'huge', seed: 4, size: 1e5 },
];

/** Writes a solid to a file. `point` and `direction` carry the model's coordinates to the file's. */
export async function exported(build, { edge = 0, seed = 0, digits = 0, size = 1 } = {}) {
  const motion = compose(scaling(size), seed ? randomMotion(seededRandom(seed)) : IDENTITY);
  const made = await solid((kernel) => (edge ? build(kernel).refineToLength(edge) : build(kernel)));
  const mesh = shuffled(moved(made, motion), seed);
  const path = join(scratchFolder(), digits ? 'part.obj' : 'part.stl');
  writeFileSync(path, digits ? toObj(mesh, (x) => x.toPrecision(digits)) : toStl(mesh));
  return {
    path,
    size,
    point: (point) => transformPoint(motion, point),
    direction: (direction) => normalize(transformDirection(motion, direction)),
  };
}
