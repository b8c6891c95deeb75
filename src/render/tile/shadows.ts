import { SAMPLES } from './camera.ts';
import type { Raster } from './raster.ts';

/** Cells across a tile. */
const CELLS = 64;
/** Cells round the grid, which keep the blur of one row out of the next. */
const BORDER = 3;
const DARKEST = 0.42;

/** Blurs a grid along the lines whose cells are `step` apart. */
function blurred(values: Float32Array, step: number): Float32Array {
  const result = new Float32Array(values.length);
  for (let i = 2 * step; i < values.length - 2 * step; i++)
    result[i] =
      (values[i - 2 * step] + 2 * (values[i - step] + values[i] + values[i + step]) + values[i + 2 * step]) / 8;
  return result;
}

/** The mean of four depths round a sample. */
function depthAround({ width, height, depths }: Raster, x: number, y: number, reach: number, farthest: number): number {
  const left = Math.min(Math.max(x - reach, 0), width - 1);
  const right = Math.min(Math.max(x + reach, 0), width - 1);
  const above = width * Math.min(Math.max(y - reach, 0), height - 1);
  const below = width * Math.min(Math.max(y + reach, 0), height - 1);
  const upper = Math.min(depths[above + left], farthest) + Math.min(depths[above + right], farthest);
  return (upper + Math.min(depths[below + left], farthest) + Math.min(depths[below + right], farthest)) / 4;
}

/**
 * Soft contact shadows, which show how deep steps and pockets are. A point is in shadow as far as it lies behind the
 * blurred depth round it; on a plane the two are equal.
 */
export class Shadows {
  private readonly raster: Raster;
  private readonly blurredDepths: Float32Array;
  private readonly columns: number;
  /** Pixels from one cell to the next. */
  private readonly spacing: number;
  /** How far behind its surroundings a point is in half the darkest shadow. */
  private readonly halfDark: number;

  /** `farthest` is the depth that the background counts as. */
  constructor(raster: Raster, farthest: number) {
    this.raster = raster;
    this.spacing = Math.ceil(raster.width / SAMPLES / CELLS);
    const step = SAMPLES * this.spacing;
    const columns = Math.ceil(raster.width / step) + 2 * BORDER;
    const grid = new Float32Array(columns * (Math.ceil(raster.height / step) + 2 * BORDER));
    const depthAt = (_: number, cell: number): number =>
      depthAround(
        raster,
        ((cell % columns) - BORDER) * step,
        (Math.floor(cell / columns) - BORDER) * step,
        step >> 2,
        farthest,
      );
    this.blurredDepths = blurred(blurred(grid.map(depthAt), 1), columns);
    this.columns = columns;
    this.halfDark = step + 0.4 * Math.min(farthest, raster.width);
  }

  /** Writes the share of light that reaches each pixel at a height in screen space. */
  exposeRow(y: number, exposures: Float32Array): void {
    const { blurredDepths: grid, columns, spacing, halfDark } = this;
    const { depths, width } = this.raster;
    const place = y / (SAMPLES * spacing) + BORDER;
    const down = place - (place | 0);
    for (let start = 0, cell = (place | 0) * columns + BORDER; start < exposures.length; start += spacing, cell++) {
      const from = grid[cell] + down * (grid[cell + columns] - grid[cell]);
      const slope = (grid[cell + 1] + down * (grid[cell + columns + 1] - grid[cell + 1]) - from) / spacing;
      for (let column = start, end = Math.min(start + spacing, exposures.length); column < end; column++) {
        const behind = depths[y * width + SAMPLES * column] - from - slope * (column - start) - 0.5;
        exposures[column] = behind > 0 && behind < Infinity ? 1 - (DARKEST * behind) / (behind + halfDark) : 1;
      }
    }
  }
}
