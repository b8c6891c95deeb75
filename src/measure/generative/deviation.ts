// How far a surface strays from one profile, swept along an axis or turned round it.
import { groupAt, groupBy } from '../../geometry/arrays.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { faceTree } from '../../mesh/faces.ts';
import { faceCount, type Mesh, vertexCount } from '../../mesh/mesh.ts';

/** The distance of a point from the shape that the profile makes. It changes by no more than the point moves. */
export type DistanceFrom = (x: number, y: number, z: number) => number;

export interface Farthest {
  distance: number;
  point: Vec3;
}

/** The spots of a face are its corners, 0 to 2, and its middle. */
const MIDDLE = 3;

/**
 * A face's middle counts too: the floor of a pocket, or the side of a slot, has its corners on the profile.
 * A spot is measured only if the same spot of an earlier face does not settle the question.
 */
export class Deviation {
  readonly farthest: Farthest;
  private readonly mesh: Mesh;
  private readonly distanceFrom: DistanceFrom;
  /** At each vertex, then at each face's middle. NaN until it is measured. */
  private readonly distances: Float64Array;
  /** For each kind of spot, the x, y, z and distance of the latest that was measured. */
  private readonly anchors = new Float64Array(16).fill(Number.NaN);
  private readonly point = new Float64Array(3);

  constructor(mesh: Mesh, distanceFrom: DistanceFrom) {
    this.mesh = mesh;
    this.distanceFrom = distanceFrom;
    this.distances = new Float64Array(vertexCount(mesh) + faceCount(mesh)).fill(Number.NaN);
    this.farthest = this.farthestAlong(faceTree(mesh).faces);
  }

  /** For each of some sets of faces that do not overlap. */
  farthestOn(sets: ArrayLike<number>[]): Farthest[] {
    // Spots settle their neighbours, so each set is put in the tree's order.
    const order = faceTree(this.mesh).faces;
    const labels = new Int32Array(order.length).fill(-1);
    for (const [label, faces] of sets.entries()) for (let i = 0; i < faces.length; i++) labels[faces[i]] = label;
    const slots = groupBy(
      Int32Array.from(order).map((face) => labels[face]),
      sets.length,
    );
    return sets.map((_, label) => this.farthestAlong(groupAt(slots, label).map((slot) => order[slot])));
  }

  private farthestAlong(faces: Uint32Array): Farthest {
    const { point, anchors } = this;
    let farthest: Farthest = { distance: -Infinity, point: [0, 0, 0] };
    // A sparse pass comes first, so that the full one can pass over most spots.
    for (const stride of [Math.ceil(Math.sqrt(faces.length)), 1])
      for (let slot = 0; slot < faces.length; slot += stride)
        for (let spot = MIDDLE; spot >= 0; spot--) {
          if (this.moveTo(faces[slot], spot) + anchors[4 * spot + 3] <= farthest.distance) continue;
          const distance = this.measure(faces[slot], spot);
          if (distance > farthest.distance) farthest = { distance, point: [point[0], point[1], point[2]] };
        }
    return farthest;
  }

  /** 1 for each face with a spot that is farther than `limit`. */
  flagsOver(limit: number): Uint8Array {
    const { faces } = faceTree(this.mesh);
    const flags = new Uint8Array(faces.length);
    for (let slot = 0; slot < faces.length && this.farthest.distance > limit; slot++)
      for (let spot = MIDDLE, face = faces[slot]; spot >= 0 && !flags[face]; spot--) {
        const known = this.anchors[4 * spot + 3];
        const isSettled = this.moveTo(face, spot) < Math.abs(known - limit);
        flags[face] = +((isSettled ? known : this.measure(face, spot)) > limit);
      }
    return flags;
  }

  /** Takes a spot as the point in hand, and gives how far it is from its anchor. */
  private moveTo(face: number, spot: number): number {
    const { positions, indices } = this.mesh;
    const { point, anchors } = this;
    const a = 3 * indices[3 * face + (spot % MIDDLE)];
    const b = 3 * indices[3 * face + 1];
    const c = 3 * indices[3 * face + 2];
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const at = positions[a + axis];
      point[axis] = spot === MIDDLE ? (at + positions[b + axis] + positions[c + axis]) / 3 : at;
      squared += (point[axis] - anchors[4 * spot + axis]) ** 2;
    }
    return Math.sqrt(squared);
  }

  /** The distance at the point in hand, which becomes the anchor. */
  private measure(face: number, spot: number): number {
    const { mesh, point, anchors, distances } = this;
    const slot = spot === MIDDLE ? vertexCount(mesh) + face : mesh.indices[3 * face + spot];
    if (Number.isNaN(distances[slot])) distances[slot] = this.distanceFrom(point[0], point[1], point[2]);
    for (let axis = 0; axis < 3; axis++) anchors[4 * spot + axis] = point[axis];
    anchors[4 * spot + 3] = distances[slot];
    return distances[slot];
  }
}
