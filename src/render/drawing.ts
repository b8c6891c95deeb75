import { cross, dot, normalize } from '../geometry/vector.ts';
import type { UpAxis } from '../mesh/units.ts';
import { drawGizmo, drawScaleBar, drawTitle, roomIn } from './annotations.ts';
import { type Canvas, mix } from './flat/canvas.ts';
import { fillPaths, rectangleAround } from './flat/fill.ts';
import { Pen } from './flat/pen.ts';
import { drawText } from './flat/text.ts';
import { FAINT_INK, INK, MARK_COLORS } from './palette.ts';
import type { Drawing } from './scene.ts';
import { viewFrom } from './views.ts';

/** The same figure from the same side, turned so that the part's top is up. */
export function upright({ title, axes: [u, v], shapes }: Drawing, upAxis: UpAxis): Drawing {
  const { right, up } = viewFrom('drawing', normalize(cross(u, v)), upAxis);
  const rows = [right, up].map((axis) => [dot(u, axis), dot(v, axis)]);
  const turned = (path: ArrayLike<number>): number[] =>
    Array.from(path, (_, i) => rows[i % 2][0] * path[i - (i % 2)] + rows[i % 2][1] * path[i - (i % 2) + 1]);
  return { title, axes: [right, up], shapes: shapes.map((shape) => ({ ...shape, paths: shape.paths.map(turned) })) };
}

/** Height over width. */
export function aspectOf({ shapes }: Drawing): number {
  const { width, height } = rectangleAround(shapes.flatMap(({ paths }) => paths));
  return height / width;
}

export function drawFigure(tile: Canvas, { title, axes, shapes }: Drawing, units: string | null, zoom: number): void {
  const around = rectangleAround(shapes.flatMap(({ paths }) => paths));
  const room = roomIn(tile, zoom);
  const scale = Math.min(room.width / around.width, room.height / around.height);
  if (scale > 0 && scale < Infinity) {
    const place = (value: number, i: number): number =>
      i % 2
        ? room.y + room.height / 2 - (value - around.y - around.height / 2) * scale
        : room.x + room.width / 2 + (value - around.x - around.width / 2) * scale;
    const placed = shapes.map((shape) => ({ ...shape, paths: shape.paths.map((path) => Array.from(path, place)) }));
    for (const { paths, color, isFilled } of placed)
      if (isFilled) fillPaths(tile, paths, MARK_COLORS[color], 0.4, true);
    const pen = new Pen(tile);
    for (const { paths, color, isFilled } of placed) {
      pen.width = (isFilled ? 1.4 : 2) * zoom;
      for (const path of paths)
        for (let i = 0; i < path.length - (isFilled ? 0 : 2); i += 2)
          pen.line(path[i], path[i + 1], path[(i + 2) % path.length], path[(i + 3) % path.length]);
      pen.ink(mix(MARK_COLORS[color], INK, isFilled ? 0.25 : 0));
    }
    drawScaleBar(tile, scale, units, zoom);
  } else
    drawText(tile, 'Nothing here', tile.width / 2, tile.height / 2, {
      size: 14 * zoom,
      color: FAINT_INK,
      align: 'center',
    });
  drawTitle(tile, title, zoom);
  drawGizmo(tile, ...axes, zoom);
}
