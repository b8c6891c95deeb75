import { aligner, type Flip, type Pose } from './align.ts';
import { type Differences, differenceKinds, EXTRA, findDifferences, MISSING } from './differences.ts';
import type { Figure } from './figure.ts';
import { type Overlay, overlayOf } from './overlay.ts';
import { clamp } from './planes.ts';

/** One change to the whole capture that accounts for most of its differences. */
export interface Distortion {
  kind: 'mirrored' | 'upside down' | 'stretched';
  /** The capture's width for its height, over the reference's. */
  widthRatio: number;
  severity: number;
}

/** The two objects laid over each other as they are, and how they differ. */
export interface Match extends Differences {
  overlay: Overlay;
  hasColor: boolean;
  distortion?: Distortion;
}

const UPRIGHT: Flip = [1, 1];
const SUSPECTS: { kind: Distortion['kind']; flip: Flip }[] = [
  { kind: 'mirrored', flip: [-1, 1] },
  { kind: 'upside down', flip: [1, -1] },
  { kind: 'stretched', flip: UPRIGHT },
];
/** Undoing a distortion must leave less than this share of the differences. */
const MOST_LEFT = 0.35;
const MOST_OUTLINE_LEFT = 0.15;
/** The stretches that start to count, and that count in full. */
const NOTICED_STRETCH = 0.04;
const FAULTY_STRETCH = 0.08;
/** Differences under this share of the object are too few to tell a distortion by. */
const LEAST_EVIDENCE = 0.001;
const LEAST_CELLS = 6;
const CLEAR_EVIDENCE = 0.003;
/** A suspect that aligns worse than the plain capture by more than this is not examined. */
const MOST_FIT_LOST = 0.3;

function matchAt(reference: Figure, capture: Figure, pose: Pose, hasColor: boolean): Match {
  const overlay = overlayOf(reference, capture, pose);
  return { overlay, hasColor, ...findDifferences(overlay, hasColor) };
}

/** The shares of the object that differ in any way, and in outline. */
function differingShares(kinds: Uint8Array, { area }: Overlay): { all: number; outline: number } {
  let [all, outline] = [0, 0];
  for (const kind of kinds) {
    if (kind) all++;
    if (kind === MISSING || kind === EXTRA) outline++;
  }
  return { all: all / area, outline: outline / area };
}

/** Aligns two objects by position and scale, and sees whether a mirror image or a stretch explains what is left. */
export function matchObjects(reference: Figure, capture: Figure, hasColor: boolean): Match {
  const align = aligner(reference, capture);
  const plain = align({ flip: UPRIGHT, canStretch: false });
  const match = matchAt(reference, capture, plain.pose, hasColor);
  const before = differingShares(match.kinds, match.overlay);
  if (before.all < Math.max(LEAST_EVIDENCE, LEAST_CELLS / match.overlay.area)) return match;
  for (const { kind, flip } of SUSPECTS) {
    const canStretch = kind === 'stretched';
    const { pose, fit } = align({ flip, canStretch });
    if (fit < plain.fit - MOST_FIT_LOST) continue;
    const widthRatio = Math.abs(pose.scaleY / pose.scaleX);
    const stretch = Math.abs(Math.log(widthRatio));
    const severity = canStretch ? clamp((stretch - NOTICED_STRETCH) / (FAULTY_STRETCH - NOTICED_STRETCH), 0, 1) : 1;
    if (severity === 0) continue;
    const overlay = overlayOf(reference, capture, pose);
    const after = differingShares(differenceKinds(overlay, hasColor), overlay);
    // The light is not distorted along with a model, so its shading may differ still.
    const isOutlineRestored = before.outline > CLEAR_EVIDENCE && after.outline < MOST_OUTLINE_LEFT * before.outline;
    if (isOutlineRestored || after.all < MOST_LEFT * before.all)
      return { ...match, distortion: { kind, widthRatio, severity } };
  }
  return match;
}

/** Lays one whole frame over the other, at the same middle and as large as it fits. */
export function matchFrames(reference: Figure, capture: Figure, hasColor: boolean): Match {
  const scale = Math.min(reference.width / capture.width, reference.height / capture.height);
  const shiftX = (reference.width - scale * capture.width) / 2;
  const shiftY = (reference.height - scale * capture.height) / 2;
  return matchAt(reference, capture, { scaleX: scale, scaleY: scale, shiftX, shiftY }, hasColor);
}
