import { type Color, mix } from './flat/canvas.ts';
import type { Legend, MarkColor } from './scene.ts';

export const PAPER = 0xffffff;
export const TILE = 0xf5f7fa;
export const INK = 0x1b2430;
export const FAINT_INK = 0x5a6675;
const PLAIN = 0xc4d2e4;
const SHADE = 0x08101f;
/** Strong, since only a little of it is laid on. */
export const GHOST = 0xffa526;
export const BACK_FACE = 0xa878d8;
export const CUT_FACE = 0xf3d9a0;
export const AXIS_COLORS = [0xd93a3a, 0x24963f, 0x2b6fdb];

/** For bodies and layers. None is near red or the colour of back faces. */
const TINTS = [PLAIN, 0xe6c793, 0x9fd3b4, 0x8fbdee, 0xdcdc96, 0x8ed3d8, 0xcdb8a6, 0xb3cf8f, 0x9aa6b2, 0xe9e4d8];

export const tintOf = (index: number): Color => TINTS[index % TINTS.length] ?? PLAIN;

export const MARK_COLORS: Record<MarkColor, Color> = {
  red: 0xe8262b,
  orange: 0xf7821b,
  yellow: 0xeec200,
  green: 0x1fa84f,
  cyan: 0x10b5cf,
  blue: 0x2570eb,
  purple: 0x7d35d6,
  magenta: 0xe02fb0,
};

/** Evenly spaced stops: viridis, and two diverging ramps after ColorBrewer's. */
const RAMPS: Record<Legend['ramp'], Color[]> = {
  amount: [0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725],
  signed: [0x2166ac, 0x4393c3, 0x92c5de, 0xe9e9e7, 0xf4a582, 0xd6604d, 0xb2182b],
  margin: [0xd73027, 0xf46d43, 0xfdae61, 0xfee999, 0xd3ec9a, 0xa6db96, 0x7cc78e],
};

/** A value's colour. Values past the legend's ends take those of the ends. */
export function heatColor({ min, max, ramp }: Legend, value: number): Color {
  const stops = RAMPS[ramp];
  const share = ramp === 'signed' ? 0.5 + value / (2 * Math.max(-min, max)) : (value - min) / (max - min);
  const level = Number.isNaN(share) ? (ramp === 'signed' ? 0.5 : ramp === 'margin' ? 1 : 0) : share;
  const place = Math.min(Math.max(level, 0), 1) * (stops.length - 1);
  const stop = Math.min(place | 0, stops.length - 2);
  return mix(stops[stop], stops[stop + 1], place - stop);
}

/** Steps from dark to full light. Finer ones cannot be seen, and make a file larger. */
const LIGHT_LEVELS = 128;

/** A colour under a light of 0 to 1; more than 1 is a highlight. */
export function lit(color: Color, light: number): Color {
  const level = ((Math.min(Math.max(light, 0.25), 2) * LIGHT_LEVELS + 0.5) | 0) / LIGHT_LEVELS;
  return mix(color, level > 1 ? PAPER : SHADE, Math.abs(level - 1));
}
