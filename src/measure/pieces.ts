// A boolean of two exports leaves films wherever rounding parts surfaces that were meant to coincide. They can cover
// the whole part and join real pieces together, so a piece is judged by its thickness, never by its volume.
import { groupAt, groupBy } from '../geometry/arrays.ts';
import { type Box, boxesOverlap, emptyBox, growBox, padBox, placeOf } from '../geometry/box.ts';
import { facesNearBox } from '../geometry/bvh-bounds.ts';
import { NearestSearch } from '../geometry/nearest.ts';
import { clipPolygon } from '../geometry/polygon.ts';
import { add, addScaled, times, type Vec3, vectorAt } from '../geometry/vector.ts';
import { subMesh } from '../mesh/copies.ts';
import { faceAreas, faceCentroid, faceNormals, faceTree } from '../mesh/faces.ts';
import { createMesh, faceCorners, faceCount, type Mesh } from '../mesh/mesh.ts';
import { facePatches, placeOfFaces } from '../mesh/patches.ts';
import { shellBoxes, shellsOf } from '../mesh/shells.ts';
import type { Finding, Place } from '../report/report.ts';
import { formatNumber } from '../report/text.ts';
import { combine, type Operation } from '../solid/boolean.ts';
import { massOf } from './mass.ts';
import { shellMeasures } from './shell-kinds.ts';

export interface Piece extends Place {
  volume: number;
  /** Its faces in the boolean's result. */
  faces: Uint32Array;
}

/** A solid whose film is less of its area than this is taken whole. */
const FILM_SHARE = 0.02;

/** The solid that each face bounds. A cavity belongs to the smallest solid whose box holds it. */
function solidLabels(mesh: Mesh): Int32Array {
  const { signedVolumes } = shellMeasures(mesh);
  const boxes = shellBoxes(mesh);
  const outers = [...boxes.keys()]
    .filter((shell) => signedVolumes[shell] > 0)
    .sort((a, b) => signedVolumes[a] - signedVolumes[b]);
  const holds = (outer: Box, inner: Box): boolean =>
    [0, 1, 2].every((axis) => outer.min[axis] <= inner.min[axis] && inner.max[axis] <= outer.max[axis]);
  const owners = boxes.map((box, shell) =>
    signedVolumes[shell] > 0
      ? shell
      : (outers.find((outer) => signedVolumes[outer] >= -signedVolumes[shell] && holds(boxes[outer], box)) ?? -1),
  );
  return shellsOf(mesh).labels.map((shell) => owners[shell] ?? -1);
}

/** Whether a ball of diameter ε fits behind a point of a face. */
function thicknessTest(mesh: Mesh, epsilon: number): (face: number, point: Vec3) => boolean {
  const normals = faceNormals(mesh);
  const areas = faceAreas(mesh);
  let normal: Vec3 = [0, 0, 0];
  const facesAway = (other: number): boolean =>
    normals[3 * other] * normal[0] + normals[3 * other + 1] * normal[1] + normals[3 * other + 2] * normal[2] < 0.5;
  const search = new NearestSearch(faceTree(mesh), facesAway);
  return (face, point) => {
    normal = vectorAt(normals, face);
    // The search reaches a little past the face itself, to find the far side of a film of no thickness.
    return (
      areas[face] > 0 &&
      search.distanceFrom(...addScaled(point, normal, -0.499 * epsilon), 0.501 * epsilon) === Infinity
    );
  };
}

/** The volume of one solid within a box: over the box's floor, the height of its top less that of its underside. */
function volumeWithin(mesh: Mesh, isOwn: (face: number) => boolean, { min, max }: Box): number {
  let volume = 0;
  const addAbove = (polygon: Vec3[], level: number, sign: number): void => {
    const [a, ...rest] = clipPolygon(polygon, [0, 0, level], [0, 0, 1]);
    for (let i = 1; i < rest.length; i++) {
      const [b, c] = [rest[i - 1], rest[i]];
      const shadow = ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
      volume += (sign * shadow * (a[2] - level + (b[2] - level) + (c[2] - level))) / 3;
    }
  };
  facesNearBox(faceTree(mesh), { min, max: [max[0], max[1], Infinity] }, (face) => {
    if (!isOwn(face)) return;
    let polygon = clipPolygon(clipPolygon(faceCorners(mesh, face), min, [1, 0, 0]), min, [0, 1, 0]);
    polygon = clipPolygon(clipPolygon(polygon, max, [-1, 0, 0]), max, [0, -1, 0]);
    addAbove(polygon, min[2], 1);
    addAbove(polygon, max[2], -1);
  });
  return volume;
}

/** Gathers a solid's thick faces into boxes that do not overlap. A face that is partly film gives only its middle. */
function thickCores(
  mesh: Mesh,
  thick: Uint32Array,
  isThickAt: (face: number, point: Vec3) => boolean,
  epsilon: number,
): { box: Box; faces: number[] }[] {
  const isWhole = (face: number): boolean => {
    const nearCorners = faceCorners(mesh, face).map((corner) =>
      add(times(corner, 0.7), times(faceCentroid(mesh, face), 0.3)),
    );
    return nearCorners.every((point) => isThickAt(face, point));
  };
  const whole = new Set(thick.filter(isWhole));
  const seeds = [
    ...facePatches(mesh, [...whole]).map((faces) => {
      const { bbox_min, bbox_max } = placeOfFaces(mesh, faces);
      return { box: { min: bbox_min, max: bbox_max }, faces: [...faces] };
    }),
    ...Array.from(
      thick.filter((face) => !whole.has(face)),
      (face) => {
        const box = emptyBox();
        growBox(box, faceCentroid(mesh, face));
        return { box, faces: [face] };
      },
    ),
  ];
  let cores: typeof seeds = [];
  for (const seed of seeds) {
    for (let before = -1; before !== cores.length;) {
      before = cores.length;
      const reach = padBox(seed.box, 2 * epsilon);
      cores = cores.filter(({ box, faces }) => {
        if (!boxesOverlap(box, reach)) return true;
        for (const corner of [box.min, box.max]) growBox(seed.box, corner);
        seed.faces = faces.concat(seed.faces);
        return false;
      });
    }
    cores.push(seed);
  }
  return cores;
}

/** The pieces of a boolean's result that are thicker than ε, however small, largest first. */
export function thickPieces(result: Mesh, epsilon: number): Piece[] {
  if (faceCount(result) === 0) return [];
  const labels = solidLabels(result);
  const solids = groupBy(labels, shellsOf(result).count);
  const areas = faceAreas(result);
  const areaOf = (faces: Uint32Array): number => faces.reduce((sum, face) => sum + areas[face], 0);
  const isThickAt = thicknessTest(result, epsilon);
  const pieces = Array.from({ length: shellsOf(result).count }, (_, solid): Piece[] => {
    const faces = groupAt(solids, solid);
    const thick = faces.filter((face) => isThickAt(face, faceCentroid(result, face)));
    if (thick.length === 0) return [];
    if (areaOf(thick) >= (1 - FILM_SHARE) * areaOf(faces)) {
      const { signedVolume, centerOfMass } = massOf(subMesh(result, faces));
      return [{ volume: signedVolume, ...placeOf(shellBoxes(result)[solid], centerOfMass), faces }];
    }
    return thickCores(result, thick, isThickAt, epsilon).map((core) => ({
      volume: Math.max(
        volumeWithin(result, (face) => labels[face] === solid, padBox(core.box, epsilon)),
        0,
      ),
      ...placeOf(core.box),
      faces: Uint32Array.from(core.faces),
    }));
  });
  // A speck of film can point any way and so pass for thick, but it has not half the volume of a ball of diameter ε.
  return pieces
    .flat()
    .filter(({ volume }) => volume > epsilon ** 3 / 4)
    .sort((a, b) => b.volume - a.volume);
}

/** A boolean's result, and what of it is more than rounding. */
export interface Remainder {
  mesh: Mesh;
  pieces: Piece[];
}

export const NO_REMAINDER: Remainder = { mesh: createMesh([], []), pieces: [] };

export async function remainderOf(operation: Operation, a: Mesh, b: Mesh, epsilon: number): Promise<Remainder> {
  const mesh = await combine(operation, a, b);
  return { mesh, pieces: thickPieces(mesh, epsilon) };
}

/** The area of the pieces, which is how fast their volume changes as the surfaces move. */
export function remainderArea({ mesh, pieces }: Remainder): number {
  return pieces.reduce((sum, { faces }) => sum + placeOfFaces(mesh, faces).area, 0);
}

export const totalVolume = (pieces: Piece[]): number => pieces.reduce((sum, piece) => sum + piece.volume, 0);

/** A finding for each piece. `what` follows its volume in the message. */
export function pieceFindings(pieces: Piece[], code: string, what: string, hint: string): Finding[] {
  return pieces.map(({ volume, faces, ...place }) => ({
    code,
    severity: 'error',
    message: `A volume of ${formatNumber(volume)} ${what}`,
    hint,
    count: 1,
    ...place,
  }));
}
