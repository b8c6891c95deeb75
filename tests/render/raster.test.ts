import { expect, test } from 'vitest';
import { seededRandom } from '../../src/geometry/random.ts';
import { createCanvas } from '../../src/render/flat/canvas.ts';
import { circle, fillPaths } from '../../src/render/flat/fill.ts';
import { Pen } from '../../src/render/flat/pen.ts';
import { drawText, shorten, textWidth, wrap } from '../../src/render/flat/text.ts';
import { EMPTY, Raster } from '../../src/render/tile/raster.ts';

const inkOn = ({ pixels }) => pixels.reduce((sum, byte, i) => (i % 4 === 3 ? sum + byte / 255 : sum), 0);

test('each sample holds the nearest triangle over it, as brute force finds', () => {
  const random = seededRandom(3);
  const screen = Float64Array.from({ length: 9 * 40 }, () => 60 * random() - 10);
  const raster = new Raster().reset(40, 30);
  for (let id = 0; id < 40; id++) raster.addTriangle(screen, 9 * id, 9 * id + 3, 9 * id + 6, id);
  for (let y = 0; y < 30; y++)
    for (let x = 0; x < 40; x++) {
      let nearest = Infinity;
      for (let id = 0; id < 40; id++) {
        const [ax, ay, az, bx, by, bz, cx, cy, cz] = screen.subarray(9 * id);
        const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
        const b = ((x - ax) * (cy - ay) - (cx - ax) * (y - ay)) / area;
        const c = ((bx - ax) * (y - ay) - (x - ax) * (by - ay)) / area;
        if (b > 0 && c > 0 && b + c < 1) nearest = Math.min(nearest, az + b * (bz - az) + c * (cz - az));
      }
      expect(raster.depths[40 * y + x]).toBeCloseTo(nearest, 1);
    }
});

test('a fan of slivers covers every sample once, even with corners on samples', () => {
  const rim = Array.from({ length: 64 }, (_, i) => i - 16);
  const corners = [
    ...rim.map((t) => [t, -16]),
    ...rim.map((t) => [48, t]),
    ...rim.map((t) => [32 - t, 48]),
    ...rim.map((t) => [-16, 32 - t]),
  ];
  const counts = new Uint8Array(32 * 32);
  corners.forEach((corner, i) => {
    const raster = new Raster().reset(32, 32);
    raster.addTriangle(Float64Array.of(16, 16, 0, ...corner, 0, ...corners[(i + 1) % corners.length], 0), 0, 3, 6, 1);
    for (let sample = 0; sample < counts.length; sample++) if (raster.ids[sample] !== EMPTY) counts[sample]++;
  });
  expect(new Set(counts)).toEqual(new Set([1]));
});

test('a filled ring has the ink of its area', () => {
  const canvas = createCanvas(100, 100);
  fillPaths(canvas, [circle(50.3, 49.6, 40), circle(50, 50, 20)], 0, 1, true);
  expect(inkOn(canvas) / (Math.PI * (40 ** 2 - 20 ** 2))).toBeCloseTo(1, 2);
});

test.each([0, 0.3, 0.79, 1.2, 1.57])('a line at %f radians has the ink of its length times its width', (angle) => {
  const canvas = createCanvas(220, 220);
  const pen = new Pen(canvas);
  pen.width = 2;
  pen.line(10.2, 10.4, 10.2 + 200 * Math.cos(angle), 10.4 + 200 * Math.sin(angle));
  pen.ink(0);
  expect(inkOn(canvas) / 400).toBeCloseTo(1, 1);
});

test('symbols and accents have their own shapes, however an accent is encoded', () => {
  const drawn = (text) => {
    const canvas = createCanvas(40, 40);
    drawText(canvas, text, 5, 20, { size: 20, color: 0 });
    return Buffer.from(canvas.pixels).toString('base64');
  };
  const letters = [...'×°±²³µ−éeüłЖ≤部'];
  expect(new Set(letters.map(drawn)).size).toBe(letters.length);
  expect(drawn('e\u0301')).toBe(drawn('é'));
  expect(drawn('ạ')).toBe(drawn('a'));
});

test('long text is wrapped and shortened to its width', () => {
  const text = `${'several words '.repeat(9)}${'x'.repeat(90)}`;
  const lines = wrap(text, 13, 300, 4);
  expect(lines).toHaveLength(4);
  for (const line of [...lines, shorten(text, 13, 300)]) expect(textWidth(line, 13)).toBeLessThanOrEqual(300);
  expect(lines[3]).toMatch(/…$/);
});
