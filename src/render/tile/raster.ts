import { shared } from '../../geometry/arrays.ts';
import { inParallel, type Task, threadCount, warmThreads } from '../../geometry/threads.ts';
import { heightOver, type ScreenPlane } from './camera.ts';

export const EMPTY = -1;

/** Where a front and a back face coincide, as between stacked parts, the front one shows. In samples. */
const BACK_FACE_SETBACK = 0.02;
/** Each band of rows looks at every face, so only this many faces are worth a band of their own. */
const FACES_PER_BAND = 100_000;

/** A depth buffer that keeps the id of the nearest triangle at each sample. */
interface Samples {
  width: number;
  height: number;
  depths: Float32Array;
  ids: Int32Array;
  /** What is above this plane is left out. */
  cut: ScreenPlane | undefined;
  /** With a cut, two counts a sample: faces entered less faces left, above the plane and below it. */
  windings: Int8Array;
}

interface Faces {
  samples: Samples;
  screen: Float64Array;
  indices: Uint32Array;
  firstId: number;
  idStep: number;
}

/** Draws every face into a band of rows. No sample depends on where the bands part. */
export const rasterTask: Task<Faces> = {
  name: 'raster rows',
  run({ samples, screen, indices, firstId, idStep }, startRow, endRow) {
    for (let corner = 0, id = firstId; corner < indices.length; corner += 3, id += idStep)
      addTriangle(
        samples,
        screen,
        3 * indices[corner],
        3 * indices[corner + 1],
        3 * indices[corner + 2],
        id,
        startRow,
        endRow,
      );
  },
};

/**
 * a, b and c are offsets into `screen`. The triangle is filled row by row, so a long thin one costs its length and not
 * its box. Neighbours compute the same numbers for the edge between them, so each sample falls in exactly one.
 */
function addTriangle(
  samples: Samples,
  screen: Float64Array,
  a: number,
  b: number,
  c: number,
  id: number,
  startRow: number,
  endRow: number,
): void {
  const ay = screen[a + 1];
  const by = screen[b + 1];
  const cy = screen[c + 1];
  const top = ay <= by ? (ay <= cy ? a : c) : by <= cy ? b : c;
  const bottom = ay > by ? (ay > cy ? a : c) : by > cy ? b : c;
  const topY = screen[top + 1];
  const bottomY = screen[bottom + 1];
  const firstRow = Math.max(Math.ceil(topY), startRow);
  if (firstRow >= bottomY || firstRow >= endRow) return;
  const { width, depths, ids, cut } = samples;
  const ax = screen[a];
  const bx = screen[b];
  const cx = screen[c];
  const firstColumn = Math.max(Math.ceil(Math.min(ax, bx, cx)), 0);
  if ((firstColumn > ax && firstColumn > bx && firstColumn > cx) || firstColumn >= width) return;
  const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
  if (area === 0) return;

  const riseB = screen[b + 2] - screen[a + 2];
  const riseC = screen[c + 2] - screen[a + 2];
  const depthPerX = (riseB * (cy - ay) - riseC * (by - ay)) / area;
  const depthPerY = (riseC * (bx - ax) - riseB * (cx - ax)) / area;
  const depthAtA = screen[a + 2] + (area > 0 ? BACK_FACE_SETBACK : 0);
  const middle = a + b + c - top - bottom;
  const topX = screen[top];
  const middleX = screen[middle];
  const middleY = screen[middle + 1];
  const longSlope = (screen[bottom] - topX) / (bottomY - topY);
  const upperSlope = (middleX - topX) / (middleY - topY);
  const lowerSlope = (screen[bottom] - middleX) / (bottomY - middleY);
  for (let y = firstRow | 0; y < bottomY && y < endRow; y++) {
    const long = Math.ceil(topX + (y - topY) * longSlope);
    const short = Math.ceil(y < middleY ? topX + (y - topY) * upperSlope : middleX + (y - middleY) * lowerSlope);
    if (long === short) continue;
    const start = Math.min(clampedColumn(long, width), clampedColumn(short, width));
    const end = Math.max(clampedColumn(long, width), clampedColumn(short, width));
    let depth = depthAtA + (start - ax) * depthPerX + (y - ay) * depthPerY;
    for (let x = start, sample = y * width + start; x < end; x++, sample++, depth += depthPerX) {
      if (cut && countCrossing(samples.windings, cut, sample, x, y, depth, area > 0 ? -1 : 1)) continue;
      if (depth < depths[sample]) {
        depths[sample] = depth;
        ids[sample] = id;
      }
    }
  }
}

function clampedColumn(x: number, width: number): number {
  if (x <= 0) return 0;
  return x >= width ? width : x | 0;
}

/** Counts a face on its side of the cut, and says whether it is cut away. One in the plane is, so the cut shows. */
function countCrossing(
  windings: Int8Array,
  cut: ScreenPlane,
  sample: number,
  x: number,
  y: number,
  depth: number,
  winding: number,
): boolean {
  const isRemoved = heightOver(cut, x, y, depth) > -2 * BACK_FACE_SETBACK;
  windings[2 * sample + (isRemoved ? 0 : 1)] += winding;
  return isRemoved;
}

export class Raster implements Samples {
  width = 0;
  height = 0;
  depths: Float32Array = shared(Float32Array, 0);
  ids: Int32Array = shared(Int32Array, 0);
  cut: ScreenPlane | undefined;
  windings: Int8Array = shared(Int8Array, 0);

  /** Empties the buffer. Its memory serves one tile after another. */
  reset(width: number, height: number, cut?: ScreenPlane): this {
    const count = width * height;
    // Room for a square spares a taller tile from allocating again; pages that are not touched cost nothing.
    const room = Math.max(count, width * width);
    if (count > this.ids.length) [this.depths, this.ids] = [shared(Float32Array, room), shared(Int32Array, room)];
    this.depths.fill(Infinity, 0, count);
    this.ids.fill(EMPTY, 0, count);
    this.windings = shared(Int8Array, cut ? 2 * count : 0);
    this.width = width;
    this.height = height;
    this.cut = cut;
    return this;
  }

  /** Face f gets the id `firstId` + f·`idStep`. Both arrays must be shared. */
  addFaces(screen: Float64Array, indices: Uint32Array, firstId: number, idStep: number): void {
    const faces = indices.length / 3;
    const bands = Math.min(Math.floor(faces / FACES_PER_BAND) || 1, threadCount());
    warmThreads(faces);
    inParallel(
      rasterTask,
      { samples: this, screen, indices, firstId, idStep },
      this.height,
      Math.ceil(this.height / bands),
    );
  }

  /** a, b and c are offsets into `screen`. */
  addTriangle(screen: Float64Array, a: number, b: number, c: number, id: number): void {
    addTriangle(this, screen, a, b, c, id, 0, this.height);
  }

  /** Fills the cut wherever it is inside the faces added since the last call, seen from both sides. */
  fillCut(id: number): void {
    const { width, height, depths, ids, windings, cut } = this;
    if (!cut || cut.z > -1e-6) return;
    for (let y = 0, sample = 0; y < height; y++)
      for (let x = 0; x < width; x++, sample++) {
        if (windings[2 * sample] <= 0 || windings[2 * sample + 1] >= 0) continue;
        depths[sample] = -heightOver(cut, x, y, 0) / cut.z;
        ids[sample] = id;
      }
    windings.fill(0);
  }
}
