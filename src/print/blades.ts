// How far behind a knife edge the material stays thin.
import { NearestSearch } from '../geometry/nearest.ts';
import { RaySearch } from '../geometry/rays.ts';
import { addScaled, cross, dot, normalize, subtract, times, type Vec3, vectorAt } from '../geometry/vector.ts';
import { surfaceOf } from '../measure/surface.ts';
import type { KnifeEdge } from '../measure/thickness/knife-edges.ts';
import { epsilonOf } from '../mesh/bounds.ts';
import { faceOf } from '../mesh/edges.ts';
import { faceCentroid, faceTree } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/mesh.ts';

/** A step is this share of the limit. */
const STEP = 1 / 2;
const MOST_STEPS = 200;
const MOST_SEGMENTS = 12;
/** The walk follows faces that turn by less than 45° a step. */
const SAME_FLANK = Math.SQRT1_2;

/** Walks down one flank of a blade, so that a curved one is followed too. */
export class BladeGauge {
  private readonly solid: Mesh;
  private readonly limit: number;
  private readonly normals: Float64Array;
  private readonly rays: RaySearch;
  private readonly flank: NearestSearch;
  private normal: Vec3 = [0, 0, 0];

  constructor(solid: Mesh, limit: number) {
    this.solid = solid;
    this.limit = limit;
    this.normals = surfaceOf(solid).normals;
    this.rays = new RaySearch(faceTree(solid));
    this.flank = new NearestSearch(
      faceTree(solid),
      (face) => dot(vectorAt(this.normals, face), this.normal) > SAME_FLANK,
    );
  }

  /** The longest way back from the edge over which the material is under the limit. */
  thinLengthBehind({ halfEdges, segments }: KnifeEdge): number {
    const count = Math.min(segments.length, MOST_SEGMENTS);
    const shares = count < MOST_SEGMENTS / 2 ? [0.02, 0.25, 0.5, 0.75, 0.98] : [0.5];
    let longest = 0;
    for (let i = 0; i < count; i++) {
      const segment = Math.floor(((i + 0.5) * segments.length) / count);
      const [face, [from, to]] = [faceOf(halfEdges[segment]), segments[segment]];
      const along = subtract(to, from);
      const isPoint = along.every((x) => x === 0);
      const heading = isPoint
        ? subtract(faceCentroid(this.solid, face), from)
        : cross(vectorAt(this.normals, face), along);
      for (const share of isPoint ? [0] : shares)
        longest = Math.max(longest, this.walk(face, addScaled(from, along, share), heading));
    }
    return longest;
  }

  private walk(face: number, start: Vec3, firstHeading: Vec3): number {
    const { flank, limit, solid } = this;
    const step = STEP * limit;
    let [point, heading, thickness] = [start, firstHeading, 0];
    this.normal = vectorAt(this.normals, face);
    for (let taken = 0; taken < MOST_STEPS; taken++) {
      heading = normalize(addScaled(heading, this.normal, -dot(heading, this.normal)));
      flank.face = -1;
      if (flank.distanceFrom(...addScaled(point, heading, step), step / 4) === Infinity) return taken * step;
      point = flank.point;
      this.normal = vectorAt(this.normals, flank.face);
      const next = this.rays.firstHit(point, times(this.normal, -1), surfaceOf(solid).noise)?.distance ?? 0;
      const thick = limit - epsilonOf(solid);
      if (next >= thick) return (taken + (thick - thickness) / (next - thickness)) * step;
      thickness = next;
    }
    return MOST_STEPS * step;
  }
}
