import { diagonalOf } from '../mesh/bounds.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Finding } from '../report/report.ts';
import { formatNumber } from '../report/text.ts';

const MIX_UPS = [
  { ratio: 25.4, larger: 'mm', smaller: 'in' },
  { ratio: 1000, larger: 'mm', smaller: 'm' },
];
/** The two need not be quite the same part. */
const RATIO_TOLERANCE = 0.1;

/** A finding if two meshes, as loaded together, differ in size as one part would in two units. */
export function unitMismatchFindings(a: Mesh, b: Mesh): Finding[] {
  const isFirstLarger = diagonalOf(a) > diagonalOf(b);
  const [large, small] = isFirstLarger ? [a, b] : [b, a];
  const ratio = diagonalOf(large) / diagonalOf(small);
  const mixUp = MIX_UPS.find((each) => Math.abs(ratio / each.ratio - 1) <= RATIO_TOLERANCE);
  if (!mixUp) return [];
  const { larger, smaller } = mixUp;
  return [
    {
      code: 'UNIT_MISMATCH',
      severity: 'warning',
      message: `${large.source.name} is ${formatNumber(ratio)} times the size of ${small.source.name}, as if one were in ${larger} and the other in ${smaller}`,
      hint: `Export both in the same units, or say what each is in: --units ${isFirstLarger ? [larger, smaller] : [smaller, larger]}.`,
      count: 1,
    },
  ];
}
