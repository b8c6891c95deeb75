// Which faces lie on the plate, and which lean too far to be printed on the layer below.
import { toRadians } from '../geometry/vector.ts';
import { faceWidths, surfaceOf } from '../measure/surface.ts';
import { epsilonOf } from '../mesh/bounds.ts';
import { faceCount, type Mesh } from '../mesh/mesh.ts';
import { baseOf } from './plate.ts';
import type { Limits } from './printer.ts';

export const [SELF_SUPPORTING, ON_PLATE, HANGING] = [0, 1, 2];

/** However small a face is, rounding is not taken to have turned it by more than this. */
const MOST_ROUNDING_TURN = toRadians(1);

/** SELF_SUPPORTING, ON_PLATE or HANGING for each face. The first layer is cut at half its height. */
export function undersideOf(mesh: Mesh, { layer, overhangDegrees }: Limits): Uint8Array {
  const { positions, indices } = mesh;
  const [{ normals }, widths, epsilon] = [surfaceOf(mesh), faceWidths(mesh), epsilonOf(mesh)];
  const limit = toRadians(overhangDegrees);
  const [atLimit, pastRounding] = [Math.sin(limit), Math.sin(Math.min(limit + MOST_ROUNDING_TURN, Math.PI / 2))];
  const firstCut = baseOf(mesh) + layer / 2;
  const kinds = new Uint8Array(faceCount(mesh));
  for (let face = 0; face < kinds.length; face++) {
    const down = -normals[3 * face + 2];
    if (down <= atLimit) continue;
    const top = Math.max(
      positions[3 * indices[3 * face] + 2],
      positions[3 * indices[3 * face + 1] + 2],
      positions[3 * indices[3 * face + 2] + 2],
    );
    if (top <= firstCut) kinds[face] = ON_PLATE;
    else if (down >= pastRounding || (Math.asin(down) - limit) * widths[face] > epsilon) kinds[face] = HANGING;
  }
  return kinds;
}
