import { addScaled, cross, distance, dot, subtract, times, type Vec3 } from '../../geometry/vector.ts';

/** Nodes are drawn this share of the way in from the triangle's border. */
const INSET = 1 / 256;

/** A costly function over a triangle, read at the nodes of a lattice as they are needed, and blended between them. */
export class Lattice {
  private readonly origin: Vec3;
  /** The two sides from the origin, and the vectors that give a point's steps along each. */
  private readonly sides: Vec3[];
  private readonly gauges: Vec3[];
  private readonly steps: number;
  /** 0 for a node that has not been read. */
  private readonly values: Float32Array;
  private readonly read: (point: Vec3) => number;

  constructor([a, b, c]: Vec3[], spacing: number, read: (point: Vec3) => number) {
    const [u, v] = [subtract(b, a), subtract(c, a)];
    const normal = cross(u, v);
    this.origin = a;
    this.sides = [u, v];
    this.steps = Math.ceil(Math.max(distance(a, b), distance(b, c), distance(c, a)) / spacing);
    this.gauges = [cross(v, normal), cross(normal, u)].map((each) => times(each, this.steps / dot(normal, normal)));
    this.values = new Float32Array((this.steps + 1) ** 2);
    this.read = read;
  }

  /** NaN where the nodes round the point differ by more than `most`, or one has no value. */
  valueAt(point: Vec3, most: number): number {
    const last = this.steps - 1e-6;
    const arm = subtract(point, this.origin);
    const u = Math.min(Math.max(dot(arm, this.gauges[0]), 0), last);
    const v = Math.min(Math.max(dot(arm, this.gauges[1]), 0), last - u);
    const i = Math.floor(u);
    const j = Math.floor(v);
    const isUpper = u - i + v - j > 1;
    const corner = isUpper ? this.nodeAt(i + 1, j + 1) : this.nodeAt(i, j);
    const alongU = this.nodeAt(i + 1, j) - corner;
    const alongV = this.nodeAt(i, j + 1) - corner;
    if (Math.max(Math.abs(alongU), Math.abs(alongV)) > most) return Number.NaN;
    return corner + alongU * (isUpper ? j + 1 - v : u - i) + alongV * (isUpper ? i + 1 - u : v - j);
  }

  private nodeAt(i: number, j: number): number {
    const { steps, sides, values } = this;
    const at = i * (steps + 1) + j;
    if (values[at] === 0) {
      const [u, v] = [i, j].map((index) => ((1 - INSET) * index) / steps + INSET / 3);
      values[at] = this.read(addScaled(addScaled(this.origin, sides[0], u), sides[1], v));
    }
    return values[at];
  }
}
