import { sequence, shared } from '../geometry/arrays.ts';
import { surfaceColorOf } from '../measure/color/surface-color.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { shellFaces, shellsOf } from '../mesh/shells.ts';
import { mix } from './flat/canvas.ts';
import { CUT_FACE, GHOST, PAPER, tintOf } from './palette.ts';
import { type ColorMode, colorModeOf, type Scene } from './scene.ts';
import type { Surface } from './tile/shader.ts';

async function colorsOf(mesh: Mesh, mode: ColorMode): Promise<Surface['colorAt']> {
  const used = colorModeOf(mesh, mode);
  if (used === 'true_color') return (await surfaceColorOf(mesh)) ?? undefined;
  if (used === 'plain') return undefined;
  // The largest body keeps the plain colour.
  const { labels, count } = shellsOf(mesh);
  const { starts } = shellFaces(mesh);
  const sizeOf = (shell: number): number => starts[shell + 1] - starts[shell];
  const largest = sequence(count).reduce((best, shell) => (sizeOf(shell) > sizeOf(best) ? shell : best), 0);
  return (face) => tintOf((labels[face] - largest + count) % count);
}

/** Decides each layer's colours. Unless the scene says otherwise, colour that means something is the only colour. */
export function surfacesOf({ layers, legend, isSideBySide, colorMode }: Scene): Promise<Surface[]> {
  const isBusy = layers.length > 1 || layers.some(({ marks = [], valueAt }) => marks.length > 0 || valueAt);
  const isTinted = layers.length > 1 && !isSideBySide;
  const solids = layers.filter(({ isGhost }) => !isGhost);
  const ghosts = layers.filter(({ isGhost }) => isGhost);
  const tints = layers.map((layer) => {
    if (!isTinted) return tintOf(0);
    return layer === ghosts[0] ? GHOST : tintOf([...solids, ...ghosts].indexOf(layer));
  });
  return Promise.all(
    layers.map(async (layer, i) => ({
      ...layer,
      legend,
      screen: shared(Float64Array, layer.mesh.positions.length),
      tint: tints[i],
      cutColor: isTinted ? mix(tints[i], PAPER, 0.35) : CUT_FACE,
      colorAt: await colorsOf(layer.mesh, colorMode ?? (isBusy ? 'plain' : 'auto')),
      isTwoSided: layer.isGhost === true,
    })),
  );
}
