// Readings between opposite faces, and across whole bodies.
import { groupAt } from '../../geometry/arrays.ts';
import { middleOf } from '../../geometry/polygon.ts';
import { addScaled, dot, subtract, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { faceOf } from '../../mesh/edges.ts';
import { faceCentroid } from '../../mesh/faces.ts';
import { derived, type Mesh } from '../../mesh/mesh.ts';
import { shellFaces } from '../../mesh/shells.ts';
import { shellKinds, shellMeasures } from '../shell-kinds.ts';
import { surfaceOf } from '../surface.ts';
import type { Prism } from './prism.ts';
import type { Reading } from './reading.ts';
import type { Screen } from './screen.ts';

/** A ray is tested this share of the way from a piece's corner to its middle, clear of the faces beside it. */
const NUDGE = 1 / 16;
/** A body of up to this many faces is measured across each of them; a larger one, across its largest. */
const FEW_FACES = 32;

/** The least reading over the prism's piece; null if something lies in between, or a knife edge explains it. */
export function readPiece(mesh: Mesh, prism: Prism, screen: Screen): Reading | null {
  const { face, target, direction, shallowest, deepest } = prism;
  const { normals, noise } = surfaceOf(mesh);
  const { points, depths } = prism.outline();
  const middle = middleOf(points);
  const middleDepth = depths.reduce((sum, depth) => sum + depth) / depths.length;
  const corner = deepest - shallowest <= noise ? middle : points[depths.indexOf(shallowest)];
  const cosine = -dot(vectorAt(normals, face), vectorAt(normals, target));
  if (screen.isOnTaper(corner, shallowest, cosine)) return null;
  const readAt = (point: Vec3, thickness: number): Reading => ({
    kind: 'wall',
    thickness,
    points: [point, addScaled(point, direction, thickness)],
    faces: [face, target],
  });
  const nudged = addScaled(corner, subtract(middle, corner), NUDGE);
  if (screen.isClear(nudged, direction, shallowest + NUDGE * (middleDepth - shallowest)))
    return readAt(corner, shallowest);
  return corner !== middle && screen.isClear(middle, direction, middleDepth) ? readAt(middle, middleDepth) : null;
}

function readAcross(mesh: Mesh, faces: Uint32Array, face: number): Reading {
  const { positions, indices } = mesh;
  const normal = vectorAt(surfaceOf(mesh).normals, face);
  const [x, y, z] = normal;
  let [low, high, lowest] = [Infinity, -Infinity, 0];
  for (let i = 0; i < faces.length; i++)
    for (let corner = 3 * faces[i]; corner < 3 * faces[i] + 3; corner++) {
      const at = 3 * indices[corner];
      const height = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
      if (height > high) high = height;
      if (height < low) {
        low = height;
        lowest = corner;
      }
    }
  const bottom = vectorAt(positions, indices[lowest]);
  const top = addScaled(bottom, normal, high - low);
  return { kind: 'body', thickness: high - low, points: [top, bottom], faces: [face, faceOf(lowest)] };
}

/** No body is thicker than it is wide. This gives a thickness to one that has no wall, such as a tetrahedron. */
export const bodyReadings = derived((mesh): Reading[] => {
  const { isSliver } = surfaceOf(mesh);
  return shellKinds(mesh).flatMap((kind, shell) => {
    if (kind !== 'solid') return [];
    const faces = groupAt(shellFaces(mesh), shell);
    const bases = faces.length <= FEW_FACES ? [...faces] : [shellMeasures(mesh).largestFaces[shell]];
    const readings = bases.filter((face) => !isSliver[face]).map((face) => readAcross(mesh, faces, face));
    if (readings.length > 0)
      return [readings.reduce((least, each) => (each.thickness < least.thickness ? each : least))];
    // A speck that is all slivers has no direction to measure along.
    const point = faceCentroid(mesh, faces[0]);
    const { signedVolumes, areas } = shellMeasures(mesh);
    const thickness = (2 * signedVolumes[shell]) / areas[shell];
    return [{ kind: 'body', thickness, points: [point, point], faces: [faces[0], faces[0]] }];
  });
});
