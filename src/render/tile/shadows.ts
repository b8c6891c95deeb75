import type { Raster } from './raster.ts';

/** Cells across a tile. */
const CELLS = 80;
const DARKEST = 0.42;

/** Blurs lines of a grid with the weights 1, 4, 6, 4, 1. The two cells at each end stay as they are. */
function blurred(values: Float32Array, step: number): Float32Array {
  const result = values.slice();
  for (let i = 2 * step; i < values.length - 2 * step; i++)
    result[i] =
      (values[i - 2 * step] + 4 * (values[i - step] + values[i + step]) + 6 * values[i] + values[i + 2 * step]) / 16;
  return result;
}

/**
 * Soft contact shadows, which show how deep steps and pockets are. A point is in shadow as far as it lies behind the
 * blurred depth round it; on a plane the two are equal.
 */
export class Shadows {
  private readonly blurredDepths: Float32Array;
  private readonly columns: number;
  private readonly spacing: number;
  /** How far behind its surroundings a point is in half the darkest shadow. */
  private readonly halfDark: number;

  constructor({ width, height, depths }: Raster, farthest: number) {
    const spacing = Math.ceil(width / CELLS);
    // A border of two cells keeps the blur of one row out of the next.
    const columns = Math.ceil(width / spacing) + 5;
    const rows = Math.ceil(height / spacing) + 5;
    const grid = new Float32Array(columns * rows);
    const reach = Math.floor(spacing / 3);
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++) {
        let sum = 0;
        for (let k = 0; k < 9; k++) {
          const x = Math.min(Math.max((column - 2) * spacing + ((k % 3) - 1) * reach, 0), width - 1);
          const y = Math.min(Math.max((row - 2) * spacing + (((k / 3) | 0) - 1) * reach, 0), height - 1);
          sum += Math.min(depths[y * width + x], farthest);
        }
        grid[row * columns + column] = sum / 9;
      }
    this.blurredDepths = [1, columns, 1, columns].reduce(blurred, grid);
    this.columns = columns;
    this.spacing = spacing;
    this.halfDark = spacing + 0.4 * Math.min(farthest, width);
  }

  /** The share of light lost at a point in screen space. */
  at(x: number, y: number, depth: number): number {
    const { blurredDepths: grid, columns, spacing } = this;
    const u = x / spacing + 2;
    const v = y / spacing + 2;
    const across = u - (u | 0);
    const cell = (v | 0) * columns + (u | 0);
    const upper = grid[cell] + across * (grid[cell + 1] - grid[cell]);
    const lower = grid[cell + columns] + across * (grid[cell + columns + 1] - grid[cell + columns]);
    const behind = depth - upper - (v - (v | 0)) * (lower - upper) - 0.5;
    return behind > 0 && behind < Infinity ? (DARKEST * behind) / (behind + this.halfDark) : 0;
  }
}
