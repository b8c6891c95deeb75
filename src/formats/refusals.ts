// Why a file cannot be read.
import { MeshcheckError } from '../report/errors.ts';
import type { ReadContext } from './reader.ts';

type Named = Pick<ReadContext, 'name'>;

const LONGEST_QUOTE = 80;

/** A piece of a file, made safe and short enough for a message. */
export function quote(text: string): string {
  const shown = text.slice(0, LONGEST_QUOTE).replace(/\p{C}/gu, '?');
  return `"${shown}${text.length > LONGEST_QUOTE ? '…' : ''}"`;
}

export function malformed({ name }: Named, cause: string, hint = 'Export the file again.'): MeshcheckError {
  return new MeshcheckError('LOAD_FAILED', `${name} cannot be read: ${cause}.`, hint);
}

export function cutOff({ name }: Named, evidence: string): MeshcheckError {
  const hint = 'Wait for the export or download to finish, or make the file again.';
  return new MeshcheckError('LOAD_FAILED', `${name} is cut off: ${evidence}.`, hint);
}

export function checkFaceCount({ name, maxFaces }: Pick<ReadContext, 'name' | 'maxFaces'>, count: number): void {
  if (count <= maxFaces) return;
  const hint = 'Export it with fewer faces, or raise MESHCHECK_MAX_FACES.';
  throw new MeshcheckError('MESH_TOO_LARGE', `${name} has more than the limit of ${maxFaces} faces.`, hint);
}

/** No mesh within the face limit needs more than three vertices a face. */
export function checkVertexCount({ name, maxFaces }: Pick<ReadContext, 'name' | 'maxFaces'>, count: number): void {
  if (count <= 3 * maxFaces) return;
  const hint = 'Export it with fewer vertices, or raise MESHCHECK_MAX_FACES.';
  throw new MeshcheckError('MESH_TOO_LARGE', `${name} has more than the limit of ${3 * maxFaces} vertices.`, hint);
}

/** `what` is the file itself, or what it unpacks to. */
export function checkByteCount(what: string, count: number, maxBytes: number): void {
  if (count <= maxBytes) return;
  const megabytes = (bytes: number): number => Number((bytes / 2 ** 20).toPrecision(4));
  throw new MeshcheckError(
    'MESH_TOO_LARGE',
    `${what} is ${megabytes(count)} MB, over the limit of ${megabytes(maxBytes)} MB.`,
    'Export a smaller file, or raise MESHCHECK_MAX_FILE_MB.',
  );
}

/** Sums of products of up to six coordinates must stay finite. Every float32 is within this. */
const LARGEST_COORDINATE = 1e40;

/** Refuses a coordinate that cannot be measured, and gives the size of the largest. */
export function checkCoordinates(context: Named, positions: ArrayLike<number>, per = 'vertex', stride = 3): number {
  let largest = 0;
  for (let i = 0; i < positions.length; i++) {
    const size = Math.abs(positions[i]);
    if (size <= largest) continue;
    if (!(size <= LARGEST_COORDINATE)) {
      const problem = Number.isFinite(size) ? 'too large to measure' : 'not finite';
      const cause = `${per} ${Math.floor(i / stride)} has a coordinate that is ${problem} (${positions[i]})`;
      throw malformed(context, cause, 'Look for a division by zero in what made the mesh, then export it again.');
    }
    largest = size;
  }
  return largest;
}

export function checkIndices(context: Named, indices: ArrayLike<number>, vertexCount: number, where = ''): void {
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner];
    if (vertex >>> 0 === vertex && vertex < vertexCount) continue;
    const face = Math.floor(corner / 3);
    throw malformed(context, `face ${face}${where} uses vertex ${vertex}, but there are ${vertexCount} vertices`);
  }
}
