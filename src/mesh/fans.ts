import { shared } from '../geometry/arrays.ts';
import { edgesOf, nextInFace, previousInFace } from './edges.ts';
import { derived, vertexCount } from './mesh.ts';

/** How faces gather round each vertex. A fan is a set of them that is joined by edges at that vertex. */
export interface VertexFans {
  /** A corner at each vertex; −1 if only faces with a repeated vertex use it. */
  firstCorners: Int32Array;
  /** The number of faces at each vertex. */
  valences: Uint32Array;
  /** 1 for each vertex whose faces form several fans. */
  isPinched: Uint8Array;
  /** A corner of each fan that is not its vertex's first. */
  furtherCorners: Uint32Array;
}

export const vertexFans = derived((mesh): VertexFans => {
  const { indices } = mesh;
  const { across } = edgesOf(mesh);
  const firstCorners = shared(Int32Array, vertexCount(mesh)).fill(-1);
  const valences = shared(Uint32Array, vertexCount(mesh));
  const isPinched = shared(Uint8Array, vertexCount(mesh));
  const further: number[] = [];
  const isSeen = new Uint8Array(indices.length);
  const stack = new Uint32Array(indices.length);
  for (let seed = 0; seed < indices.length; seed++) {
    if (isSeen[seed] || across[seed] < 0) continue;
    const vertex = indices[seed];
    if (firstCorners[vertex] < 0) firstCorners[vertex] = seed;
    else {
      isPinched[vertex] = 1;
      further.push(seed);
    }
    isSeen[seed] = 1;
    stack[0] = seed;
    for (let size = 1; size > 0; valences[vertex]++) {
      const corner = stack[--size];
      for (let side = 0; side < 2; side++) {
        const other = across[side === 0 ? corner : previousInFace(corner)];
        const neighbour = indices[other] === vertex ? other : nextInFace(other);
        if (isSeen[neighbour]) continue;
        isSeen[neighbour] = 1;
        stack[size++] = neighbour;
      }
    }
  }
  return { firstCorners, valences, isPinched, furtherCorners: Uint32Array.from(further) };
});
