// The surface as small triangles of one colour each. A plain face is one cell; a textured or blended one is cut into
// n × n equal cells. Cell i·n + j of a face is upright if i + j < n, with its first corner i steps towards the face's
// second corner and j towards its third. The others are the inverted cells between, numbered from the far end.
import { indicesOf } from '../../geometry/arrays.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { cross, dot, subtract, times, type Vec3 } from '../../geometry/vector.ts';
import { edgesOf, faceOf } from '../../mesh/edges.ts';
import { faceAreas } from '../../mesh/faces.ts';
import { derived, faceCorners, faceCount, type Mesh } from '../../mesh/mesh.ts';
import { ingredientFinder, isBlended, strongestAt } from './blends.ts';
import { surfaceColorOf } from './surface-color.ts';

export interface Cells {
  mesh: Mesh;
  /** n, for each face. */
  divisions: Uint16Array;
  /** Each face's first cell, and last the number of cells. */
  starts: Uint32Array;
  /** 0xRRGGBB, or −1 for none. */
  colors: Int32Array;
  blendedFaces: Uint32Array;
}

/** The cells are shared among the faces that need them, by area. */
const CELL_BUDGET = 200_000;

/** A cell's corner nearest the face's first, in steps, and whether it points the same way as the face (1) or not (−1). */
function gridPlace(n: number, index: number): [i: number, j: number, direction: number] {
  const i = Math.floor(index / n);
  const j = index % n;
  return i + j < n ? [i, j, 1] : [n - i, n - j, -1];
}

export const cellsOf = derived(async (mesh): Promise<Cells | null> => {
  const { appearance } = mesh;
  const colorAt = await surfaceColorOf(mesh);
  if (!appearance || !colorAt) return null;
  const areas = faceAreas(mesh);
  const isTextured = (face: number): boolean => appearance.textures.length > 0 && appearance.faceTextures[face] >= 0;
  const isBlend = appearance.isColored.map((_, face) => (!isTextured(face) && isBlended(appearance, face) ? 1 : 0));
  const varies = (face: number): boolean => isBlend[face] === 1 || isTextured(face);
  const variedArea = areas.reduce((sum, area, face) => (varies(face) ? sum + area : sum), 0) || 1;
  // An even n puts the middle of a blend on the cells' edges.
  const divisions = new Uint16Array(faceCount(mesh)).map((_, face) =>
    varies(face) ? 2 * Math.max(1, Math.round(Math.sqrt((CELL_BUDGET * areas[face]) / variedArea) / 2)) : 1,
  );
  const starts = new Uint32Array(divisions.length + 1);
  for (let face = 0; face < divisions.length; face++) starts[face + 1] = starts[face] + divisions[face] ** 2;

  const blendedFaces = indicesOf(isBlend);
  const ingredientsOf = ingredientFinder(mesh, appearance, blendedFaces);
  const colors = new Int32Array(starts[divisions.length]);
  for (let face = 0; face < divisions.length; face++) {
    const n = divisions[face];
    const ingredients = isBlend[face] ? ingredientsOf(face) : null;
    for (let index = 0; index < n * n; index++) {
      const [i, j, direction] = gridPlace(n, index);
      const weightB = (i + direction / 3) / n;
      const weightC = (j + direction / 3) / n;
      colors[starts[face] + index] = ingredients
        ? strongestAt(ingredients, weightB, weightC)
        : colorAt(face, weightB, weightC);
    }
  }
  return colors.some((color) => color >= 0) ? { mesh, divisions, starts, colors, blendedFaces } : null;
});

/** Writes x, y, z of a cell's three corners into `out`. */
export function writeCellCorners(
  { mesh, divisions, starts }: Cells,
  face: number,
  cell: number,
  out: Float64Array,
): void {
  const { positions, indices } = mesh;
  const n = divisions[face];
  const [i, j, direction] = gridPlace(n, cell - starts[face]);
  for (let k = 0; k < 3; k++) {
    const weightB = (i + (k === 1 ? direction : 0)) / n;
    const weightC = (j + (k === 2 ? direction : 0)) / n;
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[3 * indices[3 * face] + axis];
      const b = positions[3 * indices[3 * face + 1] + axis];
      const c = positions[3 * indices[3 * face + 2] + axis];
      out[3 * k + axis] = a + weightB * (b - a) + weightC * (c - a);
    }
  }
}

/** The cell of a face that holds a point, or is nearest to it. */
export function cellAt({ mesh, divisions, starts }: Cells, face: number, point: Vec3): number {
  const n = divisions[face];
  if (n === 1) return starts[face];
  const [a, b, c] = faceCorners(mesh, face);
  const [toB, toC, toPoint] = [b, c, point].map((each) => subtract(each, a));
  const normal = cross(toB, toC);
  const perArea = times(normal, n / dot(normal, normal));
  const [x, y] = [cross(toPoint, toC), cross(toB, toPoint)].map((part) => Math.max(dot(part, perArea), 0) || 0);
  const i = Math.min(Math.floor(x), n - 1);
  const j = Math.min(Math.floor(y), n - 1 - i);
  const isInverted = i + j < n - 1 && x - i + (y - j) > 1;
  return starts[face] + (isInverted ? (n - 1 - i) * n + (n - 1 - j) : i * n + j);
}

/** The cell at a fraction of the way along a half-edge. */
function cellAlong({ divisions, starts }: Cells, halfEdge: number, fraction: number): number {
  const face = faceOf(halfEdge);
  const n = divisions[face];
  const step = Math.floor(fraction * n);
  const side = halfEdge % 3;
  return starts[face] + (side === 0 ? step * n : side === 1 ? (n - 1 - step) * n + step : n - 1 - step);
}

/** Calls back with each pair of cells that share a side, at least once. */
function forEachNeighbor(cells: Cells, visit: (a: number, b: number) => void): void {
  const { mesh, divisions, starts } = cells;
  const { across } = edgesOf(mesh);
  for (let face = 0; face < divisions.length; face++) {
    const n = divisions[face];
    for (let i = 0; i < n - 1; i++)
      for (let j = 0; i + j < n - 1; j++) {
        const upright = starts[face] + i * n + j;
        const inverted = starts[face] + (n - 1 - i) * n + (n - 1 - j);
        visit(inverted, upright);
        visit(inverted, upright + 1);
        visit(inverted, upright + n);
      }
    for (let halfEdge = 3 * face; halfEdge < 3 * face + 3; halfEdge++) {
      const other = across[halfEdge];
      if (other < 0 || other === halfEdge) continue;
      const runsSameWay = mesh.indices[other] === mesh.indices[halfEdge];
      for (let step = 0; step < n; step++) {
        const fraction = (step + 0.5) / n;
        visit(cellAlong(cells, halfEdge, fraction), cellAlong(cells, other, runsSameWay ? fraction : 1 - fraction));
      }
    }
  }
}

/** 1 for each cell beside one that has another label. */
export function borderFlags(cells: Cells, labels: Int32Array): Uint8Array {
  const isOnBorder = new Uint8Array(labels.length);
  forEachNeighbor(cells, (a, b) => {
    if (labels[a] !== labels[b]) isOnBorder[a] = isOnBorder[b] = 1;
  });
  return isOnBorder;
}

/**
 * For each cell, the first cell of its patch: the connected cells that have its label. Sampling leaves lone cells at
 * the sharp corners of a patch, so one of those is in no patch (−1) unless its label has nothing larger.
 */
export function patchLabels(cells: Cells, labels: Int32Array): Int32Array {
  const { divisions, starts } = cells;
  const sets = new DisjointSets(labels.length);
  const isLone = new Uint8Array(labels.length).fill(1);
  for (let face = 0; face < divisions.length; face++) if (divisions[face] === 1) isLone[starts[face]] = 0;
  forEachNeighbor(cells, (a, b) => {
    if (labels[a] < 0 || labels[a] !== labels[b]) return;
    sets.join(a, b);
    isLone[a] = isLone[b] = 0;
  });
  const hasPatch = new Set<number>();
  for (let cell = 0; cell < labels.length; cell++)
    if (!isLone[cell] && sets.find(cell) === cell) hasPatch.add(labels[cell]);
  return labels.map((label, cell) => (label < 0 || (isLone[cell] && hasPatch.has(label)) ? -1 : sets.find(cell)));
}
