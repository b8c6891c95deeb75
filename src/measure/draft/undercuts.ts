// The surface that neither mould half reaches.
import { boxDiagonal, emptyBox, growBox, placeOf } from '../../geometry/box.ts';
import { polygonArea } from '../../geometry/polygon.ts';
import { RaySearch } from '../../geometry/rays.ts';
import { columnOf, invert, transformDirection, transformPoint } from '../../geometry/transform.ts';
import { add, addScaled, times, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import { edgesOf, faceOf } from '../../mesh/edges.ts';
import { faceTree } from '../../mesh/faces.ts';
import { faceCorners, type Mesh } from '../../mesh/mesh.ts';
import { facePatches } from '../../mesh/patches.ts';
import type { Place } from '../../report/report.ts';
import { surfaceOf } from '../surface.ts';
import { cutIntoCells } from './cells.ts';
import type { Leaning } from './leaning.ts';
import { Outlines } from './outlines.ts';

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

const [CLEAR, SETTLED] = [1, 2];

const middleOf = (polygon: Vec3[]): Vec3 => times(polygon.reduce(add), 1 / polygon.length);

/** The hidden parts of each face that has any. */
function hiddenCells(solid: Mesh, leaning: Leaning): Map<number, Vec3[][]> {
  const { frame, points, sines } = leaning;
  const { normals, isSliver, noise } = surfaceOf(solid);
  const epsilon = epsilonOf(solid);
  const toMould = invert(frame);
  const [pull, against] = [columnOf(frame, 2), times(columnOf(frame, 2), -1)];
  const outlines = new Outlines(solid, leaning, noise);
  // A mould slides along an upright wall. A ray that leaves material first began just inside a neighbouring wall.
  const rays = new RaySearch(faceTree(solid), (face) => sines[face] !== 0);
  const isBlocked = (point: Vec3, way: Vec3): boolean => rays.firstHit(point, way, noise)?.isLeaving === false;
  const isHidden = (point: Vec3, way: number): boolean =>
    (way < 0 || isBlocked(point, pull)) && (way > 0 || isBlocked(point, against));

  /** An upright face is judged just outside itself. */
  const standOff = (face: number, point: Vec3): Vec3 =>
    sines[face] === 0 ? addScaled(point, vectorAt(normals, face), epsilon) : point;

  const hidden = new Map<number, Vec3[][]>();
  const states = new Uint8Array(sines.length);
  for (let face = 0; face < sines.length; face++) {
    if (isSliver[face]) continue;
    const way = Math.sign(sines[face]);
    const normal = transformDirection(toMould, vectorAt(normals, face));
    const segments = way === 0 ? outlines.through(face, normal, epsilon) : outlines.over(face, normal);
    if (segments.length === 0) {
      states[face] = CLEAR;
      continue;
    }
    const corners = [0, 1, 2].map((k) => vectorAt(points, solid.indices[3 * face + k]));
    const cells = cutIntoCells(corners, segments, 2 * noise)
      .map((cell) => cell.map((corner) => transformPoint(frame, corner)))
      .filter((cell) => isHidden(standOff(face, middleOf(cell)), way));
    if (cells.length > 0) hidden.set(face, cells);
  }

  // No outline passes over a clear face, so one ray decides for it and all the clear faces that adjoin it and lean its way.
  const { across } = edgesOf(solid);
  for (let seed = 0; seed < states.length; seed++) {
    if (states[seed] !== CLEAR) continue;
    const areHidden = isHidden(standOff(seed, middleOf(faceCorners(solid, seed))), Math.sign(sines[seed]));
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

function undercutOf(faces: Uint32Array, hidden: Map<number, Vec3[][]>): Undercut {
  const box = emptyBox();
  const cells: Vec3[][] = [];
  let moment: Vec3 = [0, 0, 0];
  const faceAreas = Array.from(faces, (face) => {
    let faceArea = 0;
    for (const cell of hidden.get(face) ?? []) {
      cells.push(cell);
      for (const corner of cell) growBox(box, corner);
      for (let i = 2; i < cell.length; i++) {
        const triangle = [cell[0], cell[i - 1], cell[i]];
        const share = polygonArea(triangle);
        faceArea += share;
        moment = addScaled(moment, middleOf(triangle), share);
      }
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
