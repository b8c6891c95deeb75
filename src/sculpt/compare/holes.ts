// Seen through a hole, a shadow or an uneven backdrop is cut off from the rest of itself, and looks like a part.
import type { Backdrop } from './backdrop.ts';
import { type Blob, type Colors, hueContrast } from './planes.ts';

interface Scene {
  image: Colors;
  backdrop: Backdrop;
  isBackdrop: Uint8Array;
}

interface Hit {
  pixel: number;
  /** The nearer, the more. The weights of all hits add up to 1. */
  weight: number;
}

const RAYS = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy])).filter(([dx, dy]) => dx || dy);
/** A pixel or two of an edge may have the backdrop's colour by chance, so a ray ends at this many in a row. */
const SURE_RUN = 4;
/** A shadow or a glow may be this many times stronger behind the object than beside it. */
const HIDDEN_PEAK = 2.2;

/** The nearest backdrop in each of eight directions. */
function backdropAround({ image: { width, height }, isBackdrop }: Scene, from: number): Hit[] {
  const hits = RAYS.flatMap(([dx, dy]) => {
    let [x, y] = [from % width, Math.floor(from / width)];
    for (let steps = 1, run = 0; x >= 0 && y >= 0 && x < width && y < height; steps++, x += dx, y += dy) {
      run = isBackdrop[y * width + x] ? run + 1 : 0;
      if (run === SURE_RUN) return [{ pixel: y * width + x, weight: steps ** -2 }];
    }
    return [];
  });
  const total = hits.reduce((sum, { weight }) => sum + weight, 0);
  return hits.map(({ pixel, weight }) => ({ pixel, weight: weight / total }));
}

/** The pixel has the colour that lies between the hits. */
function liesBetween({ image, backdrop }: Scene, from: number, hits: Hit[]): boolean {
  const meanOf = (valueAt: (pixel: number) => number): number =>
    hits.reduce((sum, { pixel, weight }) => sum + valueAt(pixel) * weight, 0);
  return image.channels.every((channel) => {
    const expected = meanOf((pixel) => channel[pixel]);
    return (
      Math.abs(channel[from] - expected) <= backdrop.tolerance + meanOf((pixel) => Math.abs(channel[pixel] - expected))
    );
  });
}

/** The pixel departs from the plain backdrop as some hits do, only more. */
function continuesTrend({ image, backdrop }: Scene, from: number, hits: Hit[]): boolean {
  if (!hits.some(({ pixel }) => hueContrast(image, from, pixel) <= 2 * backdrop.tolerance)) return false;
  return image.channels.every((channel, c) => {
    const departure = (pixel: number): number => channel[pixel] - backdrop.channels[c][pixel];
    const peaks = hits.map(({ pixel }) => HIDDEN_PEAK * departure(pixel));
    const own = departure(from);
    return own >= Math.min(0, ...peaks) - backdrop.tolerance && own <= Math.max(0, ...peaks) + backdrop.tolerance;
  });
}

/** A blob's outermost pixels along its middle row and its middle column. */
export function endsOf(blob: Blob, label: number, labels: Int32Array, width: number): number[] {
  const row = Array.from({ length: blob.width }, (_, x) => (blob.y + (blob.height >> 1)) * width + blob.x + x);
  const column = Array.from({ length: blob.height }, (_, y) => (blob.y + y) * width + blob.x + (blob.width >> 1));
  const isOwn = (pixel: number): boolean => labels[pixel] === label;
  return [row, column].flatMap((line) => [line.find(isOwn) ?? line[0], line.findLast(isOwn) ?? line[0]]);
}

/** Whether the backdrop runs on through a blob, judged at its ends. A small opening gets the benefit of the doubt. */
export function isHole(scene: Scene, ends: number[], isSmallOpening: boolean): boolean {
  const agreeing = ends.filter((end) => {
    const hits = backdropAround(scene, end);
    return liesBetween(scene, end, hits) || (isSmallOpening && continuesTrend(scene, end, hits));
  });
  return agreeing.length > ends.length / 2;
}
