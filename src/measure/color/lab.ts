// Colours are compared in CIE Lab, where a distance (ΔE, 1976) means about the same to the eye everywhere.
import { convertRgbToLab65 } from 'culori/fn';
import type { Vec3 } from '../../geometry/vector.ts';

export const channelsOf = (color: number): Vec3 => [color >> 16, (color >> 8) & 255, color & 255];

export function labOf(color: number): Vec3 {
  const [red, green, blue] = channelsOf(color);
  const { l, a, b } = convertRgbToLab65({ r: red / 255, g: green / 255, b: blue / 255 });
  return [l, a, b];
}

/** The index of the nearest of some Lab colours, and its ΔE. */
export function nearestLab(lab: Vec3, among: readonly Vec3[]): [index: number, deltaE: number] {
  let [nearest, least] = [-1, Infinity];
  for (let i = 0; i < among.length; i++) {
    const other = among[i];
    const squared = (lab[0] - other[0]) ** 2 + (lab[1] - other[1]) ** 2 + (lab[2] - other[2]) ** 2;
    if (squared >= least) continue;
    nearest = i;
    least = squared;
  }
  return [nearest, Math.sqrt(least)];
}
