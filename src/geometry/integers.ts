// Comparisons of small integers without a branch, for loops where the processor could not predict one.
export const lesser = (a: number, b: number): number => b + ((a - b) & ((a - b) >> 31));
export const greater = (a: number, b: number): number => a - ((a - b) & ((a - b) >> 31));
export const least = (a: number, b: number, c: number): number => lesser(lesser(a, b), c);
export const greatest = (a: number, b: number, c: number): number => greater(greater(a, b), c);

/** Writes the cell that each point's coordinate on one axis falls in. It keeps order, so no overlap of spans is lost. */
export function writeCells(points: Float64Array, cells: Int16Array, axis: number, low: number, cellSize: number): void {
  for (let i = axis; i < cells.length; i += 3) cells[i] = (points[i] - low) / cellSize;
}
