// The parts of faces that neither mould half reaches.
import { shared } from '../../geometry/arrays.ts';
import { inParallel, type Task } from '../../geometry/threads.ts';
import { type Vec3, vectorAt } from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import { edgesOf, faceOf } from '../../mesh/edges.ts';
import { faceCentroid, faceTree } from '../../mesh/faces.ts';
import { faceCorners, type Mesh } from '../../mesh/mesh.ts';
import { surfaceOf } from '../surface.ts';
import type { Leaning } from './leaning.ts';
import { outlinesOf } from './outlines.ts';
import { type Moulding, Shadows } from './shadows.ts';

/** No outline passes over a clear face. A face whose cells found no room is cut again by the caller. */
const [SETTLED, CLEAR, NO_ROOM] = [0, 1, 2];
const FACES_A_CHUNK = 2048;
/** Room in the store, for each face and in all. Pages that are never written cost nothing. */
const [POINTS_A_FACE, MOST_POINTS] = [16, 2 ** 25];

interface Cutting {
  moulding: Moulding;
  states: Uint8Array;
  /** Each chunk's cells, as points: first one that holds the face and the number of corners, then the corners. */
  store: Float64Array;
  pointsAFace: number;
}

export const hiddenCellsTask: Task<Cutting> = {
  name: 'hidden cells',
  run({ moulding, states, store, pointsAFace }, start, end) {
    const shadows = new Shadows(moulding);
    let next = pointsAFace * start;
    for (let face = start; face < end; face++) {
      const cells = moulding.surface.isSliver[face] ? [] : shadows.hiddenCellsOf(face);
      if (!cells) states[face] = CLEAR;
      else if (cells.reduce((sum, cell) => sum + 1 + cell.length, next) >= pointsAFace * end) states[face] = NO_ROOM;
      else
        for (const cell of cells) {
          store[3 * next] = face;
          store[3 * next++ + 1] = cell.length;
          for (const corner of cell) store.set(corner, 3 * next++);
        }
    }
  },
};

function storedCells({ states, store, pointsAFace }: Cutting): Map<number, Vec3[][]> {
  const hidden = new Map<number, Vec3[][]>();
  for (let start = 0; start < states.length; start += FACES_A_CHUNK)
    for (let next = pointsAFace * start; store[3 * next + 1] > 0;) {
      const [face, count] = vectorAt(store, next++);
      const cell: Vec3[] = [];
      while (cell.length < count) cell.push(vectorAt(store, next++));
      hidden.getOrInsert(face, []).push(cell);
    }
  return hidden;
}

/** The hidden parts of each face that has any, as convex polygons. */
export function hiddenCells(solid: Mesh, leaning: Leaning): Map<number, Vec3[][]> {
  const { sines } = leaning;
  const outlines = outlinesOf(solid, leaning);
  const moulding = { tree: faceTree(solid), surface: surfaceOf(solid), leaning, outlines, epsilon: epsilonOf(solid) };
  const states = shared(Uint8Array, sines.length);
  const pointsAFace = Math.min(POINTS_A_FACE, Math.ceil(MOST_POINTS / sines.length));
  const cutting = { moulding, states, store: shared(Float64Array, 3 * pointsAFace * sines.length), pointsAFace };
  inParallel(hiddenCellsTask, cutting, sines.length, FACES_A_CHUNK);
  const hidden = storedCells(cutting);
  const shadows = new Shadows(moulding);
  for (let face = states.indexOf(NO_ROOM); face >= 0; face = states.indexOf(NO_ROOM, face + 1))
    hidden.set(face, shadows.hiddenCellsOf(face) ?? []);

  // One ray decides for a clear face, and for all the clear faces that adjoin it and lean its way.
  const { across } = edgesOf(solid);
  for (let seed = 0; seed < states.length; seed++) {
    if (states[seed] !== CLEAR) continue;
    const areHidden = shadows.sheetsHiding(seed, faceCentroid(solid, seed)) !== null;
    const waiting = [seed];
    states[seed] = SETTLED;
    for (let face = waiting.pop(); face !== undefined; face = waiting.pop()) {
      if (areHidden) hidden.set(face, [faceCorners(solid, face)]);
      for (let halfEdge = 3 * face; halfEdge < 3 * face + 3; halfEdge++) {
        const neighbour = faceOf(across[halfEdge]);
        if (states[neighbour] !== CLEAR || Math.sign(sines[neighbour]) !== Math.sign(sines[seed])) continue;
        states[neighbour] = SETTLED;
        waiting.push(neighbour);
      }
    }
  }
  return hidden;
}
