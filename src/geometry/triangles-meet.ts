// Whether two triangles have a point in common, exactly. Corners are indices into `points`; no triangle is degenerate.
import { projectionAxis, sideOfPlane, turnAbout } from './predicates.ts';

function isBeyond(
  points: Float64Array,
  axis: number,
  outside: number,
  from: number,
  to: number,
  p: number,
  q: number,
  r: number,
): boolean {
  return (
    turnAbout(points, axis, from, to, p) === outside &&
    turnAbout(points, axis, from, to, q) === outside &&
    turnAbout(points, axis, from, to, r) === outside
  );
}

/** In one plane, two convex shapes are apart only if one lies wholly beyond a side of the other. */
function isBeyondASide(
  points: Float64Array,
  axis: number,
  a: number,
  b: number,
  c: number,
  p: number,
  q: number,
  r: number,
): boolean {
  const outside = -turnAbout(points, axis, a, b, c);
  return (
    isBeyond(points, axis, outside, a, b, p, q, r) ||
    isBeyond(points, axis, outside, b, c, p, q, r) ||
    isBeyond(points, axis, outside, c, a, p, q, r)
  );
}

function coplanarSegmentMeets(points: Float64Array, p: number, q: number, a: number, b: number, c: number): boolean {
  const axis = projectionAxis(points, a, b, c);
  if (isBeyondASide(points, axis, a, b, c, p, q, q)) return false;
  return !isBeyond(points, axis, 1, p, q, a, b, c) && !isBeyond(points, axis, -1, p, q, a, b, c);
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
  if (sideP === 0 && sideQ === 0 && sideR === 0) {
    const axis = projectionAxis(points, a, b, c);
    return !isBeyondASide(points, axis, a, b, c, p, q, r) && !isBeyondASide(points, axis, p, q, r, a, b, c);
  }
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
