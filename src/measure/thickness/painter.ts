import { diagonalOf } from '../../mesh/bounds.ts';
import { faceAreas, faceCentroid } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { surfaceOf } from '../surface.ts';
import { Prism } from './prism.ts';
import { Probe } from './probe.ts';
import { Screen } from './screen.ts';

/** Values within this share of the legend look alike. */
const ALIKE = 0.02;
/** A face under this share of the diagonal squared covers a pixel or two. */
const SPECK = 4e-6;
const MOST_PIECES = 64;
/** Stand in for a face's value: it has not been looked at, or it differs from point to point. */
const [UNSEEN, VARIED] = [0, -1];

/** The thickness at points of faces, for a heatmap that ends at `max`. A face of one colour is read only once. */
export function thicknessPainter(solid: Mesh, max: number): (face: number, x: number, y: number, z: number) => number {
  const areas = faceAreas(solid);
  const probe = new Probe(solid, 1, new Screen(solid, 1));
  let [count, covered, low, high] = [0, 0, Infinity, 0];
  const prism = new Prism(solid, 1, ({ shallowest, deepest }) => {
    covered += prism.area();
    [low, high] = [Math.min(low, shallowest), Math.max(high, deepest)];
    if (++count === MOST_PIECES) prism.beam.far = 0;
  });
  const isUniform = (face: number): boolean => {
    if (areas[face] < SPECK * diagonalOf(solid) ** 2) return true;
    [count, covered, low, high] = [0, 0, Infinity, 0];
    prism.sweep(face, surfaceOf(solid).noise, (1 - ALIKE) * max);
    return count === 0 || (high - low <= ALIKE * max && Math.abs(covered / areas[face] - 1) < 1e-3);
  };
  const values = new Float64Array(areas.length);
  return (face, x, y, z) => {
    if (values[face] === UNSEEN)
      values[face] = isUniform(face) ? probe.thicknessAt(face, faceCentroid(solid, face)) : VARIED;
    return values[face] === VARIED ? probe.thicknessAt(face, [x, y, z]) : values[face];
  };
}
