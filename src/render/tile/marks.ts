import { indicesOf } from '../../geometry/arrays.ts';
import { edgeSegments, edgesOf, faceOf } from '../../mesh/edges.ts';
import { faceCount, type Mesh } from '../../mesh/mesh.ts';
import { blend, type Canvas, mix } from '../flat/canvas.ts';
import { circle, fillPaths } from '../flat/fill.ts';
import type { Pen } from '../flat/pen.ts';
import { INK, lit, MARK_COLORS, PAPER } from '../palette.ts';
import type { Mark } from '../scene.ts';
import { project, SAMPLES, toPixels } from './camera.ts';
import { lightOn } from './light.ts';
import { Tracer } from './lines.ts';
import { EMPTY, type Raster } from './raster.ts';
import { indicesWithoutStacks } from './stacks.ts';
import { ON_SURFACE, type Stage } from './stage.ts';

const HIDDEN_AREA_OPACITY = 0.28;
const HIDDEN_LINE_OPACITY = 0.4;
/** More points than this are drawn as specks, which do not bury the part. */
const MOST_LARGE_POINTS = 200;

/** A mark as plain geometry, which every tile of a sheet draws. */
export interface Overlay extends Mark {
  triangles: Float64Array;
  /** 1 for each of `faces`; empty if there are none. */
  isMarked: Uint8Array;
  /** The border of its faces, so that they show when they are tiny or seen edge on. */
  border: Float64Array;
}

export function overlayOf(mesh: Mesh, mark: Mark): Overlay {
  const { positions, indices } = mesh;
  const { faces = [], triangles: free = [] } = mark;
  const isMarked = new Uint8Array(faces.length > 0 ? faceCount(mesh) : 0);
  for (let i = 0; i < faces.length; i++) isMarked[faces[i]] = 1;
  // Copies in a stack are left out, but for one: the face that they copy may not be marked.
  const drawn = indicesWithoutStacks(mesh);
  const isCopy = (face: number): boolean => drawn[3 * face + 1] !== indices[3 * face + 1];
  const firstCopy = indicesOf(isMarked).find(isCopy);
  const shown = indicesOf(isMarked).filter((face) => face === firstCopy || !isCopy(face));
  const triangles = new Float64Array(9 * shown.length + free.length);
  triangles.set(free, 9 * shown.length);
  const { across } = edgesOf(mesh);
  const border: number[] = [];
  for (let i = 0; i < shown.length; i++)
    for (let k = 0; k < 3; k++) {
      const corner = 3 * shown[i] + k;
      for (let axis = 0; axis < 3; axis++) triangles[9 * i + 3 * k + axis] = positions[3 * indices[corner] + axis];
      if (across[corner] < 0 || across[corner] === corner || !isMarked[faceOf(across[corner])]) border.push(corner);
    }
  return { ...mark, triangles, isMarked, border: edgeSegments(mesh, border) };
}

/** Each triangle's id is its colour. One that is seen edge on, and so covers nothing, is traced instead. */
function addTriangles(raster: Raster, screen: Float64Array, color: number, tracer: Tracer): void {
  for (let a = 0; a < screen.length; a += 9) {
    const ux = screen[a + 3] - screen[a];
    const uy = screen[a + 4] - screen[a + 1];
    const uz = screen[a + 5] - screen[a + 2];
    const vx = screen[a + 6] - screen[a];
    const vy = screen[a + 7] - screen[a + 1];
    const vz = screen[a + 8] - screen[a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    const factor = (z > 0 ? -1 : 1) / length;
    raster.addTriangle(screen, a, a + 3, a + 6, lit(color, 0.3 + 0.68 * lightOn(factor * x, factor * y, factor * z)));
    if (Math.abs(z) < 1e-4 * length) for (let k = 0; k < 9; k += 3) tracer.line(screen, a + k, a + ((k + 3) % 9));
  }
}

function paintAreas(
  { pixels, width: columns, height: rows }: Canvas,
  areas: Raster,
  surfaceDepths: Float32Array,
): void {
  const { width, ids, depths } = areas;
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) {
      let opacity = 0;
      let color = EMPTY;
      for (let k = 0; k < 4; k++) {
        const sample = (SAMPLES * row + (k >> 1)) * width + SAMPLES * column + (k & 1);
        if (ids[sample] === EMPTY) continue;
        color = ids[sample];
        opacity += depths[sample] < surfaceDepths[sample] + ON_SURFACE ? 1 : HIDDEN_AREA_OPACITY;
      }
      if (color !== EMPTY) blend(pixels, row * columns + column, color, opacity / 4);
    }
}

/** Paints the marks' faces and triangles. `scratch` is overwritten. */
export function drawMarkedAreas(
  canvas: Canvas,
  pen: Pen,
  stage: Stage,
  scratch: Raster,
  overlays: Overlay[],
  zoom: number,
): void {
  const withAreas = overlays.filter(({ triangles }) => triangles.length > 0);
  const { width, height, cut, depths } = stage.raster;
  const tracer = new Tracer(pen, stage, HIDDEN_AREA_OPACITY);
  pen.width = 2.4 * zoom;
  // A colour at a time, the first on top, so that one mark shows through another.
  for (const name of [...new Set(withAreas.map(({ color }) => color))].reverse()) {
    scratch.reset(width, height, cut);
    for (const { triangles, color } of withAreas)
      if (color === name) addTriangles(scratch, project(stage.camera, triangles), MARK_COLORS[name], tracer);
    pen.ink(MARK_COLORS[name]);
    paintAreas(canvas, scratch, depths);
  }
}

/** Draws the marks' borders, segments and points, the first mark on top. */
export function drawMarkedLines(canvas: Canvas, pen: Pen, stage: Stage, overlays: Overlay[], zoom: number): void {
  const tracer = new Tracer(pen, stage, HIDDEN_LINE_OPACITY);
  for (const { border, segments = [], points = [], color: name } of overlays.toReversed()) {
    const color = MARK_COLORS[name];
    pen.width = 1.4 * zoom;
    tracer.segments(project(stage.camera, border));
    pen.ink(mix(color, INK, 0.2));
    pen.width = 2.6 * zoom;
    tracer.segments(project(stage.camera, segments));
    pen.ink(color);
    const radius = (points.length > MOST_LARGE_POINTS ? 1.8 : 4) * zoom;
    for (const point of points) {
      const [x, y, depth] = project(stage.camera, point);
      const opacity = stage.shows(x, y, depth - SAMPLES) ? 1 : 0.6;
      fillPaths(canvas, [circle(toPixels(x), toPixels(y), 1.35 * radius)], PAPER, opacity);
      fillPaths(canvas, [circle(toPixels(x), toPixels(y), radius)], color, opacity);
    }
  }
}
