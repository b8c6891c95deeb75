// Drawn objects with known differences, for the image comparison. Each is drawn in a 100 by 100 box.
import { join } from 'node:path';
import sharp from 'sharp';
import { seededRandom } from '../../src/geometry/random.ts';

const rect = (x, y, w, h, fill, r = 0) =>
  `<rect x="${x}" y="${y}" width="${w}" height="${h}" rx="${r}" fill="${fill}"/>`;
const disc = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
const oval = (x, y, rx, ry, fill) => `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}"/>`;
const shape = (d, fill) => `<path d="${d}" fill="${fill}" fill-rule="evenodd"/>`;
const line = (d, color, width) =>
  `<path d="${d}" fill="none" stroke="${color}" stroke-width="${width}" stroke-linecap="round"/>`;
const ring = (x, y, r, color, width) =>
  `<circle cx="${x}" cy="${y}" r="${r}" fill="none" stroke="${color}" stroke-width="${width}"/>`;
const shaded = (color) =>
  `<radialGradient id="lit" cx=".35" cy=".3" r=".8"><stop offset="0" stop-color="#fff" stop-opacity=".45"/><stop offset=".5" stop-color="${color}" stop-opacity="0"/><stop offset="1" stop-opacity=".45"/></radialGradient>`;

/** `body` takes the main colour. `part` is the piece that can be left out. */
// biome-ignore format: one object a line
export const OBJECTS = {
  teapot: { colors: ['#2a7f62', '#b5482a'], body: (c) => shaded(c) + ring(78, 55, 13, c, 4) + oval(50, 58, 28, 24, c) + oval(50, 58, 28, 24, 'url(#lit)') + rect(42, 30, 16, 6, '#d9b44a', 2), part: (c) => shape('M25 52 L8 36 L5 39 L24 68Z', c) },
  car: { colors: ['#d7263d', '#ef7d00'], body: (c) => shape('M4 62 V48 L22 46 L32 30 H62 L76 46 L96 50 V62Z', c) + shape('M35 34 H60 L69 45 H28Z', '#bfe3f5') + disc(24, 64, 9, '#16161a'), part: () => disc(76, 64, 9, '#3a3a40') },
  robot: { colors: ['#8a8f98', '#3a62c4'], body: (c) => rect(34, 22, 32, 22, c, 3) + rect(28, 45, 44, 32, c, 2) + rect(46, 43, 8, 3, c) + rect(34, 77, 10, 18, '#555') + rect(56, 77, 10, 18, '#555') + disc(43, 32, 4, '#fff') + disc(57, 32, 4, '#fff'), part: () => line('M58 22 L64 6', '#c33', 1.2) + disc(64, 6, 2, '#c33') },
  bicycle: { colors: ['#1565c0', '#2e9d3a'], body: (c) => ring(22, 62, 17, '#777', 1.6) + ring(78, 62, 17, '#777', 1.6) + line('M22 62 L38 36 H68 L48 62Z M38 36 L48 62 M78 62 L66 28 H73', c, 1.8), part: () => line('M38 36 L36 28 M30 28 H42', '#8a5a2b', 2.4) },
  house: { colors: ['#e8d5a9', '#9fc5e8'], body: (c) => rect(16, 45, 68, 45, c) + shape('M8 46 L50 12 L92 46Z', '#8c3b2b') + rect(43, 64, 14, 26, '#5b3a1e') + rect(23, 54, 13, 13, '#fff') + rect(64, 54, 13, 13, '#fff'), part: () => rect(68, 16, 8, 18, '#8c3b2b') },
  ghost: { colors: ['#f4f4f4', '#70757a'], body: (c) => shape('M24 90 V40 A26 26 0 0 1 76 40 V90 L63 82 L50 90 L37 82Z', c) + oval(41, 40, 4, 6, '#222') + oval(59, 40, 4, 6, '#222'), part: (c) => line('M75 58 L88 48', c, 7), referenceOn: 'sky' },
  camera: { colors: ['#0c0c0c', '#7a1f1f'], body: (c) => rect(10, 32, 80, 50, c, 6) + rect(38, 22, 24, 12, c, 3) + ring(50, 57, 16, '#999', 3), part: () => rect(17, 25, 10, 7, '#c9a227') },
  key: { colors: ['#c9a227', '#a9adb3'], body: (c) => ring(20, 50, 12, c, 7) + rect(32, 47, 62, 6, c) + rect(72, 53, 5, 8, c), part: (c) => rect(85, 53, 6, 12, c) },
  rocket: { colors: ['#5e35b1', '#1e88e5'], body: (c) => shape('M50 4 Q68 30 62 78 H38 Q32 30 50 4Z', c) + disc(50, 36, 6, '#9be7ff') + shape('M61 58 L76 88 L61 78Z', '#e53935') + disc(56, 64, 3, '#fdd835'), part: () => shape('M39 58 L24 88 L39 78Z', '#e53935') },
  plate: { colors: ['#78909c', '#a1887f'], body: (c) => shape('M10 20 H90 V80 H10Z M40 50 a10 10 0 1 0 20 0 a10 10 0 1 0 -20 0 M76 70 a4 4 0 1 0 8 0 a4 4 0 1 0 -8 0', c), part: () => disc(20, 30, 4, '#e65100') },
  lamp: { colors: ['#f2b705', '#7cb342'], body: (c) => shape('M36 8 H64 L76 42 H24Z', c) + rect(48.5, 42, 3, 44, '#666') + rect(32, 86, 36, 6, '#666', 2), part: () => line('M66 42 V58', '#666', 1) + disc(66, 60, 2.2, '#666') },
  chair: { colors: ['#8b5a2b', '#4d5b2b'], body: (c) => shape('M25 8h6v45h42v40h-5v-33h-37v33h-6Z', c) + rect(31, 46, 42, 7, '#246', 3), part: (c) => rect(31, 76, 37, 2.5, c) },
  snowman: { colors: ['#fafafa', '#f5d0e0'], body: (c) => `<g stroke="#99a" stroke-width=".8">${disc(50, 70, 24, c)}${disc(50, 32, 16, c)}</g>${rect(40, 4, 20, 14, '#222')}`, part: () => shape('M52 31 L72 34 L52 36Z', '#f70') },
  fish: { colors: ['#ff7043', '#26a69a'], body: (c) => shape('M72 50 L95 32 V68Z', c) + oval(42, 50, 36, 20, c) + rect(38, 31, 7, 38, '#fff') + disc(20, 45, 3, '#111'), part: () => shape('M46 31 L60 17 L63 34Z', '#c0392b') },
};

const graded = (tag, attributes, ...stops) =>
  `<${tag} id="wash" ${attributes}>${stops.map((color, i) => `<stop offset="${i / (stops.length - 1)}" stop-color="${color}"/>`).join('')}</${tag}>${rect(0, 0, '100%', '100%', 'url(#wash)')}`;
const plain = (color) => rect(0, 0, '100%', '100%', color);

function clutter(seed) {
  const random = seededRandom(seed);
  const at = () => `${100 * random()}%`;
  const color = () => `hsl(${Math.floor(360 * random())},60%,${Math.floor(20 + 60 * random())}%)`;
  return plain('#777') + Array.from({ length: 400 }, () => disc(at(), at(), `${2 + 6 * random()}%`, color())).join('');
}

const BACKDROPS = {
  white: plain('#fff'),
  dark: plain('#15161a'),
  grey: plain('#c8c8c8'),
  sky: graded('linearGradient', 'x2="0" y2="1"', '#4a90d9', '#b9d7ee'),
  dusk: graded('linearGradient', 'x2="1" y2="1"', '#1b2a49', '#5c4d7d', '#e3b5a4'),
  vignette: graded('radialGradient', 'r=".75"', '#e6e2da', '#a59d90'),
  horizon: plain('#cfe3f0') + rect(0, '62%', '100%', '38%', '#b7c4a0'),
  transparent: '',
  clutter: clutter(5),
};

const SHADOWS = {
  ground: () =>
    `<filter id="soft" x="-1" y="-4" width="3" height="9"><feGaussianBlur stdDeviation="2.5"/></filter><ellipse cx="54" cy="88" rx="38" ry="5" opacity=".35" filter="url(#soft)"/>`,
  drop: (object) =>
    `<filter id="soft" x="-.5" y="-.5" width="2" height="2"><feColorMatrix values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 .4 0"/><feGaussianBlur stdDeviation="2.2"/></filter><g transform="translate(3 4)" filter="url(#soft)">${object}</g>`,
};

/** Draws an object, with any fault, in any setting, and returns a sharp image. */
export async function draw(name, options = {}) {
  const { colors, body, part, referenceOn = 'white' } = OBJECTS[name];
  const { on = referenceOn, width = 512, height = width, size = 0.75, x = 0.5, y = 0.5, shadow, grain = 0 } = options;
  const { isRecolored = false, lacksPart = false, isAbsent = false, scale = [1, 1] } = options;
  const color = colors[+isRecolored];
  const object = isAbsent ? '' : body(color) + (lacksPart ? '' : part(color));
  const unit = (size * Math.min(width, height)) / 100;
  const placement = `translate(${x * width} ${y * height}) scale(${unit * scale[0]} ${unit * scale[1]}) translate(-50 -50)`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${BACKDROPS[on]}<g transform="${placement}">${SHADOWS[shadow]?.(object) ?? ''}${object}</g></svg>`;
  const pixels = await sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer();
  const random = seededRandom(grain);
  const clamped = new Uint8ClampedArray(pixels);
  if (grain)
    for (let i = 0; i < clamped.length; i++)
      if (i % 4 < 3) clamped[i] += 2 * grain * (random() + random() + random() - 1.5);
  return sharp(clamped, { raw: { width, height, channels: 4 } });
}

let count = 0;

/** The same, saved in a folder. With `quality`, it is a JPEG. */
export async function drawFile(folder, name, options = {}) {
  const { quality } = options;
  const path = join(folder, `${name}-${count++}.${quality ? 'jpg' : 'png'}`);
  const image = await draw(name, options);
  await (quality ? image.jpeg({ quality }) : image.png({ compressionLevel: 1 })).toFile(path);
  return path;
}
