// A heatmap's value can cost a ray or a search, and most of a heatmap is even.
import { type Color, getPixel, mix, setPixel } from '../flat/canvas.ts';

/** Each row starts two pixels on from the last, so every pixel is probed or is next to one that is. */
const [STRIDE, STAGGER] = [5, 2];
const ALIKE = 6;

function areAlike(a: Color, b: Color): boolean {
  for (let shift = 0; shift < 24; shift += 8)
    if (Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) > ALIKE) return false;
  return true;
}

/**
 * Paints the pixels of a row from `start` up to `end`, which are all on one face. A pixel is filled in without asking
 * only where the probes on both sides and the pixel above agree, so every border is still found to the pixel.
 */
export function paintHeatRun(
  pixels: Uint8Array,
  width: number,
  row: number,
  start: number,
  end: number,
  colorAt: (column: number) => Color,
): void {
  const first = row * width;
  let from = start;
  let fromColor = colorAt(from);
  setPixel(pixels, first + from, fromColor, 255);
  while (from < end - 1) {
    const to = Math.min(from + STRIDE - ((from + STAGGER * row) % STRIDE), end - 1);
    const toColor = colorAt(to);
    const isEven = row > 0 && areAlike(fromColor, toColor);
    for (let column = from + 1; column < to; column++) {
      const guess = mix(fromColor, toColor, (column - from) / (to - from));
      const isSure = isEven && areAlike(guess, getPixel(pixels, first - width + column));
      setPixel(pixels, first + column, isSure ? guess : colorAt(column), 255);
    }
    setPixel(pixels, first + to, toColor, 255);
    from = to;
    fromColor = toColor;
  }
}
