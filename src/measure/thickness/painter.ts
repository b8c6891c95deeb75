import { diagonalOf } from '../../mesh/bounds.ts';
import { faceAreas, faceCentroid } from '../../mesh/faces.ts';
import { faceCorners, type Mesh } from '../../mesh/mesh.ts';
import { faceWidths, surfaceOf } from '../surface.ts';
import { Lattice } from './lattice.ts';
import { Prism } from './prism.ts';
import { Probe } from './probe.ts';
import { Screen } from './screen.ts';

/** Values within this share of the legend look alike. */
const ALIKE = 0.02;
/** A face under this share of the diagonal squared covers about three pixels. */
const SPECK = 1e-5;
const MOST_PIECES = 64;
/** A face whose values lie within this share of the legend is read on a lattice, this share of the diagonal apart. */
const [GENTLE, LATTICE_STEP] = [0.4, 1 / 64];
/** Stand in for a face's value: it has not been looked at, or it differs from point to point. */
const [UNSEEN, VARIED] = [0, -1];

/** The thickness at points of faces, for a heatmap that ends at `max`. A face of one colour is read only once. */
export function thicknessPainter(solid: Mesh, max: number): (face: number, x: number, y: number, z: number) => number {
  const [areas, widths, diagonal] = [faceAreas(solid), faceWidths(solid), diagonalOf(solid)];
  const probe = new Probe(solid, 1, new Screen(solid, 1));
  let [count, covered, low, high] = [0, 0, Infinity, 0];
  const prism = new Prism(solid, 1, ({ shallowest, deepest }) => {
    covered += prism.area();
    [low, high] = [Math.min(low, shallowest), Math.max(high, deepest)];
    if (++count === MOST_PIECES) prism.beam.far = 0;
  });
  /** The share of the legend that a face's values may span. */
  const contrastOf = (face: number): number => {
    if (areas[face] < SPECK * diagonal ** 2) return 0;
    [count, covered, low, high] = [0, 0, Infinity, 0];
    prism.sweep(face, surfaceOf(solid).noise, (1 - ALIKE) * max);
    if (count === 0) return 0;
    if (count >= MOST_PIECES) return 1;
    return ((Math.abs(covered / areas[face] - 1) < 1e-3 ? high : max) - low) / max;
  };
  const values = new Float64Array(areas.length);
  const lattices = new Map<number, Lattice>();
  const lookAt = (face: number): void => {
    const contrast = contrastOf(face);
    values[face] = contrast <= ALIKE ? probe.thicknessAt(face, faceCentroid(solid, face)) : VARIED;
    const step = LATTICE_STEP * diagonal;
    if (contrast > ALIKE && contrast <= GENTLE && widths[face] > step / 2)
      lattices.set(face, new Lattice(faceCorners(solid, face), step, (point) => probe.thicknessAt(face, point)));
  };
  return (face, x, y, z) => {
    if (values[face] === UNSEEN) lookAt(face);
    if (values[face] !== VARIED) return values[face];
    return lattices.get(face)?.valueAt([x, y, z], 4 * ALIKE * max) || probe.thicknessAt(face, [x, y, z]);
  };
}
