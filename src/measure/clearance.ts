import { type ClosestPoints, closestPoints } from '../geometry/closest.ts';
import { RaySearch } from '../geometry/rays.ts';
import { epsilonOf, precisionOf } from '../mesh/bounds.ts';
import { subMesh } from '../mesh/copies.ts';
import { isWatertight } from '../mesh/edges.ts';
import { faceCentroid, faceNormals, faceTree } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { farthestOf, type Interval } from './distance/hausdorff.ts';
import { wholeSide } from './distance/sides.ts';
import { NO_REMAINDER, type Remainder, remainderOf } from './pieces.ts';
import { shellMeasures } from './shell-kinds.ts';
import { materialOf } from './volume.ts';

export interface Clearance {
  closest: ClosestPoints;
  /** The surfaces come within rounding of each other. */
  isTouching: boolean;
  /** A part that is no solid and touches the other counts too: nothing shows that it stays outside. */
  isInterfering: boolean;
  /** The shared material; null if that could not be told, because a part is no solid. */
  overlap: Remainder | null;
}

/** Where the surfaces do not touch, one point of each body tells whether all of it is inside the solid. */
function hasBodyInside(mesh: Mesh, solid: Mesh | null): boolean {
  if (!solid) return false;
  const rays = new RaySearch(faceTree(solid));
  return shellMeasures(mesh).largestFaces.some((face) => rays.windingNumber(faceCentroid(mesh, face)) > 0);
}

/** Proving a mesh solid is slow, so that waits until its surface is seen to enclose a body. */
const hasBodyInMaterial = async (mesh: Mesh, other: Mesh): Promise<boolean> =>
  isWatertight(other) && hasBodyInside(mesh, other) && hasBodyInside(mesh, await materialOf(other));

export async function measureClearance(a: Mesh, b: Mesh): Promise<Clearance> {
  const epsilon = epsilonOf(a, b);
  const [first, second] = [a, b].map((mesh) => ({ tree: faceTree(mesh), normals: faceNormals(mesh) }));
  const closest = closestPoints(first, second, Math.min(precisionOf(a, b), epsilon / 8));
  const isTouching = closest.distance <= epsilon;
  if (!isTouching && !(await hasBodyInMaterial(a, b)) && !(await hasBodyInMaterial(b, a)))
    return { closest, isTouching, isInterfering: false, overlap: NO_REMAINDER };
  const [solidA, solidB] = [await materialOf(a), await materialOf(b)];
  if (!solidA || !solidB) return { closest, isTouching, isInterfering: true, overlap: null };
  const overlap = await remainderOf('intersection', solidA, solidB, epsilon);
  return { closest, isTouching, isInterfering: overlap.pieces.length > 0, overlap };
}

/** How deep the surface of either part reaches into the other. */
export function penetrationOf(a: Mesh, b: Mesh, { mesh, pieces }: Remainder): Interval {
  const surface = subMesh(
    mesh,
    pieces.flatMap(({ faces }) => [...faces]),
  );
  return farthestOf([wholeSide(surface, a), wholeSide(surface, b)], { precision: 10 * epsilonOf(a, b) });
}
