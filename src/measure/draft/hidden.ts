// The parts of faces that neither mould half reaches.
import { middleOf } from '../../geometry/polygon.ts';
import { RaySearch } from '../../geometry/rays.ts';
import { columnOf, invert, type Transform, transformDirection, transformPoint } from '../../geometry/transform.ts';
import { addScaled, times, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import { edgesOf, faceOf } from '../../mesh/edges.ts';
import { faceCentroid, faceTree } from '../../mesh/faces.ts';
import { faceCorners, type Mesh } from '../../mesh/mesh.ts';
import { type Surface, surfaceOf } from '../surface.ts';
import { cutIntoCells } from './cells.ts';
import type { Leaning } from './leaning.ts';
import { Outlines } from './outlines.ts';

const [CLEAR, SETTLED] = [1, 2];
/** A cell that has been cut along this many sheets in turn is cut along all the rest at once. */
const MOST_SHEETS_IN_TURN = 16;

class Shadows {
  readonly outlines: Outlines;
  private readonly solid: Mesh;
  private readonly leaning: Leaning;
  private readonly surface: Surface;
  private readonly epsilon: number;
  private readonly toMould: Transform;
  private readonly pull: Vec3;
  private readonly against: Vec3;
  private readonly rays: RaySearch;

  constructor(solid: Mesh, leaning: Leaning) {
    this.solid = solid;
    this.leaning = leaning;
    this.surface = surfaceOf(solid);
    this.epsilon = epsilonOf(solid);
    this.toMould = invert(leaning.frame);
    this.pull = columnOf(leaning.frame, 2);
    this.against = times(this.pull, -1);
    this.outlines = new Outlines(solid, leaning, this.surface.noise, this.epsilon);
    // A mould slides along an upright wall.
    this.rays = new RaySearch(faceTree(solid), (face) => leaning.sines[face] !== 0);
  }

  /** The sheets that stop each mould half that could reach a point of a face; null if one does reach it. */
  sheetsHiding(face: number, point: Vec3): number[] | null {
    const sine = this.leaning.sines[face];
    // An upright face is judged just outside itself.
    const from = sine === 0 ? addScaled(point, vectorAt(this.surface.normals, face), this.epsilon) : point;
    const sheet = this.sheetAlong(from, sine < 0 ? this.against : this.pull);
    if (sheet < 0) return null;
    if (sine !== 0) return [sheet];
    const other = this.sheetAlong(from, this.against);
    return other < 0 ? null : [sheet, other];
  }

  /** Null if no outline passes over the face, so that it is all hidden or all reached. */
  hiddenCellsOf(face: number): Vec3[][] | null {
    const { outlines, solid } = this;
    const { points } = this.leaning;
    const corners = faceCorners({ positions: points, indices: solid.indices }, face);
    outlines.moveTo(face, transformDirection(this.toMould, vectorAt(this.surface.normals, face)));
    if (!outlines.anyOver(corners)) return null;
    const hidden: Vec3[][] = [];
    this.collectHidden(face, corners, [], hidden);
    return hidden;
  }

  /** A ray that leaves material first began just inside a neighbouring wall, and is not stopped. */
  private sheetAlong(point: Vec3, way: Vec3): number {
    const hit = this.rays.firstHit(point, way, this.surface.noise);
    return hit && !hit.isLeaving ? this.outlines.sheets[hit.face] : -1;
  }

  /**
   * A sheet that hides a cell's middle hides all of it, unless its own outline crosses the cell. So whatever is stacked
   * behind that sheet need not be looked at. No outline of the sheets that are `done` crosses the cell.
   */
  private collectHidden(face: number, cell: Vec3[], done: number[], hidden: Vec3[][]): void {
    const { outlines } = this;
    const margin = 2 * this.surface.noise;
    const sheets = this.sheetsHidingCell(face, cell)?.filter((sheet) => !done.includes(sheet));
    if (sheets && done.length < MOST_SHEETS_IN_TURN) {
      const parts = sheets.length > 0 ? cutIntoCells(cell, outlines.over(cell, sheets), margin) : [cell];
      if (parts.length === 1) hidden.push(this.inWorld(cell));
      else for (const part of parts) this.collectHidden(face, part, done.concat(sheets), hidden);
      return;
    }
    const parts = cutIntoCells(cell, outlines.over(cell), margin);
    for (const part of parts)
      if (parts.length === 1 ? sheets : this.sheetsHidingCell(face, part)) hidden.push(this.inWorld(part));
  }

  private sheetsHidingCell(face: number, cell: Vec3[]): number[] | null {
    return this.sheetsHiding(face, transformPoint(this.leaning.frame, middleOf(cell)));
  }

  private inWorld(cell: Vec3[]): Vec3[] {
    return cell.map((corner) => transformPoint(this.leaning.frame, corner));
  }
}

/** The hidden parts of each face that has any, as convex polygons. */
export function hiddenCells(solid: Mesh, leaning: Leaning): Map<number, Vec3[][]> {
  const { sines } = leaning;
  const { isSliver } = surfaceOf(solid);
  const shadows = new Shadows(solid, leaning);
  const hidden = new Map<number, Vec3[][]>();
  const states = new Uint8Array(sines.length);
  for (let face = 0; face < sines.length; face++) {
    if (isSliver[face]) continue;
    const cells = shadows.hiddenCellsOf(face);
    if (!cells) states[face] = CLEAR;
    else if (cells.length > 0) hidden.set(face, cells);
  }

  // No outline passes over a clear face, so one ray decides for it and all the clear faces that adjoin it and lean its way.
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
