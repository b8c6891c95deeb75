// The surface that neither mould half reaches.
import { boxDiagonal, emptyBox, growBox, placeOf } from '../../geometry/box.ts';
import { addMoment } from '../../geometry/polygon.ts';
import { times, type Vec3 } from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { facePatches } from '../../mesh/patches.ts';
import type { Place } from '../../report/report.ts';
import { hiddenCells } from './hidden.ts';
import type { Leaning } from './leaning.ts';

/** A connected piece of hidden surface. */
export interface Undercut extends Place {
  /** The faces that are wholly or partly hidden. */
  faces: Uint32Array;
  /** The hidden parts themselves, as convex polygons, and the hidden area of each face. */
  cells: Vec3[][];
  faceAreas: number[];
  area: number;
  /** The diagonal of its box. */
  extent: number;
}

function undercutOf(faces: Uint32Array, hidden: Map<number, Vec3[][]>): Undercut {
  const box = emptyBox();
  const cells: Vec3[][] = [];
  const moment: Vec3 = [0, 0, 0];
  const faceAreas = Array.from(faces, (face) => {
    let faceArea = 0;
    for (const cell of hidden.get(face) ?? []) {
      cells.push(cell);
      for (const corner of cell) growBox(box, corner);
      faceArea += addMoment(moment, cell);
    }
    return faceArea;
  });
  const area = faceAreas.reduce((sum, each) => sum + each, 0);
  return { faces, cells, faceAreas, area, extent: boxDiagonal(box), ...placeOf(box, times(moment, 1 / area)) };
}

/** Largest first. A strip no wider than ε, as where an overhang ends flush with a hole below it, is left out. */
export function findUndercuts(solid: Mesh, leaning: Leaning): Undercut[] {
  const hidden = hiddenCells(solid, leaning);
  return facePatches(solid, Uint32Array.from(hidden.keys()).sort())
    .map((faces) => undercutOf(faces, hidden))
    .filter(({ area, extent }) => area > epsilonOf(solid) * extent)
    .sort((a, b) => b.area - a.area);
}
