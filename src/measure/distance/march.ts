import type { NearestSearch } from '../../geometry/nearest.ts';

const MOST_STRIDES = 32;
/** How often a stride is lengthened towards where its target face gets out of reach. */
const LENGTHENINGS = 3;
/** A target face will do if it leaves nearly as much room as the nearest. */
export const LEEWAY = 0.25;

/**
 * Proves that a long thin triangle is within reach of a target, however many target faces it crosses. It goes from the
 * tip to the base in strides. Distance to one face is convex, so a face within reach of both ends of a stride is within
 * reach of all of it.
 */
export class March {
  private readonly search: NearestSearch;
  private readonly accepts: (face: number) => boolean;
  /** The tip, then the two sides that leave it. */
  private readonly needle = new Float64Array(9);
  /** The target face of each stride of the latest march. The next face of a fan is cleared by much the same. */
  private readonly strideFaces = new Int32Array(MOST_STRIDES).fill(-1);

  constructor(search: NearestSearch, accepts: (face: number) => boolean) {
    this.search = search;
    this.accepts = accepts;
  }

  /** `tip` is the offset, in the triangle's nine numbers, of the corner that faces its shortest side. */
  clears(corners: Float64Array, tip: number, reach: number): boolean {
    const { needle, strideFaces } = this;
    for (let axis = 0; axis < 3; axis++) {
      needle[axis] = corners[tip + axis];
      needle[3 + axis] = corners[((tip + 3) % 9) + axis] - needle[axis];
      needle[6 + axis] = corners[((tip + 6) % 9) + axis] - needle[axis];
    }
    for (let stride = 0, along = 0; stride < MOST_STRIDES; stride++) {
      let face = strideFaces[stride];
      let here = face >= 0 && this.accepts(face) ? this.distanceAcross(along, face) : Infinity;
      if (here > reach) {
        face = strideFaces[stride] = this.faceNear(along, reach);
        here = face < 0 ? Infinity : this.distanceAcross(along, face);
        if (here > reach) return false;
      }
      const atBase = this.distanceAcross(1, face);
      if (atBase <= reach) return true;
      // A convex function lies under its chords. The step stops a little short, so the next face has some room.
      for (let i = 0; i < LENGTHENINGS; i++) {
        if (i > 0) here = this.distanceAcross(along, face);
        along += (0.9 * (1 - along) * (reach - here)) / (atBase - here);
      }
    }
    strideFaces.fill(-1);
    return false;
  }

  /** The farthest that the cut across the triangle, at a share of the way from its tip, is from a target face. */
  private distanceAcross(along: number, face: number): number {
    const { needle, search } = this;
    let farthest = 0;
    for (let side = along > 0 ? 3 : 6; side < 9; side += 3) {
      const x = needle[0] + along * needle[side];
      const y = needle[1] + along * needle[side + 1];
      const z = needle[2] + along * needle[side + 2];
      farthest = Math.max(farthest, search.distanceToFace(face, x, y, z));
    }
    return farthest;
  }

  private faceNear(along: number, reach: number): number {
    const { needle, search } = this;
    const x = needle[0] + (along * (needle[3] + needle[6])) / 2;
    const y = needle[1] + (along * (needle[4] + needle[7])) / 2;
    const z = needle[2] + (along * (needle[5] + needle[8])) / 2;
    search.distanceFrom(x, y, z, reach, LEEWAY);
    return search.face;
  }
}
