import type { Canvas } from '../flat/canvas.ts';
import { Pen } from '../flat/pen.ts';
import { INK, lit } from '../palette.ts';
import type { Style } from '../scene.ts';
import { type Camera, type Plane, project } from './camera.ts';
import { cutSegments } from './cut.ts';
import { Tracer } from './lines.ts';
import { drawMarkedAreas, drawMarkedLines, type Overlay } from './marks.ts';
import type { Raster } from './raster.ts';
import type { Surface } from './shader.ts';
import { Shadows } from './shadows.ts';
import { Stage } from './stage.ts';

const GHOST_OPACITY = 0.3;

/** What one tile shows. */
export interface Shot {
  surfaces: Surface[];
  overlays: Overlay[];
  style: Style;
  cut?: Plane;
  /** Line widths are multiplied by this. */
  zoom: number;
}

function drawEdges(pen: Pen, stage: Stage, { style, cut, zoom }: Shot): void {
  const visible = new Tracer(pen, stage, 0);
  if (style === 'wireframe') {
    pen.width = 0.7 * zoom;
    for (const shader of stage.shaders) visible.allEdges(shader);
    pen.ink(INK, 0.6);
  }
  pen.width = 1.15 * zoom;
  const outliner = style === 'wireframe' ? new Tracer(pen, stage, 0.25) : visible;
  for (const shader of stage.shaders) {
    if (style !== 'shaded') outliner.outlines(shader);
    if (cut) visible.segments(project(stage.camera, cutSegments(shader.surface.mesh, cut)));
  }
  pen.ink(INK, 0.85);
}

/** Draws surfaces and their marks on a canvas. The rasters are working space. Returns whether a back face shows. */
export function drawPart(canvas: Canvas, camera: Camera, shot: Shot, [raster, scratch]: [Raster, Raster]): boolean {
  const { surfaces, overlays, style, cut, zoom } = shot;
  const pen = new Pen(canvas);
  const stage = new Stage(
    canvas,
    raster,
    camera,
    surfaces.filter(({ isGhost }) => !isGhost),
    cut,
  );
  if (style === 'wireframe') stage.paint(canvas, 0.3);
  else stage.paint(canvas, 1, new Shadows(raster, Math.max(camera.depth * camera.scale, raster.width) / 2));
  for (const ghost of surfaces.filter(({ isGhost }) => isGhost)) {
    const ghostStage = new Stage(canvas, scratch, camera, [ghost], cut);
    ghostStage.keepInFrontOf(stage);
    ghostStage.paint(canvas, GHOST_OPACITY);
    pen.width = zoom;
    new Tracer(pen, stage, 0.15).outlines(ghostStage.shaders[0]);
    pen.ink(lit(ghost.tint, 0.55), 0.7);
  }
  drawMarkedAreas(canvas, pen, stage, scratch, overlays, zoom);
  drawEdges(pen, stage, shot);
  drawMarkedLines(canvas, pen, stage, overlays, zoom);
  return stage.shaders.some(({ showedBackFace }) => showedBackFace);
}
