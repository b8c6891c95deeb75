// How a piece stands on the plate.
import { addScaled, toDegrees, type Vec3, vectorAt } from '../geometry/vector.ts';
import { faceAreas, faceNormals } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { placeOfVertices } from '../mesh/patches.ts';
import type { Place } from '../report/report.ts';
import { baseOf } from './plate.ts';
import { ON_PLATE } from './underside.ts';

export interface Footing {
  /** The faces that lie on the plate, and their area. */
  faces: number[];
  area: number;
  /** The contact that a piece of this size needs to stay stuck. */
  neededArea: number;
  /** The tilt that would topple it; negative if it cannot stand at all. */
  tiltDegrees: number;
  centerOfMass: Vec3;
  place: Place;
}

export const LEAST_TILT_DEGREES = 4;
/** A piece needs this many mm² on the plate, or if that is less, this share of all that faces down. */
const [AMPLE_AREA, AMPLE_SHARE] = [25, 0.25];
/** However large it is, it needs this share. */
const LEAST_SHARE = 0.02;

const turnOf = (a: Vec3, b: Vec3, c: Vec3): number => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** The convex outline of some points seen from above, anticlockwise. */
function outlineAround(points: Vec3[]): Vec3[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [sorted, sorted.toReversed()].flatMap((run) => {
    const chain: Vec3[] = [];
    for (const point of run) {
      while (chain.length > 1 && turnOf(chain[chain.length - 2], chain[chain.length - 1], point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  });
}

/** How far inside the outline a point is, seen from above. */
function marginWithin(outline: Vec3[], point: Vec3): number {
  if (outline.length < 3) return 0;
  return outline.reduce((least, from, i) => {
    const to = outline[(i + 1) % outline.length];
    return Math.min(least, turnOf(from, to, point) / Math.hypot(to[0] - from[0], to[1] - from[1]));
  }, Infinity);
}

function centerOfPiece(mesh: Mesh, piece: Uint32Array): Vec3 {
  const { positions, indices } = mesh;
  const [normals, areas] = [faceNormals(mesh), faceAreas(mesh)];
  const origin = vectorAt(positions, indices[3 * piece[0]]);
  const moment: Vec3 = [0, 0, 0];
  let total = 0;
  for (let i = 0; i < piece.length; i++) {
    const corner = 3 * piece[i];
    const a = 3 * indices[corner];
    const b = 3 * indices[corner + 1];
    const c = 3 * indices[corner + 2];
    const height =
      (positions[a] - origin[0]) * normals[corner] +
      (positions[a + 1] - origin[1]) * normals[corner + 1] +
      (positions[a + 2] - origin[2]) * normals[corner + 2];
    const weight = height * areas[piece[i]];
    total += weight;
    for (let axis = 0; axis < 3; axis++)
      moment[axis] += weight * (positions[a + axis] + positions[b + axis] + positions[c + axis] - 3 * origin[axis]);
  }
  return addScaled(origin, moment, 1 / (4 * total));
}

/** Null for a piece that does not reach the plate. `kinds` comes from `undersideOf`. */
export function footingOf(mesh: Mesh, piece: Uint32Array, kinds: Uint8Array, layer: number): Footing | null {
  const { positions, indices } = mesh;
  const [normals, areas, base] = [faceNormals(mesh), faceAreas(mesh), baseOf(mesh)];
  const feet = new Set<number>();
  const faces: number[] = [];
  let area = 0;
  let downwardArea = 0;
  for (let i = 0; i < piece.length; i++) {
    const face = piece[i];
    const seenFromBelow = areas[face] * Math.max(-normals[3 * face + 2], 0);
    downwardArea += seenFromBelow;
    if (kinds[face] === ON_PLATE) {
      faces.push(face);
      area += seenFromBelow;
    }
    for (let corner = 3 * face; corner < 3 * face + 3; corner++)
      if (positions[3 * indices[corner] + 2] <= base + layer / 2) feet.add(indices[corner]);
  }
  if (feet.size === 0) return null;
  const points = Array.from(feet, (vertex) => vectorAt(positions, vertex));
  const centerOfMass = centerOfPiece(mesh, piece);
  return {
    faces,
    area,
    neededArea: Math.max(Math.min(AMPLE_AREA, AMPLE_SHARE * downwardArea), LEAST_SHARE * downwardArea),
    tiltDegrees: toDegrees(Math.atan2(marginWithin(outlineAround(points), centerOfMass), centerOfMass[2] - base)),
    centerOfMass,
    place: placeOfVertices(mesh, feet),
  };
}
