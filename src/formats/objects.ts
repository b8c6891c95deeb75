import type { FileMesh, FileObject, ReadContext } from './reader.ts';

/** What a format without units, axes, objects or colour leaves unsaid. */
export function plainFile({ name }: ReadContext, faceCount: number): Omit<FileMesh, 'positions' | 'indices' | 'step'> {
  return { units: null, up: 'z', objects: [{ name, firstFace: 0, faceCount }], appearance: null, findings: [] };
}

/** Starts an object at the next face. One before it that got no faces is dropped. */
export function startObject(objects: FileObject[], object: Omit<FileObject, 'faceCount'>): void {
  endObject(objects, object.firstFace);
  objects.push({ ...object, faceCount: 0 });
}

export function endObject(objects: FileObject[], faceCount: number): void {
  const last = objects.at(-1);
  if (!last) return;
  last.faceCount = faceCount - last.firstFace;
  if (last.faceCount === 0) objects.pop();
}
