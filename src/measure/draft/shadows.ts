// The parts of one face that neither mould half reaches.
import type { Bvh } from '../../geometry/bvh.ts';
import { middleOf } from '../../geometry/polygon.ts';
import { RaySearch } from '../../geometry/rays.ts';
import { columnOf, invert, type Transform, transformDirection, transformPoint } from '../../geometry/transform.ts';
import { addScaled, times, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { faceCorners } from '../../mesh/mesh.ts';
import type { Surface } from '../surface.ts';
import { cutIntoCells } from './cells.ts';
import type { Leaning } from './leaning.ts';
import { OutlineSearch, type Outlines } from './outlines.ts';

/** A cell that has been cut along this many sheets in turn is cut along all the rest at once. */
const MOST_SHEETS_IN_TURN = 16;

/** A solid in its mould, as data that a thread can take. */
export interface Moulding {
  tree: Bvh;
  surface: Surface;
  leaning: Leaning;
  outlines: Outlines;
  epsilon: number;
}

export class Shadows {
  private readonly moulding: Moulding;
  private readonly outlines: OutlineSearch;
  private readonly toMould: Transform;
  private readonly pull: Vec3;
  private readonly against: Vec3;
  private readonly rays: RaySearch;

  constructor(moulding: Moulding) {
    const { tree, surface, leaning, outlines, epsilon } = moulding;
    this.moulding = moulding;
    this.toMould = invert(leaning.frame);
    this.pull = columnOf(leaning.frame, 2);
    this.against = times(this.pull, -1);
    this.outlines = new OutlineSearch(outlines, surface.noise, epsilon);
    // A mould slides along an upright wall.
    this.rays = new RaySearch(tree, (face) => leaning.sines[face] !== 0);
  }

  /** The sheets that stop each mould half that could reach a point of a face; null if one does reach it. */
  sheetsHiding(face: number, point: Vec3): number[] | null {
    const sine = this.moulding.leaning.sines[face];
    // An upright face is judged just outside itself.
    const from =
      sine === 0 ? addScaled(point, vectorAt(this.moulding.surface.normals, face), this.moulding.epsilon) : point;
    const sheet = this.sheetAlong(from, sine < 0 ? this.against : this.pull);
    if (sheet < 0) return null;
    if (sine !== 0) return [sheet];
    const other = this.sheetAlong(from, this.against);
    return other < 0 ? null : [sheet, other];
  }

  /** Null if no outline passes over the face, so that it is all hidden or all reached. */
  hiddenCellsOf(face: number): Vec3[][] | null {
    const { outlines } = this;
    const { points } = this.moulding.leaning;
    const corners = faceCorners({ positions: points, indices: this.moulding.tree.indices }, face);
    outlines.moveTo(face, transformDirection(this.toMould, vectorAt(this.moulding.surface.normals, face)));
    if (!outlines.anyOver(corners)) return null;
    const hidden: Vec3[][] = [];
    this.collectHidden(face, corners, [], hidden);
    return hidden;
  }

  /** A ray that leaves material first began just inside a neighbouring wall, and is not stopped. */
  private sheetAlong(point: Vec3, way: Vec3): number {
    const hit = this.rays.firstHit(point, way, this.moulding.surface.noise);
    return hit && !hit.isLeaving ? this.moulding.outlines.sheets[hit.face] : -1;
  }

  /**
   * A sheet that hides a cell's middle hides all of it, unless its own outline crosses the cell. So whatever is stacked
   * behind that sheet need not be looked at. No outline of the sheets that are `done` crosses the cell.
   */
  private collectHidden(face: number, cell: Vec3[], done: number[], hidden: Vec3[][]): void {
    const { outlines } = this;
    const margin = 2 * this.moulding.surface.noise;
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
    return this.sheetsHiding(face, transformPoint(this.moulding.leaning.frame, middleOf(cell)));
  }

  private inWorld(cell: Vec3[]): Vec3[] {
    return cell.map((corner) => transformPoint(this.moulding.leaning.frame, corner));
  }
}
