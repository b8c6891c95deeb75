// Most of a fine mesh need not be searched for intersections at all. Faces that all turn the same way along an axis
// cover each point as often as their outline winds round it, so if the outline is simple, none of them meet.
// Only faces near another such sheet, or in none, are left to search.
import { cleared, indicesOf } from '../geometry/arrays.ts';
import { cellsOf, greatest, least } from '../geometry/integers.ts';
import { isSimpleOutline } from '../geometry/outline.ts';
import { subtract } from '../geometry/vector.ts';
import { boundsOf } from '../mesh/bounds.ts';
import { edgesOf, faceOf, nextInFace } from '../mesh/edges.ts';
import { faceNormals } from '../mesh/faces.ts';
import { faceCount, type Mesh } from '../mesh/mesh.ts';

/** A face joins a sheet if its normal has this much along the axis, which is far more than any rounding. */
const LEAST_FACING = 0.2;
/** A sheet stays in one block of the grid, so that one which fails costs little. */
const BLOCKS_A_SIDE = 3;
/** A sheet is worth proving if it has this many faces for each edge of its outline. */
const FACES_PER_OUTLINE_EDGE = 4;
const FEWEST_FACES = 1000;
const CELLS_PER_FACE = 4;
const MOST_CELLS_A_SIDE = 1024;
/** Faces that cover more cells than this on average are too large for the grid to help. */
const MOST_STAMPS_PER_FACE = 16;

/** The label of a face in no proved sheet, and of a cell that such a face or several sheets reach. */
const MIXED = -1;
/** V8 compiles a function that is called often better than one long loop. */
const RUN_LENGTH = 4096;
const LAST_LABEL = 0x7fff;

interface Grid {
  /** Each vertex's cell along x, y and z. Faces that meet reach a cell in common. */
  vertexCells: Int16Array;
  /** The one sheet that reaches each cell, MIXED, or 0. */
  owners: Int16Array;
  strideX: number;
  strideY: number;
  /** Cells are in one block if they differ only in this many low bits. */
  blockBits: number;
}

function gridOver(mesh: Mesh): Grid {
  const { positions } = mesh;
  const { min, max } = boundsOf(mesh);
  const extents = subtract(max, min);
  let cellSize = Math.max(...extents) / (MOST_CELLS_A_SIDE - 1);
  const counts = (): number[] => extents.map((extent) => Math.floor(extent * (1 / cellSize)) + 1);
  while (counts().reduce((a, b) => a * b) > CELLS_PER_FACE * faceCount(mesh)) cellSize *= 1.1;
  const [countX, countY, countZ] = counts();
  const vertexCells = cellsOf(positions, min, [cellSize, cellSize, cellSize]);
  return {
    vertexCells,
    owners: cleared(Int16Array, countX * countY * countZ),
    strideX: (countY * countZ) | 0,
    strideY: countZ | 0,
    blockBits: Math.round(Math.log2(Math.max(countX, countY, countZ) / BLOCKS_A_SIDE)) | 0,
  };
}

/** Grows one sheet after another. */
class Grower {
  /** Each face's sheet, from 1, or MIXED; 0 until a sheet reaches it. */
  readonly labels: Int16Array;
  /** The two vertices of each edge round the latest sheet. */
  outline: number[] = [];
  private readonly indices: Uint32Array;
  private readonly across: Int32Array;
  private readonly normals: Float64Array;
  private readonly grid: Grid;
  private readonly stack: Int32Array;

  constructor(mesh: Mesh, grid: Grid) {
    this.labels = cleared(Int16Array, faceCount(mesh));
    this.indices = mesh.indices;
    this.across = edgesOf(mesh).across;
    this.normals = faceNormals(mesh);
    this.grid = grid;
    this.stack = new Int32Array(faceCount(mesh));
  }

  /** Gives `label` to the faces that can share a sheet with the seed and have its old label. Returns their number. */
  spread(seed: number, axis: number, label: number): number {
    const { labels, indices, across, normals, stack } = this;
    const { vertexCells: cells, blockBits } = this.grid;
    const sign = Math.sign(normals[3 * seed + axis]);
    const home = 3 * indices[3 * seed];
    const old = labels[seed];
    const outline: number[] = [];
    this.outline = outline;
    labels[seed] = label;
    stack[0] = seed;
    let count = 0;
    for (let size = 1; size > 0; count++)
      for (let first = 3 * stack[--size], halfEdge = first + 2; halfEdge >= first; halfEdge--) {
        const twin = across[halfEdge];
        const neighbour = faceOf(twin);
        const isJoined = across[twin] === halfEdge && indices[twin] !== indices[halfEdge];
        if (isJoined && labels[neighbour] === label) continue;
        const at = 3 * indices[3 * neighbour];
        const apart = (cells[at] ^ cells[home]) | (cells[at + 1] ^ cells[home + 1]) | (cells[at + 2] ^ cells[home + 2]);
        const fits = apart >> blockBits === 0 && sign * normals[3 * neighbour + axis] > LEAST_FACING;
        if (fits && isJoined && labels[neighbour] === old) {
          labels[neighbour] = label;
          stack[size++] = neighbour;
        } else outline.push(indices[halfEdge], indices[nextInFace(halfEdge)]);
      }
    return count;
  }
}

/** Each face's sheet, from 1, or MIXED; null if too few faces are in one. */
function labelSheets(mesh: Mesh, grid: Grid): Int16Array | null {
  const normals = faceNormals(mesh);
  const grower = new Grower(mesh, grid);
  const { labels } = grower;
  let label = 1;
  let unproved = 0;
  for (let seed = labels.indexOf(0); seed >= 0; seed = labels.indexOf(0, seed)) {
    const [x, y, z] = [Math.abs(normals[3 * seed]), Math.abs(normals[3 * seed + 1]), Math.abs(normals[3 * seed + 2])];
    const axis = x > y && x > z ? 0 : y > z ? 1 : 2;
    if (x + y + z === 0) {
      labels[seed] = MIXED;
      unproved++;
    } else {
      const size = grower.spread(seed, axis, label);
      const { outline } = grower;
      const isWorthIt = 2 * size >= FACES_PER_OUTLINE_EDGE * outline.length && label < LAST_LABEL;
      if (isWorthIt && isSimpleOutline(mesh.positions, outline, axis)) label++;
      else unproved += grower.spread(seed, axis, MIXED);
    }
    if (2 * unproved > labels.length) return null;
  }
  return labels;
}

/** Stamps each face's label on the cells of its box, and flags the faces that find another there. Gives what is left of a budget of cells. */
function stampFaces(
  { vertexCells: cells, owners, strideX, strideY }: Grid,
  indices: Uint32Array,
  labels: Int16Array,
  isSuspect: Uint8Array,
  start: number,
  budget: number,
): number {
  let previousLow = -1;
  let previousHigh = -1;
  for (let face = start, end = Math.min(start + RUN_LENGTH, labels.length); face < end && budget > 0; face++) {
    const a = 3 * indices[3 * face];
    const b = 3 * indices[3 * face + 1];
    const c = 3 * indices[3 * face + 2];
    const label = labels[face];
    const lowX = least(cells[a], cells[b], cells[c]) * strideX;
    const lowY = least(cells[a + 1], cells[b + 1], cells[c + 1]) * strideY;
    const lowZ = least(cells[a + 2], cells[b + 2], cells[c + 2]);
    const highX = greatest(cells[a], cells[b], cells[c]) * strideX;
    const highY = greatest(cells[a + 1], cells[b + 1], cells[c + 1]) * strideY;
    const highZ = greatest(cells[a + 2], cells[b + 2], cells[c + 2]);
    const low = lowX + lowY + lowZ;
    const high = highX + highY + highZ;
    // The two halves of a quad usually have the same cells.
    if (low === previousLow && high === previousHigh && label === labels[face - 1]) {
      isSuspect[face] = isSuspect[face - 1];
      continue;
    }
    previousLow = low;
    previousHigh = high;
    for (let x = lowX; x <= highX; x += strideX)
      for (let y = lowY; y <= highY; y += strideY)
        for (let cell = x + y + lowZ, last = x + y + highZ; cell <= last; cell++, budget--) {
          const owner = owners[cell] === 0 || owners[cell] === label ? label : MIXED;
          owners[cell] = owner;
          if (owner === MIXED) isSuspect[face] = 1;
        }
  }
  return budget;
}

/** The only faces that can meet another. Null if that is most of them. */
export function suspectFaces(mesh: Mesh): Uint32Array | null {
  if (faceCount(mesh) < FEWEST_FACES) return null;
  const grid = gridOver(mesh);
  const labels = labelSheets(mesh, grid);
  if (!labels) return null;
  const isSuspect = new Uint8Array(labels.length);
  let budget = 2 * MOST_STAMPS_PER_FACE * labels.length;
  // The second pass shows each face what was stamped after it.
  for (let pass = 0; pass < 2; pass++)
    for (let start = 0; start < labels.length; start += RUN_LENGTH)
      budget = stampFaces(grid, mesh.indices, labels, isSuspect, start, budget);
  if (budget <= 0) return null;
  const suspects = indicesOf(isSuspect);
  return 2 * suspects.length > labels.length ? null : suspects;
}
