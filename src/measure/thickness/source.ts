import { toRadians, type Vec3 } from '../../geometry/vector.ts';
import { edgesOf, faceOf, nextInFace } from '../../mesh/edges.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { surfaceOf } from '../surface.ts';
import type { Beam } from './beam.ts';
import { RIDGE_DEGREES } from './creases.ts';
import { type Side, WALL_COSINE, WALL_DEGREES } from './reading.ts';
import { Spokes } from './spokes.ts';

/** A direction may stray this far, as a sine, from those in which two points are nearest. */
export const STRAY = 0.02;
export const WALL_SINE = Math.sqrt(1 - WALL_COSINE ** 2);
/** Beside a shallow groove the walls' own readings take over, so only from a sharper one may a reading slope. */
const SHARP_COSINE = Math.cos(toRadians(0.75 * RIDGE_DEGREES));
/** A ridge's reading is square to a face that is opposite. */
const RIDGE_COSINE = Math.cos(toRadians(WALL_DEGREES) + 2 * STRAY);
/** A cone wider than this bounds a beam no better than a slab does. */
const WIDEST_CONE_COSINE = 0.25;

/** The edge or pit that readings start from, and the way that they may go. One object serves each in turn. */
export class Source {
  kind: 'neck' | 'ridge' = 'neck';
  halfEdge = -1;
  /** Its two vertices, and x, y, z of each. A pit is the same one twice. */
  first = -1;
  last = -1;
  readonly ends = new Float64Array(6);
  /** The middle of the directions into the material, and the least cosine that a reading has with it. */
  readonly inward = new Float64Array(3);
  private leastCosine = Number.NaN;
  /** Four numbers a limit, up to `limitsEnd`: a unit vector, and the most that a reading's dot product with it may be. */
  private readonly limits: number[] = [];
  private limitsEnd = 0;
  private readonly mesh: Mesh;
  private readonly side: Side;
  private readonly normals: Float64Array;
  private readonly across: Int32Array;
  private readonly spokes: Spokes;

  constructor(mesh: Mesh, side: Side) {
    this.mesh = mesh;
    this.side = side;
    this.normals = surfaceOf(mesh).normals;
    this.across = edgesOf(mesh).across;
    this.spokes = new Spokes(mesh);
  }

  moveToEdge(kind: Source['kind'], halfEdge: number): void {
    const { normals: n, ends, inward, side } = this;
    this.moveTo(kind, halfEdge, nextInFace(halfEdge));
    const a = 3 * faceOf(halfEdge);
    const b = 3 * faceOf(this.across[halfEdge]);
    const sum = Math.sqrt((n[a] + n[b]) ** 2 + (n[a + 1] + n[b + 1]) ** 2 + (n[a + 2] + n[b + 2]) ** 2);
    for (let axis = 0; axis < 3; axis++) inward[axis] = (-side * (n[a + axis] + n[b + axis])) / (sum || 1);
    const length = Math.sqrt((ends[3] - ends[0]) ** 2 + (ends[4] - ends[1]) ** 2 + (ends[5] - ends[2]) ** 2) || 1;
    const x = (ends[3] - ends[0]) / length;
    const y = (ends[4] - ends[1]) / length;
    const z = (ends[5] - ends[2]) / length;
    const slope = n[a] * n[b] + n[a + 1] * n[b + 1] + n[a + 2] * n[b + 2] < SHARP_COSINE ? WALL_SINE : STRAY;
    this.limit(x, y, z, slope);
    this.limit(-x, -y, -z, slope);
    if (kind === 'ridge') {
      this.limit(side * n[a], side * n[a + 1], side * n[a + 2], -STRAY);
      this.limit(side * n[b], side * n[b + 1], side * n[b + 2], -STRAY);
      this.leastCosine = RIDGE_COSINE;
      return;
    }
    // The directions within each face that point straight away from the edge.
    this.limit(n[a + 1] * z - n[a + 2] * y, n[a + 2] * x - n[a] * z, n[a] * y - n[a + 1] * x, STRAY);
    this.limit(y * n[b + 2] - z * n[b + 1], z * n[b] - x * n[b + 2], x * n[b + 1] - y * n[b], STRAY);
    // Half the sum is the cosine of half the turn, which is as far as a reading swings round the edge.
    this.leastCosine = (sum / 2 - 2 * STRAY) * Math.sqrt(1 - slope * slope);
  }

  /** `halfEdge` leaves the bottom of a pit from `creasesOf`. */
  moveToPit(halfEdge: number): void {
    const { spokes, inward } = this;
    this.moveTo('neck', halfEdge, halfEdge);
    spokes.load(halfEdge);
    spokes.findLean();
    for (let axis = 0; axis < 3; axis++) inward[axis] = -spokes.lean[axis];
    const { directions } = spokes;
    for (let at = 0; at < spokes.length; at += 3)
      this.limit(directions[at], directions[at + 1], directions[at + 2], STRAY);
    this.leastCosine = -1;
  }

  allows([x, y, z]: Vec3): boolean {
    const { limits } = this;
    for (let at = 0; at < this.limitsEnd; at += 4)
      if (limits[at] * x + limits[at + 1] * y + limits[at + 2] * z > limits[at + 3]) return false;
    return true;
  }

  /** Points a beam at every face that a reading under `far` could end on. */
  aim(beam: Beam, far: number): void {
    const { limits, limitsEnd, ends, inward, side, leastCosine } = this;
    // A face that a reading ends on points along it, at least a little.
    let widest = -STRAY;
    for (let at = 0; at < limitsEnd; at += 4)
      widest = Math.min(widest, limits[at] * inward[0] + limits[at + 1] * inward[1] + limits[at + 2] * inward[2]);
    const cosine = this.kind === 'ridge' ? WALL_COSINE : widest;
    beam.aim(ends, 2, side * inward[0], side * inward[1], side * inward[2], cosine);
    // A reading strays in proportion to its depth, so the sides of a cone pass over the faces beside the source.
    const isCone = leastCosine > WIDEST_CONE_COSINE;
    for (let at = 0; at < limitsEnd; at += 4) {
      const stray = Math.max(limits[at + 3], 0);
      const flare = isCone ? stray / leastCosine : 0;
      const x = flare * inward[0] - limits[at];
      const y = flare * inward[1] - limits[at + 1];
      const z = flare * inward[2] - limits[at + 2];
      const offset = Math.min(x * ends[0] + y * ends[1] + z * ends[2], x * ends[3] + y * ends[4] + z * ends[5]);
      beam.bound(x, y, z, isCone ? offset : offset - stray * far);
    }
  }

  private moveTo(kind: Source['kind'], halfEdge: number, lastCorner: number): void {
    const { positions, indices } = this.mesh;
    this.kind = kind;
    this.halfEdge = halfEdge;
    this.first = indices[halfEdge];
    this.last = indices[lastCorner];
    this.limitsEnd = 0;
    for (let axis = 0; axis < 3; axis++) {
      this.ends[axis] = positions[3 * this.first + axis];
      this.ends[3 + axis] = positions[3 * this.last + axis];
    }
  }

  private limit(x: number, y: number, z: number, most: number): void {
    const { limits } = this;
    limits[this.limitsEnd++] = x;
    limits[this.limitsEnd++] = y;
    limits[this.limitsEnd++] = z;
    limits[this.limitsEnd++] = most;
  }
}
