import { diagonalOf, epsilonOf, roundingAllowance } from '../mesh/bounds.ts';
import { faceCount, type Mesh } from '../mesh/mesh.ts';
import type { Operation } from '../solid/boolean.ts';
import { surfacesAgree } from './distance/hausdorff.ts';
import { NO_REMAINDER, type Remainder, remainderOf } from './pieces.ts';

/** The result's ε and the coarser operand's. A cutter far larger than the part buys no slack by its size. */
export function booleanEpsilon(a: Mesh, b: Mesh, result: Mesh): number {
  const allowances = [a, b].map((mesh) => roundingAllowance(Math.min(diagonalOf(mesh), diagonalOf(result)), mesh.step));
  return epsilonOf(result) + Math.max(...allowances);
}

/** The least and the most that an operation on solids of these volumes can give. */
export function volumeBounds(operation: Operation, a: number, b: number): { min: number; max: number } {
  if (operation === 'union') return { min: Math.max(a, b), max: a + b };
  return operation === 'difference' ? { min: Math.max(a - b, 0), max: a } : { min: 0, max: Math.min(a, b) };
}

/** What the given solid lacks of the true one, and has beyond it. */
export async function compareWithTruth(
  truth: Mesh,
  given: Mesh,
  epsilon: number,
): Promise<{ missing: Remainder; extra: Remainder }> {
  // Booleans of surfaces that nearly coincide are the kernel's slowest, and a right result needs none.
  if (faceCount(truth) > 0 && surfacesAgree(truth, given, epsilon / 2))
    return { missing: NO_REMAINDER, extra: NO_REMAINDER };
  return {
    missing: await remainderOf('difference', truth, given, epsilon),
    extra: await remainderOf('difference', given, truth, epsilon),
  };
}
