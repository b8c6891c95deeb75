// Maps that take a shape to a standard place and size, so that two copies of it differ by a turn at most.
import { compose, fromColumns, invert, scaling, type Transform, translation } from '../../geometry/transform.ts';
import { times, type Vec3 } from '../../geometry/vector.ts';
import { isClosed } from '../../mesh/edges.ts';
import { faceAreas, surfaceArea } from '../../mesh/faces.ts';
import { derived, type Mesh } from '../../mesh/mesh.ts';
import { massOf } from '../mass.ts';

export interface Spread {
  center: Vec3;
  covariance: number[][];
  /** The root mean square distance from the centre. */
  radius: number;
}

function spreadOf(center: Vec3, covariance: number[][]): Spread {
  return { center, covariance, radius: Math.sqrt(covariance[0][0] + covariance[1][1] + covariance[2][2]) };
}

const symmetric = ([xx, xy, xz, yy, yz, zz]: number[]): number[][] => [
  [xx, xy, xz],
  [xy, yy, yz],
  [xz, yz, zz],
];

/** Adds each face's area times the six products of two coordinates, summed over the middles of its edges. */
function addAreaMoments(
  { positions, indices }: Mesh,
  areas: Float64Array,
  [cx, cy, cz]: Vec3,
  sums: Float64Array,
): void {
  for (let face = 0; face < areas.length; face++) {
    const a = 3 * indices[3 * face];
    const b = 3 * indices[3 * face + 1];
    const c = 3 * indices[3 * face + 2];
    const x0 = (positions[a] + positions[b]) / 2 - cx;
    const y0 = (positions[a + 1] + positions[b + 1]) / 2 - cy;
    const z0 = (positions[a + 2] + positions[b + 2]) / 2 - cz;
    const x1 = (positions[b] + positions[c]) / 2 - cx;
    const y1 = (positions[b + 1] + positions[c + 1]) / 2 - cy;
    const z1 = (positions[b + 2] + positions[c + 2]) / 2 - cz;
    const x2 = (positions[c] + positions[a]) / 2 - cx;
    const y2 = (positions[c + 1] + positions[a + 1]) / 2 - cy;
    const z2 = (positions[c + 2] + positions[a + 2]) / 2 - cz;
    const area = areas[face];
    sums[0] += area * (x0 * x0 + x1 * x1 + x2 * x2);
    sums[1] += area * (x0 * y0 + x1 * y1 + x2 * y2);
    sums[2] += area * (x0 * z0 + x1 * z1 + x2 * z2);
    sums[3] += area * (y0 * y0 + y1 * y1 + y2 * y2);
    sums[4] += area * (y0 * z0 + y1 * z1 + y2 * z2);
    sums[5] += area * (z0 * z0 + z1 * z1 + z2 * z2);
  }
}

/** How the area is spread. It does not depend on the triangulation, and open surfaces have it too. */
export const surfaceSpread = derived((mesh): Spread => {
  const center = massOf(mesh).centroid;
  const sums = new Float64Array(6);
  // The middles of a triangle's edges integrate any quadratic exactly.
  addAreaMoments(mesh, faceAreas(mesh), center, sums);
  return spreadOf(center, symmetric(Array.from(sums, (sum) => sum / (3 * surfaceArea(mesh) || 1))));
});

/** How the enclosed volume is spread, which follows an affine map as the area's spread does not. */
function solidSpread(mesh: Mesh): Spread {
  const { centerOfMass, inertia, signedVolume } = massOf(mesh);
  const half = (inertia[0][0] + inertia[1][1] + inertia[2][2]) / 2;
  const covariance = inertia.map((row, i) => row.map((x, j) => ((i === j ? half : 0) - x) / signedVolume));
  return spreadOf(centerOfMass, covariance);
}

/** How the vertices are spread: all that follows an affine map on an open surface, if it kept its vertices. */
function vertexSpread({ positions }: Mesh): Spread {
  const mean = (valueAt: (at: number) => number): number => {
    let sum = 0;
    for (let at = 0; at < positions.length; at += 3) sum += valueAt(at);
    return (3 * sum) / positions.length;
  };
  const center = [0, 1, 2].map((axis) => mean((at) => positions[at + axis])) as Vec3;
  const product = (i: number, j: number): number =>
    mean((at) => (positions[at + i] - center[i]) * (positions[at + j] - center[j]));
  return spreadOf(
    center,
    symmetric([product(0, 0), product(0, 1), product(0, 2), product(1, 1), product(1, 2), product(2, 2)]),
  );
}

/** Takes the centre of the surface to the origin, and its radius to 1. */
export function similarityForm(mesh: Mesh): Transform {
  const { center, radius } = surfaceSpread(mesh);
  return compose(scaling(1 / radius), translation(times(center, -1)));
}

/** Makes the shape spread equally in all directions, by a Cholesky factor. Null for a flat one. */
export function affineForm(mesh: Mesh): Transform | null {
  const { center, covariance: c, radius } = isClosed(mesh) ? solidSpread(mesh) : vertexSpread(mesh);
  const x = times(c[0] as Vec3, 1 / Math.sqrt(c[0][0]));
  const yy = Math.sqrt(c[1][1] - x[1] ** 2);
  const yz = (c[1][2] - x[1] * x[2]) / yy;
  const zz = Math.sqrt(c[2][2] - x[2] ** 2 - yz ** 2);
  if (!(Math.min(x[0], yy, zz) > 1e-6 * radius)) return null;
  return invert(fromColumns(x, [0, yy, yz], [0, 0, zz], center));
}
