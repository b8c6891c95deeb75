// Every place where a wall, or a gap, is under a limit.
import { type Box, boxesOverlap, emptyBox, growBox, mergeBox, padBox, placeOf } from '../../geometry/box.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { addMoment } from '../../geometry/polygon.ts';
import { add, addScaled, midpoint, normalize, subtract, times, type Vec3 } from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import { type Mesh, vertexCount } from '../../mesh/mesh.ts';
import type { Selection } from '../../mesh/region.ts';
import type { Place } from '../../report/report.ts';
import { gapPieces, type Piece, thinPieces } from './pieces.ts';
import type { Reading } from './reading.ts';

/** A connected piece of wall. Its box holds both sides, and its centre is that of its area, inside the wall. */
export interface ThinPatch extends Place {
  /** The faces on both sides that are wholly or partly thin. */
  faces: Uint32Array;
  /** Of one side of the wall. It is 0 for a neck or a ridge, which is a line. */
  area: number;
  /** The thinnest reading in it. */
  least: Reading;
  /** The unit vector across the wall at that reading. */
  direction: Vec3;
  /** The thin surface itself, as convex polygons. Along a neck or ridge they are segments. */
  outlines: Vec3[][];
  /** The thinnest reading from each outline. */
  readings: Reading[];
}

function boxOf({ outline, reading }: Piece): Box {
  const box = emptyBox();
  const through = subtract(reading.points[1], reading.points[0]);
  for (const corner of outline) {
    growBox(box, corner);
    growBox(box, add(corner, through));
  }
  return box;
}

/** Pieces join where their faces meet and their boxes do too, so two thin places on one large face stay apart. */
function groupPieces(mesh: Mesh, pieces: Piece[], boxes: Box[]): number[][] {
  const sets = new DisjointSets(pieces.length);
  const margin = epsilonOf(mesh);
  const atVertex = new Array<{ piece: number; box: Box }[] | undefined>(vertexCount(mesh)).fill(undefined);
  for (const [piece, { reading }] of pieces.entries()) {
    const box = padBox(boxes[piece], margin);
    for (const face of reading.faces)
      for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
        const vertex = mesh.indices[corner];
        let isJoined = false;
        atVertex[vertex] ??= [];
        for (const other of atVertex[vertex])
          if (boxesOverlap(box, other.box)) {
            sets.join(piece, other.piece);
            mergeBox(other.box, box);
            isJoined = true;
          }
        if (!isJoined) atVertex[vertex].push({ piece, box: padBox(box, 0) });
      }
  }
  const groups: number[][] = pieces.map(() => []);
  for (let piece = 0; piece < pieces.length; piece++) groups[sets.find(piece)].push(piece);
  return groups.filter((group) => group.length > 0);
}

function patchOf(pieces: Piece[], boxes: Box[]): ThinPatch {
  const box = emptyBox();
  for (const each of boxes) mergeBox(box, each);
  let { reading: least } = pieces[0];
  let area = 0;
  let moment: Vec3 = [0, 0, 0];
  const faces = new Set<number>();
  for (const { reading, outline } of pieces) {
    if (reading.thickness < least.thickness) least = reading;
    faces.add(reading.faces[0]).add(reading.faces[1]);
    const share = addMoment(moment, outline);
    area += share;
    moment = addScaled(moment, subtract(reading.points[1], reading.points[0]), share / 2);
  }
  return {
    ...placeOf(box, area > 0 ? times(moment, 1 / area) : midpoint(...least.points)),
    faces: Uint32Array.from(faces).sort(),
    area: area / 2,
    least,
    direction: normalize(subtract(least.points[1], least.points[0])),
    outlines: pieces.map(({ outline }) => outline),
    readings: pieces.map(({ reading }) => reading),
  };
}

function patchesOf(solid: Mesh, pieces: Piece[]): ThinPatch[] {
  const boxes = pieces.map(boxOf);
  return groupPieces(solid, pieces, boxes)
    .map((group) =>
      patchOf(
        group.map((piece) => pieces[piece]),
        group.map((piece) => boxes[piece]),
      ),
    )
    .sort((a, b) => a.least.thickness - b.least.thickness);
}

/** Every wall of a solid from `wallSolid` that is under a limit by more than rounding, however small; thinnest first. */
export function thinPatches(solid: Mesh, limit: number, selection?: Selection): ThinPatch[] {
  return patchesOf(solid, thinPieces(solid, limit - epsilonOf(solid), selection));
}

/** The same search run outward: every slot or gap, within a body or between two, that is under a limit. */
export function narrowGaps(solid: Mesh, limit: number): ThinPatch[] {
  return patchesOf(solid, gapPieces(solid, limit - epsilonOf(solid)));
}
