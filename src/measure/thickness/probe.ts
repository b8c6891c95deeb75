import { dot, times, type Vec3, vectorAt } from '../../geometry/vector.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { type Surface, surfaceOf } from '../surface.ts';
import { type Side, WALL_COSINE } from './reading.ts';
import type { Screen } from './screen.ts';

/** Reads the wall under single points, with a ray each. */
export class Probe {
  private readonly surface: Surface;
  private readonly side: Side;
  private readonly screen: Screen;

  constructor(mesh: Mesh, side: Side, screen: Screen) {
    this.surface = surfaceOf(mesh);
    this.side = side;
    this.screen = screen;
  }

  /** The thickness along a face's inward normal; NaN where no face is opposite, or on the taper of a knife edge. */
  thicknessAt(face: number, point: Vec3): number {
    const { normals, noise, isSliver } = this.surface;
    if (isSliver[face]) return Number.NaN;
    const normal = vectorAt(normals, face);
    const hit = this.screen.rays.firstHit(point, times(normal, -this.side), noise);
    const cosine = hit ? -dot(normal, vectorAt(normals, hit.face)) : 0;
    return hit && cosine >= WALL_COSINE && !this.screen.isOnTaper(point, hit.distance, cosine)
      ? hit.distance
      : Number.NaN;
  }
}
