// Iterative closest points, from point to plane.
import { Matrix, solve } from 'ml-matrix';
import { NearestSearch } from '../../geometry/nearest.ts';
import {
  compose,
  fromColumns,
  rotation,
  scaling,
  type Transform,
  transformPoint,
  translation,
} from '../../geometry/transform.ts';
import { add, cross, dot, norm, normalize, subtract, times, type Vec3, vectorAt } from '../../geometry/vector.ts';
import { faceNormals, faceTree } from '../../mesh/faces.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { surfaceSpread } from './standard-form.ts';

/** What a fit may change. A rotation is about the origin. */
export type Freedom = 'translation' | 'rotation' | 'rigid' | 'similarity' | 'affine';

/** Holds still whatever the shape does not fix, such as the spin of a cylinder. */
const DAMPING = 1e-7;

/** How fast each parameter moves a point along a normal. `arm` leads to the point from the pivot, in radii. */
function ratesOf(freedom: Freedom, arm: Vec3, normal: Vec3): number[] {
  if (freedom === 'translation') return normal;
  if (freedom === 'rotation') return cross(arm, normal);
  if (freedom === 'affine') return [...normal, ...arm.flatMap((x) => times(normal, x))];
  const rates = [...normal, ...cross(arm, normal)];
  return freedom === 'rigid' ? rates : [...rates, dot(arm, normal)];
}

/** The map that those parameters stand for, about the pivot. */
function stepOf(freedom: Freedom, parameters: number[], radius: number): Transform {
  const perRadius = (index: number): Vec3 => times(vectorAt(parameters, index), 1 / radius);
  const turn = (index: number): Transform => rotation(normalize(perRadius(index)), norm(perRadius(index)));
  if (freedom === 'rotation') return turn(0);
  const shift = vectorAt(parameters, 0);
  if (freedom === 'translation') return translation(shift);
  if (freedom === 'affine')
    return fromColumns(add([1, 0, 0], perRadius(1)), add([0, 1, 0], perRadius(2)), add([0, 0, 1], perRadius(3)), shift);
  return compose(translation(shift), compose(turn(1), scaling(1 + (parameters[6] ?? 0) / radius)));
}

/** One Gauss-Newton step that brings points nearer to a surface. Those much farther than `cutoff` hardly pull. */
function improve(start: Transform, points: Vec3[], target: Mesh, freedom: Freedom, cutoff: number): Transform {
  const search = new NearestSearch(faceTree(target));
  const { center, radius } = surfaceSpread(target);
  const pivot: Vec3 = freedom === 'rotation' ? [0, 0, 0] : center;
  const size = ratesOf(freedom, pivot, pivot).length;
  const products = Array.from({ length: size }, () => new Array<number>(size).fill(0));
  const pulls = new Array<number>(size).fill(0);
  for (const each of points) {
    const point = transformPoint(start, each);
    const distance = search.distanceFrom(point[0], point[1], point[2]);
    const gap = subtract(search.point, point);
    const normal = distance > 1e-7 * radius ? times(gap, 1 / distance) : vectorAt(faceNormals(target), search.face);
    const rates = ratesOf(freedom, times(subtract(point, pivot), 1 / radius), normal);
    const weight = 1 / (1 + (distance / cutoff) ** 2) ** 2;
    for (let i = 0; i < size; i++) {
      pulls[i] += weight * rates[i] * dot(gap, normal);
      for (let j = 0; j < size; j++) products[i][j] += weight * rates[i] * rates[j];
    }
  }
  for (let i = 0; i < size; i++) products[i][i] += DAMPING * points.length;
  const step = stepOf(freedom, solve(new Matrix(products), Matrix.columnVector(pulls)).to1DArray(), radius);
  const next = compose(translation(pivot), compose(step, compose(translation(times(pivot, -1)), start)));
  return next.every(Number.isFinite) ? next : start;
}

/** Takes one step for each cutoff. Infinity fits all points alike; a falling series lets go of a local edit. */
export function refine(start: Transform, points: Vec3[], target: Mesh, freedom: Freedom, cutoffs: number[]): Transform {
  return cutoffs.reduce((fit, cutoff) => improve(fit, points, target, freedom, cutoff), start);
}
