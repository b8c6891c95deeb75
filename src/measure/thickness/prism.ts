import { addScaled, type Vec3, vectorAt } from '../../geometry/vector.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { faceWidths, surfaceOf } from '../surface.ts';
import { Beam } from './beam.ts';
import { type Side, shareVertex, WALL_COSINE } from './reading.ts';

/** Room for a triangle cut by the sides of a region, and then again by a prism. */
const MOST_CORNERS = 128;

/**
 * Sweeps a face along its inward normal and cuts each opposite face to that prism. Depth is linear over such a
 * piece, so its least value is at a corner. The piece being visited is in the fields.
 */
export class Prism {
  face = -1;
  target = -1;
  /** The piece's least and greatest depth. */
  shallowest = Number.NaN;
  deepest = Number.NaN;
  /** Lower its `far` to pass over deeper pieces. */
  readonly beam: Beam;
  private near = Number.NaN;
  /** Four numbers a corner of the piece: x, y, z on the target, from the source's first corner, and depth. */
  private corners = new Float64Array(4 * MOST_CORNERS);
  private spare = new Float64Array(4 * MOST_CORNERS);
  private cornerCount = 0;
  private readonly source = new Float64Array(3 * MOST_CORNERS);
  private sideCount = 0;
  /** Four numbers a side of the prism: n and c, where the inside is n·x ≥ c, from the source's first corner. */
  private readonly sides = new Float64Array(4 * MOST_CORNERS);
  private readonly inward = new Float64Array(3);
  private readonly mesh: Mesh;
  private readonly side: Side;
  private readonly normals: Float64Array;
  private readonly widths: Float64Array;
  private readonly noise: number;
  private readonly onPiece: (prism: Prism) => void;

  constructor(mesh: Mesh, side: Side, onPiece: (prism: Prism) => void) {
    this.mesh = mesh;
    this.side = side;
    this.onPiece = onPiece;
    this.normals = surfaceOf(mesh).normals;
    this.noise = surfaceOf(mesh).noise;
    this.widths = faceWidths(mesh);
    this.beam = new Beam(mesh, (target) => this.cut(target));
  }

  /** Visits each piece between two depths, under the whole face or under a convex part of it. */
  sweep(face: number, near: number, far: number, part?: Vec3[]): void {
    const { positions, indices } = this.mesh;
    const { source, inward, normals, beam } = this;
    this.face = face;
    this.near = near;
    this.sideCount = part?.length ?? 3;
    if (part) for (let k = 0; k < part.length; k++) source.set(part[k], 3 * k);
    else
      for (let k = 0; k < 3; k++)
        for (let i = 0; i < 3; i++) source[3 * k + i] = positions[3 * indices[3 * face + k] + i];
    for (let axis = 0; axis < 3; axis++) inward[axis] = -this.side * normals[3 * face + axis];
    beam.aim(source, this.sideCount, -normals[3 * face], -normals[3 * face + 1], -normals[3 * face + 2], WALL_COSINE);
    for (let k = 0; k < this.sideCount; k++) this.addSide(k);
    const height = inward[0] * source[0] + inward[1] * source[1] + inward[2] * source[2];
    beam.bound(inward[0], inward[1], inward[2], height + near);
    if (far < Infinity) beam.bound(-inward[0], -inward[1], -inward[2], -height - far);
    beam.search(far);
  }

  /** The sides are drawn in by this much, so that a face which only touches one is not in the prism. */
  get inset(): number {
    return Math.min(this.noise, this.widths[this.face] / 64);
  }

  get direction(): Vec3 {
    return vectorAt(this.inward, 0);
  }

  /** The piece's corners, where they lie on the source face, and the depth at each. */
  outline(): { points: Vec3[]; depths: number[] } {
    const { corners, source, direction } = this;
    const [points, depths]: [Vec3[], number[]] = [[], []];
    for (let at = 0; at < 4 * this.cornerCount; at += 4) {
      const onTarget: Vec3 = [source[0] + corners[at], source[1] + corners[at + 1], source[2] + corners[at + 2]];
      points.push(addScaled(onTarget, direction, -corners[at + 3]));
      depths.push(corners[at + 3]);
    }
    return { points, depths };
  }

  /** The area that the piece covers on the source face. */
  area(): number {
    const { corners: c, inward } = this;
    let sum = 0;
    for (let at = 8; at < 4 * this.cornerCount; at += 4)
      for (let axis = 0; axis < 3; axis++) {
        const u = (axis + 1) % 3;
        const v = (axis + 2) % 3;
        sum +=
          inward[axis] * ((c[at - 4 + u] - c[u]) * (c[at + v] - c[v]) - (c[at - 4 + v] - c[v]) * (c[at + u] - c[u]));
      }
    return Math.abs(sum) / 2;
  }

  private addSide(k: number): void {
    const { source, normals, sides, face } = this;
    const from = 3 * k;
    const to = k + 1 === this.sideCount ? 0 : from + 3;
    const ex = source[to] - source[from];
    const ey = source[to + 1] - source[from + 1];
    const ez = source[to + 2] - source[from + 2];
    const x = normals[3 * face + 1] * ez - normals[3 * face + 2] * ey;
    const y = normals[3 * face + 2] * ex - normals[3 * face] * ez;
    const z = normals[3 * face] * ey - normals[3 * face + 1] * ex;
    const inset = this.inset * Math.sqrt(x * x + y * y + z * z);
    const offset = x * source[from] + y * source[from + 1] + z * source[from + 2] + inset;
    sides[4 * k] = x;
    sides[4 * k + 1] = y;
    sides[4 * k + 2] = z;
    sides[4 * k + 3] = offset - x * source[0] - y * source[1] - z * source[2];
    this.beam.bound(x, y, z, offset);
  }

  private cut(target: number): void {
    const { positions, indices } = this.mesh;
    const { normals, face, source, inward, sides, corners } = this;
    const cosine =
      normals[3 * face] * normals[3 * target] +
      normals[3 * face + 1] * normals[3 * target + 1] +
      normals[3 * face + 2] * normals[3 * target + 2];
    if (cosine > -WALL_COSINE) return;
    for (let k = 0; k < 3; k++) {
      const at = 3 * indices[3 * target + k];
      const x = positions[at] - source[0];
      const y = positions[at + 1] - source[1];
      const z = positions[at + 2] - source[2];
      corners[4 * k] = x;
      corners[4 * k + 1] = y;
      corners[4 * k + 2] = z;
      corners[4 * k + 3] = x * inward[0] + y * inward[1] + z * inward[2];
    }
    const { far } = this.beam;
    if (corners[3] >= far && corners[7] >= far && corners[11] >= far) return;
    if (corners[3] < this.near && corners[7] < this.near && corners[11] < this.near) return;
    for (let at = 0; at < 4 * this.sideCount; at += 4) if (this.isOutside(at)) return;
    this.cornerCount = 3;
    for (let at = 0; at < 4 * this.sideCount; at += 4)
      if (!this.keep(sides[at], sides[at + 1], sides[at + 2], sides[at + 3])) return;
    if (!this.keep(inward[0], inward[1], inward[2], this.near)) return;
    // Faces that meet at a corner are a knife edge or a point, unless the search is for faces that touch.
    if (this.near > 0 && shareVertex(indices, face, target)) return;
    if (far < Infinity && !this.keep(-inward[0], -inward[1], -inward[2], -far)) return;
    this.target = target;
    this.shallowest = Infinity;
    this.deepest = -Infinity;
    for (let at = 3; at < 4 * this.cornerCount; at += 4) {
      if (this.corners[at] < this.shallowest) this.shallowest = this.corners[at];
      if (this.corners[at] > this.deepest) this.deepest = this.corners[at];
    }
    this.onPiece(this);
  }

  /** Whether the uncut target lies wholly outside the side that starts at `at` in `sides`. */
  private isOutside(at: number): boolean {
    const { corners: c, sides } = this;
    const x = sides[at];
    const y = sides[at + 1];
    const z = sides[at + 2];
    const reach = Math.max(
      x * c[0] + y * c[1] + z * c[2],
      x * c[4] + y * c[5] + z * c[6],
      x * c[8] + y * c[9] + z * c[10],
    );
    return reach < sides[at + 3];
  }

  /** Cuts the piece to n·x ≥ offset, and tells whether any is left. */
  private keep(x: number, y: number, z: number, offset: number): boolean {
    const { corners, spare } = this;
    const end = 4 * this.cornerCount;
    let kept = 0;
    let previous = end - 4;
    let before = x * corners[previous] + y * corners[previous + 1] + z * corners[previous + 2] - offset;
    for (let at = 0; at < end; previous = at, at += 4) {
      const height = x * corners[at] + y * corners[at + 1] + z * corners[at + 2] - offset;
      if (before < 0 !== height < 0) {
        const share = before / (before - height);
        for (let i = 0; i < 4; i++)
          spare[kept++] = corners[previous + i] + share * (corners[at + i] - corners[previous + i]);
      }
      if (height >= 0) for (let i = 0; i < 4; i++) spare[kept++] = corners[at + i];
      before = height;
    }
    this.corners = spare;
    this.spare = corners;
    this.cornerCount = kept >> 2;
    return kept >= 12;
  }
}
