/** sRGB, as 0xRRGGBB. */
export type Color = number;

/** Rows from the top, four bytes a pixel: red, green, blue and unmultiplied alpha. */
export interface Canvas {
  width: number;
  height: number;
  pixels: Uint8Array;
}

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Transparent, unless it is given a background. */
export function createCanvas(width: number, height: number, background?: Color): Canvas {
  const canvas = { width, height, pixels: new Uint8Array(4 * width * height) };
  if (background !== undefined) {
    setPixel(canvas.pixels, 0, background, 255);
    const words = new Uint32Array(canvas.pixels.buffer);
    words.fill(words[0]);
  }
  return canvas;
}

/** Red and blue are mixed in one multiplication. */
export function mix(from: Color, to: Color, share: number): Color {
  const weight = (256 * share + 0.5) | 0;
  const redBlue = (Math.imul(from & 0xff00ff, 256 - weight) + Math.imul(to & 0xff00ff, weight) + 0x800080) >> 8;
  const green = ((from & 0xff00) * (256 - weight) + (to & 0xff00) * weight + 0x8000) >> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00);
}

export function getPixel(pixels: Uint8Array, pixel: number): Color {
  return (pixels[4 * pixel] << 16) | (pixels[4 * pixel + 1] << 8) | pixels[4 * pixel + 2];
}

export function setPixel(pixels: Uint8Array, pixel: number, color: Color, alpha: number): void {
  pixels[4 * pixel] = color >> 16;
  pixels[4 * pixel + 1] = color >> 8;
  pixels[4 * pixel + 2] = color;
  pixels[4 * pixel + 3] = alpha;
}

/** Lays a colour over the pixel with this index. */
export function blend(pixels: Uint8Array, pixel: number, color: Color, opacity: number): void {
  const alpha = 255 * opacity + pixels[4 * pixel + 3] * (1 - opacity);
  setPixel(pixels, pixel, mix(getPixel(pixels, pixel), color, (255 * opacity) / (alpha || 1)), alpha + 0.5);
}

/** The rectangle is rounded to whole pixels. */
export function fillRectangle(canvas: Canvas, { x, y, width, height }: Rectangle, color: Color): void {
  const [left, right] = [Math.max(Math.round(x), 0), Math.min(Math.round(x + width), canvas.width)];
  const bottom = Math.min(Math.round(y + height), canvas.height);
  for (let row = Math.max(Math.round(y), 0); row < bottom; row++)
    for (let column = left; column < right; column++) setPixel(canvas.pixels, row * canvas.width + column, color, 255);
}

/** Copies a canvas that fits onto another. */
export function paste(target: Canvas, { width, height, pixels }: Canvas, x: number, y: number): void {
  for (let row = 0; row < height; row++)
    target.pixels.set(pixels.subarray(4 * row * width, 4 * (row + 1) * width), 4 * ((y + row) * target.width + x));
}
