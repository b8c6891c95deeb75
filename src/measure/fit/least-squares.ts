/** Linear least squares in a few unknowns. It is reused from fit to fit, since a scan tries tens of thousands. */
export class LeastSquares {
  /** The coefficients of the next equation; after `solve`, the unknowns. */
  readonly row: Float64Array;
  private readonly size: number;
  /** The upper half of the normal equations, each row ending in its right-hand side. */
  private readonly sums: Float64Array;

  constructor(size: number) {
    this.size = size;
    this.row = new Float64Array(size);
    this.sums = new Float64Array(size * (size + 1));
  }

  /** Adds the equation `row` · unknowns = `value`. */
  add(value: number): void {
    const { row, size, sums } = this;
    for (let i = 0, at = 0; i < size; i++, at += size + 1) {
      for (let j = i; j < size; j++) sums[at + j] += row[i] * row[j];
      sums[at + size] += row[i] * value;
    }
  }

  /** Solves, and forgets the equations. Where they leave an unknown open, the answer is not finite. */
  solve(): Float64Array {
    const { row, size, sums } = this;
    const width = size + 1;
    for (let i = 0; i < size; i++)
      for (let below = i + 1; below < size; below++) {
        const factor = sums[i * width + below] / sums[i * width + i];
        for (let j = below; j <= size; j++) sums[below * width + j] -= factor * sums[i * width + j];
      }
    for (let i = size - 1; i >= 0; i--) {
      let rest = sums[i * width + size];
      for (let j = i + 1; j < size; j++) rest -= sums[i * width + j] * row[j];
      row[i] = rest / sums[i * width + i];
    }
    sums.fill(0);
    return row;
  }
}
