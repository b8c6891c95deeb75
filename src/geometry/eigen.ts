import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { canonicalAxis, type Vec3 } from './vector.ts';

/** The eigenvalues of a symmetric 3 × 3 matrix, least first, and the unit axis of each. */
export function principalAxes(matrix: number[][]): { values: Vec3; axes: [Vec3, Vec3, Vec3] } {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(new Matrix(matrix), {
    assumeSymmetric: true,
  });
  const [first, second, third] = [0, 1, 2].map((column) => canonicalAxis(eigenvectorMatrix.getColumn(column) as Vec3));
  return { values: realEigenvalues as Vec3, axes: [first, second, third] };
}
