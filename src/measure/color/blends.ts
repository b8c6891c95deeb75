// Colours kept on vertices blend across a border: red beside yellow shows orange, which nobody painted.
import { addScaled, distance, dot, subtract, type Vec3 } from '../../geometry/vector.ts';
import { type Appearance, cornerColor, NO_COLOR, toLinear } from '../../mesh/appearance.ts';
import { faceCount, type Mesh, vertexCount } from '../../mesh/mesh.ts';
import { channelsOf } from './lab.ts';

/** Corners whose channels differ by no more than this are shades of one colour. */
const MOST_SHADE_DIFFERENCE = 12;
/** How far, in channels of 0 to 255, a mix of two colours may be from the line between them. */
const MIX_TOLERANCE = 4;

function channelDifference(a: number, b: number): number {
  return Math.max(
    Math.abs((a >> 16) - (b >> 16)),
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)),
    Math.abs((a & 255) - (b & 255)),
  );
}

export function isBlended(appearance: Appearance, face: number): boolean {
  const a = cornerColor(appearance, 3 * face);
  const b = cornerColor(appearance, 3 * face + 1);
  const c = cornerColor(appearance, 3 * face + 2);
  return Math.max(channelDifference(a, b), channelDifference(b, c), channelDifference(c, a)) > MOST_SHADE_DIFFERENCE;
}

const linearChannelsOf = (color: number): Vec3 =>
  channelsOf(color).map((channel) => 255 * toLinear(channel / 255)) as Vec3;

/** How far `color` is along the way from a to b, averaged either as bytes or as light. Null if it is no such mix. */
export function mixOf(color: number, a: number, b: number): number | null {
  for (const space of [channelsOf, linearChannelsOf]) {
    const [point, start] = [space(color), space(a)];
    const way = subtract(space(b), start);
    const along = dot(subtract(point, start), way) / dot(way, way);
    if (along > 0 && along < 1 && distance(point, addScaled(start, way, along)) <= MIX_TOLERANCE) return along;
  }
  return null;
}

/** The painted colours that meet on a blended face, each with its share at the three corners. */
export type Ingredients = Map<number, Vec3>;

/**
 * An exporter that turns face colours into vertex colours averages them along a border. A corner's colour is taken
 * as such a mix if it fills no face, and lies between two neighbouring colours that do.
 */
export function ingredientFinder(
  mesh: Mesh,
  appearance: Appearance,
  blendedFaces: Uint32Array,
): (face: number) => Ingredients {
  const { indices } = mesh;
  const fillsAFace = new Set<number>();
  for (let face = 0; blendedFaces.length > 0 && face < faceCount(mesh); face++) {
    const color = cornerColor(appearance, 3 * face);
    const isFlat = color === cornerColor(appearance, 3 * face + 1) && color === cornerColor(appearance, 3 * face + 2);
    if (isFlat && appearance.isColored[face]) fillsAFace.add(color);
  }
  const neighbors = new Int32Array(2 * vertexCount(mesh)).fill(NO_COLOR);
  for (const face of blendedFaces)
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      const color = cornerColor(appearance, corner);
      for (let k = 0; k < 3 && fillsAFace.has(color); k++) {
        const slot = 2 * indices[3 * face + k];
        neighbors[neighbors[slot] === NO_COLOR || neighbors[slot] === color ? slot : slot + 1] = color;
      }
    }

  return (face) => {
    const ingredients: Ingredients = new Map();
    const addShare = (color: number, k: number, share: number): void => {
      const shares = ingredients.get(color) ?? [0, 0, 0];
      shares[k] += share;
      ingredients.set(color, shares);
    };
    for (let k = 0; k < 3; k++) {
      const color = cornerColor(appearance, 3 * face + k);
      const a = neighbors[2 * indices[3 * face + k]];
      const b = neighbors[2 * indices[3 * face + k] + 1];
      const along = b === NO_COLOR || fillsAFace.has(color) ? null : mixOf(color, a, b);
      addShare(along === null ? color : a, k, 1 - (along ?? 0));
      if (along !== null) addShare(b, k, along);
    }
    return ingredients;
  };
}

/** The colour with the greatest share at a point of a blended face. */
export function strongestAt(ingredients: Ingredients, weightB: number, weightC: number): number {
  let strongest = NO_COLOR;
  let most = -1;
  for (const [color, shares] of ingredients) {
    const share = shares[0] * (1 - weightB - weightC) + shares[1] * weightB + shares[2] * weightC;
    if (share <= most) continue;
    strongest = color;
    most = share;
  }
  return strongest;
}
