import { NearestSearch } from '../../geometry/nearest.ts';
import { RaySearch } from '../../geometry/rays.ts';
import { segmentTree } from '../../geometry/segments.ts';
import { toRadians, type Vec3 } from '../../geometry/vector.ts';
import { epsilonOf } from '../../mesh/bounds.ts';
import { edgeSegments } from '../../mesh/edges.ts';
import { faceTree } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { surfaceOf } from '../surface.ts';
import { creasesOf, type Taper } from './creases.ts';
import type { Side } from './reading.ts';

/** A reading belongs to a knife edge up to this many times as far from it as a straight taper would put it. */
const TAPER_REACH = 1.5;
/** On a curved blade, the angle between a reading's own faces may differ from the edge's by this factor. */
const TAPER_BEND = 4;

function taperSearch(mesh: Mesh, tapers: Taper[]): NearestSearch {
  const ends = edgeSegments(
    mesh,
    tapers.map(({ halfEdge }) => halfEdge),
  );
  for (const [i, { isPoint }] of tapers.entries()) if (isPoint) ends.copyWithin(6 * i + 3, 6 * i, 6 * i + 3);
  return new NearestSearch(segmentTree(ends));
}

/** Tells the readings that cross a wall from those that only seem to. */
export class Screen {
  private readonly mesh: Mesh;
  private raySearch: RaySearch | undefined;
  private readonly tapers: Taper[];
  private readonly nearestTaper: NearestSearch | null;
  private readonly epsilon: number;
  private readonly noise: number;

  constructor(mesh: Mesh, side: Side) {
    this.mesh = mesh;
    this.tapers = creasesOf(mesh, side).tapers;
    this.nearestTaper = this.tapers.length > 0 ? taperSearch(mesh, this.tapers) : null;
    this.epsilon = epsilonOf(mesh);
    this.noise = surfaceOf(mesh).noise;
  }

  /** Made for the first reading, since most sound parts have none. */
  get rays(): RaySearch {
    this.raySearch ??= new RaySearch(faceTree(this.mesh));
    return this.raySearch;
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
