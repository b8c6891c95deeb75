// The strips above and below a sheet's tiles.

import { extentsOf } from '../mesh/bounds.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Report } from '../report/report.ts';
import { brief, formatNumber, formatSize } from '../report/text.ts';
import { type Canvas, type Color, createCanvas, fillRectangle } from './flat/canvas.ts';
import { bar, fillPaths, roundedRectangle } from './flat/fill.ts';
import { drawText, shorten, textWidth, wrap } from './flat/text.ts';
import { FAINT_INK, heatColor, INK, PAPER } from './palette.ts';
import type { Legend } from './scene.ts';

/** An entry of the legend. */
export interface Key {
  label: string;
  color: Color;
  isDashed?: boolean;
}

const MARGIN = 16;
const VERDICTS = { true: { text: 'PASS', color: 0x1a8745 }, false: { text: 'FAIL', color: 0xd1242f } };

function sizeOf(mesh: Mesh): string {
  return `${formatSize(extentsOf(mesh).map(brief))}${mesh.units ? ` ${mesh.units}` : ''}`;
}

/** A summary, less what the line above it already says. */
function detailOf(summary: string, mesh: Mesh): string {
  const size = formatSize(extentsOf(mesh));
  return summary
    .replace(/^FAIL \((.*?)\) /, 'Failed: $1  ·  ')
    .replace(/^PASS \((.*?)\) /, '$1 passed  ·  ')
    .replace(`${mesh.source.name}: `, '')
    .replace(`${size}${mesh.units ? ` ${mesh.units}` : ''}, `, '');
}

/** The verdict, the files' names and the first one's size, and under them the report's summary. */
export function drawHeader(width: number, meshes: Mesh[], { passed, summary }: Report, zoom: number): Canvas {
  const margin = MARGIN * zoom;
  const verdict = passed === undefined ? undefined : VERDICTS[`${passed}`];
  const lines = wrap(detailOf(summary, meshes[0]), 13 * zoom, width - 2 * margin, 3);
  const header = createCanvas(width, Math.round((46 + 19 * lines.length) * zoom), PAPER);
  const y = 24 * zoom;
  let x = margin;
  if (verdict) {
    const badge = { x, y: Math.round(y - 12 * zoom), width: 58 * zoom, height: Math.round(24 * zoom) };
    fillPaths(header, [roundedRectangle(badge, 5 * zoom)], verdict.color);
    drawText(header, verdict.text, x + badge.width / 2, y, { size: 15 * zoom, color: PAPER, align: 'center' });
    x += badge.width + 10 * zoom;
  }
  const sizeWidth = drawText(header, sizeOf(meshes[0]), width - margin, y, {
    size: 15 * zoom,
    color: INK,
    align: 'right',
  });
  const names = [...new Set(meshes.map(({ source }) => source.name))].join('  ·  ');
  drawText(header, shorten(names, 18 * zoom, width - 2 * margin - sizeWidth - x), x, y, {
    size: 18 * zoom,
    color: INK,
  });
  lines.forEach((line, i) => {
    drawText(header, line, margin, (49 + 19 * i) * zoom, { size: 13 * zoom, color: FAINT_INK });
  });
  return header;
}

function drawColorBar(footer: Canvas, legend: Legend, zoom: number): void {
  const size = 13 * zoom;
  const label = shorten(legend.label, size, footer.width / 2);
  const x = Math.round((MARGIN + 20) * zoom + drawText(footer, label, MARGIN * zoom, 14 * zoom, { size, color: INK }));
  const width = Math.round(Math.min(440 * zoom, footer.width - x - 40 * zoom));
  const valueAt = (share: number): number => legend.min * (1 - share) + legend.max * share;
  for (let i = 0; i < width; i++)
    fillRectangle(
      footer,
      { x: x + i, y: 8 * zoom, width: 1, height: 12 * zoom },
      heatColor(legend, valueAt(i / (width - 1))),
    );
  for (const share of width > 300 * zoom ? [0, 0.25, 0.5, 0.75, 1] : [0, 1]) {
    const tick = x + share * (width - 1);
    const text = formatNumber(brief(valueAt(share))).replace(/^-/, '−');
    fillRectangle(footer, { x: tick, y: 20 * zoom, width: 1, height: 4 * zoom }, FAINT_INK);
    drawText(footer, text, tick, 32 * zoom, { size: 12 * zoom, color: FAINT_INK, align: 'center' });
  }
}

/** What the colours mean. With nothing to explain, it has no height. */
export function drawFooter(width: number, keys: Key[], legend: Legend | undefined, zoom: number): Canvas {
  const [margin, size, rowHeight] = [MARGIN * zoom, 13 * zoom, 24 * zoom];
  let [x, y] = [margin, (legend ? 56 : 13) * zoom];
  const placed = keys
    .filter(({ label }, i) => label !== '' && keys.findIndex((key) => key.label === label) === i)
    .map(({ label, color, isDashed }) => {
      const text = shorten(label, size, width - 2 * margin - 20 * zoom);
      const extent = 20 * zoom + textWidth(text, size);
      if (x > margin && x + extent > width - margin) [x, y] = [margin, y + rowHeight];
      x += extent + 22 * zoom;
      return { text, color, isDashed, x: Math.round(x - extent - 22 * zoom), y };
    });
  const footer = createCanvas(width, Math.round(placed.length > 0 ? y + 19 * zoom : legend ? 46 * zoom : 0), PAPER);
  if (legend) drawColorBar(footer, legend, zoom);
  for (const { text, color, isDashed, x, y } of placed) {
    const swatch = { x, y: Math.round(y - 7 * zoom), width: 14 * zoom, height: 14 * zoom };
    const dashes = [0, 9].map((start) => bar(x + start * zoom, y, x + (start + 6) * zoom, y, 1.5 * zoom));
    fillPaths(footer, isDashed ? dashes : [roundedRectangle(swatch, 3 * zoom)], color);
    drawText(footer, text, x + 20 * zoom, y, { size, color: INK });
  }
  return footer;
}
