// Differences put into words: which kind, and where.
import { formatHex } from 'culori';
import { nameOf } from '../../measure/color/names.ts';
import { packColor } from '../../mesh/appearance.ts';
import type { Rectangle } from '../../render/flat/canvas.ts';
import { formatPercent } from '../../report/text.ts';
import {
  ADDED_DETAIL,
  asColor,
  EXTRA,
  LOST_DETAIL,
  MISSING,
  meanColor,
  type Patch,
  RECOLORED,
  type Rgb,
} from './differences.ts';
import type { Match } from './match.ts';
import type { Overlay } from './overlay.ts';
import { clamp, frameOf, mapRect } from './planes.ts';
import type { Rating } from './signals.ts';

const MOST_CORRECTIONS = 4;
/** A patch this mild is not worth an edit. */
const LEAST_SEVERITY = 0.3;

const colorName = ([red, green, blue]: Rgb): string => nameOf(packColor(red, green, blue));

/** Its side of the object, then its extent in the reference's frame, as `regions` takes it. */
function placeOf(patch: Rectangle, overlay: Overlay): string {
  const { box } = overlay;
  const third = (middle: number, start: number, length: number): number =>
    clamp(Math.floor((3 * (middle - start)) / length), 0, 2);
  const row = ['top', '', 'bottom'][third(patch.y + patch.height / 2, box.y, box.height)];
  const column = ['left', '', 'right'][third(patch.x + patch.width / 2, box.x, box.width)];
  const isAllOver = patch.width > 0.7 * box.width && patch.height > 0.7 * box.height;
  const side = isAllOver ? 'across the object' : `at the ${`${row} ${column}`.trim() || 'centre'}`;
  const { x, y, width, height } = mapRect(patch, frameOf(overlay), overlay.window);
  const span = (start: number, length: number): string =>
    [start, start + length].map((end) => clamp(end, 0, 1).toFixed(2)).join(' to ');
  return `${side} (x ${span(x, width)}, y ${span(y, height)})`;
}

function describePatch(patch: Patch, { overlay, patches, labels }: Match): string {
  const label = patches.indexOf(patch);
  const [wanted, found] = [overlay.reference, overlay.capture].map((layer) =>
    meanColor(layer, (cell) => labels[cell] === label),
  );
  const place = placeOf(patch, overlay);
  const size = `${formatPercent(patch.area / overlay.area)} of the object's area`;
  const named = (rgb: Rgb): string => `${colorName(rgb)} ${formatHex(asColor(rgb))}`;
  const sentences: Record<number, string> = {
    [MISSING]: `Missing part ${place}: the reference has a ${colorName(wanted)} part there, ${size}. Add it, or extend the outline.`,
    [EXTRA]: `Extra part ${place}: the capture covers what is open in the reference, ${size}. Remove it, or cut the opening.`,
    [RECOLORED]: `Wrong colour ${place}: ${named(found)} should be ${named(wanted)}, over ${size}. Change the material, or add the part that is missing there.`,
    [LOST_DETAIL]: `Missing detail ${place}: the reference has an edge or a line where the capture is plain.`,
    [ADDED_DETAIL]: `Extra detail ${place}: the capture has an edge or a line where the reference is plain.`,
  };
  return sentences[patch.kind];
}

function describeDistortion({ distortion, overlay }: Match, patches: Patch[]): string | undefined {
  if (!distortion || distortion.severity < LEAST_SEVERITY || patches.length === 0) return undefined;
  const { kind, widthRatio } = distortion;
  const place = placeOf(patches.find((patch) => patch.kind === MISSING) ?? patches[0], overlay);
  if (kind === 'mirrored')
    return `Mirror image: left and right are swapped, which shows most ${place}. Flip the model's x axis, or view it from the other side.`;
  if (kind === 'upside down')
    return `Upside down: top and bottom are mirrored, which shows most ${place}. Check the up axis, and the row order of the capture.`;
  const [excess, axis, extent] =
    widthRatio > 1
      ? [widthRatio, 'horizontally', 'wide for its height']
      : [1 / widthRatio, 'vertically', 'tall for its width'];
  return `Stretched ${axis}: the object is ${formatPercent(excess - 1)} too ${extent}. Correct its proportions, or the camera's aspect ratio.`;
}

/** What to change, worst first. A distortion stands for the patches that it causes. */
export function correctionsFor(match: Match, { patches }: Rating): string[] {
  const distortion = describeDistortion(match, patches);
  if (distortion) return [distortion];
  return patches
    .filter(({ severity }) => severity >= LEAST_SEVERITY)
    .slice(0, MOST_CORRECTIONS)
    .map((patch) => describePatch(patch, match));
}
