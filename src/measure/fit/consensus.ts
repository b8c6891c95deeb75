// Fitting by consensus: shapes are tried from many starts, and the one that most of the area agrees with wins.
// It finds spheres, and any shape on a surface that is not exact, such as a scan or a drafted bore.
import { groupAt } from '../../geometry/arrays.ts';
import { boxDiagonal, emptyBox, growBox } from '../../geometry/box.ts';
import { principalAxes } from '../../geometry/eigen.ts';
import { addScaled, dot, norm, normalize, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { fitToleranceOf } from './cylinders.ts';
import { countCorners, type Facets } from './facets.ts';
import {
  cylinderAlong,
  fitPlane,
  fitSphere,
  offsetFrom,
  outwardAt,
  refineCylinder,
  type Shape,
  type ShapeKind,
} from './shapes.ts';

/** A shape with the facets that lie on it and the vertices that it was fitted to. */
export interface Match {
  shape: Shape;
  members: number[];
  corners: number[];
}

/** The selected area of each facet that has any. */
export type Shares = Map<number, number>;

const SAMPLE_SIZE = 400;
const START_COUNT = 10;
const START_SIZES = [16, 200];
const REFITS = 4;
/** The most that a surface may stray from a shape, as a share of its radius or, for a plane, of its width. */
const LOOSEST = 0.02;
/** How far below a sphere or cylinder the middle of a facet may lie, as a share of the radius. */
const DEEPEST_SAG = 0.1;

export const areaOf = (shares: Shares, members: Iterable<number>): number =>
  [...members].reduce((sum, facet) => sum + (shares.get(facet) ?? 0), 0);

/** Facets that each stand for an equal share of the area; a large one is listed several times. */
function sampleOf(shares: Shares, count: number): number[] {
  const spacing = areaOf(shares, shares.keys()) / count;
  const sample: number[] = [];
  let passed = 0;
  for (const [facet, area] of shares)
    for (passed += area; (sample.length + 0.5) * spacing < passed;) sample.push(facet);
  return sample;
}

function surroundings({ creases }: Facets, shares: Shares, seed: number, size: number): number[] {
  const found = new Set([seed]);
  for (const facet of found)
    for (let crease = creases.starts[facet]; crease < creases.starts[facet + 1] && found.size < size; crease++)
      if (shares.has(creases.neighbours[crease])) found.add(creases.neighbours[crease]);
  return [...found];
}

function refit({ mesh }: Facets, shape: Shape, corners: number[]): Shape {
  if (shape.kind === 'plane') return fitPlane(mesh.positions, corners, shape.axis);
  if (shape.kind === 'sphere') return fitSphere(mesh.positions, corners);
  return refineCylinder(mesh.positions, corners, shape, 1e-3 * fitToleranceOf(mesh));
}

function firstGuess(facets: Facets, kind: ShapeKind, members: number[]): Shape {
  const { positions } = facets.mesh;
  const counts = countCorners(facets, members);
  // A corner on the edge may have been made by a cut, and lie below the true surface.
  if (kind === 'sphere') {
    const inner = [...counts.keys()].filter((vertex) => counts.get(vertex) === facets.valences[vertex]);
    return fitSphere(positions, inner);
  }
  const corners = [...counts.keys()];
  const normals = members.map((facet) => vectorAt(facets.normals, facet));
  const summed = normals.reduce((sum, normal, i) => addScaled(sum, normal, facets.areas[members[i]]), [0, 0, 0]);
  if (kind === 'plane') return fitPlane(positions, corners, normalize(summed));
  const spread = [0, 1, 2].map((i) => [0, 1, 2].map((j) => normals.reduce((sum, n) => sum + n[i] * n[j], 0)));
  return refit(facets, cylinderAlong(positions, corners, principalAxes(spread).axes[0]), corners);
}

function liesOn(facets: Facets, facet: number, shape: Shape, tolerance: number): boolean {
  const { corners, centers, normals, mesh } = facets;
  const deepest = DEEPEST_SAG * shape.radius + tolerance;
  if (!(Math.abs(offsetFrom(shape, centers, facet)) <= deepest)) return false;
  const facing = dot(vectorAt(normals, facet), outwardAt(shape, vectorAt(centers, facet)));
  if (!((shape.kind === 'plane' ? facing : Math.abs(facing)) > 0.8)) return false;
  let margin = 0;
  for (let slot = corners.starts[facet]; slot < corners.starts[facet + 1]; slot++) {
    const offset = offsetFrom(shape, mesh.positions, corners.items[slot]);
    if (offset > tolerance || offset < -deepest) return false;
    margin += offset >= -tolerance ? 1 : -1;
  }
  return margin >= 0;
}

/** Fits a shape again and again to those of the candidates that lie on it. */
function settle(facets: Facets, start: Shape, candidates: number[], tolerance: number, refits: number): Match {
  const { corners: cornersOf, mesh } = facets;
  const match: Match = { shape: start, members: [], corners: [] };
  for (let round = 0; round < refits; round++) {
    // A large facet stands in a sample many times running.
    let isMember = false;
    const members = candidates.filter((facet, i) => {
      if (facet !== candidates[i - 1]) isMember = liesOn(facets, facet, match.shape, tolerance);
      return isMember;
    });
    if (members.length <= match.members.length) break;
    const corners = new Set<number>();
    for (const facet of new Set(members))
      for (let slot = cornersOf.starts[facet]; slot < cornersOf.starts[facet + 1]; slot++)
        if (offsetFrom(match.shape, mesh.positions, cornersOf.items[slot]) >= -tolerance)
          corners.add(cornersOf.items[slot]);
    match.members = members;
    match.corners = [...corners];
    match.shape = refit(facets, match.shape, match.corners);
  }
  return match;
}

/** The length of edge along which the surface goes on smoothly but has left the shape. */
function fadingEdgeOf({ creases }: Facets, shares: Shares, members: number[]): number {
  const isMember = new Set(members);
  let length = 0;
  for (const facet of members)
    for (let crease = creases.starts[facet]; crease < creases.starts[facet + 1]; crease++)
      if (shares.has(creases.neighbours[crease]) && !isMember.has(creases.neighbours[crease]))
        length += creases.lengths[crease];
  return length;
}

/** Whether a curved shape bends by more than the tolerance over its facets. If not, they are just flat. */
function bends(facets: Facets, { shape, members }: Match, tolerance: number): boolean {
  const mean = members.reduce(
    (sum: Vec3, facet) => addScaled(sum, outwardAt(shape, vectorAt(facets.centers, facet)), 1 / members.length),
    [0, 0, 0],
  );
  return shape.radius * (1 - norm(mean)) > tolerance && tolerance <= LOOSEST * shape.radius;
}

/**
 * The shape at the tightest tolerance where it is a surface in its own right: nearly all that was selected, or a
 * broad piece of it. Any shape touches a smooth surface along some narrow band, and that does not count.
 */
export function findConsensus(facets: Facets, shares: Shares, kind: ShapeKind): Match | null {
  const { mesh } = facets;
  const all = [...shares.keys()];
  const total = areaOf(shares, all);
  const sample = sampleOf(shares, SAMPLE_SIZE);
  if (sample.length === 0) return null;
  const box = emptyBox();
  for (const facet of new Set(sample))
    for (const vertex of groupAt(facets.corners, facet)) growBox(box, mesh.positions, vertex);
  const width = Math.min(boxDiagonal(box), Math.sqrt(total));
  const starts = [...new Set(sampleOf(shares, START_COUNT))]
    .flatMap((seed) => START_SIZES.map((size) => surroundings(facets, shares, seed, size)))
    .concat([surroundings(facets, shares, sample[sample.length >> 1], 4000)])
    .map((members) => firstGuess(facets, kind, members))
    .filter(({ radius, point }) => Number.isFinite(radius + norm(point)));
  if (starts.length === 0) return null;
  const tightest = fitToleranceOf(mesh);
  for (let tolerance = tightest; tolerance <= Math.max(LOOSEST * width, tightest); tolerance *= 2.5) {
    const best = starts
      .map((start) => settle(facets, start, sample, tolerance, REFITS))
      .filter((match) => kind === 'plane' || bends(facets, match, tolerance))
      .sort((a, b) => b.members.length - a.members.length)[0];
    if (!best || best.members.length < SAMPLE_SIZE / 20) continue;
    const match = settle(facets, best.shape, all, tolerance, 2);
    const area = areaOf(shares, match.members);
    const breadth = area / fadingEdgeOf(facets, shares, match.members) / (match.shape.radius || width / 3);
    const isSound = match.corners.length >= (kind === 'plane' ? 4 : 8) && Number.isFinite(match.shape.radius);
    if (isSound && (area >= 0.95 * total || breadth >= (tolerance === tightest ? 0.2 : 0.5))) return match;
  }
  return null;
}
