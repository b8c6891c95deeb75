import { polygonPerimeter } from '../geometry/polygon.ts';
import { cross, norm, subtract } from '../geometry/vector.ts';
import { offsetsFrom } from '../measure/changes/offsets.ts';
import { sidesOf } from '../measure/distance/sides.ts';
import { diagonalOf, epsilonOf } from '../mesh/bounds.ts';
import { faceCentroid } from '../mesh/faces.ts';
import { faceCorners, faceCount, type Mesh } from '../mesh/mesh.ts';
import type { Place } from '../report/report.ts';
import type { Layer, Mark, Scene } from './scene.ts';

/** A face no longer than this share of the diagonal is a few pixels, and gets one colour. */
const SMALL_FACE = 0.008;

type Heatmap = NonNullable<Layer['valueAt']>;

/** The signed distance from one of two meshes to the other. */
function distancesOf(before: Mesh, after: Mesh, isNew: boolean): Heatmap {
  const { source, faces, target } = sidesOf(before, after)[+isNew];
  const offsetAt = offsetsFrom(target, isNew);
  const small = SMALL_FACE * diagonalOf(source);
  const isSmall = (face: number): boolean => polygonPerimeter(faceCorners(source, face)) < 2 * small;
  // 0 for a face that both have; NaN until it is first asked for; Infinity for one that is measured at each pixel.
  const byFace = new Float64Array(faceCount(source));
  for (const face of faces) byFace[face] = Number.NaN;
  return (face, x, y, z) => {
    if (Number.isNaN(byFace[face])) byFace[face] = isSmall(face) ? offsetAt(...faceCentroid(source, face)) : Infinity;
    return byFace[face] === Infinity ? offsetAt(x, y, z) : byFace[face];
  };
}

/** Values at the vertices, blended across each face. */
function blendOf(mesh: Mesh, byVertex: Float64Array): Heatmap {
  return (face, x, y, z) => {
    const arms = faceCorners(mesh, face).map((corner) => subtract(corner, [x, y, z]));
    const weights = [0, 1, 2].map((k) => norm(cross(arms[(k + 1) % 3], arms[(k + 2) % 3])));
    const sum = weights.reduce((total, weight, k) => total + weight * byVertex[mesh.indices[3 * face + k]], 0);
    return sum / (weights[0] + weights[1] + weights[2]);
  };
}

export interface ChangeView {
  /** The greatest offset, which ends the legend. */
  reach: number;
  /** Gets the close-up. */
  focus?: Partial<Place>;
  /** Drawn on the later mesh. */
  marks?: Mark[];
  /** Each vertex's signed move, shown in place of the distance between the surfaces. */
  byVertex?: Float64Array | null;
  roles?: [string, string];
}

/** Both meshes under one camera, red where material was added and blue where it was removed. */
export function changeScene(before: Mesh, after: Mesh, view: ChangeView): Scene {
  const { reach, focus, marks, byVertex, roles = ['before', 'after'] } = view;
  const epsilon = epsilonOf(before, after);
  const hasChanged = reach > epsilon;
  const box = focus?.bbox_min && focus.bbox_max && { min: focus.bbox_min, max: focus.bbox_max };
  const layers = [before, after].map((mesh, k): Layer => {
    const layer = { mesh, label: `${roles[k]}: ${mesh.source.name}`, marks: k === 1 ? marks : undefined };
    if (!hasChanged) return layer;
    const offsetAt = byVertex ? blendOf(mesh, byVertex) : distancesOf(before, after, k === 1);
    const valueAt: Heatmap = (face, x, y, z) => {
      const offset = offsetAt(face, x, y, z);
      return Math.abs(offset) > epsilon ? offset : Number.NaN;
    };
    return { ...layer, valueAt };
  });
  return {
    layers,
    isSideBySide: true,
    legend: hasChanged ? { label: 'offset (+ added, - removed)', min: -reach, max: reach, ramp: 'signed' } : undefined,
    closeUp: box && { box },
  };
}
