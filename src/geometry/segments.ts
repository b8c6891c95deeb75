import { shared } from './arrays.ts';
import { type Bvh, buildBvh } from './bvh.ts';

/** A tree over segments, six numbers each. Segment i is face i, a triangle of no area, so every search serves. */
export function segmentTree(ends: ArrayLike<number>): Bvh {
  const positions = shared(Float64Array, ends.length);
  positions.set(ends);
  const indices = shared(Uint32Array, ends.length / 2);
  for (let i = 0; 3 * i < indices.length; i++) {
    indices[3 * i] = indices[3 * i + 2] = 2 * i;
    indices[3 * i + 1] = 2 * i + 1;
  }
  return buildBvh({ positions, indices });
}
