import { type Box, boxAround, boxDiagonal } from '../geometry/box.ts';
import { subtract, type Vec3 } from '../geometry/vector.ts';
import { derived, type Mesh } from './mesh.ts';

export const boundsOf = derived((mesh): Box => boxAround(mesh.positions));

export const extentsOf = (mesh: Mesh): Vec3 => subtract(boundsOf(mesh).max, boundsOf(mesh).min);

/** D */
export const diagonalOf = (mesh: Mesh): number => boxDiagonal(boundsOf(mesh));

export const largestCoordinate = ({ min, max }: Box): number => Math.max(...[...min, ...max].map(Math.abs));

/** The gap between neighbouring float32 numbers of this size. */
export function float32Step(magnitude: number): number {
  return 2 ** (Math.floor(Math.log2(magnitude)) - 23);
}

export function roundingAllowance(diagonal: number, step: number): number {
  return Math.min(1e-5 * diagonal + step, 1e-3 * diagonal);
}

/** ε: the distance that counts as rounding. For several meshes, the sum. */
export function epsilonOf(...meshes: Mesh[]): number {
  return meshes.reduce((sum, mesh) => sum + roundingAllowance(diagonalOf(mesh), mesh.step), 0);
}

/** How far storing and summing may have moved a point: far less than ε, which also forgives the exporter. */
export function precisionOf(...meshes: Mesh[]): number {
  return meshes.reduce((sum, mesh) => sum + mesh.step + 1e-12 * largestCoordinate(boundsOf(mesh)), 0);
}
