// The reference and the capture side by side, and their aligned difference.
import { basename } from 'node:path';
import sharp from 'sharp';
import { blend, type Canvas, type Color, createCanvas, fillRectangle, mix, paste } from '../../render/flat/canvas.ts';
import { encodePng } from '../../render/flat/png.ts';
import { drawText, shorten, wrap } from '../../render/flat/text.ts';
import { drawFooter } from '../../render/margins.ts';
import { FAINT_INK, INK, MARK_COLORS, PAPER, TILE } from '../../render/palette.ts';
import type { Picture } from '../../render/scene.ts';
import type { Comparison } from '../comparison.ts';
import { ADDED_DETAIL, EXTRA, LOST_DETAIL, MISSING, RECOLORED } from './differences.ts';
import type { Match } from './match.ts';

const SIDE = 320;
const MARGIN = 16;
const WIDTH = 3 * SIDE + 4 * MARGIN;
const LINE = 19;
const CHECKER = { side: 10, color: 0xdfe3e8 };
const KEYS = [
  { kind: MISSING, label: 'missing', color: MARK_COLORS.red },
  { kind: EXTRA, label: 'extra', color: MARK_COLORS.blue },
  { kind: RECOLORED, label: 'wrong colour', color: MARK_COLORS.orange },
  { kind: LOST_DETAIL, label: 'missing detail', color: MARK_COLORS.magenta },
  { kind: ADDED_DETAIL, label: 'extra detail', color: MARK_COLORS.cyan },
];

/** The aligned objects in faint grey, with each difference in its key's colour. */
function differenceOf({ overlay, kinds }: Match): Canvas {
  const canvas = createCanvas(overlay.width, overlay.height, TILE);
  for (let i = 0; i < kinds.length; i++) {
    for (const { cover, luma } of [overlay.capture, overlay.reference])
      if (cover[i] > 0) blend(canvas.pixels, i, mix(0x8a94a0, 0xdde2e8, luma[i]), 0.7 * cover[i]);
    const key = KEYS.find(({ kind }) => kind === kinds[i]);
    if (key) blend(canvas.pixels, i, key.color, 1);
  }
  return canvas;
}

/** Scales a picture to fit a tile. What is transparent in it shows a checkerboard. */
async function tileOf({ width, height, pixels }: Canvas): Promise<Canvas> {
  const { data, info } = await sharp(pixels, { raw: { width, height, channels: 4 } })
    .resize(SIDE, SIDE, { fit: 'inside' })
    .raw()
    .toBuffer({ resolveWithObject: true });
  const tile = createCanvas(info.width, info.height, PAPER);
  for (let i = 0; i < info.width * info.height; i++) {
    const square = Math.floor((i % info.width) / CHECKER.side) + Math.floor(i / info.width / CHECKER.side);
    const behind: Color = square % 2 ? CHECKER.color : PAPER;
    blend(tile.pixels, i, mix(behind, data.readUIntBE(4 * i, 3), data[4 * i + 3] / 255), 1);
  }
  return tile;
}

export async function drawComparison(
  reference: Canvas,
  capture: Canvas,
  match: Match,
  report: Comparison,
): Promise<Picture[]> {
  const tiles = await Promise.all([reference, capture, differenceOf(match)].map(tileOf));
  const titles = [
    `Reference: ${basename(report.referencePath)}`,
    `Capture: ${basename(report.capturePath)}`,
    'Difference',
  ];
  const lines = [...report.corrections, ...report.notes].flatMap((text) => wrap(text, 13, WIDTH - 2 * MARGIN, 2));
  const footer = drawFooter(
    WIDTH,
    KEYS.filter(({ kind }) => match.kinds.includes(kind)),
    undefined,
    1,
  );
  const top = 68 + LINE * lines.length;
  const sheet = createCanvas(WIDTH, top + SIDE + MARGIN + footer.height, PAPER);

  drawText(sheet, shorten(report.summary, 17, WIDTH - 2 * MARGIN), MARGIN, 24, { size: 17, color: INK });
  lines.forEach((line, i) => {
    drawText(sheet, line, MARGIN, 49 + LINE * i, { size: 13, color: FAINT_INK });
  });
  tiles.forEach((tile, i) => {
    const x = MARGIN + i * (SIDE + MARGIN);
    drawText(sheet, shorten(titles[i], 13, SIDE), x, top - 12, { size: 13, color: INK });
    fillRectangle(sheet, { x: x - 1, y: top - 1, width: SIDE + 2, height: SIDE + 2 }, CHECKER.color);
    fillRectangle(sheet, { x, y: top, width: SIDE, height: SIDE }, TILE);
    paste(sheet, tile, x + ((SIDE - tile.width) >> 1), top + ((SIDE - tile.height) >> 1));
  });
  paste(sheet, footer, 0, top + SIDE + MARGIN);
  return [{ png: await encodePng(sheet) }];
}
