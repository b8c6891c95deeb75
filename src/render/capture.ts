import type { Mesh } from '../mesh/mesh.ts';
import { type Canvas, createCanvas } from './flat/canvas.ts';
import { surfacesOf } from './surfaces.ts';
import { fitCamera, frame } from './tile/camera.ts';
import { Raster } from './tile/raster.ts';
import { Stage } from './tile/stage.ts';
import { viewNamed } from './views.ts';

/** The bare shaded part, in its own colours if it has any, on a transparent square. Throws INVALID_VIEW. */
export async function captureView(mesh: Mesh, viewName: string, size: number): Promise<Canvas> {
  const framing = frame(viewNamed(viewName, mesh.up), [mesh.positions]);
  const camera = fitCamera(framing, { x: 0.05 * size, y: 0.05 * size, width: 0.9 * size, height: 0.9 * size });
  const [surface] = await surfacesOf({ layers: [{ mesh }], colorMode: 'true_color' });
  const canvas = createCanvas(size, size);
  new Stage(canvas, new Raster(), camera, [{ ...surface, isTwoSided: true }]).paint(canvas, 1);
  return canvas;
}
