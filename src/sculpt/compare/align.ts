// Finds where the capture's object lies on the reference's. Parts that both have decide it, so one that is missing
// does not shift the rest.
import { indicesOf } from '../../geometry/arrays.ts';
import type { Rectangle } from '../../render/flat/canvas.ts';
import type { Figure } from './figure.ts';

/** Takes a capture pixel (x, y) to the reference pixel (x · scaleX + shiftX, y · scaleY + shiftY). */
export interface Pose {
  scaleX: number;
  scaleY: number;
  shiftX: number;
  shiftY: number;
}

/** −1 turns the capture over along that axis. */
export type Flip = [x: number, y: number];

/** What to look for: the capture turned over, or with its width and height free. */
export interface Freedom {
  flip: Flip;
  canStretch: boolean;
}

const ROUGH_SAMPLES = 300;
const FINE_SAMPLES = 1500;
const STARTS_REFINED = 3;
/** The share of a sample's agreement that depends on colour, and the contrast at which that share is lost. */
const COLOR_WEIGHT = 0.4;
const OTHER_COLOR = 80;
/** The agreement of a sample that lands on backdrop of its own colour, where it might be hidden. */
const CAMOUFLAGED = 0.9;

/** x, y, red, green and blue of pixels spread over the object. Golden-ratio steps spread any first few evenly too. */
function samplesOf({ mask, width, channels }: Figure): Float32Array {
  const pixels = indicesOf(mask);
  const samples = new Float32Array(5 * FINE_SAMPLES);
  for (let k = 0; k < FINE_SAMPLES; k++) {
    const i = pixels[Math.floor(((k * 0.6180339887) % 1) * pixels.length)];
    samples.set([(i % width) + 0.5, Math.floor(i / width) + 0.5, ...channels.map((channel) => channel[i])], 5 * k);
  }
  return samples;
}

export function inverse({ scaleX, scaleY, shiftX, shiftY }: Pose): Pose {
  return { scaleX: 1 / scaleX, scaleY: 1 / scaleY, shiftX: -shiftX / scaleX, shiftY: -shiftY / scaleY };
}

export function posedRect({ x, y, width, height }: Rectangle, { scaleX, scaleY, shiftX, shiftY }: Pose): Rectangle {
  return {
    x: shiftX + scaleX * (scaleX < 0 ? x + width : x),
    y: shiftY + scaleY * (scaleY < 0 ? y + height : y),
    width: width * Math.abs(scaleX),
    height: height * Math.abs(scaleY),
  };
}

/** The share of the first `count` samples that land on something like themselves. */
function landed(samples: Float32Array, count: number, pose: Pose, target: Figure): number {
  const { scaleX, scaleY, shiftX, shiftY } = pose;
  const { width, height, mask, camouflage } = target;
  const [red, green, blue] = target.channels;
  let sum = 0;
  for (let at = 0; at < 5 * count; at += 5) {
    const x = samples[at] * scaleX + shiftX;
    const y = samples[at + 1] * scaleY + shiftY;
    if (x < 0 || y < 0 || x >= width || y >= height) continue;
    const i = (y | 0) * width + (x | 0);
    const difference =
      (Math.abs(samples[at + 2] - red[i]) +
        Math.abs(samples[at + 3] - green[i]) +
        Math.abs(samples[at + 4] - blue[i])) /
      2;
    if (mask[i]) sum += 1 - COLOR_WEIGHT * (difference < OTHER_COLOR ? difference / OTHER_COLOR : 1);
    else if (difference <= camouflage) sum += CAMOUFLAGED;
  }
  return sum / count;
}

/** Poses that give the two boxes the same width or height, and line them up at a side, a corner or the middle. */
function startingPoses(target: Rectangle, box: Rectangle, { flip, canStretch }: Freedom): Pose[] {
  const [byWidth, byHeight] = [target.width / box.width, target.height / box.height];
  const scales = canStretch ? [[byWidth, byHeight]] : [byWidth, byHeight].map((scale) => [scale, scale]);
  const anchors = canStretch ? [0.5] : [0.5, 0, 1];
  return scales.flatMap(([x, y]) => {
    const scaled = { scaleX: x * flip[0], scaleY: y * flip[1], shiftX: 0, shiftY: 0 };
    const at = posedRect(box, scaled);
    return anchors.map((anchor) => ({
      ...scaled,
      shiftX: target.x - at.x + anchor * (target.width - at.width),
      shiftY: target.y - at.y + anchor * (target.height - at.height),
    }));
  });
}

/** The poses one step from a pose: shifted, or scaled about the middle, a side or a corner of the target. */
function movesFrom(pose: Pose, target: Rectangle, step: number, canStretch: boolean): Pose[] {
  const scaled = (byX: number, byY: number, anchorX: number, anchorY: number): Pose => ({
    scaleX: pose.scaleX * (1 + byX),
    scaleY: pose.scaleY * (1 + byY),
    shiftX: pose.shiftX + byX * (pose.shiftX - target.x - anchorX * target.width),
    shiftY: pose.shiftY + byY * (pose.shiftY - target.y - anchorY * target.height),
  });
  return [step, -step].flatMap((by) => [
    { ...pose, shiftX: pose.shiftX + by * target.width },
    { ...pose, shiftY: pose.shiftY + by * target.height },
    scaled(by, by, 0.5, 0.5),
    ...[0, 1].flatMap((side) =>
      canStretch
        ? [scaled(by, 0, side, 0), scaled(0, by, 0, side)]
        : [scaled(by, by, side, 0), scaled(by, by, side, 1)],
    ),
  ]);
}

/** A pose, and how much of each object it lays on the other, from 0 to 2. */
export interface Placement {
  pose: Pose;
  fit: number;
}

/** Returns a search for the best pose of each kind. */
export function aligner(reference: Figure, capture: Figure): (freedom: Freedom) => Placement {
  const [referenceSamples, captureSamples] = [samplesOf(reference), samplesOf(capture)];
  const rated = (pose: Pose, count: number): Placement => ({
    pose,
    fit: landed(captureSamples, count, pose, reference) + landed(referenceSamples, count, inverse(pose), capture),
  });
  const ranked = (poses: Pose[], count: number): Pose[] =>
    poses
      .map((pose) => rated(pose, count))
      .sort((a, b) => b.fit - a.fit)
      .map(({ pose }) => pose);

  function climb(start: Pose, steps: number[], count: number, canStretch: boolean): Pose {
    let pose = start;
    for (const step of steps)
      for (let round = 0; round < 8; round++) {
        const [best] = ranked([pose, ...movesFrom(pose, reference.box, step, canStretch)], count);
        if (best === pose) break;
        pose = best;
      }
    return pose;
  }

  return (freedom) => {
    const starts = ranked(startingPoses(reference.box, capture.box, freedom), FINE_SAMPLES).slice(0, STARTS_REFINED);
    const rough = starts.map((start) => climb(start, [0.08, 0.04, 0.02], ROUGH_SAMPLES, freedom.canStretch));
    const [best] = ranked([starts[0], ...rough], FINE_SAMPLES);
    return rated(climb(best, [0.01, 0.004], FINE_SAMPLES, freedom.canStretch), FINE_SAMPLES);
  };
}
