import { placeOf } from '../../geometry/box.ts';
import { transformPoint } from '../../geometry/transform.ts';
import { distance, type Vec3 } from '../../geometry/vector.ts';
import { unitMismatchFindings } from '../../load/unit-mismatch.ts';
import { diagonalOf } from '../../mesh/bounds.ts';
import { subMesh } from '../../mesh/copies.ts';
import { surfaceArea } from '../../mesh/faces.ts';
import { faceCount, type Mesh } from '../../mesh/mesh.ts';
import { placeOfFaces } from '../../mesh/patches.ts';
import { shellsOf } from '../../mesh/shells.ts';
import { MeshcheckError } from '../../report/errors.ts';
import type { Finding } from '../../report/report.ts';
import { formatNumber, formatVector, plural } from '../../report/text.ts';
import { uniteBodies } from '../../solid/boolean.ts';
import { surfacesAgree } from '../distance/hausdorff.ts';
import { massOf } from '../mass.ts';
import { shellMeasures } from '../shell-kinds.ts';
import { hasVolume } from '../volume.ts';
import { copiesOf, type Instances, matchInstances, motionsOf } from './instances.ts';
import type { ArrayPattern } from './pattern.ts';

export interface ArrayMatch extends Instances {
  /** The bodies of the result over those of the base; the pattern's count if the copies are fused. */
  count: number;
  /** The copies overlap, and the result is their union. */
  isFused: boolean;
}

const MOST_FACES = 10_000_000;
/** Past this many findings of a kind, the rest say nothing new. */
const MOST_FINDINGS = 50;

export const offsetOf = ({ expected, actual }: Instances['instances'][0]): number =>
  actual ? distance(expected, actual) : 0;

/** Whether a result with too few bodies is what uniting the copies gives. */
async function isUnionOfCopies(result: Mesh, base: Mesh, pattern: ArrayPattern, tolerance: number): Promise<boolean> {
  const motions = motionsOf(base, pattern);
  const { centroid } = massOf(base);
  const canMeet = motions
    .slice(1)
    .some((motion) => distance(transformPoint(motion, centroid), centroid) <= 2 * diagonalOf(base));
  // A result whose bodies are no larger than the base's has lost copies, not fused them.
  const largestOf = (mesh: Mesh): number => shellMeasures(mesh).signedVolumes.reduce((a, b) => Math.max(a, b), 0);
  const hasGrown = largestOf(result) > largestOf(base) + tolerance * surfaceArea(base);
  if (!canMeet || !hasGrown || !hasVolume(base)) return false;
  const union = await uniteBodies(copiesOf(base, motions));
  return shellsOf(union).count === shellsOf(result).count && surfacesAgree(result, union, tolerance);
}

export async function matchArray(
  result: Mesh,
  base: Mesh,
  pattern: ArrayPattern,
  tolerance: number,
): Promise<ArrayMatch> {
  if (faceCount(base) * pattern.count > MOST_FACES)
    throw new MeshcheckError(
      'MESH_TOO_LARGE',
      `${pattern.count} copies of ${base.source.name} would have over ${MOST_FACES} faces.`,
      'Check the count, and that the array comes before the base.',
    );
  const count = shellsOf(result).count / shellsOf(base).count;
  if (count >= pattern.count || !(await isUnionOfCopies(result, base, pattern, tolerance)))
    return { ...matchInstances(result, base, pattern, tolerance), count, isFused: false };
  const instances = motionsOf(base, pattern)
    .map((motion) => transformPoint(motion, massOf(base).centroid))
    .map((place) => ({ expected: place, actual: place, faces: [], isCongruent: true }));
  return { instances, strays: [], count: pattern.count, isFused: true };
}

export function arrayFindings(
  result: Mesh,
  base: Mesh,
  { instances, strays }: ArrayMatch,
  pattern: ArrayPattern,
  tolerance: number,
): Finding[] {
  const at = (point: Vec3) => placeOf({ min: point, max: point });
  const error = { severity: 'error', count: 1 } as const;
  const numbered = instances.map((instance, index) => ({ ...instance, name: `Copy ${index}` }));
  const first = <Item>(items: Item[]): Item[] => items.slice(0, MOST_FINDINGS);
  const misplaced = numbered.filter((each) => each.isCongruent && offsetOf(each) > tolerance);
  const facing = pattern.kind === 'polar' ? ' If the copies are meant not to turn, give "rotate": false.' : '';
  const unlike = instances.find(({ isCongruent }) => !isCongruent);
  return [
    ...(unlike ? unitMismatchFindings(subMesh(result, unlike.faces), base) : []),
    ...first(numbered.filter(({ actual }) => !actual)).map(({ name, expected }) => ({
      code: 'MISSING_INSTANCE',
      message: `${name} is missing`,
      hint: 'Check the count. Copies that are fused must match the union of the pattern.',
      ...error,
      ...at(expected),
    })),
    ...first(strays).map((faces) => ({
      code: 'EXTRA_BODY',
      message: `A body of ${plural(faces.length, 'face')} is no part of the pattern`,
      hint: 'Remove it, or raise the count.',
      ...error,
      ...placeOfFaces(result, faces),
    })),
    ...first(numbered.filter(({ isCongruent }) => !isCongruent)).map(({ name, faces, flaw }) => ({
      code: 'INSTANCE_DIFFERS',
      message: `${name} differs from the base in shape or facing`,
      hint: `Make it again from the base.${facing}`,
      ...error,
      ...placeOfFaces(result, faces),
      center: flaw,
    })),
    ...first(misplaced.sort((a, b) => offsetOf(b) - offsetOf(a))).map((instance) => ({
      code: 'INSTANCE_MISPLACED',
      message: `${instance.name} is ${formatNumber(offsetOf(instance))} from its place, ${formatVector(instance.expected)}`,
      hint: 'Check the step or angle. The base must stand where copy 0 does.',
      ...error,
      ...placeOfFaces(result, instance.faces),
    })),
  ];
}
