import { distance, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { nextInFace } from '../../mesh/edges.ts';
import { derived } from '../../mesh/mesh.ts';
import { groupByVertices, placeOfVertices } from '../../mesh/patches.ts';
import type { Place } from '../../report/report.ts';
import { creasesOf } from './creases.ts';
import { WALL_DEGREES } from './reading.ts';

/** A run of convex edges of 30° or less, or a point as sharp. The material is under t thick for t / tan(angle) behind it. */
export interface KnifeEdge extends Place {
  /** The least angle within the material along it. */
  degrees: number;
  /** 0 for a point. */
  length: number;
  /** One half-edge of each of its edges; for a point, one that leaves it. */
  halfEdges: Uint32Array;
  /** The ends of each edge. A point is both ends of one. */
  segments: [Vec3, Vec3][];
}

/** The knife edges of a solid from `wallSolid`, sharpest first. */
export const knifeEdges = derived((solid): KnifeEdge[] => {
  const { positions, indices } = solid;
  const tapers = creasesOf(solid, 1).tapers.filter(({ degrees }) => degrees <= WALL_DEGREES);
  const endOf = (taper: number, end: number): number => {
    const { halfEdge, isPoint } = tapers[taper];
    return indices[end === 0 || isPoint ? halfEdge : nextInFace(halfEdge)];
  };
  return groupByVertices(solid, [...tapers.keys()], 2, endOf)
    .map((run): KnifeEdge => {
      const segments = Array.from(run, (taper): [Vec3, Vec3] => [
        vectorAt(positions, endOf(taper, 0)),
        vectorAt(positions, endOf(taper, 1)),
      ]);
      return {
        ...placeOfVertices(
          solid,
          [...run].flatMap((taper) => [endOf(taper, 0), endOf(taper, 1)]),
        ),
        degrees: run.reduce((least, taper) => Math.min(least, tapers[taper].degrees), Infinity),
        length: segments.reduce((sum, ends) => sum + distance(...ends), 0),
        halfEdges: run.map((taper) => tapers[taper].halfEdge),
        segments,
      };
    })
    .sort((a, b) => a.degrees - b.degrees);
});
