import { isWatertight } from '../../mesh/edges.ts';
import { faceAreas, faceNormals, surfaceArea } from '../../mesh/faces.ts';
import { faceCount } from '../../mesh/mesh.ts';
import type { Canvas } from '../flat/canvas.ts';
import { Pen } from '../flat/pen.ts';
import { INK, lit } from '../palette.ts';
import type { Style } from '../scene.ts';
import type { View } from '../views.ts';
import { type Camera, type Plane, project } from './camera.ts';
import { cutSegments } from './cut.ts';
import { Tracer } from './lines.ts';
import { drawMarkedAreas, drawMarkedLines, type Overlay } from './marks.ts';
import type { Raster } from './raster.ts';
import type { Surface } from './shader.ts';
import { Shadows } from './shadows.ts';
import { Stage } from './stage.ts';

/** The share of a tile that edges can cover at full strength. */
const CROWDED = 0.18;
const GHOST_OPACITY = 0.24;
const MOST_FACES_WITH_HIDDEN_EDGES = 30_000;

/** What one tile shows. */
export interface Shot {
  surfaces: Surface[];
  overlays: Overlay[];
  style: Style;
  cut?: Plane;
  /** Line widths are multiplied by this. */
  zoom: number;
}

/** What a tile turned out to show that the legend must explain. */
export interface Shown {
  backFaces: boolean;
  hiddenEdges: boolean;
}

/** Whether the camera is square to a machined-looking part, whose hidden edges then read as on a drawing. */
function looksLikeDrawing({ mesh }: Surface, { toward }: View): boolean {
  if (
    faceCount(mesh) > MOST_FACES_WITH_HIDDEN_EDGES ||
    !isWatertight(mesh) ||
    !toward.some((part) => Math.abs(part) === 1)
  )
    return false;
  const normals = faceNormals(mesh);
  const areas = faceAreas(mesh);
  const axis = toward.findIndex((part) => part !== 0);
  let squareArea = 0;
  for (let face = 0; face < areas.length; face++) {
    const facing = Math.abs(normals[3 * face + axis]);
    if (facing < 1e-4 || facing > 1 - 1e-6) squareArea += areas[face];
  }
  return squareArea > 0.15 * surfaceArea(mesh);
}

/** Crowded edges are lighter, or they would black out the part. */
function inkEdges(pen: Pen, opacity: number): void {
  pen.ink(INK, opacity * Math.min(Math.max(CROWDED / pen.coverage, 0.4), 1));
}

/** Returns whether it drew dashes for hidden edges. */
function drawEdges(pen: Pen, stage: Stage, { surfaces, overlays, style, cut, zoom }: Shot): boolean {
  const visible = new Tracer(pen, stage, 0);
  if (style === 'wireframe') {
    pen.width = 0.7 * zoom;
    for (const { surface } of stage.shaders) visible.allEdges(surface);
    inkEdges(pen, 0.6);
  }
  const isBare = surfaces.length === 1 && overlays.length === 0 && !surfaces[0].valueAt && !cut;
  const showsHidden = style === 'wireframe' || (isBare && looksLikeDrawing(surfaces[0], stage.camera.view));
  const outliner = showsHidden ? new Tracer(pen, stage, 0.4, 16 * zoom) : visible;
  pen.width = 1.15 * zoom;
  for (const { surface } of stage.shaders) {
    if (style !== 'shaded') outliner.outlines(surface);
    if (cut) visible.segments(project(stage.camera, cutSegments(surface.mesh, cut)));
  }
  inkEdges(pen, 0.85);
  return showsHidden && style !== 'shaded' && outliner.hiddenSteps > 0;
}

/** Draws surfaces and their marks on a canvas. The rasters are working space. */
export function drawPart(canvas: Canvas, camera: Camera, shot: Shot, [raster, scratch]: [Raster, Raster]): Shown {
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
  else stage.paint(canvas, 1, new Shadows(raster, (camera.depth * camera.scale) / 2));
  for (const ghost of surfaces.filter(({ isGhost }) => isGhost)) {
    const ghostStage = new Stage(canvas, scratch, camera, [ghost], cut);
    ghostStage.keepInFrontOf(stage);
    ghostStage.paint(canvas, GHOST_OPACITY);
    pen.width = zoom;
    new Tracer(pen, stage, 0.15).outlines(ghost);
    pen.ink(lit(ghost.tint, 0.65), 0.9);
  }
  drawMarkedAreas(canvas, pen, stage, scratch, overlays, zoom);
  const hiddenEdges = drawEdges(pen, stage, shot);
  drawMarkedLines(canvas, pen, stage, overlays, zoom);
  const isUnmarked = (face: number): boolean => overlays.every(({ isMarked }) => !isMarked[face]);
  return { backFaces: stage.shaders.some(({ backFaces }) => backFaces.some(isUnmarked)), hiddenEdges };
}
