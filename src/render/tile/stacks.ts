import { shared } from '../../geometry/arrays.ts';
import { derived } from '../../mesh/mesh.ts';
import { firstCopies } from '../../mesh/repeats.ts';

/** The mesh's indices, with the copies in a tall stack of one triangle shrunk to a point: each would fill a tile again. */
export const indicesWithoutStacks = derived((mesh): Uint32Array => {
  const firsts = firstCopies(mesh);
  if (!firsts) return mesh.indices;
  const indices = shared(Uint32Array, mesh.indices.length);
  indices.set(mesh.indices);
  for (const [face, first] of firsts.entries())
    if (first !== face) indices.fill(indices[3 * face], 3 * face, 3 * face + 3);
  return indices;
});
