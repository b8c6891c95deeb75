// How far a surface strays from one profile, swept along an axis or turned round it.
import { type Vec3, vectorAt } from '../../geometry/vector.ts';
import { faceCentroid, faceTree } from '../../mesh/faces.ts';
import { faceCount, type Mesh } from '../../mesh/mesh.ts';

/** The distance of a point from the shape that the profile makes. */
export type DistanceFrom = (point: Vec3) => number;

export interface Deviation {
  /** The greatest distance at each face's corners and middle. */
  byFace: Float64Array;
  greatest: number;
  /** Where it is greatest. */
  point: Vec3;
}

/** A face's middle counts too: the floor of a pocket, or the side of a slot, has its corners on the profile. */
export function deviationOf(mesh: Mesh, distanceFrom: DistanceFrom): Deviation {
  const deviation: Deviation = {
    byFace: new Float64Array(faceCount(mesh)),
    greatest: 0,
    point: vectorAt(mesh.positions, 0),
  };
  const atVertex = new Float64Array(mesh.positions.length / 3).fill(-1);
  const measure = (point: Vec3): number => {
    const distance = distanceFrom(point);
    if (distance > deviation.greatest) Object.assign(deviation, { greatest: distance, point });
    return distance;
  };
  for (const face of faceTree(mesh).faces) {
    let greatest = measure(faceCentroid(mesh, face));
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      const vertex = mesh.indices[corner];
      if (atVertex[vertex] < 0) atVertex[vertex] = measure(vectorAt(mesh.positions, vertex));
      greatest = Math.max(greatest, atVertex[vertex]);
    }
    deviation.byFace[face] = greatest;
  }
  return deviation;
}
