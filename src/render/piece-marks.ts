import type { Remainder } from '../measure/pieces.ts';
import { trianglesOf } from '../mesh/copies.ts';
import type { Mark, MarkColor } from './scene.ts';

/** The pieces of a boolean's result, as free triangles to draw on the part that they came from. */
export function pieceMarks({ mesh, pieces }: Remainder, label: string, color: MarkColor): Mark[] {
  const triangles = pieces.flatMap(({ faces }) => trianglesOf(mesh, faces));
  return triangles.length > 0 ? [{ label, color, triangles }] : [];
}
