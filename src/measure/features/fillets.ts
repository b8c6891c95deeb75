import { groupAt } from '../../geometry/arrays.ts';
import { canonicalAxis, toDegrees, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { epsilonOf, precisionOf } from '../../mesh/bounds.ts';
import { fitToleranceOf } from '../fit/cylinders.ts';
import { type Facets, turnBetween } from '../fit/facets.ts';
import { along, rmsOffset } from '../fit/shapes.ts';
import { curvesOn, pointOn, type Wall } from '../fit/walls.ts';
import type { Round } from './blends.ts';

export interface Fillet {
  /** An inner fillet adds material to a corner, and an outer one takes it off an edge. */
  kind: 'inner' | 'outer';
  radius: number;
  angle_deg: number;
  length: number;
  /** On its axis, half-way along. For one that follows a circle, that circle's centre and axis. */
  center: Vec3;
  axis: Vec3;
  /** Of the wall that it runs round, if it follows a circle. */
  around_diameter?: number;
}

const LEAST_ARC = 0.4;
/** A concave half turn is the end of a slot. */
const [WIDEST_INNER_ARC, WIDEST_OUTER_ARC] = [2.9, 3.4];

/** A piece of a spline uses up the tolerance of its fit, where a true arc shows only rounding. */
function isTrueArc({ mesh }: Facets, wall: Wall): boolean {
  return rmsOffset(wall, mesh.positions, wall.corners) <= Math.max(precisionOf(mesh), epsilonOf(mesh) / 6);
}

/** Whether a facet is flat to the file's precision, and not a gentle curve that stays within ε of its plane. */
function isTrulyFlat(facets: Facets, facet: number): boolean {
  const { mesh, centers, normals } = facets;
  const [center, normal] = [vectorAt(centers, facet), vectorAt(normals, facet)];
  const limit = Math.max(precisionOf(mesh), epsilonOf(mesh) / 10);
  return groupAt(facets.faces, facet).every((face) =>
    [0, 1, 2].every((k) => Math.abs(along(mesh.positions, mesh.indices[3 * face + k], center, normal)) <= limit),
  );
}

/**
 * Whether one side of a wall is a straight edge where it runs smoothly into another surface. An ellipse or a spline
 * is nearly a circle for a few facets too, but runs on into more facets like its own.
 */
function isTangentAt(facets: Facets, wall: Wall, side: number, walls: Map<number, Wall>): boolean {
  const { radius, step, borders, rims } = wall;
  const slack = Math.sqrt((2 * fitToleranceOf(facets.mesh)) / radius);
  const lengths = new Map<number, number>();
  for (const { angles, heights, inside, beyond } of borders) {
    const isOnSide = beyond >= 0 && angles.every((angle) => Math.abs(angle - side) <= slack);
    if (isOnSide && turnBetween(facets, inside, beyond) <= step + slack)
      lengths.set(beyond, (lengths.get(beyond) ?? 0) + Math.abs(heights[1] - heights[0]));
  }
  let tangentLength = 0;
  for (const [beyond, length] of lengths) {
    const next = walls.get(beyond);
    const widths = facets.areas[beyond] / length / (radius * step);
    const isOtherCurve =
      next && (next.isConcave !== wall.isConcave || next.radius > 3 * radius) && isTrueArc(facets, next);
    const isFlat = !next && widths > 2 && isTrulyFlat(facets, beyond);
    if (isFlat || ((isOtherCurve || widths > 8) && isTrueArc(facets, wall))) tangentLength += length;
  }
  return tangentLength > (rims[1].height - rims[0].height) / 2;
}

/** The fillet along a straight edge that a wall is, if any. `walls` gives the wall that a facet belongs to. */
export function straightFilletOf(facets: Facets, wall: Wall, walls: Map<number, Wall>): Fillet | null {
  const { arc, sweep, rims, isConcave } = wall;
  if (arc < LEAST_ARC || sweep > (isConcave ? WIDEST_INNER_ARC : WIDEST_OUTER_ARC)) return null;
  const length = rims[1].height - rims[0].height;
  // One link of a fillet that follows a curve is not a fillet of its own.
  if (length < wall.radius && rims.some((rim) => curvesOn(facets, wall, rim))) return null;
  if (![0, sweep].every((side) => isTangentAt(facets, wall, side, walls))) return null;
  return {
    kind: isConcave ? 'inner' : 'outer',
    radius: wall.radius,
    angle_deg: toDegrees(sweep),
    length,
    center: pointOn(wall, (rims[0].height + rims[1].height) / 2),
    axis: canonicalAxis(wall.axis),
  };
}

/** The fillet round the end of a wall. Its length is taken where it meets the wall. */
export function roundFilletOf(wall: Wall, { circle, arc }: Round): Fillet {
  return {
    kind: wall.isConcave === circle.x < wall.radius ? 'inner' : 'outer',
    radius: circle.radius,
    angle_deg: toDegrees(arc),
    length: wall.radius * wall.arc,
    center: pointOn(wall, circle.y),
    axis: canonicalAxis(wall.axis),
    around_diameter: 2 * wall.radius,
  };
}
