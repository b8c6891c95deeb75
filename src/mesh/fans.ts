import { cleared, shared } from '../geometry/arrays.ts';
import { startInParallel, type Task } from '../geometry/threads.ts';
import { edgesOf, nextInFace, previousInFace } from './edges.ts';
import { derivedAhead, vertexCount } from './mesh.ts';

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

type FanSearch = Omit<VertexFans, 'furtherCorners'> & { indices: Uint32Array; across: Int32Array; marks: Uint8Array };

const SEEN = 1;
const STARTS_FURTHER_FAN = 2;

/** Floods each fan in turn. It cannot be split, but another thread can do all of it. */
export const fansTask: Task<FanSearch> = {
  name: 'vertex fans',
  run({ indices, across, firstCorners, valences, isPinched, marks }) {
    const stack = new Uint32Array(indices.length);
    for (let seed = 0; seed < indices.length; seed++) {
      if (marks[seed] || across[seed] < 0) continue;
      const vertex = indices[seed];
      if (firstCorners[vertex] < 0) firstCorners[vertex] = seed;
      else isPinched[vertex] = 1;
      marks[seed] = isPinched[vertex] ? STARTS_FURTHER_FAN : SEEN;
      stack[0] = seed;
      for (let size = 1; size > 0; valences[vertex]++) {
        const corner = stack[--size];
        for (let side = 0; side < 2; side++) {
          const other = across[side === 0 ? corner : previousInFace(corner)];
          const neighbour = indices[other] === vertex ? other : nextInFace(other);
          if (marks[neighbour]) continue;
          marks[neighbour] = SEEN;
          stack[size++] = neighbour;
        }
      }
    }
  },
};

export const vertexFans = derivedAhead((mesh) => {
  const { indices } = mesh;
  const fans = {
    firstCorners: shared(Int32Array, vertexCount(mesh)).fill(-1),
    valences: cleared(Uint32Array, vertexCount(mesh)),
    isPinched: cleared(Uint8Array, vertexCount(mesh)),
  };
  const marks = cleared(Uint8Array, indices.length);
  const finish = startInParallel(
    fansTask,
    { ...fans, indices, across: edgesOf(mesh).across, marks },
    indices.length,
    indices.length,
  );
  return (): VertexFans => {
    finish();
    const further: number[] = [];
    for (
      let corner = marks.indexOf(STARTS_FURTHER_FAN);
      corner >= 0;
      corner = marks.indexOf(STARTS_FURTHER_FAN, corner + 1)
    )
      further.push(corner);
    return { ...fans, furtherCorners: Uint32Array.from(further) };
  };
});
