// Flat stretches of a target, known by their rims. Two fans from different hubs cross everywhere, but rims are short.
import type { Bvh } from '../../geometry/bvh.ts';
import type { Triangles } from '../../geometry/morton.ts';
import { segmentTree } from '../../geometry/segments.ts';
import { add, cross, dot, normalize, subtract, times, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { faceOf, nextInFace, twinOf } from '../../mesh/edges.ts';

export interface Plate {
  normal: Float64Array;
  /** The least and the greatest product of a vertex with the normal. */
  low: number;
  high: number;
  /** The half-edges round it, and a tree over them. */
  rim: number[];
  rimTree: Bvh;
}

export class Plates {
  private readonly target: Triangles;
  private readonly across: Int32Array;
  private readonly normals: Float64Array;
  private readonly plates: Plate[] = [];
  /** For each face, one more than the number of its plate, or 0. Most searches never need it. */
  private labels?: Uint32Array;

  constructor(target: Triangles, across: Int32Array, normals: Float64Array) {
    this.target = target;
    this.across = across;
    this.normals = normals;
  }

  at(face: number): Plate | undefined {
    return this.labels?.[face] ? this.plates[this.labels[face] - 1] : undefined;
  }

  /** Spreads from the first face of a patch, as far as the target stays within `depth` of the patch's plane. */
  grow(patch: number[], depth: number, toward: Vec3): void {
    const { across, normals } = this;
    const { positions, indices } = this.target;
    const vertexAt = (corner: number): Vec3 => vectorAt(positions, indices[corner]);
    // Rounding tilts each thin face, but not their sum.
    const areas = patch.map((face) =>
      cross(subtract(vertexAt(3 * face + 1), vertexAt(3 * face)), subtract(vertexAt(3 * face + 2), vertexAt(3 * face))),
    );
    const outward = normalize(areas.reduce(add));
    const sign = dot(outward, toward) < 0 ? -1 : 1;
    const normal = times(outward, sign);
    const [x, y, z] = normal;
    const along = (triples: Float64Array, i: number): number =>
      triples[3 * i] * x + triples[3 * i + 1] * y + triples[3 * i + 2] * z;
    const heightOf = (corner: number): number => along(positions, indices[corner]);
    const isNear = (corner: number): boolean => Math.abs(heightOf(corner) - level) <= depth;
    const level = heightOf(3 * patch[0]);
    this.labels ??= new Uint32Array(indices.length / 3);
    const { labels } = this;
    const label = this.plates.length + 1;
    const belongs = (face: number): boolean =>
      labels[face] === 0 &&
      sign * along(normals, face) >= 0 &&
      isNear(3 * face) &&
      isNear(3 * face + 1) &&
      isNear(3 * face + 2);
    const rim: number[] = [];
    let [low, high] = [level, level];
    const faces = [patch[0]];
    labels[patch[0]] = label;
    for (const face of faces)
      for (let halfEdge = 3 * face; halfEdge < 3 * face + 3; halfEdge++) {
        low = Math.min(low, heightOf(halfEdge));
        high = Math.max(high, heightOf(halfEdge));
        const twin = twinOf(across, halfEdge);
        const isJoined = twin >= 0 && indices[twin] !== indices[halfEdge];
        if (isJoined && belongs(faceOf(twin))) {
          labels[faceOf(twin)] = label;
          faces.push(faceOf(twin));
        }
        if (!isJoined || labels[faceOf(twin)] !== label) rim.push(halfEdge);
      }
    const ends = new Float64Array(6 * rim.length);
    for (let at = 0; at < ends.length; at++) {
      const halfEdge = rim[(at / 6) | 0];
      ends[at] = positions[3 * indices[at % 6 < 3 ? halfEdge : nextInFace(halfEdge)] + (at % 3)];
    }
    this.plates.push({ normal: Float64Array.from(normal), low, high, rim, rimTree: segmentTree(ends) });
  }
}
