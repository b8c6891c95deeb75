import type { Mesh } from '../mesh/mesh.ts';
import { type Region, type Selection, selectByShape } from '../mesh/region.ts';
import { MeshcheckError } from '../report/errors.ts';

/** The surface in a region of any kind. It may be empty. */
export async function selectSurface(mesh: Mesh, region: Region): Promise<Selection> {
  if (region.kind !== 'color') return selectByShape(mesh, region);
  const [{ selectColor }, { parseColorQuery }] = await Promise.all([
    import('./color/find.ts'),
    import('./color/names.ts'),
  ]);
  const selection = await selectColor(mesh, parseColorQuery(region.color, region.tolerance, 'INVALID_REGION'));
  if (selection) return selection;
  throw new MeshcheckError('INVALID_REGION', `${mesh.source.name} has no colour.`, 'Use a box, a sphere or face ids.');
}

/** The same, where an empty region would leave nothing to measure. */
export async function requireSurface(mesh: Mesh, region: Region): Promise<Selection> {
  const selection = await selectSurface(mesh, region);
  if (selection.faces.length > 0) return selection;
  const hint =
    region.kind === 'color'
      ? 'meshcheck inspect colors lists the colours that it has.'
      : 'Move or widen it. meshcheck inspect gives the box that the part lies in.';
  throw new MeshcheckError('INVALID_REGION', `The region holds none of the surface of ${mesh.source.name}.`, hint);
}
