import { shared } from '../../geometry/arrays.ts';
import { buildBvh } from '../../geometry/bvh.ts';
import { NearestSearch } from '../../geometry/nearest.ts';
import { RaySearch } from '../../geometry/rays.ts';
import { toRadians, type Vec3 } from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import { nextInFace } from '../../mesh/edges.ts';
import { faceTree } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { creasesOf, type Taper } from './creases.ts';
import { type Side, surfaceOf } from './surface.ts';

/** A reading belongs to a knife edge up to this many times as far from it as a straight taper would put it. */
const TAPER_REACH = 1.5;
/** On a curved blade, the angle between a reading's own faces may differ from the edge's by this factor. */
const TAPER_BEND = 4;

function taperSearch({ positions, indices }: Mesh, tapers: Taper[]): NearestSearch {
  // Each is a triangle of no area, so that the usual tree serves.
  const ends = shared(Uint32Array, 3 * tapers.length);
  for (const [i, { halfEdge, isPoint }] of tapers.entries())
    ends.set([indices[halfEdge], indices[halfEdge], indices[isPoint ? halfEdge : nextInFace(halfEdge)]], 3 * i);
  return new NearestSearch(buildBvh({ positions, indices: ends }));
}

/** Tells the readings that cross a wall from those that only seem to. */
export class Screen {
  private readonly rays: RaySearch;
  private readonly tapers: Taper[];
  private readonly nearestTaper: NearestSearch | null;
  private readonly epsilon: number;
  private readonly noise: number;

  constructor(mesh: Mesh, side: Side) {
    this.rays = new RaySearch(faceTree(mesh));
    this.tapers = creasesOf(mesh, side).tapers;
    this.nearestTaper = this.tapers.length > 0 ? taperSearch(mesh, this.tapers) : null;
    this.epsilon = epsilonOf(mesh);
    this.noise = surfaceOf(mesh).noise;
  }

  get hasTapers(): boolean {
    return this.nearestTaper !== null;
  }

  /** No other surface lies between the two ends. */
  isClear(from: Vec3, direction: Vec3, length: number): boolean {
    const trim = Math.max(2 * this.noise, length / 1024);
    return length <= 2 * trim || !this.rays.firstHit(from, direction, trim, length - trim);
  }

  /** The reading is only as thin as a knife edge nearby makes it. `cosine` is of the angle at which its ends close in. */
  isOnTaper([x, y, z]: Vec3, thickness: number, cosine: number): boolean {
    const { nearestTaper: nearest, epsilon } = this;
    if (!nearest) return false;
    const slope = Math.sqrt(Math.max(1 - cosine * cosine, 0)) / cosine;
    const away = nearest.distanceFrom(x, y, z, (TAPER_BEND * (thickness + epsilon)) / slope + epsilon);
    if (away === Infinity) return false;
    const edgeSlope = Math.tan(toRadians(this.tapers[nearest.face].degrees));
    return slope * TAPER_BEND >= edgeSlope && (away - epsilon) * edgeSlope <= TAPER_REACH * (thickness + epsilon);
  }
}
