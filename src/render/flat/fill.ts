// Antialiased filling of outlines. A path is x, y pairs in pixels, and closes itself.
import { blend, type Canvas, type Color, type Rectangle } from './canvas.ts';

export type Path = ArrayLike<number>;

const SCANS_PER_ROW = 8;

export function rectangleAround(paths: Path[]): Rectangle {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const path of paths)
    for (let i = 0; i < path.length; i += 2) {
      left = Math.min(left, path[i]);
      right = Math.max(right, path[i]);
      top = Math.min(top, path[i + 1]);
      bottom = Math.max(bottom, path[i + 1]);
    }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Notes where a path changes the winding number. Summed along a row, the changes give each pixel's coverage. */
function addCrossings(changes: Float32Array, path: Path, { x, y, width, height }: Rectangle): void {
  for (let i = 0, j = path.length - 2; i < path.length; j = i, i += 2) {
    const from = (path[j + 1] - y) * SCANS_PER_ROW - 0.5;
    const to = (path[i + 1] - y) * SCANS_PER_ROW - 0.5;
    const slope = (path[i] - path[j]) / (to - from);
    const change = (to > from ? 1 : -1) / SCANS_PER_ROW;
    const end = Math.min(Math.max(from, to), height * SCANS_PER_ROW);
    for (let scan = Math.max(Math.ceil(Math.min(from, to)), 0); scan < end; scan++) {
      const crossing = Math.min(Math.max(path[j] - x + (scan - from) * slope, 0), width);
      const column = crossing | 0;
      const cell = ((scan / SCANS_PER_ROW) | 0) * (width + 2) + column;
      changes[cell] += change * (column + 1 - crossing);
      changes[cell + 1] += change * (crossing - column);
    }
  }
}

export function fillPaths(canvas: Canvas, paths: Path[], color: Color, opacity = 1, isEvenOdd = false): void {
  const around = rectangleAround(paths);
  const x = Math.max(Math.floor(around.x), 0);
  const y = Math.max(Math.floor(around.y), 0);
  const width = Math.min(Math.ceil(around.x + around.width), canvas.width) - x;
  const height = Math.min(Math.ceil(around.y + around.height), canvas.height) - y;
  if (!(width > 0 && height > 0)) return;
  const changes = new Float32Array((width + 2) * height);
  for (const path of paths) addCrossings(changes, path, { x, y, width, height });
  for (let row = 0; row < height; row++) {
    let winding = 0;
    for (let column = 0; column < width; column++) {
      winding += changes[row * (width + 2) + column];
      const coverage = isEvenOdd ? 1 - Math.abs((Math.abs(winding) % 2) - 1) : Math.min(Math.abs(winding), 1);
      if (coverage > 0.004) blend(canvas.pixels, (y + row) * canvas.width + x + column, color, coverage * opacity);
    }
  }
}

export function roundedRectangle({ x, y, width, height }: Rectangle, radius: number): number[] {
  const steps = Math.ceil(2 * Math.sqrt(radius)) + 1;
  const path: number[] = [];
  for (let corner = 0; corner < 4; corner++) {
    const centerX = corner === 0 || corner === 3 ? x + width - radius : x + radius;
    const centerY = corner < 2 ? y + height - radius : y + radius;
    for (let step = 0; step <= steps; step++) {
      const angle = ((corner + step / steps) * Math.PI) / 2;
      path.push(centerX + radius * Math.cos(angle), centerY + radius * Math.sin(angle));
    }
  }
  return path;
}

export function circle(x: number, y: number, radius: number): number[] {
  return roundedRectangle({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }, radius);
}

/** A straight line as an outline, for the odd one that needs no pen. */
export function bar(x0: number, y0: number, x1: number, y1: number, width: number): number[] {
  const factor = width / 2 / (Math.hypot(x1 - x0, y1 - y0) || 1);
  const [dx, dy] = [(y0 - y1) * factor, (x1 - x0) * factor];
  return [x0 + dx, y0 + dy, x1 + dx, y1 + dy, x1 - dx, y1 - dy, x0 - dx, y0 - dy];
}
