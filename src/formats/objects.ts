import type { Finding } from '../report/report.ts';
import type { FileMesh, FileObject, ReadContext } from './reader.ts';

/** What a format without units, axes, objects or colour leaves unsaid. */
export function plainFile({ name }: ReadContext, faceCount: number): Omit<FileMesh, 'positions' | 'indices' | 'step'> {
  return { units: null, up: 'z', objects: [{ name, firstFace: 0, faceCount }], appearance: null, findings: [] };
}

/** For a file that goes on after all that its header lists. */
export function unreadBytes(count: number): Finding {
  return {
    code: 'TRAILING_BYTES',
    severity: 'warning',
    message: `${count} bytes after the last face were not read`,
    hint: 'If faces are missing, the count in the header is too low: export the file again.',
    count: 1,
  };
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
