import type { Sharp } from 'sharp';
import { readInput, statInput } from '../../load/files.ts';
import type { Canvas, Rectangle } from '../../render/flat/canvas.ts';
import { MeshcheckError, messageOf } from '../../report/errors.ts';
import { sha256 } from '../hash.ts';

const MAX_PIXELS = 64e6;
const MAX_BYTES = 256 * 2 ** 20;
const FORMAT_HINT = 'Give a PNG, JPEG, WebP, GIF, AVIF or TIFF image.';
/** sharp calls AVIF by the name of its container. */
const FORMATS = ['png', 'jpeg', 'webp', 'gif', 'heif', 'tiff'];

/** Images are examined with their longer side no longer than this. */
export const WORKING_SIZE = 512;

export interface Image {
  /** Upright, at full size. */
  width: number;
  height: number;
  /** The whole frame at the working size. */
  canvas: Canvas;
  /** A part of the frame, given in full-size pixels, at the working size. Only a file has more to show. */
  crop?(part: Rectangle): Promise<Canvas>;
}

async function workingCanvas(image: Sharp): Promise<Canvas> {
  const { data, info } = await image
    .resize(WORKING_SIZE, WORKING_SIZE, { fit: 'inside', withoutEnlargement: true, kernel: 'mitchell' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, pixels: data };
}

/** Colour that alpha hides does not count. */
function isOneColor({ pixels: data }: Canvas): boolean {
  for (let i = 4; i < data.length; i += 4) {
    if (data[i + 3] !== data[3]) return false;
    if (data[3] > 0 && (data[i] !== data[0] || data[i + 1] !== data[1] || data[i + 2] !== data[2])) return false;
  }
  return true;
}

/** Shrinking can average a few odd pixels away, so the full image has the last word. */
async function isBlank(image: Sharp, canvas: Canvas): Promise<boolean> {
  if (!isOneColor(canvas)) return false;
  return canvas.pixels[3] === 0 || (await image.stats()).channels.every(({ min, max }) => min === max);
}

/** Decodes an image file upright. One that is empty, too large, undecodable or all one colour is an error. */
export async function readImage(path: string): Promise<Image & { sha256: string }> {
  const { size } = statInput(path);
  const captureAgain = 'Capture it again, after the first frame has been drawn.';
  const tooLarge = (amount: string, limit: string): MeshcheckError =>
    new MeshcheckError('LOAD_FAILED', `${path} has ${amount}, over the limit of ${limit}.`, 'Scale the image down.');
  if (size === 0) throw new MeshcheckError('LOAD_FAILED', `${path} is empty.`, captureAgain);
  if (size > MAX_BYTES) throw tooLarge(`${size} bytes`, '256 MB');
  const bytes = readInput(path);
  const { default: sharp } = await import('sharp');
  const open = (): Sharp => sharp(bytes, { autoOrient: true, limitInputPixels: false, failOn: 'error' });
  const undecodable = (error: unknown): never => {
    const cause = messageOf(error).split('\n')[0].replace('Input buffer', 'it');
    throw new MeshcheckError('LOAD_FAILED', `${path} cannot be decoded as an image: ${cause}.`, FORMAT_HINT);
  };

  const { format, autoOrient } = await open().metadata().catch(undecodable);
  const { width, height } = autoOrient;
  if (!FORMATS.includes(format))
    throw new MeshcheckError('UNSUPPORTED_FORMAT', `${path} is ${format.toUpperCase()}.`, FORMAT_HINT);
  if (width * height > MAX_PIXELS) throw tooLarge(`${width} × ${height} pixels`, '64 megapixels');
  const [canvas, hash] = await Promise.all([workingCanvas(open()).catch(undecodable), sha256(bytes)]);
  if (await isBlank(open(), canvas))
    throw new MeshcheckError('LOAD_FAILED', `${path} is all one colour, so it shows nothing.`, captureAgain);
  const crop = ({ x, y, ...extent }: Rectangle): Promise<Canvas> =>
    workingCanvas(open().extract({ left: x, top: y, ...extent }));
  return { width, height, canvas, crop, sha256: hash };
}
