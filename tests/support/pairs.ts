// Solids to compare, and two exports of them that share no triangles.
import { determinant, IDENTITY } from '../../src/geometry/transform.ts';
import { insideOut, moved, shuffled, solid } from './meshes.ts';
import { block } from './parts.ts';
import { savedAsStl } from './run.ts';

export const drill = ({ Manifold }, radius, x, y) => Manifold.cylinder(40, radius, radius, 24).translate([x, y, -20]);
export const plate = (kernel) => block(kernel, [-40, -25, 0], [40, 25, 5]).subtract(drill(kernel, 2, 32, 17));

export const SOLIDS = {
  plate,
  bracket: (kernel) =>
    block(kernel, [0, 0, 0], [60, 30, 4])
      .add(block(kernel, [0, 0, 0], [4, 22, 40]))
      .subtract(drill(kernel, 4, 45, 10)),
  cube: (kernel) => block(kernel, [-10, -10, -10], [10, 10, 10]),
  flange: (kernel) =>
    [0, 1, 2, 3, 4, 5].reduce(
      (part, i) => part.subtract(drill(kernel, 3, 22, 0).rotate([0, 0, 60 * i])),
      kernel.Manifold.cylinder(6, 30, 30, 48).add(kernel.Manifold.cylinder(14, 12, 12, 48)),
    ),
  ball: ({ Manifold }) => Manifold.sphere(20, 16),
  rod: ({ Manifold }) => Manifold.cylinder(200, 1.5, 1.5, 12),
};

/** A solid under any map, shuffled and rounded to float32. With `edge`, in smaller triangles. */
export async function stlOf(build, map = IDENTITY, edge = 0) {
  const made = moved(await solid((kernel) => (edge ? build(kernel).refineToLength(edge) : build(kernel))), map);
  return savedAsStl(shuffled(determinant(map) < 0 ? insideOut(made) : made, edge));
}
