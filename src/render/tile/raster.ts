import type { ScreenPlane } from './camera.ts';

export const EMPTY = -1;

/** Where a front and a back face coincide, as between stacked parts, the front one shows. In samples. */
const BACK_FACE_SETBACK = 0.02;

/**
 * A depth buffer that keeps the id of the nearest triangle at each sample. Triangles are filled row by row, so a long
 * thin one costs its length and not its box. Neighbours compute the same numbers for the edge between them, so each
 * sample falls in exactly one.
 */
export class Raster {
  width = 0;
  height = 0;
  depths = new Float32Array(0);
  ids = new Int32Array(0);
  /** What is above this plane is left out. */
  cut: ScreenPlane | undefined;
  /** With a cut, two counts a sample: faces entered less faces left, above the plane and below it. */
  private windings = new Int8Array(0);

  /** Empties the buffer. Its memory serves one tile after another. */
  reset(width: number, height: number, cut?: ScreenPlane): this {
    const count = width * height;
    if (count > this.ids.length) [this.depths, this.ids] = [new Float32Array(count), new Int32Array(count)];
    this.depths.fill(Infinity, 0, count);
    this.ids.fill(EMPTY, 0, count);
    this.windings = new Int8Array(cut ? 2 * count : 0);
    this.width = width;
    this.height = height;
    this.cut = cut;
    return this;
  }

  /** Face f gets the id `firstId` + f·`idStep`. */
  addFaces(screen: Float64Array, indices: Uint32Array, firstId: number, idStep: number): void {
    for (let corner = 0, id = firstId; corner < indices.length; corner += 3, id += idStep)
      this.addTriangle(screen, 3 * indices[corner], 3 * indices[corner + 1], 3 * indices[corner + 2], id);
  }

  /** a, b and c are offsets into `screen`. */
  addTriangle(screen: Float64Array, a: number, b: number, c: number, id: number): void {
    const ax = screen[a];
    const ay = screen[a + 1];
    const bx = screen[b];
    const by = screen[b + 1];
    const cx = screen[c];
    const cy = screen[c + 1];
    const top = ay <= by ? (ay <= cy ? a : c) : by <= cy ? b : c;
    const bottom = ay > by ? (ay > cy ? a : c) : by > cy ? b : c;
    const topY = screen[top + 1];
    const bottomY = screen[bottom + 1];
    const firstRow = Math.max(Math.ceil(topY), 0);
    const endY = Math.min(bottomY, this.height);
    if (firstRow >= endY) return;
    const leftmost = Math.min(ax, bx, cx);
    const rightmost = Math.max(ax, bx, cx);
    if (Math.ceil(leftmost) > rightmost || rightmost < 0 || leftmost > this.width) return;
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
    const { width, depths, ids, cut } = this;
    for (let y = firstRow | 0; y < endY; y++) {
      const long = Math.ceil(topX + (y - topY) * longSlope);
      const short = Math.ceil(y < middleY ? topX + (y - topY) * upperSlope : middleX + (y - middleY) * lowerSlope);
      if (long === short) continue;
      const start = Math.min(Math.max(Math.min(long, short), 0), width) | 0;
      const end = Math.max(Math.min(Math.max(long, short), width), 0) | 0;
      let depth = depthAtA + (start - ax) * depthPerX + (y - ay) * depthPerY;
      if (cut) this.addCutRow(cut, y, start, end, depth, depthPerX, id, area > 0 ? -1 : 1);
      else
        for (let sample = y * width + start, stop = y * width + end; sample < stop; sample++, depth += depthPerX)
          if (depth < depths[sample]) {
            depths[sample] = depth;
            ids[sample] = id;
          }
    }
  }

  private addCutRow(
    cut: ScreenPlane,
    y: number,
    start: number,
    end: number,
    firstDepth: number,
    depthPerX: number,
    id: number,
    winding: number,
  ): void {
    const { width, depths, ids, windings } = this;
    for (let x = start, depth = firstDepth; x < end; x++, depth += depthPerX) {
      const sample = y * width + x;
      // A face in the plane goes too, and leaves the cut to show.
      const isRemoved = cut.x * x + cut.y * y + cut.z * depth + cut.offset > -2 * BACK_FACE_SETBACK;
      windings[2 * sample + (isRemoved ? 0 : 1)] += winding;
      if (isRemoved || depth >= depths[sample]) continue;
      depths[sample] = depth;
      ids[sample] = id;
    }
  }

  /** Fills the cut wherever it is inside the faces added since the last call, seen from both sides. */
  fillCut(id: number): void {
    const { width, height, depths, ids, windings, cut } = this;
    if (!cut || cut.z > -1e-6) return;
    for (let y = 0, sample = 0; y < height; y++)
      for (let x = 0; x < width; x++, sample++) {
        if (windings[2 * sample] <= 0 || windings[2 * sample + 1] >= 0) continue;
        depths[sample] = -(cut.x * x + cut.y * y + cut.offset) / cut.z;
        ids[sample] = id;
      }
    windings.fill(0);
  }
}
