import { cornerColor, fromLinear, NO_COLOR, packColor, toLinear, WHITE } from '../../mesh/appearance.ts';
import { derived } from '../../mesh/mesh.ts';
import { texelAt, textureImages } from './textures.ts';

/** The colour at a point of a face, given by the weights of its second and third corners: 0xRRGGBB, or −1 for none. */
export type SurfaceColor = (face: number, weightB: number, weightC: number) => number;

const LINEAR = Float64Array.from({ length: 256 }, (_, byte) => toLinear(byte / 255));

/** Colours multiply as light does, in linear terms. */
function multiply(a: number, b: number): number {
  const channel = (shift: number): number => 255 * fromLinear(LINEAR[(a >> shift) & 255] * LINEAR[(b >> shift) & 255]);
  return packColor(channel(16), channel(8), channel(0));
}

/** The authored colour of a mesh's surface, without lighting. Null if it has none. */
export const surfaceColorOf = derived(async (mesh): Promise<SurfaceColor | null> => {
  const { appearance } = mesh;
  if (!appearance?.isColored.includes(1)) return null;
  const { isColored, cornerColors, textures, faceTextures, cornerUvs } = appearance;
  const images = await textureImages(mesh);
  const blend = (values: ArrayLike<number>, at: number, stride: number, weightB: number, weightC: number): number =>
    values[at] + weightB * (values[at + stride] - values[at]) + weightC * (values[at + 2 * stride] - values[at]);

  return (face, weightB, weightC) => {
    if (!isColored[face]) return NO_COLOR;
    let color = cornerColor(appearance, 3 * face);
    if (color !== cornerColor(appearance, 3 * face + 1) || color !== cornerColor(appearance, 3 * face + 2))
      color = packColor(
        blend(cornerColors, 9 * face, 3, weightB, weightC),
        blend(cornerColors, 9 * face + 1, 3, weightB, weightC),
        blend(cornerColors, 9 * face + 2, 3, weightB, weightC),
      );
    const texture = textures.length > 0 ? faceTextures[face] : -1;
    if (texture < 0) return color;
    const image = images[texture];
    if (!image) return NO_COLOR;
    const u = blend(cornerUvs, 6 * face, 2, weightB, weightC);
    const texel = texelAt(image, textures[texture], u, blend(cornerUvs, 6 * face + 1, 2, weightB, weightC));
    return color === WHITE ? texel : multiply(texel, color);
  };
});
