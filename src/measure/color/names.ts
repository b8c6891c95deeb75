import { colorsNamed } from 'culori/fn';
import type { Vec3 } from '../../geometry/vector.ts';
import { packColor } from '../../mesh/appearance.ts';
import { type ErrorCode, MeshcheckError } from '../../report/errors.ts';
import { suggest } from '../../report/text.ts';
import { labOf, nearestLab } from './lab.ts';

/** Each everyday name with typical shades of it, the plainest first. A colour is named after the nearest shade. */
// biome-ignore format: one name a line
const SHADES: Record<string, number[]> = {
  red: [0xff0000, 0xcc2222, 0x990000, 0x700a10, 0xe84040, 0xdc143c, 0xb04040],
  orange: [0xffa500, 0xff8000, 0xff6a13, 0xe08020, 0xffb060, 0xff7f50],
  yellow: [0xffff00, 0xffd700, 0xf0e060, 0xffff99, 0xcccc00, 0xd4b020],
  green: [0x00ff00, 0x008000, 0x20b040, 0x004d00, 0x90ee90, 0x2e8b57, 0x6b8e23, 0x9acd32, 0x808000, 0x00e090, 0x305030, 0x90b890],
  cyan: [0x00ffff, 0x00b8c0, 0x008080, 0xa0f0f0, 0x40e0d0],
  blue: [0x0000ff, 0x000080, 0x2060d0, 0x1e90ff, 0x87ceeb, 0x4682b4, 0x102850, 0x4040c0, 0xa0b8f0, 0x00a8e8],
  purple: [0x800080, 0x8000ff, 0x9040c0, 0x4b0082, 0xb090e0, 0x604080, 0x502050, 0x673ab7],
  magenta: [0xff00ff, 0xd020b0, 0xee66ee],
  pink: [0xffc0cb, 0xff69b4, 0xff1493, 0xf09090, 0xdb7093],
  brown: [0x8b4513, 0x5c3a1e, 0xa0703c, 0x3d2510, 0x806048],
  beige: [0xe8d8b0, 0xd2b48c],
  white: [0xffffff, 0xf0f0f0],
  grey: [0x808080, 0xc8c8c8, 0xa4a4a4, 0x606060, 0x444444, 0x708090],
  black: [0x000000, 0x1c1c1c],
};

const SHADE_NAMES = Object.entries(SHADES).flatMap(([name, shades]) => shades.map(() => name));
const SHADE_LABS = Object.values(SHADES).flat().map(labOf);

export const nameOf = (color: number): string => SHADE_NAMES[nearestLab(labOf(color), SHADE_LABS)[0]];

const DEFAULT_TOLERANCE = 15;

/** What was asked for. */
export interface ColorQuery {
  color: number;
  /** Null where an everyday name was given alone: then it is every colour that has the name. */
  tolerance: number | null;
  matches(color: number): boolean;
}

/** Channels run to 255, or to 1 if none is larger. */
function fromChannels(channels: number[]): number | undefined {
  if (channels.length !== 3 || !channels.every((channel) => channel >= 0 && channel <= 255)) return undefined;
  const scale = Math.max(...channels) <= 1 ? 255 : 1;
  return packColor(scale * channels[0], scale * channels[1], scale * channels[2]);
}

function fromText(text: string): number | undefined {
  const [, digits] = /^(?:#|0x)?([\da-f]{3}|[\da-f]{6})(?:(?<=[\da-f]{6})[\da-f]{2})?$/.exec(text) ?? [];
  if (digits) return Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
  const [, channels] = /^(?:rgb)?[([]?([\d.,\s]+)[)\]]?$/.exec(text) ?? [];
  if (channels)
    return fromChannels(
      channels
        .trim()
        .split(/[,\s]+/)
        .map(Number),
    );
  const name = text.replace(/[\s_-]/g, '');
  return Object.hasOwn(colorsNamed, name) ? colorsNamed[name as keyof typeof colorsNamed] : undefined;
}

/** From an everyday or CSS name, hex, or three channels. */
export function parseColorQuery(given: string | Vec3, tolerance: number | undefined, code: ErrorCode): ColorQuery {
  const text = String(given).trim().toLowerCase().replace('gray', 'grey');
  const isEveryday = Object.hasOwn(SHADES, text);
  const color = isEveryday ? SHADES[text][0] : fromText(text);
  if (color === undefined) {
    const hint = `${suggest(text, Object.keys(SHADES))} A CSS name, hex such as #ff8000 or 255,128,0 works too.`;
    throw new MeshcheckError(code, `"${given}" is not a colour.`, hint);
  }
  if (isEveryday && tolerance === undefined)
    return { color, tolerance: null, matches: (each) => nameOf(each) === text };
  // Where CSS means another shade by the name, as with green, both count.
  const targets = [color, fromText(text) ?? color].map(labOf);
  const within = tolerance ?? DEFAULT_TOLERANCE;
  return { color, tolerance: within, matches: (each) => nearestLab(labOf(each), targets)[1] <= within };
}
