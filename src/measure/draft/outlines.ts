import { shared } from '../../geometry/arrays.ts';
import { type Bvh, buildBvh } from '../../geometry/bvh.ts';
import { reachOfNode } from '../../geometry/bvh-bounds.ts';
import { addScaled, subtract, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { edgesOf, faceOf, nextInFace } from '../../mesh/edges.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { clipSegment, leftOf, type Segment } from './cells.ts';
import type { Leaning } from './leaning.ts';

/**
 * The edges between faces that lean different ways, in the mould's frame. Whether a mould half reaches a point can
 * change only where one of these passes over or under it.
 */
export class Outlines {
  private readonly tree: Bvh;
  private readonly margin: number;
  /** Four numbers a plane: n and c, where the space searched is n·x ≥ c. */
  private readonly planes = new Float64Array(32);
  private planeCount = 0;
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
    this.margin = margin;
  }

  /** The parts of outlines that lie over a face that leans up (1), or under one that leans down (−1), or touch it. */
  over(corners: Vec3[], way: number): Segment[] {
    this.startAround(corners);
    const sides = corners.map((corner, k) =>
      way > 0 ? leftOf(corner, corners[(k + 1) % 3]) : leftOf(corners[(k + 1) % 3], corner),
    );
    for (let k = 0; k < 3; k++) this.bound(sides[k], corners[k]);
    this.bound(
      [0, 0, way],
      corners.reduce((lowest, corner) => (way * corner[2] < way * lowest[2] ? corner : lowest)),
    );
    this.descend(0);
    return this.found.flatMap((segment) => {
      let part: Segment | null = segment;
      for (let k = 0; k < 3 && part; k++) part = clipSegment(part, corners[k], sides[k], -this.margin);
      return part ? [part] : [];
    });
  }

  /** A short level segment, square to an upright face, wherever an outline passes through that face's plane. */
  through(corners: Vec3[], normal: Vec3): Segment[] {
    this.startAround(corners);
    this.bound(normal, corners[0]);
    this.bound([-normal[0], -normal[1], -normal[2]], corners[0]);
    this.descend(0);
    return this.found.flatMap((segment): Segment[] => {
      const part = clipSegment(segment, corners[0], normal);
      if (!part || (part[0] === segment[0] && part[1] === segment[1])) return [];
      const crossing = part[0] === segment[0] ? part[1] : part[0];
      return [[crossing, addScaled(crossing, subtract(normal, [0, 0, normal[2]]), this.margin)]];
    });
  }

  private startAround([a, b, c]: Vec3[]): void {
    this.planeCount = 0;
    this.found = [];
    this.bound([1, 0, 0], [Math.min(a[0], b[0], c[0]), 0, 0]);
    this.bound([-1, 0, 0], [Math.max(a[0], b[0], c[0]), 0, 0]);
    this.bound([0, 1, 0], [0, Math.min(a[1], b[1], c[1]), 0]);
    this.bound([0, -1, 0], [0, Math.max(a[1], b[1], c[1]), 0]);
  }

  private bound(normal: Vec3, origin: Vec3): void {
    const at = 4 * this.planeCount++;
    this.planes[at] = normal[0];
    this.planes[at + 1] = normal[1];
    this.planes[at + 2] = normal[2];
    this.planes[at + 3] = normal[0] * origin[0] + normal[1] * origin[1] + normal[2] * origin[2] - 2 * this.margin;
  }

  private descend(node: number): void {
    const { tree, planes } = this;
    for (let at = 0; at < 4 * this.planeCount; at += 4)
      if (reachOfNode(tree, node, planes[at], planes[at + 1], planes[at + 2]) < planes[at + 3]) return;
    if (tree.seconds[node] !== 0) {
      this.descend(node + 1);
      this.descend(tree.seconds[node]);
    } else for (let slot = tree.starts[node]; slot < tree.ends[node]; slot++) this.collect(tree.faces[slot]);
  }

  private collect(edge: number): void {
    const { planes } = this;
    const { positions: p, indices } = this.tree;
    const a = 3 * indices[3 * edge];
    const b = 3 * indices[3 * edge + 1];
    for (let at = 0; at < 4 * this.planeCount; at += 4) {
      const from = planes[at] * p[a] + planes[at + 1] * p[a + 1] + planes[at + 2] * p[a + 2];
      const to = planes[at] * p[b] + planes[at + 1] * p[b + 1] + planes[at + 2] * p[b + 2];
      if (from < planes[at + 3] && to < planes[at + 3]) return;
    }
    this.found.push([vectorAt(p, a / 3), vectorAt(p, b / 3)]);
  }
}
