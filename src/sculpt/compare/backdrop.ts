// What an image would look like without its object, judged from the pixels along its border.
import { Matrix, solve } from 'ml-matrix';
import { blankColors, type Colors, clamp, contrast, type Size } from './planes.ts';

export interface Backdrop extends Colors {
  /** A pixel that differs from the backdrop by no more than this cannot be told from it. */
  tolerance: number;
}

/** A quadratic in x and y: for each channel, a coefficient for each term. */
type Wash = number[][];

interface Fit {
  wash: Wash;
  /** The border pixels that it accounts for. */
  members: Set<number>;
}

const LEAST_TOLERANCE = 6;
/** A texture stronger than this would swallow the object along with itself. */
const MOST_TOLERANCE = 56;
/** An object crosses the border in a few places; a texture crosses it in more. */
const MOST_CROSSINGS = 8;
/** Within this many pixels of a horizon, blur and compression may give any blend of the two sides. */
const HORIZON_BLUR = 12;

/** The pixels of the border, clockwise from the top left. */
function borderOf({ width, height }: Size): number[] {
  const side = (length: number, first: number, step: number): number[] =>
    Array.from({ length: Math.max(1, length - 1) }, (_, i) => first + i * step);
  return [
    ...side(width, 0, 1),
    ...side(height, width - 1, width),
    ...side(width, width * height - 1, -1),
    ...side(height, width * (height - 1), -width),
  ];
}

/** The standard deviation of the backdrop's grain. Second differences ignore gradients, and the median ignores edges. */
export function grainOf(image: Colors): number {
  const border = borderOf(image);
  const bends = image.channels.flatMap((channel) =>
    border.slice(6).map((pixel, i) => Math.abs(channel[border[i]] - 2 * channel[border[i + 3]] + channel[pixel])),
  );
  return (Float32Array.from(bends).sort()[bends.length >> 1] ?? 0) / (0.675 * Math.sqrt(6));
}

function termsAt(pixel: number, { width, height }: Size): number[] {
  const x = (2 * (pixel % width)) / width - 1;
  const y = (2 * Math.floor(pixel / width)) / height - 1;
  return [1, x, y, x * y, x * x, y * y];
}

/** Least squares. The slight damping keeps a wash flat in the directions that its pixels say nothing about. */
function fitWash(image: Colors, pixels: number[]): Wash {
  const stride = Math.ceil(pixels.length / 300);
  const samples = pixels.filter((_, i) => i % stride === 0);
  const terms = new Matrix(samples.map((pixel) => termsAt(pixel, image)));
  const values = new Matrix(samples.map((pixel) => image.channels.map((channel) => channel[pixel])));
  const damping = Matrix.diag([0, 1, 1, 4, 4, 4]).mul(2e-4 * samples.length);
  const transposed = terms.transpose();
  return solve(transposed.mmul(terms).add(damping), transposed.mmul(values)).transpose().to2DArray();
}

function paint(wash: Wash, { width, height }: Size): Colors {
  const colors = blankColors({ width, height });
  colors.channels.forEach((channel, c) => {
    const [one, alongX, alongY, twist, bendX, bendY] = wash[c];
    for (let row = 0, i = 0; row < height; row++) {
      const y = (2 * row) / height - 1;
      for (let column = 0; column < width; column++, i++) {
        const x = (2 * column) / width - 1;
        channel[i] = clamp(one + y * (alongY + bendY * y) + x * (alongX + twist * y + bendX * x), 0, 255);
      }
    }
  });
  return colors;
}

function residual(image: Colors, wash: Wash, pixel: number): number {
  const terms = termsAt(pixel, image);
  const expected = (c: number): number => terms.reduce((sum, term, k) => sum + term * wash[c][k], 0);
  return Math.max(...image.channels.map((channel, c) => Math.abs(channel[pixel] - expected(c))));
}

/** The stretches of the border between sudden changes of colour, longest first. */
function smoothRuns(image: Colors, border: number[], tolerance: number): number[][] {
  const runs: number[][] = [[]];
  border.forEach((pixel, i) => {
    const before = border[(i + border.length - 1) % border.length];
    if (contrast(image, before, image, border[(i + 1) % border.length]) > 1.5 * tolerance) runs.push([]);
    else runs[runs.length - 1].push(pixel);
  });
  if (runs.length > 1) runs[0].unshift(...(runs.pop() ?? []));
  return runs.filter((run) => run.length > 0).sort((a, b) => b.length - a.length);
}

/** The wash of one run, refitted to every other border pixel that agrees with it. */
function growFit(image: Colors, border: number[], run: number[], tolerance: number): Fit {
  let members = new Set(run);
  let wash: Wash = [];
  for (let round = 0; round < 3; round++) {
    wash = fitWash(image, [...members]);
    members = new Set([...run, ...border.filter((pixel) => residual(image, wash, pixel) <= tolerance)]);
  }
  return { wash, members };
}

/** A wall above a floor, if two of the fits meet at a straight line across the frame. */
function withHorizon(image: Colors, border: number[], fits: Fit[]): Colors | undefined {
  const { width, height } = image;
  const wall = fits.find(({ members }) => members.has(0) && members.has(width - 1));
  const floor = fits.find(({ members }) => members.has(width * (height - 1)) && members.has(width * height - 1));
  if (!wall || !floor || wall.members.has(width * height - 1)) return undefined;
  const isExplained = (pixel: number): boolean => wall.members.has(pixel) || floor.members.has(pixel);
  if (border.filter(isExplained).length < 0.9 * border.length) return undefined;
  const [left, right] = [0, width - 1].map((x) => [...wall.members].filter((pixel) => pixel % width === x).length);
  const [above, below] = [paint(wall.wash, image), paint(floor.wash, image)];
  above.channels.forEach((channel, c) => {
    for (let i = 0; i < channel.length; i++) {
      const depth = Math.floor(i / width) - left - ((right - left) * (i % width)) / width;
      const other = below.channels[c][i];
      if (depth > HORIZON_BLUR) channel[i] = other;
      else if (depth > -HORIZON_BLUR) {
        const [middle, reach] = [(channel[i] + other) / 2, 0.7 * Math.abs(channel[i] - other)];
        channel[i] = clamp(image.channels[c][i], middle - reach, middle + reach);
      }
    }
  });
  return above;
}

/** A mild texture, such as a checkerboard or wood, is one wash with a wide tolerance. */
function asTexture(image: Colors, border: number[]): Backdrop | undefined {
  const wash = fitWash(image, border);
  const residuals = Float32Array.from(border, (pixel) => residual(image, wash, pixel)).sort();
  const tolerance = LEAST_TOLERANCE + 1.3 * residuals[Math.floor(0.995 * residuals.length)];
  return tolerance <= MOST_TOLERANCE ? { ...paint(wash, image), tolerance } : undefined;
}

/** Handles plain, graded, grainy and two-tone backdrops, and an object that touches the border. A busy one has none. */
export function findBackdrop(image: Colors): Backdrop | undefined {
  const { width, height } = image;
  const border = borderOf(image);
  const tolerance = Math.max(LEAST_TOLERANCE, 4.5 * grainOf(image));
  const runs = smoothRuns(image, border, tolerance);
  if (runs.length === 0 || tolerance > MOST_TOLERANCE) return asTexture(image, border);

  const corners = [0, width - 1, width * (height - 1), width * height - 1];
  const shareOf = ({ members }: Fit): number => members.size / border.length;
  const cornersOf = ({ members }: Fit): number => corners.filter((corner) => members.has(corner)).length;
  // A tight crop leaves the backdrop little of the border, but still its corners.
  const merit = (fit: Fit): number => shareOf(fit) + cornersOf(fit) / 4;
  const fits = runs
    .filter((run, i) => i < 3 || corners.some((corner) => run.includes(corner)))
    .map((run) => growFit(image, border, run, tolerance))
    .sort((a, b) => merit(b) - merit(a));
  // A border can be smooth and still wander far from any wash: a blurred scene.
  const wandering = [...fits[0].members].filter((pixel) => residual(image, fits[0].wash, pixel) > MOST_TOLERANCE / 2);
  if (wandering.length > border.length / 4) return undefined;
  const twoTone = withHorizon(image, border, fits);
  if (twoTone) return { ...twoTone, tolerance };

  const [best] = fits;
  const crossings = runs.filter((run) => run.length > 2 && best.members.has(run[run.length >> 1])).length;
  const isPlain = shareOf(best) >= 0.6 || (shareOf(best) >= 0.1 && cornersOf(best) >= 2 && runs.length <= 16);
  if (crossings > MOST_CROSSINGS) {
    const texture = asTexture(image, border);
    if (texture || cornersOf(best) < 4) return texture;
  }
  return isPlain ? { ...paint(best.wash, image), tolerance } : asTexture(image, border);
}
