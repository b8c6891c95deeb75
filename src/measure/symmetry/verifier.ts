import { NearestSearch } from '../../geometry/nearest.ts';
import { compose, IDENTITY, invert, type Transform, transformPoint } from '../../geometry/transform.ts';
import { distance, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { transformMesh } from '../../mesh/copies.ts';
import { isConsistentlyWound, isWatertight } from '../../mesh/edges.ts';
import { faceTree } from '../../mesh/faces.ts';
import { type Mesh, vertexCount } from '../../mesh/mesh.ts';
import { sampleSurface } from '../../mesh/sampling.ts';
import { agreementOver } from '../distance/hausdorff.ts';
import { massOf } from '../mass.ts';

const [VERTEX_PROBES, SURFACE_PROBES] = [96, 64];
/** The size of the largest symmetry group that has no single main axis. */
const MOST_PRODUCTS = 120;

/**
 * Decides whether a motion about the centroid maps a mesh onto itself. A few probe points turn most motions down at
 * once. The rest are compared over the whole surface, and each place that refutes one becomes a probe.
 */
export class Verifier {
  readonly mesh: Mesh;
  readonly tolerance: number;
  readonly center: Vec3;
  /** How far the surface reaches from the centre. */
  readonly reach: number;
  /** Where the surface broke a symmetry that the first probes had allowed. */
  readonly breaks: Vec3[] = [];
  /** It is closed, and all of it lies between two spheres that are within the tolerance of each other. */
  readonly isBall: boolean;
  private readonly probes: Vec3[] = [];
  private readonly search: NearestSearch;
  private readonly proven: Transform[] = [];
  private readonly products: Transform[] = [IDENTITY];

  constructor(mesh: Mesh, tolerance: number) {
    this.mesh = mesh;
    this.tolerance = tolerance;
    this.center = massOf(mesh).centroid;
    this.search = new NearestSearch(faceTree(mesh));
    const count = vertexCount(mesh);
    this.reach = 0;
    for (let vertex = 0; vertex < count; vertex++)
      this.reach = Math.max(this.reach, distance(vectorAt(mesh.positions, vertex), this.center));
    const inner = this.reach - tolerance;
    this.isBall =
      inner > 0 &&
      this.search.distanceFrom(...this.center, inner) === Infinity &&
      isWatertight(mesh) &&
      isConsistentlyWound(mesh);
    // Vertices crowd where the detail is, and samples cover the rest.
    for (let slot = 0; slot < count; slot += Math.max(count / VERTEX_PROBES, 1))
      this.probes.push(vectorAt(mesh.positions, Math.floor(slot)));
    const { points } = sampleSurface(mesh, SURFACE_PROBES);
    for (let i = 0; i < SURFACE_PROBES; i++) this.probes.push(vectorAt(points, i));
  }

  /**
   * How far a motion takes the probes off the surface. It stops at the first one past the tolerance, and looks no
   * farther than `limit`.
   */
  gapUnder(motion: Transform, limit = 1.5 * this.tolerance): number {
    const { probes } = this;
    let widest = 0;
    for (let i = 0; i < probes.length; i++) {
      widest = Math.max(widest, this.gapAt(motion, probes[i], limit));
      if (widest <= this.tolerance) continue;
      // What refutes one motion is likely to refute the next.
      probes.unshift(...probes.splice(i, 1));
      break;
    }
    return widest;
  }

  allows(motion: Transform): boolean {
    return this.gapUnder(motion) <= this.tolerance;
  }

  /** The sum of the probes' squared gaps. */
  misfitUnder(motion: Transform): number {
    return this.probes.reduce((sum, probe) => sum + this.gapAt(motion, probe, 2 * this.tolerance) ** 2, 0);
  }

  holds(motion: Transform): boolean {
    if (!this.allows(motion)) return false;
    if (this.isBall || this.isProduct(motion)) return true;
    // A motion that repeats comes back on itself, so an image that lies on the surface also covers it.
    const side = { source: transformMesh(this.mesh, motion), faces: faceTree(this.mesh).faces, target: this.mesh };
    const { agrees, counterExample } = agreementOver([side], this.tolerance);
    if (agrees) this.prove(motion);
    else if (counterExample) {
      const original = transformPoint(invert(motion), counterExample.point);
      this.breaks.push(original);
      this.probes.unshift(original);
    }
    return agrees;
  }

  private gapAt(motion: Transform, probe: Vec3, limit: number): number {
    const [x, y, z] = transformPoint(motion, probe);
    return Math.min(this.search.distanceFrom(x, y, z, limit), limit);
  }

  private isProduct(motion: Transform): boolean {
    const slack = this.tolerance / this.reach / 4;
    return this.products.some((known) => known.every((x, i) => i >= 12 || Math.abs(x - motion[i]) <= slack));
  }

  /** One symmetry after another is a symmetry, so a cube needs three comparisons and not 47. */
  private prove(motion: Transform): void {
    const { products, proven } = this;
    proven.push(motion);
    for (let i = 0; i < products.length; i++)
      for (const factor of proven) {
        const product = compose(factor, products[i]);
        if (products.length < MOST_PRODUCTS && !this.isProduct(product)) products.push(product);
      }
  }
}
