import { List } from '../formats/list.ts';
import type { FileMesh, FileObject } from '../formats/reader.ts';
import { quote } from '../formats/refusals.ts';
import { boxesOverlap } from '../geometry/box.ts';
import { appearanceOfFaces } from '../mesh/appearance.ts';
import { boundsOf } from '../mesh/bounds.ts';
import { isConsistentlyWound, isWatertight } from '../mesh/edges.ts';
import { createMesh, faceCount, type Mesh } from '../mesh/mesh.ts';
import { weldMesh } from '../mesh/weld.ts';
import { MeshcheckError } from '../report/errors.ts';
import { combine } from '../solid/boolean.ts';
import { withKernel } from '../solid/kernel.ts';
import { withObjects } from './objects.ts';

/** The file as a slicer would print it: each negative part is cut from the other parts of its build item. */
export async function subtractNegativeParts(file: FileMesh, fileName: string): Promise<FileMesh> {
  const meshOf = (object: FileObject, weld: 'auto' | 'none'): Mesh => {
    const { positions, indices } = weldMesh(withObjects({ ...file, appearance: null }, [object]), weld);
    return createMesh(positions, indices);
  };
  const asSolid = async (object: FileObject): Promise<Mesh> => {
    const mesh = meshOf(object, 'auto');
    const isClosed = isWatertight(mesh) && isConsistentlyWound(mesh);
    if (isClosed && (await withKernel(({ toSolid }) => toSolid(mesh).volume() > 0))) return mesh;
    throw new MeshcheckError(
      'NOT_A_SOLID',
      `The negative parts of ${fileName} cannot be cut, since ${quote(object.name)} is open, inside out or has flipped faces.`,
      'Repair that part, or export the plate from the slicer as one mesh.',
    );
  };
  const negatives = file.objects
    .filter(({ isNegative }) => isNegative)
    .map((object) => ({ object, box: boundsOf(meshOf(object, 'none')) }));

  const [positions, indices, lookalikes] = [new List(Float64Array), new List(Uint32Array), new List(Uint32Array)];
  const objects: FileObject[] = [];
  for (const part of file.objects.filter(({ isNegative }) => !isNegative)) {
    let mesh = meshOf(part, 'none');
    const cutters = negatives.filter(
      ({ object, box }) => object.item === part.item && boxesOverlap(box, boundsOf(mesh)),
    );
    if (cutters.length > 0) mesh = await asSolid(part);
    for (const { object } of cutters) mesh = await combine('difference', mesh, await asSolid(object));
    if (faceCount(mesh) > 0) objects.push({ ...part, firstFace: indices.length / 3, faceCount: faceCount(mesh) });
    for (const vertex of mesh.indices) indices.push(positions.length / 3 + vertex);
    for (const x of mesh.positions) positions.push(x);
    // A cut part has new faces, which take the colour of its first.
    for (let face = 0; face < faceCount(mesh); face++)
      lookalikes.push(part.firstFace + (cutters.length > 0 ? 0 : face));
  }
  if (objects.length === 0)
    throw new MeshcheckError(
      'EMPTY_MESH',
      `The negative parts of ${fileName} leave nothing.`,
      'Check the parts in the slicer.',
    );
  const appearance = file.appearance && appearanceOfFaces(file.appearance, lookalikes.toArray());
  return { ...file, positions: positions.toArray(), indices: indices.toArray(), objects, appearance };
}
