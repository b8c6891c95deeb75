// Whether given places are solid or empty. A place on the surface, to within rounding, counts as either.
import { type Box, boxCenter, padBox } from '../geometry/box.ts';
import { NearestSearch } from '../geometry/nearest.ts';
import { RaySearch } from '../geometry/rays.ts';
import { addScaled, normalize, type Vec3, vectorAt } from '../geometry/vector.ts';
import { diagonalOf, epsilonOf } from '../mesh/bounds.ts';
import { faceNormals, faceTree } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { type SpatialRegion, selectByShape } from '../mesh/region.ts';

export type Occupancy = 'solid' | 'empty';

/** The region less a margin all round. */
function shrunk(region: SpatialRegion, margin: number): SpatialRegion {
  if (region.kind === 'plane') return { ...region, origin: addScaled(region.origin, normalize(region.normal), margin) };
  if (region.kind === 'sphere') return { ...region, radius: Math.max(region.radius - margin, 0) };
  const { min, max }: Box = padBox(region, -margin);
  const center = boxCenter(region);
  return {
    kind: 'box',
    min: min.map((x, axis) => Math.min(x, center[axis])) as Vec3,
    max: max.map((x, axis) => Math.max(x, center[axis])) as Vec3,
  };
}

/** The points worth trying in a region: one inside it, and those to either side of the surface that passes through. */
function* probesOf(solid: Mesh, place: Vec3 | SpatialRegion): Generator<Vec3> {
  if (Array.isArray(place)) return yield place;
  const epsilon = epsilonOf(solid);
  const inner = shrunk(place, epsilon);
  const { faces, partsOf } = selectByShape(solid, inner);
  for (const face of faces) {
    const [part] = partsOf(face);
    const middle = part.reduce((sum, corner) => addScaled(sum, corner, 1 / part.length), [0, 0, 0]);
    for (const side of [-1, 1]) yield addScaled(middle, vectorAt(faceNormals(solid), face), side * epsilon);
  }
  if (inner.kind === 'plane') yield addScaled(inner.origin, normalize(inner.normal), diagonalOf(solid));
  else yield inner.kind === 'box' ? boxCenter(inner) : inner.center;
}

/** A point of a place that is not as wanted; null if all of it is. The mesh must have a volume. */
export function findException(solid: Mesh, place: Vec3 | SpatialRegion, wanted: Occupancy): Vec3 | null {
  const [rays, nearest] = [new RaySearch(faceTree(solid)), new NearestSearch(faceTree(solid))];
  const margin = (Array.isArray(place) ? 1 : 0.5) * epsilonOf(solid);
  for (const point of probesOf(solid, place))
    if (nearest.distanceFrom(...point, margin) === Infinity && rays.windingNumber(point) > 0 !== (wanted === 'solid'))
      return point;
  return null;
}
