// What is written on a tile. Sizes are in pixels of a sheet 1024 wide, and `zoom` scales them.
import type { Vec3 } from '../geometry/vector.ts';
import { formatNumber } from '../report/text.ts';
import { type Canvas, type Color, fillRectangle, mix, type Rectangle } from './flat/canvas.ts';
import { bar, circle, fillPaths, roundedRectangle } from './flat/fill.ts';
import { drawText, shorten, textWidth } from './flat/text.ts';
import { AXIS_COLORS, FAINT_INK, INK, PAPER, TILE } from './palette.ts';

export interface Callout {
  x: number;
  y: number;
  text: string;
  color: Color;
}

/** The part of a tile that its labels leave free. */
export function roomIn({ width, height }: { width: number; height: number }, zoom: number): Rectangle {
  return { x: 28 * zoom, y: 36 * zoom, width: width - 56 * zoom, height: height - 84 * zoom };
}

/** Keeps a label legible where the part runs under it. */
function backdrop(tile: Canvas, area: Rectangle, zoom: number): void {
  fillPaths(tile, [roundedRectangle(area, 5 * zoom)], TILE, 0.85);
}

export function drawTitle(tile: Canvas, title: string, zoom: number): void {
  const size = 14 * zoom;
  const text = shorten(title.charAt(0).toUpperCase() + title.slice(1), size, tile.width - 24 * zoom);
  backdrop(tile, { x: 6 * zoom, y: 7 * zoom, width: textWidth(text, size) + 12 * zoom, height: 22 * zoom }, zoom);
  drawText(tile, text, 12 * zoom, 18 * zoom, { size, color: INK });
}

/** The axes as the camera sees them. One that points at the camera, or away, is left out. */
export function drawGizmo(tile: Canvas, right: Vec3, up: Vec3, zoom: number): void {
  const arms = AXIS_COLORS.map((color, axis) => ({ color, name: 'XYZ'[axis], x: right[axis], y: -up[axis] })).filter(
    ({ x, y }) => Math.hypot(x, y) > 0.2,
  );
  const length = 21 * zoom;
  const tips = arms.map(({ x, y }) => [x, y].map((part) => part * (length + (8 * zoom) / Math.hypot(x, y))));
  const x0 = Math.round(14 * zoom - Math.min(0, ...tips.map(([x]) => x)));
  const y0 = Math.round(tile.height - 14 * zoom - Math.max(0, ...tips.map(([, y]) => y)));
  arms.forEach(({ color, name, x, y }, i) => {
    fillPaths(tile, [circle(x0 + tips[i][0], y0 + tips[i][1], 7 * zoom)], TILE, 0.85);
    fillPaths(tile, [bar(x0, y0, x0 + x * length, y0 + y * length, 2 * zoom)], color);
    drawText(tile, name, x0 + tips[i][0], y0 + tips[i][1], { size: 11 * zoom, color, align: 'center' });
  });
  fillPaths(tile, [circle(x0, y0, 2 * zoom)], FAINT_INK);
}

/** The longest length of 1, 2 or 5 times a power of ten that is no more than `most`. */
function roundLength(most: number): number {
  const [digits, exponent] = most.toExponential().split('e').map(Number);
  return Number(`${digits >= 5 ? 5 : digits >= 2 ? 2 : 1}e${exponent}`);
}

export function drawScaleBar(tile: Canvas, pixelsPerUnit: number, units: string | null, zoom: number): void {
  const length = roundLength(tile.width / 4.5 / pixelsPerUnit);
  const width = Math.round(length * pixelsPerUnit);
  const [x, y, size] = [Math.round(tile.width - 14 * zoom - width), tile.height - 18 * zoom, 12 * zoom];
  const text = `${formatNumber(length)}${units ? ` ${units}` : ''}`;
  const left = x - textWidth(text, size) - 14 * zoom;
  const thickness = Math.max(Math.round(zoom), 1);
  backdrop(tile, { x: left, y: y - 11 * zoom, width: tile.width - 7 * zoom - left, height: 22 * zoom }, zoom);
  fillRectangle(tile, { x, y, width, height: thickness }, FAINT_INK);
  for (const end of [x, x + width - thickness])
    fillRectangle(tile, { x: end, y: y - 4 * zoom, width: thickness, height: 8 * zoom + thickness }, FAINT_INK);
  drawText(tile, text, x - 7 * zoom, y, { size, color: FAINT_INK, align: 'right' });
}

/** Rings the place that a close-up shows, if it is small enough to be missed. */
export function drawLocator(tile: Canvas, x: number, y: number, radius: number, zoom: number): void {
  if (radius > tile.width / 20) return;
  const inner = radius + 9 * zoom;
  const ring = (from: number, to: number): number[][] => [
    circle(x, y, inner + from * zoom),
    circle(x, y, inner + to * zoom),
  ];
  fillPaths(tile, ring(-1, 2.5), PAPER, 0.7, true);
  fillPaths(tile, ring(0, 1.5), INK, 0.9, true);
}

function overlap(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Each text takes the nearest free place round its point, and is left out if there is none. */
export function drawCallouts(tile: Canvas, callouts: Callout[], zoom: number): void {
  const inside = callouts.filter(({ x, y }) => x >= 0 && y >= 0 && x <= tile.width && y <= tile.height);
  const taken = inside.map(({ x, y }) => ({ x: x - 4, y: y - 4, width: 8, height: 8 }));
  const [size, height] = [12 * zoom, Math.round(20 * zoom)];
  const placed = inside.flatMap((callout) => {
    const text = shorten(callout.text, size, 0.6 * tile.width);
    const width = Math.round(textWidth(text, size) + 12 * zoom);
    const outward = callout.x < tile.width / 2 ? -1 : 1;
    const area = [18, 42, 66]
      .flatMap((reach) =>
        [-1, 1].flatMap((down) =>
          [outward, -outward].map((side) => ({
            x: Math.round(callout.x + side * 18 * zoom - (side < 0 ? width : 0)),
            y: Math.round(callout.y + down * reach * zoom - (down < 0 ? height : 0)),
            width,
            height,
          })),
        ),
      )
      .find(
        (each) =>
          each.x > 2 &&
          each.x + width < tile.width - 2 &&
          each.y > 28 * zoom &&
          each.y + height < tile.height - 28 * zoom &&
          !taken.some((other) => overlap(each, other)),
      );
    if (!area) return [];
    taken.push(area);
    return [{ ...callout, text, area }];
  });
  for (const { x, y, area, color } of placed) {
    fillPaths(
      tile,
      [bar(x, y, x < area.x ? area.x + 2 : area.x + area.width - 2, area.y + height / 2, 1.2 * zoom)],
      INK,
    );
    fillPaths(tile, [circle(x, y, 3.8 * zoom)], PAPER);
    fillPaths(tile, [circle(x, y, 2.6 * zoom)], color);
  }
  for (const { text, area, color } of placed) {
    fillPaths(tile, [roundedRectangle(area, 5 * zoom)], color);
    fillPaths(
      tile,
      [roundedRectangle({ x: area.x + 1, y: area.y + 1, width: area.width - 2, height: height - 2 }, 4 * zoom)],
      mix(PAPER, color, 0.06),
    );
    drawText(tile, text, area.x + area.width / 2, area.y + height / 2, { size, color: INK, align: 'center' });
  }
}
