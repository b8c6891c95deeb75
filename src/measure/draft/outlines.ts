import { shared } from '../../geometry/arrays.ts';
import { type Bvh, buildBvh } from '../../geometry/bvh.ts';
import { reachOfNode } from '../../geometry/bvh-bounds.ts';
import { addScaled, dot, midpoint, subtract, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { edgesOf, faceOf, nextInFace } from '../../mesh/edges.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { hasVertex } from '../thickness/reading.ts';
import type { Segment } from './cells.ts';
import type { Leaning } from './leaning.ts';

/** The first planes of a search are the sides of a level box: −x, +x, −y, +y. */
const BOX_PLANES = 4;

/**
 * The edges between faces that lean different ways, in the mould's frame. Whether a mould half reaches a point can
 * change only where one of these passes over or under it.
 */
export class Outlines {
  private readonly solid: Mesh;
  private readonly tree: Bvh;
  private readonly margin: number;
  /** Four numbers a plane: n and c, where the space searched is n·x ≥ c. */
  private readonly planes = new Float64Array(32);
  private planeCount = 0;
  private face = -1;
  private found: Segment[] = [];

  constructor(solid: Mesh, { points, sines }: Leaning, margin: number) {
    const { across } = edgesOf(solid);
    const ends: number[] = [];
    for (let halfEdge = 0; halfEdge < across.length; halfEdge++)
      if (
        across[halfEdge] > halfEdge &&
        Math.sign(sines[faceOf(halfEdge)]) !== Math.sign(sines[faceOf(across[halfEdge])])
      )
        ends.push(solid.indices[halfEdge], solid.indices[nextInFace(halfEdge)], solid.indices[halfEdge]);
    // Each is a triangle of no area, so that the usual tree serves.
    const indices = shared(Uint32Array, ends.length);
    indices.set(ends);
    this.tree = buildBvh({ positions: points, indices });
    this.solid = solid;
    this.margin = margin;
  }

  /** The parts of outlines, other than its own sides, that lie over a face that leans up or under one that leans down. */
  over(face: number, normal: Vec3): Segment[] {
    const { positions: p } = this.tree;
    const { indices } = this.solid;
    const way = Math.sign(normal[2]);
    this.startAround(face, 0);
    for (let k = 0; k < 3; k++) {
      const from = 3 * indices[3 * face + k];
      const to = 3 * indices[3 * face + ((k + 1) % 3)];
      const x = way * (p[from + 1] - p[to + 1]);
      const y = way * (p[to] - p[from]);
      const length = Math.sqrt(x * x + y * y);
      this.bound(x / length, y / length, 0, (x * p[from] + y * p[from + 1]) / length);
    }
    const at = 3 * indices[3 * face];
    this.bound(normal[0], normal[1], normal[2], normal[0] * p[at] + normal[1] * p[at + 1] + normal[2] * p[at + 2]);
    this.descend(0);
    // One that only touches the face at a point hides none of it.
    return this.found.filter(([a, b]) => Math.hypot(a[0] - b[0], a[1] - b[1]) > 4 * this.margin);
  }

  /** A short level segment, square to an upright face, wherever an outline passes it `offset` outside. */
  through(face: number, normal: Vec3, offset: number): Segment[] {
    const corner = addScaled(vectorAt(this.tree.positions, this.solid.indices[3 * face]), normal, offset);
    const height = dot(normal, corner);
    this.startAround(face, 2 * offset);
    this.bound(normal[0], normal[1], normal[2], height + this.margin - offset / 8);
    this.bound(-normal[0], -normal[1], -normal[2], -height + this.margin - offset / 8);
    this.descend(0);
    return this.found.map(([a, b]): Segment => {
      const crossing = midpoint(a, b);
      return [crossing, addScaled(crossing, [normal[0], normal[1], 0], offset)];
    });
  }

  private startAround(face: number, reach: number): void {
    const { positions: p } = this.tree;
    const { indices } = this.solid;
    const a = 3 * indices[3 * face];
    const b = 3 * indices[3 * face + 1];
    const c = 3 * indices[3 * face + 2];
    this.face = face;
    this.planeCount = 0;
    this.found = [];
    this.bound(1, 0, 0, Math.min(p[a], p[b], p[c]) - reach);
    this.bound(-1, 0, 0, -Math.max(p[a], p[b], p[c]) - reach);
    this.bound(0, 1, 0, Math.min(p[a + 1], p[b + 1], p[c + 1]) - reach);
    this.bound(0, -1, 0, -Math.max(p[a + 1], p[b + 1], p[c + 1]) - reach);
  }

  private bound(x: number, y: number, z: number, offset: number): void {
    const at = 4 * this.planeCount++;
    this.planes[at] = x;
    this.planes[at + 1] = y;
    this.planes[at + 2] = z;
    this.planes[at + 3] = offset - this.margin;
  }

  private descend(node: number): void {
    const { tree, planes } = this;
    const { boxes } = tree;
    const at = 6 * node;
    if (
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
    const { planes, solid, face } = this;
    const { positions: p, indices } = this.tree;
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
    if (first > last || (hasVertex(solid.indices, face, a / 3) && hasVertex(solid.indices, face, b / 3))) return;
    const start = vectorAt(p, a / 3);
    const along = subtract(vectorAt(p, b / 3), start);
    this.found.push([addScaled(start, along, first), addScaled(start, along, last)]);
  }
}
