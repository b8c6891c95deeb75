// Pieces for building parts with known answers.

/** The area of a regular polygon with its corners on a circle. */
export const polygonArea = (radius, sides) => (sides / 2) * radius ** 2 * Math.sin((2 * Math.PI) / sides);

/** A box between two corners, for `exported`. */
export const block = ({ Manifold }, min, max) => Manifold.cube(max.map((x, axis) => x - min[axis])).translate(min);
