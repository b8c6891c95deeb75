// How high a change stands, measured between its own old and new surface. The nearest point of the whole part would
// not do: under a deep pocket, that is on the back face.
import { RaySearch } from '../../geometry/rays.ts';
import { addScaled, dot, times, vectorAt } from '../../geometry/vector.ts';
import { faceNormals, faceTree } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { sampleSurface } from '../../mesh/sampling.ts';
import { farthestOf } from '../distance/hausdorff.ts';
import { wholeSide } from '../distance/sides.ts';

/** The surface that a change took away and the surface that it made. A body that came or went has only one. */
export interface Skins {
  old: Mesh | null;
  made: Mesh | null;
}

const RAYS = 32;

/** The greatest distance from either skin to the other, or from a lone one to the other mesh. */
export function spanOf({ old, made }: Skins, before: Mesh, after: Mesh, precision: number): number {
  const sides = [old && wholeSide(old, made ?? after), made && wholeSide(made, old ?? before)];
  const { witness } = farthestOf(
    sides.filter((side) => side !== null),
    { precision },
  );
  return witness?.distance ?? 0;
}

/** The length of a cut that goes right through, such as a hole: from old surface to old surface, and not to new. */
export function throughLength({ old, made }: Skins, epsilon: number): number | null {
  if (!old || !made) return null;
  const [onOld, onMade] = [old, made].map((mesh) => new RaySearch(faceTree(mesh)));
  const normals = faceNormals(old);
  const { faces, points } = sampleSurface(old, RAYS);
  const lengths = [...faces].flatMap((face, i) => {
    const inward = times(vectorAt(normals, face), -1);
    const start = addScaled(vectorAt(points, i), inward, epsilon);
    const exit = onOld.firstHit(start, inward);
    if (!exit || dot(vectorAt(normals, exit.face), inward) < 0.5) return [];
    return onMade.firstHit(start, inward, 0, exit.distance) ? [] : [exit.distance + epsilon];
  });
  return lengths.length > 0.9 * RAYS ? lengths.sort((x, y) => x - y)[lengths.length >> 1] : null;
}
