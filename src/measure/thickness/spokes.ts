import { edgesOf, nextInFace, previousInFace } from '../../mesh/edges.ts';
import type { Mesh } from '../../mesh/mesh.ts';

const LEAN_SEARCH_STEPS = 12;

/** The edges that leave one vertex of a solid. It is an object so that a loop over vertices allocates nothing. */
export class Spokes {
  /** x, y, z of each one's unit direction, in order round the vertex, up to `length`. */
  directions = new Float64Array(48);
  length = 0;
  /** The unit vector that `findLean` found. */
  readonly lean = new Float64Array(3);
  private readonly mesh: Mesh;
  private readonly across: Int32Array;

  constructor(mesh: Mesh) {
    this.mesh = mesh;
    this.across = edgesOf(mesh).across;
  }

  /** Turns to the vertex that a half-edge leaves. */
  load(first: number): void {
    const { positions, indices } = this.mesh;
    const from = 3 * indices[first];
    let halfEdge = first;
    this.length = 0;
    do {
      if (this.length === this.directions.length) {
        const roomier = new Float64Array(2 * this.length);
        roomier.set(this.directions);
        this.directions = roomier;
      }
      const to = 3 * indices[nextInFace(halfEdge)];
      const x = positions[to] - positions[from];
      const y = positions[to + 1] - positions[from + 1];
      const z = positions[to + 2] - positions[from + 2];
      const length = Math.sqrt(x * x + y * y + z * z) || 1;
      this.directions[this.length++] = x / length;
      this.directions[this.length++] = y / length;
      this.directions[this.length++] = z / length;
      halfEdge = this.across[previousInFace(halfEdge)];
    } while (halfEdge !== first);
  }

  /** Looks for a direction that they all lean towards, by Gilbert's search for their hull's point nearest to 0. */
  findLean(): boolean {
    const { directions: d, length, lean } = this;
    let x = 0;
    let y = 0;
    let z = 0;
    for (let at = 0; at < length; at += 3) {
      x += (3 * d[at]) / length;
      y += (3 * d[at + 1]) / length;
      z += (3 * d[at + 2]) / length;
    }
    for (let step = 0; step < LEAN_SEARCH_STEPS; step++) {
      let worst = 0;
      let least = Infinity;
      for (let at = 0; at < length; at += 3) {
        const leaning = d[at] * x + d[at + 1] * y + d[at + 2] * z;
        if (leaning >= least) continue;
        least = leaning;
        worst = at;
      }
      if (least > 0) {
        const size = Math.sqrt(x * x + y * y + z * z);
        lean[0] = x / size;
        lean[1] = y / size;
        lean[2] = z / size;
        return true;
      }
      const dx = d[worst] - x;
      const dy = d[worst + 1] - y;
      const dz = d[worst + 2] - z;
      const share = (x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz || 1);
      x -= share * dx;
      y -= share * dy;
      z -= share * dz;
    }
    return false;
  }

  /** Seen along the lean, the faces go round one way in a pit, where this is positive, and the other way on a peak. */
  winding(): number {
    const { directions: d, length, lean } = this;
    let sum = 0;
    for (let a = length - 3, b = 0; b < length; a = b, b += 3)
      sum +=
        lean[0] * (d[a + 1] * d[b + 2] - d[a + 2] * d[b + 1]) +
        lean[1] * (d[a + 2] * d[b] - d[a] * d[b + 2]) +
        lean[2] * (d[a] * d[b + 1] - d[a + 1] * d[b]);
    return sum;
  }
}
