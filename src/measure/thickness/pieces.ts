import { middleOf, polygonArea } from '../../geometry/polygon.ts';
import { addScaled, distance, subtract, type Vec3 } from '../../geometry/vector.ts';
import { faceAreas } from '../../mesh/faces.ts';
import { faceCorners, type Mesh } from '../../mesh/mesh.ts';
import type { Selection } from '../../mesh/region.ts';
import { shellsOf } from '../../mesh/shells.ts';
import { faceWidths, surfaceOf } from '../surface.ts';
import { clearShells } from './convex.ts';
import { type Collector, readNecks } from './necks.ts';
import { Prism } from './prism.ts';
import { Probe } from './probe.ts';
import type { Reading, Side } from './reading.ts';
import { Screen } from './screen.ts';
import { sweepFaces } from './shortlist.ts';
import { bodyReadings, readPiece } from './walls.ts';

/** A convex part of one face, or a stretch of one edge, that is under a limit, with its thinnest reading. */
export interface Piece {
  reading: Reading;
  outline: Vec3[];
}

/** The pieces under a face that is thin all over add up to this share of it; the prism's inset takes the rest. */
const WHOLE_SHARE = 0.9;
/**
 * Long faces that cross have countless pieces. Each face may add up this many, and all of them together this many more.
 * Past that, rays tell whether a face is thin all over.
 */
const [MANY_PIECES, SPARE_PIECES] = [24, 500_000];
/** A face this many times as long as it is wide is a needle. If it is thin but for this share at its tip, it is thin. */
const NEEDLE_RATIO = 256;
const TIP_SHARE = 1 / 16;

/** Points spread over a convex polygon: its middle, and two on the way to each corner. */
function spreadOver(outline: Vec3[]): Vec3[] {
  const middle = middleOf(outline);
  return [
    middle,
    ...outline.flatMap((corner) => [0.5, 0.95].map((share) => addScaled(middle, subtract(corner, middle), share))),
  ];
}

/** A needle without its sharpest end, where rounding makes it cross every face of a fan on the far side. */
function withoutTip(corners: Vec3[]): Vec3[] {
  const oppositeLengths = corners.map((_, k) => distance(corners[(k + 1) % 3], corners[(k + 2) % 3]));
  const sharpest = oppositeLengths.indexOf(Math.min(...oppositeLengths));
  const [tip, next, last] = [0, 1, 2].map((k) => corners[(sharpest + k) % 3]);
  return [addScaled(tip, subtract(next, tip), TIP_SHARE), next, last, addScaled(tip, subtract(last, tip), TIP_SHARE)];
}

function wallPieces(
  mesh: Mesh,
  side: Side,
  screen: Screen,
  { far, selection, skips }: Omit<Collector, 'take'>,
): Piece[] {
  const { isSliver, noise } = surfaceOf(mesh);
  const [areas, widths] = [faceAreas(mesh), faceWidths(mesh)];
  const probe = new Probe(mesh, side, screen);
  const pieces: Piece[] = [];
  let part: Vec3[] | undefined;
  let least: Reading | null = null;
  let [count, covered, isWhole] = [0, 0, false];
  let spare = SPARE_PIECES;
  const survey = new Prism(mesh, side, (prism) => {
    covered += prism.area();
    if (!least || prism.shallowest < least.thickness - noise) least = readPiece(mesh, prism, screen) ?? least;
    if (count === MANY_PIECES - 1 && spare > 0) spare--;
    else if (++count === MANY_PIECES)
      isWhole = spreadOver(part ?? faceCorners(mesh, prism.face)).every(
        (point) => probe.thicknessAt(prism.face, point) < far,
      );
    if (isWhole && least) prism.beam.far = least.thickness - noise;
  });
  const eachPiece = new Prism(mesh, side, (prism) => {
    const reading = readPiece(mesh, prism, screen);
    if (reading) pieces.push({ reading, outline: prism.outline().points });
  });
  const isThinAllOver = (face: number, outline: Vec3[] | undefined): boolean => {
    least = null;
    count = covered = 0;
    isWhole = false;
    survey.sweep(face, noise, far, outline);
    if (!least) return false;
    const share = covered / (outline ? polygonArea(outline) : areas[face]);
    return isWhole || Math.abs(share - 1) <= Math.min((8 * noise) / widths[face], 1 - WHOLE_SHARE) + 1e-9;
  };
  const isThinNeedle = (face: number): boolean => {
    if (part || 2 * areas[face] < NEEDLE_RATIO * widths[face] ** 2) return false;
    if (!isThinAllOver(face, withoutTip(faceCorners(mesh, face))) || !least) return false;
    // The tip may still hold the thinnest point.
    [isWhole, count] = [true, MANY_PIECES];
    survey.sweep(face, noise, least.thickness - noise);
    return true;
  };
  const readPart = (face: number): void => {
    if (skips?.(face)) return;
    const isThin = isThinNeedle(face) || isThinAllOver(face, part);
    if (!least) return;
    if (isThin) pieces.push({ reading: least, outline: part ?? faceCorners(mesh, face) });
    else eachPiece.sweep(face, noise, far, part);
  };
  if (!selection) sweepFaces(mesh, side, [survey.beam, eachPiece.beam], { near: noise, far, readFace: readPart });
  else for (const face of selection.faces) if (!isSliver[face]) for (part of selection.partsOf(face)) readPart(face);
  return pieces;
}

/** Everything thinner than `far`, through material or through air. */
export function thinPieces(mesh: Mesh, side: Side, far: number, selection?: Selection): Piece[] {
  const { labels } = shellsOf(mesh);
  const isClear = clearShells(mesh, side, far);
  if (!isClear.includes(false)) return [];
  const scope = { far, selection, skips: (face: number) => isClear[labels[face]] };
  const screen = new Screen(mesh, side);
  const pieces = wallPieces(mesh, side, screen, scope);
  readNecks(mesh, side, screen, { ...scope, take: (reading, outline) => pieces.push({ reading, outline }) });
  if (side < 0) return pieces;
  const thinBodies = new Set(pieces.map(({ reading }) => labels[reading.faces[0]]));
  for (const reading of bodyReadings(mesh)) {
    const isSelected = !selection || reading.faces.some((face, end) => selection.contains(face, reading.points[end]));
    if (reading.thickness < far && isSelected && !thinBodies.has(labels[reading.faces[0]]))
      pieces.push({ reading, outline: faceCorners(mesh, reading.faces[0]) });
  }
  return pieces;
}
