// Every place where a wall, or a gap, is under a limit.
import { type Groups, groupAt, groupBy } from '../../geometry/arrays.ts';
import { type Box, emptyBox, growBox, placeOf, squaredBoxGap } from '../../geometry/box.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { addMoment } from '../../geometry/polygon.ts';
import { addScaled, midpoint, normalize, subtract, times, type Vec3 } from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import { type Mesh, vertexCount } from '../../mesh/mesh.ts';
import type { Selection } from '../../mesh/region.ts';
import type { Place } from '../../report/report.ts';
import { type Piece, thinPieces } from './pieces.ts';
import type { Reading, Side } from './reading.ts';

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

/** Six numbers a piece: the least x, y and z of both its sides, then the greatest. */
function boxesOf(pieces: Piece[]): Float64Array {
  const boxes = new Float64Array(6 * pieces.length);
  pieces.forEach(({ outline, reading: { points } }, piece) => {
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let k = 0; k < outline.length; k++) {
        low = Math.min(low, outline[k][axis]);
        high = Math.max(high, outline[k][axis]);
      }
      const through = points[1][axis] - points[0][axis];
      boxes[6 * piece + axis] = low + Math.min(through, 0);
      boxes[6 * piece + 3 + axis] = high + Math.max(through, 0);
    }
  });
  return boxes;
}

/** Pieces join where their faces meet and their boxes do too, so two thin places on one large face stay apart. */
function groupPieces(mesh: Mesh, pieces: Piece[], boxes: Float64Array): Groups {
  const sets = new DisjointSets(pieces.length);
  const squaredReach = (2 * epsilonOf(mesh)) ** 2;
  // Each vertex has a linked list of clusters. A cluster is one of its pieces, and a box round all of them.
  const latest = new Int32Array(vertexCount(mesh)).fill(-1);
  const [earlier, members]: number[][] = [[], []];
  const clusterBoxes = new Float64Array(6 * boxes.length);
  const addAt = (vertex: number, piece: number): void => {
    let isJoined = false;
    for (let cluster = latest[vertex]; cluster >= 0; cluster = earlier[cluster]) {
      if (squaredBoxGap(boxes, piece, clusterBoxes, cluster) > squaredReach) continue;
      sets.join(piece, members[cluster]);
      for (let own = 6 * piece, at = 6 * cluster, end = at + 3; at < end; own++, at++) {
        clusterBoxes[at] = Math.min(clusterBoxes[at], boxes[own]);
        clusterBoxes[at + 3] = Math.max(clusterBoxes[at + 3], boxes[own + 3]);
      }
      isJoined = true;
    }
    if (isJoined) return;
    for (let k = 0; k < 6; k++) clusterBoxes[6 * members.length + k] = boxes[6 * piece + k];
    earlier.push(latest[vertex]);
    latest[vertex] = members.push(piece) - 1;
  };
  pieces.forEach(({ reading: { faces } }, piece) => {
    for (let k = 0; k < 3; k++) {
      addAt(mesh.indices[3 * faces[0] + k], piece);
      addAt(mesh.indices[3 * faces[1] + k], piece);
    }
  });
  return groupBy(
    new Int32Array(pieces.length).map((_, piece) => sets.find(piece)),
    pieces.length,
  );
}

function patchOf(pieces: Piece[], box: Box): ThinPatch {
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

function patchesUnder(solid: Mesh, side: Side, limit: number, selection?: Selection): ThinPatch[] {
  const pieces = thinPieces(solid, side, limit - epsilonOf(solid), selection);
  const boxes = boxesOf(pieces);
  const groups = groupPieces(solid, pieces, boxes);
  const patches: ThinPatch[] = [];
  for (let group = 0; group < pieces.length; group++) {
    if (groups.starts[group] === groups.starts[group + 1]) continue;
    const box = emptyBox();
    const members = Array.from(groupAt(groups, group), (piece) => {
      growBox(box, boxes, 2 * piece);
      growBox(box, boxes, 2 * piece + 1);
      return pieces[piece];
    });
    patches.push(patchOf(members, box));
  }
  return patches.sort((a, b) => a.least.thickness - b.least.thickness);
}

/** Every wall of a solid from `wallSolid` that is under a limit by more than rounding, however small; thinnest first. */
export function thinPatches(solid: Mesh, limit: number, selection?: Selection): ThinPatch[] {
  return patchesUnder(solid, 1, limit, selection);
}

/** The same search run outward: every slot or gap, within a body or between two, that is under a limit. */
export function narrowGaps(solid: Mesh, limit: number): ThinPatch[] {
  return patchesUnder(solid, -1, limit);
}
