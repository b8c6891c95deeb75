import { diagonalOf, epsilonOf, precisionOf } from '../mesh/bounds.ts';
import { surfaceArea } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Scale } from '../report/fields.ts';
import { dihedralsOf } from './curvature.ts';

/** The size of a mesh, for tolerances and bounds. With several, it is the first one's, and their roundings add up. */
export function scaleOf(mesh: Mesh, ...others: Mesh[]): Scale {
  return {
    diagonal: diagonalOf(mesh),
    epsilon: epsilonOf(mesh, ...others),
    precision: precisionOf(mesh, ...others),
    get volumeRate() {
      return surfaceArea(mesh);
    },
    get areaRate() {
      return dihedralsOf(mesh).areaRate;
    },
  };
}
