// Whether two triangles have a point in common, exactly. Corners are indices into `points`; no triangle is degenerate.
import { projectionAxis, sideOfPlane, turnAbout } from './predicates.ts';

/** In the triangle's own plane: two convex shapes are apart only if one lies wholly beyond a side of the other. */
function coplanarSegmentMeets(points: Float64Array, p: number, q: number, a: number, b: number, c: number): boolean {
  const axis = projectionAxis(points, a, b, c);
  const outside = -turnAbout(points, axis, a, b, c);
  if (turnAbout(points, axis, a, b, p) === outside && turnAbout(points, axis, a, b, q) === outside) return false;
  if (turnAbout(points, axis, b, c, p) === outside && turnAbout(points, axis, b, c, q) === outside) return false;
  if (turnAbout(points, axis, c, a, p) === outside && turnAbout(points, axis, c, a, q) === outside) return false;
  const sides = turnAbout(points, axis, p, q, a) + turnAbout(points, axis, p, q, b) + turnAbout(points, axis, p, q, c);
  return Math.abs(sides) < 3;
}

/** Whether the closed segment pq meets the closed triangle abc, given the side of its plane that each end is on. */
function segmentMeets(
  points: Float64Array,
  p: number,
  q: number,
  sideP: number,
  sideQ: number,
  a: number,
  b: number,
  c: number,
): boolean {
  if (sideP === sideQ) return sideP === 0 && coplanarSegmentMeets(points, p, q, a, b, c);
  const first = sideOfPlane(points, p, q, a, b);
  const second = sideOfPlane(points, p, q, b, c);
  if (first * second < 0) return false;
  const third = sideOfPlane(points, p, q, c, a);
  return first * third >= 0 && second * third >= 0;
}

/** For triangles with no corner in common. */
function separateMeet(points: Float64Array, a: number, b: number, c: number, p: number, q: number, r: number): boolean {
  const sideP = sideOfPlane(points, a, b, c, p);
  const sideQ = sideOfPlane(points, a, b, c, q);
  const sideR = sideOfPlane(points, a, b, c, r);
  if (Math.abs(sideP + sideQ + sideR) === 3) return false;
  const sideA = sideOfPlane(points, p, q, r, a);
  const sideB = sideOfPlane(points, p, q, r, b);
  const sideC = sideOfPlane(points, p, q, r, c);
  if (Math.abs(sideA + sideB + sideC) === 3) return false;
  return (
    segmentMeets(points, p, q, sideP, sideQ, a, b, c) ||
    segmentMeets(points, q, r, sideQ, sideR, a, b, c) ||
    segmentMeets(points, r, p, sideR, sideP, a, b, c) ||
    segmentMeets(points, a, b, sideA, sideB, p, q, r) ||
    segmentMeets(points, b, c, sideB, sideC, p, q, r) ||
    segmentMeets(points, c, a, sideC, sideA, p, q, r)
  );
}

/** Triangles hub-b-c and hub-q-r meet beyond the hub only if the far edge of one meets the other. */
function hingedMeet(points: Float64Array, hub: number, b: number, c: number, q: number, r: number): boolean {
  const sideQ = sideOfPlane(points, hub, b, c, q);
  const sideR = sideOfPlane(points, hub, b, c, r);
  if (sideQ * sideR > 0) return false;
  const sideB = sideOfPlane(points, hub, q, r, b);
  const sideC = sideOfPlane(points, hub, q, r, c);
  if (sideB * sideC > 0) return false;
  return segmentMeets(points, q, r, sideQ, sideR, hub, b, c) || segmentMeets(points, b, c, sideB, sideC, hub, q, r);
}

/** Triangles abc and abd meet beyond their edge only if they are folded flat onto each other. */
function foldedFlat(points: Float64Array, a: number, b: number, c: number, d: number): boolean {
  if (sideOfPlane(points, a, b, c, d) !== 0) return false;
  const axis = projectionAxis(points, a, b, c);
  return turnAbout(points, axis, a, b, c) === turnAbout(points, axis, a, b, d);
}

/** Whether two faces meet anywhere but in the vertices or the edge that they share. */
export function facesMeet(points: Float64Array, indices: Uint32Array, face: number, other: number): boolean {
  for (let k = 0; k < 3; k++) {
    const hub = indices[3 * face + k];
    for (let m = 0; m < 3; m++) {
      if (indices[3 * other + m] !== hub) continue;
      const b = indices[3 * face + ((k + 1) % 3)];
      const c = indices[3 * face + ((k + 2) % 3)];
      const q = indices[3 * other + ((m + 1) % 3)];
      const r = indices[3 * other + ((m + 2) % 3)];
      if (b === q || b === r) return foldedFlat(points, hub, b, c, b === q ? r : q);
      if (c === q || c === r) return foldedFlat(points, hub, c, b, c === q ? r : q);
      return hingedMeet(points, hub, b, c, q, r);
    }
  }
  const i = 3 * face;
  const j = 3 * other;
  return separateMeet(points, indices[i], indices[i + 1], indices[i + 2], indices[j], indices[j + 1], indices[j + 2]);
}
