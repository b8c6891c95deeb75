import { diagonalOf } from '../../mesh/bounds.ts';
import { derived, type Mesh } from '../../mesh/mesh.ts';
import type { Selection } from '../../mesh/region.ts';
import { surfaceOf } from '../surface.ts';
import { type Collector, readNecks } from './necks.ts';
import { Prism } from './prism.ts';
import type { Reading } from './reading.ts';
import { Screen } from './screen.ts';
import { sweepFaces } from './shortlist.ts';
import { bodyReadings, readPiece } from './walls.ts';

/** About this many faces are read first, so that the rest are searched only as deep as a good answer. */
const FIRST_PASS_FACES = 400;

/** The thinnest reading that has an end on the selected surface; null if none has. */
export function leastThicknessIn(solid: Mesh, selection?: Selection): Reading | null {
  const { isSliver, noise } = surfaceOf(solid);
  const screen = new Screen(solid, 1);
  let least: Reading | null = null;
  const collector: Collector = {
    far: diagonalOf(solid),
    selection,
    take(reading) {
      if (reading.thickness >= collector.far) return;
      least = reading;
      collector.far = reading.thickness - noise;
    },
  };
  const prism = new Prism(solid, 1, () => {
    const reading = readPiece(solid, prism, screen);
    if (reading) collector.take(reading, reading.points);
    prism.beam.far = collector.far;
  });
  const readFace = (face: number): void => {
    if (isSliver[face]) return;
    if (!selection) prism.sweep(face, noise, collector.far);
    else for (const part of selection.partsOf(face)) prism.sweep(face, noise, collector.far, part);
  };
  if (selection) selection.faces.forEach(readFace);
  else {
    const stride = Math.ceil(isSliver.length / FIRST_PASS_FACES);
    for (let face = 0; face < isSliver.length; face += stride) readFace(face);
    sweepFaces(solid, 1, [prism.beam], {
      near: noise,
      get far() {
        return collector.far;
      },
      readFace,
    });
  }
  readNecks(solid, 1, screen, collector);
  for (const reading of bodyReadings(solid))
    if (!selection || reading.faces.some((face, end) => selection.contains(face, reading.points[end])))
      collector.take(reading, reading.points);
  return least;
}

/** The thinnest place of a solid from `wallSolid`. It is searched for over every face, not sampled. */
export const leastThickness = derived((solid): Reading | null => leastThicknessIn(solid));
