// The surface that has one colour.
import { indicesOf } from '../../geometry/arrays.ts';
import { type Vec3, vectorAt } from '../../geometry/vector.ts';
import { hexOf } from '../../mesh/appearance.ts';
import { faceCorners, faceCount, type Mesh } from '../../mesh/mesh.ts';
import type { Selection } from '../../mesh/region.ts';
import { type Cells, cellAt, cellsOf, patchLabels, writeCellCorners } from './cells.ts';
import { areasByLabel, type Borders, bordersOf, type Extent, extentsOf, forEachCell } from './extents.ts';
import { labOf, nearestLab } from './lab.ts';
import { type ColorQuery, nameOf } from './names.ts';

/** For each cell, 0 if it matches and −1 if not. */
function matchCells({ colors }: Cells, query: ColorQuery): Int32Array {
  const answers = new Map<number, number>([[-1, -1]]);
  return colors.map((color) => {
    if (!answers.has(color)) answers.set(color, query.matches(color) ? 0 : -1);
    return answers.get(color) as number;
  });
}

export interface ColorSelection extends Selection {
  isWhole(face: number): boolean;
}

function selectCells(cells: Cells, labels: Int32Array): ColorSelection {
  const { mesh, starts } = cells;
  const isSelected = new Uint8Array(faceCount(mesh));
  forEachCell(cells, (cell, _, face) => {
    if (labels[cell] === 0) isSelected[face] = 1;
  });
  const isWhole = (face: number): boolean => !labels.subarray(starts[face], starts[face + 1]).includes(-1);
  const corners = new Float64Array(9);
  return {
    faces: indicesOf(isSelected),
    isWhole,
    contains: (face, point) => labels[cellAt(cells, face, point)] === 0,
    partsOf(face) {
      if (isWhole(face)) return [faceCorners(mesh, face)];
      const parts: Vec3[][] = [];
      for (let cell = starts[face]; cell < starts[face + 1]; cell++) {
        if (labels[cell] !== 0) continue;
        writeCellCorners(cells, face, cell, corners);
        parts.push([0, 1, 2].map((k) => vectorAt(corners, k)));
      }
      return parts;
    },
  };
}

/** Null if the mesh has no colour at all. */
export async function selectColor(mesh: Mesh, query: ColorQuery): Promise<Selection | null> {
  const cells = await cellsOf(mesh);
  return cells && selectCells(cells, matchCells(cells, query));
}

export interface Match extends Extent {
  selection: ColorSelection;
  patchCount: number;
  /** Largest first. */
  patches: Extent[];
  borders: Borders;
}

export interface ColorSearch {
  hasColor: boolean;
  match: Match | null;
  /** Where nothing matches: the colour on the mesh that comes nearest. */
  nearest: { name: string; hex: string; delta_e: number } | null;
}

export async function findColor(mesh: Mesh, query: ColorQuery, maxPatches: number): Promise<ColorSearch> {
  const cells = await cellsOf(mesh);
  if (!cells) return { hasColor: false, match: null, nearest: null };
  const labels = matchCells(cells, query);
  const patchOfCell = patchLabels(cells, labels);
  const patches = [...areasByLabel(cells, patchOfCell).keys()];
  if (patches.length === 0) {
    const present = [...new Set(cells.colors)].filter((color) => color >= 0);
    const [index, deltaE] = nearestLab(labOf(query.color), present.map(labOf));
    return {
      hasColor: true,
      match: null,
      nearest: { name: nameOf(present[index]), hex: hexOf(present[index]), delta_e: deltaE },
    };
  }
  const match = {
    ...extentsOf(cells, labels, [0])[0],
    selection: selectCells(cells, labels),
    patchCount: patches.length,
    patches: extentsOf(cells, patchOfCell, patches.slice(0, maxPatches)),
    borders: bordersOf(cells, labels),
  };
  return { hasColor: true, match, nearest: null };
}
