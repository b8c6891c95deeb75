import type { NearestSearch } from '../../geometry/nearest.ts';

const MOST_STRIDES = 64;
/** A stride's length is settled once it is known within this factor. */
const ROUGHLY = 1.3;
/** A stride takes only this share of what it could, so that the next triangles can take the same. */
const THRIFT = 0.8;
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
  /** The target face and the end of each stride of the latest march. Most serve the next face of a fan too. */
  private readonly strideFaces = new Int32Array(MOST_STRIDES);
  private readonly strideEnds = new Float64Array(MOST_STRIDES);

  constructor(search: NearestSearch, accepts: (face: number) => boolean) {
    this.search = search;
    this.accepts = accepts;
  }

  /** `tip` is the offset, in the triangle's nine numbers, of the corner that faces its shortest side. */
  clears(corners: Float64Array, tip: number, reach: number): boolean {
    const { needle, strideFaces, strideEnds } = this;
    for (let axis = 0; axis < 3; axis++) {
      needle[axis] = corners[tip + axis];
      needle[3 + axis] = corners[((tip + 3) % 9) + axis] - needle[axis];
      needle[6 + axis] = corners[((tip + 6) % 9) + axis] - needle[axis];
    }
    for (let stride = 0, along = 0; stride < MOST_STRIDES; along = strideEnds[stride++]) {
      const earlier = strideFaces[stride];
      const serves =
        strideEnds[stride] > along &&
        this.accepts(earlier) &&
        this.distanceAcross(strideEnds[stride], earlier) <= reach &&
        this.distanceAcross(along, earlier) <= reach;
      if (!serves) {
        const face = this.faceNear(along, reach);
        const end = face < 0 ? along : this.strideEnd(along, face, reach);
        if (end <= along) return false;
        strideFaces[stride] = face;
        strideEnds[stride] = end;
      }
      if (strideEnds[stride] === 1) return true;
    }
    return false;
  }

  /** How far on from `along` a target face stays within reach. */
  private strideEnd(along: number, face: number, reach: number): number {
    const here = this.distanceAcross(along, face);
    if (!(here < reach)) return along;
    const atBase = this.distanceAcross(1, face);
    if (atBase <= reach) return 1;
    let tooLong = 1 - along;
    // A convex function lies under its chords.
    let length = (tooLong * (reach - here)) / (atBase - here);
    while (length > 0 && tooLong > ROUGHLY * length) {
      const trial = Math.sqrt(length * tooLong);
      if (this.distanceAcross(along + trial, face) <= reach) length = trial;
      else tooLong = trial;
    }
    return along + THRIFT * length;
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
