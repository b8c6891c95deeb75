import type { Vec2 } from 'manifold-3d';
import { withKernel } from './kernel.ts';

/** A flat shape. Its paths are closed, and anticlockwise round what they fill. */
export interface Figure {
  area: number;
  paths: Vec2[][];
}

export interface Overlay {
  both: Figure;
  onlyA: Figure;
  onlyB: Figure;
}

/** Lays two shapes on each other. Each is whatever its loops wind round anticlockwise, once or more. */
export function overlay(loopsA: Vec2[][], loopsB: Vec2[][]): Promise<Overlay> {
  return withKernel(({ kernel, own }) => {
    const [a, b] = [loopsA, loopsB].map((loops) => own(new kernel.CrossSection(loops.length > 0 ? loops : [[]])));
    const [both, onlyA, onlyB] = [a.intersect(b), a.subtract(b), b.subtract(a)]
      .map(own)
      .map((shape) => ({ area: shape.area(), paths: shape.toPolygons() }));
    return { both, onlyA, onlyB };
  });
}
