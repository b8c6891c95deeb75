import type { FileMesh, FileObject } from '../formats/reader.ts';
import { quote } from '../formats/refusals.ts';
import { appearanceOfFaces } from '../mesh/appearance.ts';
import { MeshcheckError } from '../report/errors.ts';

const MOST_NAMES_LISTED = 40;

/** The file with only some of its objects. Vertices keep their numbers. */
export function withObjects(file: FileMesh, kept: FileObject[]): FileMesh {
  const faces = new Uint32Array(kept.reduce((sum, { faceCount }) => sum + faceCount, 0));
  let count = 0;
  const objects = kept.map((object) => {
    for (let k = 0; k < object.faceCount; k++) faces[count++] = object.firstFace + k;
    return { ...object, firstFace: count - object.faceCount };
  });
  const ofFaces = <T extends Float64Array | Uint32Array>(all: ArrayLike<number>, part: T, size: number): T => {
    for (let i = 0; i < faces.length; i++) for (let k = 0; k < size; k++) part[size * i + k] = all[size * faces[i] + k];
    return part;
  };
  const triangles = file.indices
    ? { indices: ofFaces(file.indices, new Uint32Array(3 * count), 3) }
    : { positions: ofFaces(file.positions, new Float64Array(9 * count), 9) };
  return { ...file, ...triangles, objects, appearance: file.appearance && appearanceOfFaces(file.appearance, faces) };
}

/** The objects of this name, with the negative parts that cut them. */
export function selectObject(file: FileMesh, wanted: string, fileName: string): FileMesh {
  const namesOf = ({ name, aliases = [], isNegative }: FileObject): string[] => (isNegative ? [] : [name, ...aliases]);
  const isWanted = (object: FileObject): boolean =>
    namesOf(object).some((name) => name.normalize() === wanted.normalize());
  const items = new Set(file.objects.filter(isWanted).map(({ item }) => item));
  if (items.size > 0)
    return withObjects(
      file,
      file.objects.filter((object) => isWanted(object) || (object.isNegative && items.has(object.item))),
    );
  const names = [...new Set(file.objects.flatMap(namesOf))];
  const more = names.length > MOST_NAMES_LISTED ? ` and ${names.length - MOST_NAMES_LISTED} more` : '';
  const hint = `Use one of: ${names.slice(0, MOST_NAMES_LISTED).map(quote).join(', ')}${more}.`;
  throw new MeshcheckError('INVALID_ARGUMENT', `${fileName} has no object called ${quote(wanted)}.`, hint);
}
