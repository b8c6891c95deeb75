// Which mould half each face leans towards.
import { shared } from '../../geometry/arrays.ts';
import { boxCenter } from '../../geometry/box.ts';
import { fromColumns, invert, type Transform, transformPoints } from '../../geometry/transform.ts';
import { planeBasis, type Vec3 } from '../../geometry/vector.ts';
import { boundsOf, epsilonOf, precisionOf } from '../../mesh/bounds.ts';
import { faceAreas } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { surfaceOf } from '../surface.ts';

export interface Leaning {
  /** The mould's frame: its third axis is the pull. */
  frame: Transform;
  /** The vertices in that frame. */
  points: Float64Array;
  /** The sine of each face's draft, positive towards the pull. Exactly 0 where rounding explains it. */
  sines: Float64Array;
  /** How far rounding may have changed each sine. */
  doubts: Float64Array;
}

/** A direction typed to five digits is this many radians off, which moves no point by more than ε. */
const DIRECTION_DOUBT = 1e-5;

export function leaningOf(solid: Mesh, pull: Vec3): Leaning {
  const { indices } = solid;
  const { normals, isSliver } = surfaceOf(solid);
  // How far rounding may have moved one corner.
  const shift = Math.min(precisionOf(solid), epsilonOf(solid));
  const areas = faceAreas(solid);
  const frame = fromColumns(...planeBasis(pull), pull, boxCenter(boundsOf(solid)));
  const points = transformPoints(invert(frame), solid.positions, shared(Float64Array, solid.positions.length));
  const [sines, doubts] = [shared(Float64Array, areas.length), shared(Float64Array, areas.length)];
  for (let face = 0; face < areas.length; face++) {
    // The sine is the share of its area that a face shows along the pull, and rounding moves that outline.
    let outline = 0;
    for (let k = 0; k < 3; k++) {
      const from = 3 * indices[3 * face + k];
      const to = 3 * indices[3 * face + ((k + 1) % 3)];
      outline += Math.sqrt((points[to] - points[from]) ** 2 + (points[to + 1] - points[from + 1]) ** 2);
    }
    const sine = normals[3 * face] * pull[0] + normals[3 * face + 1] * pull[1] + normals[3 * face + 2] * pull[2];
    doubts[face] = isSliver[face] ? 1 : (shift * outline) / (2 * areas[face]) + DIRECTION_DOUBT;
    sines[face] = Math.abs(sine) <= doubts[face] ? 0 : Math.max(Math.min(sine, 1), -1);
  }
  return { frame, points, sines, doubts };
}
