// Labels, from outlines of the Inter typeface (see docs/font-license.txt), so no system font changes a pixel.
import type { Canvas, Color } from './canvas.ts';
import { fillPaths } from './fill.ts';
import outlines from './glyphs.json' with { type: 'json' };

/** For each character, its advance and then an SVG path of M, L and Q, with y up. */
const GLYPHS: Record<string, string | undefined> = outlines;
const UNITS_PER_EM = 256;
const CAPITAL_HEIGHT = 0.727;
const CURVE_STEPS = 4;
const LOOKALIKES: Record<string, string> = { '⌀': 'Ø', '∆': 'Δ' };

export interface TextStyle {
  /** The font size in pixels. */
  size: number;
  color: Color;
  align?: 'left' | 'center' | 'right';
}

/** A letter that the font lacks loses its accents; failing that, it is a box. */
function glyphsOf(text: string): string[] {
  return Array.from(
    text.normalize('NFC').replace(/\s/g, ' '),
    (letter) => (GLYPHS[LOOKALIKES[letter] ?? letter] ?? GLYPHS[letter.normalize('NFKD')[0]] ?? GLYPHS['□']) as string,
  );
}

const advanceOf = (glyph: string): number => Number.parseInt(glyph, 10);
const contourCache = new Map<string, number[][]>();

function contoursOf(glyph: string): number[][] {
  let contours = contourCache.get(glyph);
  if (contours) return contours;
  contours = [];
  for (const [, command, numbers] of glyph.matchAll(/([MLQ])([^MLQ]+)/g)) {
    const values = numbers.split(' ').map(Number);
    if (command === 'M') contours.push([]);
    const contour = contours[contours.length - 1];
    const start = contour.slice(-2);
    if (command !== 'Q') contour.push(values[0], values[1]);
    else
      for (let t = 1 / CURVE_STEPS; t <= 1; t += 1 / CURVE_STEPS)
        for (let axis = 0; axis < 2; axis++)
          contour.push((1 - t) * (1 - t) * start[axis] + 2 * t * (1 - t) * values[axis] + t * t * values[2 + axis]);
  }
  contourCache.set(glyph, contours);
  return contours;
}

export function textWidth(text: string, size: number): number {
  return (glyphsOf(text).reduce((sum, glyph) => sum + advanceOf(glyph), 0) * size) / UNITS_PER_EM;
}

/** One line of text, with the middle of its capitals at height y. Returns its width. */
export function drawText(canvas: Canvas, text: string, x: number, y: number, style: TextStyle): number {
  const { size, color, align = 'left' } = style;
  const width = textWidth(text, size);
  const scale = size / UNITS_PER_EM;
  // Capitals that start and end on pixel borders stay crisp.
  const capitals = Math.round(CAPITAL_HEIGHT * size);
  const scaleY = capitals / CAPITAL_HEIGHT / UNITS_PER_EM;
  const baseline = Math.round(y + capitals / 2);
  let left = x - { left: 0, center: width / 2, right: width }[align];
  for (const glyph of glyphsOf(text)) {
    const place = (value: number, i: number): number => (i % 2 ? baseline - value * scaleY : left + value * scale);
    fillPaths(
      canvas,
      contoursOf(glyph).map((contour) => contour.map(place)),
      color,
    );
    left += advanceOf(glyph) * scale;
  }
  return width;
}

/** How many of the letters fit in a width. */
function countFitting(letters: string[], size: number, width: number): number {
  let used = 0;
  const count = letters.findIndex((letter) => {
    used += textWidth(letter, size);
    return used > width + 1e-6;
  });
  return count < 0 ? letters.length : count;
}

/** The text, cut with an ellipsis if it is too wide. */
export function shorten(text: string, size: number, width: number): string {
  if (textWidth(text, size) <= width) return text;
  const letters = [...text.normalize('NFC')];
  return `${letters.slice(0, countFitting(letters, size, width - textWidth('…', size))).join('')}…`;
}

/** Breaks text at spaces. The last line allowed is shortened. */
export function wrap(text: string, size: number, width: number, mostLines: number): string[] {
  const letters = [...text.normalize('NFC')];
  const count = countFitting(letters, size, width);
  if (count === letters.length) return count === 0 ? [] : [text];
  if (mostLines === 1) return [shorten(text, size, width)];
  const space = letters.lastIndexOf(' ', count);
  const end = space > 0 ? space : count;
  return [letters.slice(0, end).join(''), ...wrap(letters.slice(end).join('').trim(), size, width, mostLines - 1)];
}
