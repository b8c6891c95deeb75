import { type Groups, groupBy, shared } from '../../geometry/arrays.ts';
import { type Bvh, buildBvh } from '../../geometry/bvh.ts';
import { reachOfNode } from '../../geometry/bvh-bounds.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { addScaled, dot, subtract, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { edgesOf, faceOf, nextInFace } from '../../mesh/edges.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { hasVertex } from '../thickness/reading.ts';
import type { Segment } from './cells.ts';
import type { Leaning } from './leaning.ts';

/** The first planes of a search are the sides of a level box: −x, +x, −y, +y. */
const BOX_PLANES = 4;
/** A sheet with no more edges round it than this is searched without the tree. */
const FEW_EDGES = 24;

/**
 * The edges between faces that lean different ways, in the mould's frame. Whether a mould half reaches a point can
 * change only where one of these passes over or under it.
 */
export interface Outlines {
  /** Each face's sheet: the faces that are joined to it and lean its way. */
  sheets: Int32Array;
  /** The sheets on the two sides of each edge, and by sheet, their places in that list. */
  sheetsBeside: Int32Array;
  sidesBySheet: Groups;
  /** Each edge is a triangle of no area, so that the usual tree serves. */
  tree: Bvh;
  /** Of the solid's faces. */
  indices: Uint32Array;
  sines: Float64Array;
}

export function outlinesOf(solid: Mesh, { points, sines }: Leaning): Outlines {
  const { across } = edgesOf(solid);
  const sets = new DisjointSets(sines.length);
  const edges: number[] = [];
  for (let halfEdge = 0; halfEdge < across.length; halfEdge++) {
    if (across[halfEdge] < halfEdge) continue;
    const face = faceOf(halfEdge);
    const other = faceOf(across[halfEdge]);
    if (Math.sign(sines[face]) === Math.sign(sines[other])) sets.join(face, other);
    else edges.push(halfEdge);
  }
  const sheets = shared(Int32Array, sines.length);
  for (let face = 0; face < sheets.length; face++) sheets[face] = sets.find(face);
  const sheetsBeside = shared(Int32Array, 2 * edges.length);
  const ends = shared(Uint32Array, 3 * edges.length);
  edges.forEach((halfEdge, edge) => {
    ends[3 * edge] = ends[3 * edge + 2] = solid.indices[halfEdge];
    ends[3 * edge + 1] = solid.indices[nextInFace(halfEdge)];
    sheetsBeside[2 * edge] = sheets[faceOf(halfEdge)];
    sheetsBeside[2 * edge + 1] = sheets[faceOf(across[halfEdge])];
  });
  const tree = buildBvh({ positions: points, indices: ends });
  return {
    sheets,
    sheetsBeside,
    sidesBySheet: groupBy(sheetsBeside, sines.length),
    tree,
    indices: solid.indices,
    sines,
  };
}

/** Finds the outlines that pass over the cells of one face after another. */
export class OutlineSearch {
  private readonly outlines: Outlines;
  private readonly margin: number;
  private readonly standOff: number;
  /** Four numbers a plane: n and c, where the space searched is n·x ≥ c. */
  private readonly planes: number[] = [];
  private planeCount = 0;
  private face = -1;
  private normal: Vec3 = [0, 0, 0];
  private found: Segment[] = [];
  /** The only sheet that a search is for, or −1, and how many segments it may stop at. */
  private sheet = -1;
  private wanted = 0;

  /** An upright face is judged `standOff` outside itself. */
  constructor(outlines: Outlines, margin: number, standOff: number) {
    this.outlines = outlines;
    this.margin = margin;
    this.standOff = standOff;
  }

  /** The next searches are for cells of this face. Its normal is in the mould's frame. */
  moveTo(face: number, normal: Vec3): void {
    this.face = face;
    this.normal = normal;
  }

  anyOver(cell: Vec3[]): boolean {
    this.start(cell, 1);
    this.search(-1);
    return this.found.length > 0;
  }

  /**
   * The parts of outlines, other than the face's own sides, that lie over a cell that leans up or under one that leans
   * down. For an upright one, a short level segment square to it wherever an outline passes it.
   */
  over(cell: Vec3[], sheets = [-1]): Segment[] {
    this.start(cell, Infinity);
    for (const sheet of sheets) this.search(sheet);
    return this.found;
  }

  private start(cell: Vec3[], wanted: number): void {
    const { normal, margin, standOff } = this;
    const way = Math.sign(this.outlines.sines[this.face]);
    this.wanted = wanted;
    this.found = [];
    this.startAround(cell, way === 0 ? 2 * standOff : 0);
    const height = dot(normal, cell[0]);
    if (way === 0) {
      this.bound(normal[0], normal[1], normal[2], height + margin + (7 / 8) * standOff);
      this.bound(-normal[0], -normal[1], -normal[2], -height + margin - (9 / 8) * standOff);
      return;
    }
    for (let k = 0; k < cell.length; k++) {
      const from = cell[k];
      const to = cell[(k + 1) % cell.length];
      const x = way * (from[1] - to[1]);
      const y = way * (to[0] - from[0]);
      const length = Math.sqrt(x * x + y * y);
      // A side that a cut has left this short has no sure direction.
      if (length > margin / 1024) this.bound(x / length, y / length, 0, (x * from[0] + y * from[1]) / length);
    }
    this.bound(normal[0], normal[1], normal[2], height);
  }

  private startAround(cell: Vec3[], reach: number): void {
    this.planeCount = 0;
    for (let axis = 0; axis < 2; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let k = 0; k < cell.length; k++) {
        low = Math.min(low, cell[k][axis]);
        high = Math.max(high, cell[k][axis]);
      }
      this.bound(1 - axis, axis, 0, low - reach);
      this.bound(axis - 1, -axis, 0, -high - reach);
    }
  }

  private search(sheet: number): void {
    const { starts, items } = this.outlines.sidesBySheet;
    this.sheet = sheet;
    if (sheet < 0 || starts[sheet + 1] - starts[sheet] > FEW_EDGES) this.descend(0);
    else for (let i = starts[sheet]; i < starts[sheet + 1]; i++) this.collect(items[i] >> 1);
  }

  private bound(x: number, y: number, z: number, offset: number): void {
    const at = 4 * this.planeCount++;
    this.planes[at] = x;
    this.planes[at + 1] = y;
    this.planes[at + 2] = z;
    this.planes[at + 3] = offset - this.margin;
  }

  private descend(node: number): void {
    const { planes } = this;
    const { tree } = this.outlines;
    const { boxes } = tree;
    const at = 6 * node;
    if (
      this.found.length >= this.wanted ||
      boxes[at + 3] < planes[3] ||
      -boxes[at] < planes[7] ||
      boxes[at + 4] < planes[11] ||
      -boxes[at + 1] < planes[15]
    )
      return;
    for (let plane = 4 * BOX_PLANES; plane < 4 * this.planeCount; plane += 4)
      if (reachOfNode(tree, node, planes[plane], planes[plane + 1], planes[plane + 2]) < planes[plane + 3]) return;
    if (tree.seconds[node] !== 0) {
      this.descend(node + 1);
      this.descend(tree.seconds[node]);
    } else for (let slot = tree.starts[node]; slot < tree.ends[node]; slot++) this.collect(tree.faces[slot]);
  }

  /** Keeps the part of an edge that is inside all the planes. */
  private collect(edge: number): void {
    const { planes, face, sheet, normal } = this;
    const { sheetsBeside, tree, sines, indices: corners } = this.outlines;
    if (sheet >= 0 && sheetsBeside[2 * edge] !== sheet && sheetsBeside[2 * edge + 1] !== sheet) return;
    const { positions: p, indices } = tree;
    const a = 3 * indices[3 * edge];
    const b = 3 * indices[3 * edge + 1];
    let first = 0;
    let last = 1;
    for (let at = 0; at < 4 * this.planeCount; at += 4) {
      const from = planes[at] * p[a] + planes[at + 1] * p[a + 1] + planes[at + 2] * p[a + 2] - planes[at + 3];
      const to = planes[at] * p[b] + planes[at + 1] * p[b + 1] + planes[at + 2] * p[b + 2] - planes[at + 3];
      if (from < 0 && to < 0) return;
      if (from < 0) first = Math.max(first, from / (from - to));
      if (to < 0) last = Math.min(last, from / (from - to));
    }
    if (first > last || (hasVertex(corners, face, a / 3) && hasVertex(corners, face, b / 3))) return;
    const start = vectorAt(p, a / 3);
    const along = subtract(vectorAt(p, b / 3), start);
    if (sines[face] === 0) {
      const crossing = addScaled(start, along, (first + last) / 2);
      this.found.push([crossing, addScaled(crossing, [normal[0], normal[1], 0], this.standOff)]);
      return;
    }
    // One that only touches the cell at a point hides none of it.
    if ((last - first) * Math.sqrt(along[0] ** 2 + along[1] ** 2) > 4 * this.margin)
      this.found.push([addScaled(start, along, first), addScaled(start, along, last)]);
  }
}
