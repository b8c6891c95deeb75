// A box that is known to be sound, as a control for an exporter that is in doubt.
import { existsSync } from 'node:fs';
import type { Vec3 } from '../geometry/vector.ts';
import { checkOutputPath, readInput, statInput, writeOutput } from '../load/files.ts';
import { MeshcheckError } from '../report/errors.ts';

/** Each side's normal, and its corners anticlockwise. A corner's bits say whether it is at the far end of x, y and z. */
const SIDES = [
  { normal: '0 0 -1', corners: [0, 2, 3, 1] },
  { normal: '0 0 1', corners: [4, 5, 7, 6] },
  { normal: '0 -1 0', corners: [0, 1, 5, 4] },
  { normal: '0 1 0', corners: [2, 6, 7, 3] },
  { normal: '-1 0 0', corners: [0, 4, 6, 2] },
  { normal: '1 0 0', corners: [1, 3, 7, 5] },
];
const OUTPUT_RULES = { extensions: ['.stl'] };
const LARGEST_BOX_FILE = 8192;

function boxStl(size: Vec3): string {
  const vertex = (corner: number): string =>
    `      vertex ${size.map((length, axis) => (((corner >> axis) & 1) * length).toFixed(6)).join(' ')}\n`;
  const facet = (normal: string, corners: number[]): string =>
    `  facet normal ${normal}\n    outer loop\n${corners.map(vertex).join('')}    endloop\n  endfacet\n`;
  const facets = SIDES.map(({ normal, corners: [a, b, c, d] }) => facet(normal, [a, b, c]) + facet(normal, [a, c, d]));
  return `solid reference_box\n${facets.join('')}endsolid reference_box\n`;
}

/** It has the name, and twelve triangles on the eight corners of a box. */
function isReferenceBox(path: string): boolean {
  if (statInput(path).size > LARGEST_BOX_FILE) return false;
  const text = readInput(path).toString();
  const corners = [...text.matchAll(/vertex\s+(\S+)\s+(\S+)\s+(\S+)/g)];
  const levelsAlong = (axis: number): number => new Set(corners.map((corner) => Number(corner[axis + 1]))).size;
  return /^solid reference_box\s/.test(text) && corners.length === 36 && [0, 1, 2].every((k) => levelsAlong(k) <= 2);
}

export function writeReferenceBox(path: string, size: Vec3, replacesAnything: boolean): void {
  checkOutputPath(path, OUTPUT_RULES);
  if (!replacesAnything && existsSync(path) && !isReferenceBox(path))
    throw new MeshcheckError(
      'WRITE_FAILED',
      `${path} exists and is not a reference box, so it was not replaced.`,
      'Name another file, or replace it with --force.',
    );
  writeOutput(path, boxStl(size), OUTPUT_RULES);
}
