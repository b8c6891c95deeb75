import type { Mesh } from '../../mesh/mesh.ts';
import { exact, type Field, type FieldOptions, field } from '../../report/fields.ts';
import { hasSoundBodies, volumeObstacle } from '../volume.ts';

/** Both ends may have moved in storing, and the search passes over what is thinner by no more than that. */
export const LEAST_THICKNESS: FieldOptions<unknown> = {
  limit: 'floor',
  confidence: (_, { precision }) => exact(5 * precision),
};

/** `min_thickness` for `validate`. The search loads only when it is asserted. A bare number is a floor. */
export const minThicknessField: Field<Mesh, number | null> = field(
  'length',
  'The thinnest wall; a bare number is a floor',
  async (mesh: Mesh) => {
    if (!hasSoundBodies(mesh)) return null;
    const [{ leastThickness }, { wallSolid }] = await Promise.all([import('./least.ts'), import('../wall-solid.ts')]);
    return leastThickness(await wallSolid(mesh))?.thickness ?? null;
  },
  {
    ...LEAST_THICKNESS,
    whyNull: (mesh) => `The mesh is not a solid (${volumeObstacle(mesh)}), so it has no walls.`,
  },
);
