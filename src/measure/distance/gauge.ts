import type { Bvh } from '../../geometry/bvh.ts';
import { NearestSearch } from '../../geometry/nearest.ts';
import { vectorAt } from '../../geometry/vector.ts';
import { edgesOf } from '../../mesh/edges.ts';
import { faceNormals, faceTree } from '../../mesh/faces.ts';
import { faceCount, type Mesh } from '../../mesh/mesh.ts';
import { cornerGap } from './correspondence.ts';
import { type Cover, coverOf } from './cover.ts';
import { March } from './march.ts';
import { Plates } from './plates.ts';

/** Some faces of one mesh, to be measured against the whole of another. Neighbours in the list should lie close. */
export interface Side {
  source: Mesh;
  /** In shared memory. */
  faces: Uint32Array;
  target: Mesh;
}

/** What a gauge needs of a side, as data that a thread can take. */
export interface GaugeData {
  positions: Float64Array;
  indices: Uint32Array;
  normals: Float64Array;
  tree: Bvh;
  across: Int32Array;
  targetNormals: Float64Array;
  /** A source face wider than this counts only target faces that do not face against it. Infinity ignores facing. */
  facingWidth: number;
}

/** Faces are opposed when their normals are over 120° apart, so the wall of a low step opposes nothing. */
const OPPOSED = -0.5;
/** A thin polygon that lies across this many faces is likely to have neighbours that do. */
const FACES_WORTH_A_PLATE = 200;

function areOpposed(normals: Float64Array, face: number, others: Float64Array, other: number): boolean {
  const cosine =
    normals[3 * face] * others[3 * other] +
    normals[3 * face + 1] * others[3 * other + 1] +
    normals[3 * face + 2] * others[3 * other + 2];
  return cosine <= OPPOSED;
}

/** Whether each face is within `reach` of the one with its number, and does not oppose it, as in a moved copy. */
export function agreeInOrder(a: Mesh, b: Mesh, reach: number): boolean {
  if (faceCount(a) !== faceCount(b)) return false;
  const [ofA, ofB] = [faceNormals(a), faceNormals(b)];
  for (let face = 0; face < faceCount(a); face++)
    if (cornerGap(a, face, b, face) > reach || areOpposed(ofA, face, ofB, face)) return false;
  return true;
}

export function gaugeData({ source, target }: Side, facingWidth = Infinity): GaugeData {
  return {
    positions: source.positions,
    indices: source.indices,
    normals: faceNormals(source),
    tree: faceTree(target),
    across: edgesOf(target).across,
    targetNormals: faceNormals(target),
    facingWidth,
  };
}

/** Bounds how far a source face, or a convex part of it, is from the target. It allocates nothing. */
export class Gauge {
  readonly search: NearestSearch;
  readonly cover: Cover;
  /** The corners of the source face in hand. */
  readonly corners = new Float64Array(9);
  mustFace = false;
  /** Which corner gave the latest `boundByFace`. */
  worstCorner = 0;
  private face = 0;
  private readonly isUnopposed: (other: number) => boolean;
  private readonly plates: Plates;
  private readonly march: March;
  private readonly data: GaugeData;

  constructor(data: GaugeData) {
    this.data = data;
    this.isUnopposed = (other) => !this.mustFace || !this.isOpposedBy(other);
    this.search = new NearestSearch(data.tree, data.facingWidth < Infinity ? this.isUnopposed : undefined);
    this.march = new March(this.search, this.isUnopposed);
    this.cover = coverOf(data.tree, data.across);
    this.plates = new Plates(data.tree, data.across, data.targetNormals);
  }

  take(face: number): void {
    const { positions, indices, facingWidth } = this.data;
    const { corners } = this;
    this.face = face;
    for (let k = 0; k < 3; k++) {
      const at = 3 * indices[3 * face + k];
      corners[3 * k] = positions[at];
      corners[3 * k + 1] = positions[at + 1];
      corners[3 * k + 2] = positions[at + 2];
    }
    this.mustFace = facingWidth < Infinity && isWiderThan(corners, facingWidth);
  }

  isOpposedBy(targetFace: number): boolean {
    return areOpposed(this.data.normals, this.face, this.data.targetNormals, targetFace);
  }

  /** A bound from the target face with the same number, which is often the same face, moved a little. */
  boundByNamesake(): number {
    const { data, face } = this;
    const hasNamesake = data.indices.length === data.tree.indices.length && this.isUnopposed(face);
    return hasNamesake ? cornerGap(data, face, data.tree, face) : Infinity;
  }

  /** Distance to one triangle is convex, so no point of a polygon is farther from it than the worst corner. */
  boundByFace(corners: Float64Array, targetFace: number): number {
    let bound = -1;
    for (let i = 0; i < corners.length; i += 3) {
      const distance = this.search.distanceToFace(targetFace, corners[i], corners[i + 1], corners[i + 2]);
      if (distance <= bound) continue;
      bound = distance;
      this.worstCorner = i / 3;
    }
    return bound;
  }

  /** Whether a march along the face in hand shows it to be within `reach`. */
  clearsAlong(reach: number): boolean {
    const { corners } = this;
    let base = 0;
    for (let k = 3; k < 9; k += 3) if (squaredSide(corners, k) < squaredSide(corners, base)) base = k;
    return this.march.clears(corners, (base + 6) % 9, reach);
  }

  /** Hands the cover a polygon that lies in the face in hand. */
  aimCover(corners: Float64Array, shrink: number): boolean {
    return this.cover.footprint.aimAt(corners, this.data.normals, this.face, shrink);
  }

  /** A bound on the cover's polygon from the patch round a target face. A long patch is kept, as a plate. */
  boundByPatch(start: number, reach: number, distance: number): number {
    const { cover, plates } = this;
    const bound = cover.boundFrom(start, reach, this.mustFace, Infinity, distance);
    if (cover.footprint.isSlender && cover.patchSize > FACES_WORTH_A_PLATE && !plates.at(start))
      plates.grow(cover.patch(), reach / 4, vectorAt(this.data.normals, this.face));
    return bound;
  }

  /** A bound on a polygon from the plate that a target face is in, if any. That takes the cover's aim. */
  boundByPlate(corners: Float64Array, targetFace: number, shrink: number): number {
    const { cover } = this;
    const plate = this.plates.at(targetFace);
    const isAimed = plate && cover.footprint.aimAt(corners, plate.normal, 0, shrink);
    return isAimed ? cover.boundOn(plate, this.mustFace) : Infinity;
  }
}

/** Of the side that starts at offset `from` of a triangle's nine numbers. */
function squaredSide(corners: Float64Array, from: number): number {
  const to = (from + 3) % 9;
  return (
    (corners[to] - corners[from]) ** 2 +
    (corners[to + 1] - corners[from + 1]) ** 2 +
    (corners[to + 2] - corners[from + 2]) ** 2
  );
}

function twiceArea(corners: Float64Array): number {
  const ux = corners[3] - corners[0];
  const uy = corners[4] - corners[1];
  const uz = corners[5] - corners[2];
  const vx = corners[6] - corners[0];
  const vy = corners[7] - corners[1];
  const vz = corners[8] - corners[2];
  return Math.sqrt((uy * vz - uz * vy) ** 2 + (uz * vx - ux * vz) ** 2 + (ux * vy - uy * vx) ** 2);
}

/** Rounding may turn over a triangle that is narrower than it. */
function isWiderThan(corners: Float64Array, width: number): boolean {
  return twiceArea(corners) > width * Math.sqrt(Math.max(squaredSide(corners, 0), squaredSide(corners, 6)));
}
