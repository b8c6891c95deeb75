// Material that is too thin to print, and gaps too narrow to stay open.

import { distance, toRadians, vectorAt } from '../geometry/vector.ts';
import { turnAt } from '../measure/thickness/creases.ts';
import { knifeEdges } from '../measure/thickness/knife-edges.ts';
import { narrowGaps, type ThinPatch, thinPatches } from '../measure/thickness/patches.ts';
import type { Reading } from '../measure/thickness/reading.ts';
import { diagonalOf, epsilonOf } from '../mesh/bounds.ts';
import { edgesOf, faceOf, nextInFace } from '../mesh/edges.ts';
import { faceAreas } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { brief } from '../report/text.ts';
import { BladeGauge } from './blades.ts';
import type { Limits } from './printer.ts';
import { Relief } from './relief.ts';
import { type Code, type Flaw, flaw } from './rules.ts';
import { sumOf } from './support.ts';

/** A round surface has at least twelve facets, which cut no more than this share off a wall. */
const [MOST_FACET_DEGREES, MOST_FACET_LOSS] = [30.1, 0.035];
/** A knife edge may stay under the limit for this many times the limit. */
const LONGEST_TAPER = 10;

/** How far a face lies below the round surface that it is a facet of; 0 if it is none. */
function sagOf(solid: Mesh, face: number): number {
  const { positions, indices } = solid;
  const areas = faceAreas(solid);
  const sags = [3 * face, 3 * face + 1, 3 * face + 2].map((halfEdge) => {
    const turn = turnAt(solid, halfEdge);
    if (!(turn > 0 && turn <= MOST_FACET_DEGREES)) return 0;
    const length = distance(vectorAt(positions, indices[halfEdge]), vectorAt(positions, indices[nextInFace(halfEdge)]));
    // The narrower of the two, since a flat wall that runs into a fillet is no facet of it.
    const width = (2 * Math.min(areas[face], areas[faceOf(edgesOf(solid).across[halfEdge])])) / length;
    return (width / 2) * Math.tan(toRadians(turn) / 4);
  });
  // A facet of a ball sags in two directions.
  const [, second, first] = sags.sort((a, b) => a - b);
  return first + second;
}

/** The round wall that was designed reaches the limit, and only its flat facets fall short. */
function isFacetLoss(solid: Mesh, { kind, thickness, faces }: Reading, limit: number): boolean {
  const loss = limit - epsilonOf(solid) - thickness;
  if (loss > MOST_FACET_LOSS * limit) return false;
  // A neck or a ridge may end on the rim of a facet, and name the face beside it.
  const facetsAt = (face: number): number[] =>
    kind === 'wall'
      ? [face]
      : [
          face,
          ...edgesOf(solid)
            .across.subarray(3 * face, 3 * face + 3)
            .map(faceOf),
        ];
  return loss <= sumOf(faces, (face) => Math.max(...facetsAt(face).map((facet) => sagOf(solid, facet))));
}

function patchFlaw(code: Code, message: string, patch: ThinPatch, measured: number, limit: number): Flaw {
  const { center, bbox_min, bbox_max, area, faces, outlines } = patch;
  return flaw(
    code,
    { message, measured, limit, count: faces.length, area, center, bbox_min, bbox_max },
    {
      // Worked out only for a picture.
      get triangles() {
        return outlines
          .flatMap((outline) => outline.slice(2).flatMap((corner, i) => [outline[0], outline[i + 1], corner]))
          .flat();
      },
      get segments() {
        return outlines.filter((outline) => outline.length === 2).flat(2);
      },
    },
  );
}

function thinFlaws(solid: Mesh, limit: number): Flaw[] {
  const relief = new Relief(solid, limit);
  return thinPatches(solid, limit).flatMap((patch) => {
    const pieces = patch.readings
      .map((reading, i) => ({ reading, outline: patch.outlines[i] }))
      .sort((a, b) => a.reading.thickness - b.reading.thickness);
    const isRoughness = relief.isRoughness({ min: patch.bbox_min, max: patch.bbox_max });
    let detail: number | undefined;
    for (const piece of pieces) {
      const { thickness } = piece.reading;
      if (isFacetLoss(solid, piece.reading, limit)) continue;
      if (!isRoughness && !relief.covers(piece))
        return patchFlaw(
          'THIN_FEATURE',
          `A wall is ${brief(thickness)} mm thick; the limit is ${brief(limit)} mm`,
          patch,
          thickness,
          limit,
        );
      detail ??= thickness;
    }
    if (detail === undefined) return [];
    return patchFlaw(
      'THIN_DETAIL',
      `Low surface detail is ${brief(detail)} mm wide; the limit for walls is ${brief(limit)} mm`,
      patch,
      detail,
      limit,
    );
  });
}

function knifeFlaws(solid: Mesh, limit: number): Flaw[] {
  const gauge = new BladeGauge(solid, limit);
  const longest = LONGEST_TAPER * limit;
  return knifeEdges(solid).map((edge) => {
    const { center, bbox_min, bbox_max, degrees, length, segments } = edge;
    const measured = gauge.thinLengthBehind(edge);
    const what = `${length > 0 ? 'An edge' : 'A point'} of ${brief(degrees)}°`;
    const message = `${what} stays under ${brief(limit)} mm for ${brief(measured)} mm; the limit is ${brief(longest)} mm`;
    const observed = { message, measured, limit: longest, count: segments.length, center, bbox_min, bbox_max };
    const shown = length > 0 ? { segments: segments.flat(2) } : { points: [center] };
    return flaw(measured > longest ? 'THIN_FEATURE' : 'KNIFE_EDGE', observed, shown);
  });
}

function gapFlaws(solid: Mesh, limit: number): Flaw[] {
  return (limit > 0 ? narrowGaps(solid, limit) : []).map((patch) => {
    const width = patch.least.thickness;
    const message = `A gap of ${brief(width)} mm may close up; the limit is ${brief(limit)} mm`;
    return patchFlaw('NARROW_GAP', message, patch, width, limit);
  });
}

export function wallFlaws(solid: Mesh, { wall, gap }: Limits): Flaw[] {
  // In a part that is smaller than one wall, every pair of faces is within reach, and no gap is worth naming.
  const gaps = diagonalOf(solid) > wall ? gapFlaws(solid, gap) : [];
  return [...thinFlaws(solid, wall), ...knifeFlaws(solid, wall), ...gaps];
}
