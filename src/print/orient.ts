// Ranks the ways to stand a part on the plate.

import { boxCenter } from '../geometry/box.ts';
import { invert, rotation, type Transform, transformDirection } from '../geometry/transform.ts';
import { dot, leastTurn, toDegrees, toRadians, type Vec3 } from '../geometry/vector.ts';
import { boundsOf, diagonalOf, epsilonOf, extentsOf } from '../mesh/bounds.ts';
import { transformMesh } from '../mesh/copies.ts';
import { faceAreas, faceNormals, surfaceArea } from '../mesh/faces.ts';
import { faceCount, type Mesh, vertexCount } from '../mesh/mesh.ts';
import type { UpAxis } from '../mesh/units.ts';
import { piecesOf } from './pieces.ts';
import { TURNS_TO_Z_UP } from './plate.ts';
import type { Limits } from './printer.ts';
import { upCandidates } from './resting-faces.ts';
import { fitsWithin } from './size-flaws.ts';
import { footingFlaws, type Support, supportOf } from './support.ts';

/** A part stood one way. `up` is in the printer's frame, before the turn. */
export interface Stance {
  up: Vec3;
  turned: Mesh;
  support: Support;
  height: number;
  isStable: boolean;
  /** Null without a build volume. */
  fits: boolean | null;
  cost: number;
}

const Z: Vec3 = [0, 0, 1];
/** A cost of 1 is support under the whole surface. Contact and height decide between stances that need much the same. */
const WEIGHTS = { unstable: 0.15, contact: 0.05, height: 0.01, turning: 0.001, tooLarge: 10 };
/** The faces that may be looked at closely, over all stances, and the least number of stances that are. */
const [FACE_BUDGET, LEAST_STANCES] = [100_000, 5];
/** Looking for bridges costs about as much as this many faces, however small the part. */
const FACES_PER_STANCE = 3000;
const TOO_ALIKE = Math.cos(toRadians(10));

function costOf(mesh: Mesh, supportArea: number, contactArea: number, height: number, isStable: boolean): number {
  const area = (supportArea - WEIGHTS.contact * contactArea) / surfaceArea(mesh);
  return area + (WEIGHTS.height * height) / diagonalOf(mesh) + (isStable ? 0 : WEIGHTS.unstable);
}

/** The cost from one pass over the faces, which knows nothing of bridges or tipping. It overwrites `heights`. */
function roughCost(mesh: Mesh, [x, y, z]: Vec3, { overhangDegrees, layer }: Limits, heights: Float64Array): number {
  const { positions, indices } = mesh;
  const [normals, areas] = [faceNormals(mesh), faceAreas(mesh)];
  let low = Infinity;
  let high = -Infinity;
  for (let vertex = 0; vertex < heights.length; vertex++) {
    const height = x * positions[3 * vertex] + y * positions[3 * vertex + 1] + z * positions[3 * vertex + 2];
    heights[vertex] = height;
    if (height < low) low = height;
    if (height > high) high = height;
  }
  let hanging = 0;
  let contact = 0;
  const firstCut = low + layer / 2;
  const pastLimit = Math.sin(toRadians(overhangDegrees + 0.1));
  for (let face = 0; face < areas.length; face++) {
    if (x * normals[3 * face] + y * normals[3 * face + 1] + z * normals[3 * face + 2] > -pastLimit) continue;
    const isOnPlate =
      heights[indices[3 * face]] <= firstCut &&
      heights[indices[3 * face + 1]] <= firstCut &&
      heights[indices[3 * face + 2]] <= firstCut;
    if (isOnPlate) contact += areas[face];
    else hanging += areas[face];
  }
  return costOf(mesh, hanging, contact, high - low, contact > surfaceArea(mesh) / 200);
}

function stanceOf(material: Mesh, up: Vec3, limits: Limits): Stance {
  const { axis, radians } = leastTurn(up, Z);
  const turned = transformMesh(material, rotation(axis, radians, boxCenter(boundsOf(material))));
  const support = supportOf(turned, piecesOf(material), limits);
  const [width, depth, height] = extentsOf(turned);
  const isStable = support.footings.every((footing) => footingFlaws(turned, footing).length === 0);
  const fitsAs = (extents: Vec3): boolean => fitsWithin(extents, limits.buildVolume ?? extents, epsilonOf(turned));
  const fits = limits.buildVolume && (fitsAs([width, depth, height]) || fitsAs([depth, width, height]));
  const cost = costOf(material, support.overhangArea, support.contactArea, height, isStable);
  const extra = (fits === false ? WEIGHTS.tooLarge : 0) + (radians > 0 ? WEIGHTS.turning : 0);
  return { up, turned, support, height, isStable, fits, cost: cost + extra };
}

/** Costs that differ only by rounding tie, and keep their order. */
const byCost = (a: { cost: number }, b: { cost: number }): number =>
  Math.round(1e5 * a.cost) - Math.round(1e5 * b.cost);

/** The best `count` stances that differ from each other, and the one that the part has now. */
export async function rankStances(
  material: Mesh,
  limits: Limits,
  count: number,
): Promise<{ best: Stance[]; current: Stance }> {
  const [asItIs, ...others] = await upCandidates(material);
  const current = stanceOf(material, asItIs, limits);
  const wanted = Math.max(FACE_BUDGET / (faceCount(material) + FACES_PER_STANCE), LEAST_STANCES, count);
  const stances = [current];
  const heights = new Float64Array(vertexCount(material));
  for (const { up } of others.map((up) => ({ up, cost: roughCost(material, up, limits, heights) })).sort(byCost)) {
    if (stances.length > wanted && stances.some(({ fits }) => fits !== false)) break;
    stances.push(stanceOf(material, up, limits));
  }
  const best: Stance[] = [];
  for (const stance of stances.sort(byCost))
    if (best.length < count && best.every(({ up }) => dot(up, stance.up) < TOO_ALIKE)) best.push(stance);
  return { best, current };
}

/** A stance in the file's own coordinates. */
export interface Orientation {
  /** The direction that should point up. */
  up: Vec3;
  /** Takes `up` to the file's up axis. `euler_deg` is the same turn about X, then Y, then Z. */
  rotation: { axis: Vec3; angle_deg: number; euler_deg: Vec3 };
  support_area_mm2: number;
  bed_contact_area_mm2: number;
  height_mm: number;
  stable: boolean;
  build_volume_fit: boolean | null;
}

function eulerAngles(m: Transform): Vec3 {
  const level = Math.hypot(m[0], m[1]);
  const aboutY = Math.atan2(-m[2], level);
  if (level < 1e-9) return [Math.atan2(-m[9], m[5]), aboutY, 0];
  return [Math.atan2(m[6], m[10]), aboutY, Math.atan2(m[1], m[0])];
}

const withoutDust = (value: number): number => Number(value.toFixed(9));

export function orientationOf({ up, support, height, isStable, fits }: Stance, fileUp: UpAxis): Orientation {
  const toFile = invert(TURNS_TO_Z_UP[fileUp]);
  const turn = leastTurn(up, Z);
  const axis = transformDirection(toFile, turn.axis);
  return {
    up: transformDirection(toFile, up).map(withoutDust) as Vec3,
    rotation: {
      axis: axis.map(withoutDust) as Vec3,
      angle_deg: withoutDust(toDegrees(turn.radians)),
      euler_deg: eulerAngles(rotation(axis, turn.radians)).map(toDegrees).map(withoutDust) as Vec3,
    },
    support_area_mm2: support.overhangArea,
    bed_contact_area_mm2: support.contactArea,
    height_mm: height,
    stable: isStable,
    build_volume_fit: fits,
  };
}
