// Named properties that an operation should have kept.
import * as z from 'zod';
import { diagonalOf, epsilonOf } from '../../mesh/bounds.ts';
import { isWatertight } from '../../mesh/edges.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { checkEqual, checkNear, checkRange, undecided } from '../../report/checks.ts';
import { confidenceOf, exact } from '../../report/fields.ts';
import { crossingsOf } from '../crossing.ts';
import { DEFECTS, type Defect, VOLUME_DEFECTS } from '../defects.ts';
import { checkDistance, type Verdict } from '../distance/verdicts.ts';
import { massOf } from '../mass.ts';
import { meshFields } from '../mesh-fields.ts';
import { scaleOf } from '../scale.ts';
import { eulerNumber, genusOf } from '../topology.ts';
import { countShells, hasVolume, volumeObstacle } from '../volume.ts';
import { changeFindings, findChanges, volumeOfKind } from './changes.ts';
import { hasMostlyMoved } from './offsets.ts';

const NAMES = [
  'preserves_watertight',
  'non_self_intersecting',
  'conserves_volume',
  'preserves_genus',
  'preserves_euler',
  'no_new_defects',
  'centroid_fixed',
  'monotonic_offset',
  'bounded_hausdorff',
] as const;
type Name = (typeof NAMES)[number];

/** The options that each property takes. */
const TAKERS: Record<string, Name[]> = {
  max_distance: ['bounded_hausdorff'],
  direction: ['monotonic_offset'],
};

const slack = z.number().nonnegative().nullish();
const property = z
  .strictObject({
    name: z.enum(NAMES),
    tolerance: z.strictObject({ relative: slack, absolute: slack }).nullish(),
    max_distance: slack,
    direction: z.enum(['outward', 'inward']).nullish(),
  })
  .superRefine((given, issues) => {
    if (given.name === 'bounded_hausdorff' && typeof given.max_distance !== 'number')
      issues.addIssue('bounded_hausdorff needs max_distance');
    for (const [option, takers] of Object.entries(TAKERS))
      if ((given[option as keyof typeof given] ?? null) !== null && !takers.includes(given.name))
        issues.addIssue(`${option} applies only to ${takers.join(', ')}`);
  });

export const propertiesSchema = z
  .array(
    z
      .union([z.string(), z.looseObject({})])
      .transform((each): unknown => (typeof each === 'string' ? { name: each.toLowerCase() } : each))
      .pipe(property),
  )
  .min(1, 'Name at least one property')
  .describe(`Names, or {name, tolerance: {relative, absolute}, max_distance, direction}: ${NAMES.join(', ')}`);

export type Property = z.output<typeof property>;

export const needsReference = ({ name }: Property): boolean =>
  name !== 'preserves_watertight' && name !== 'non_self_intersecting';

/** A verdict, and the defects of the mesh that are behind it if it fails. */
type Outcome = Partial<Verdict> & Pick<Verdict, 'check'> & { defects?: Defect[] };
type Test = (mesh: Mesh, reference: Mesh, property: Property) => Outcome | Promise<Outcome>;

const slackOf = ({ tolerance }: Property, size: number): number =>
  Math.max(tolerance?.absolute ?? 0, (tolerance?.relative ?? 0) * size);

function withoutVolume(name: Name, expected: unknown, meshes: Mesh[]): Outcome {
  const unsound = meshes.find((mesh) => !hasVolume(mesh)) ?? meshes[0];
  const reason = `${unsound.source.name} has no volume: ${volumeObstacle(unsound)}.`;
  return { check: undecided(name, expected, reason), defects: VOLUME_DEFECTS };
}

/** What rounding could do to a change of volume. Where the change is local, only the surface there counts. */
async function volumeRounding(mesh: Mesh, reference: Mesh, gain: number): Promise<number> {
  const { epsilon, precision, volumeRate } = scaleOf(reference, mesh);
  const isInDoubt = Math.abs(gain) <= epsilon * volumeRate && Math.abs(gain) > precision * volumeRate;
  if (!isInDoubt || hasMostlyMoved(reference, mesh, epsilon)) return epsilon * volumeRate;
  const changes = await findChanges(reference, mesh, epsilon);
  const local = (volumeOfKind(changes, 'added') ?? 0) - (volumeOfKind(changes, 'removed') ?? 0);
  return Math.abs(gain - local) + epsilon * changes.list.reduce((sum, { area }) => sum + area, precision ** 2);
}

/** Slivers and faces that only touch are left out, since any sound cut may add them. */
const COUNTS: [name: string, count: (mesh: Mesh) => unknown, defect?: Defect][] = [
  ['boundary_edge_count', meshFields.boundary_edge_count.value, DEFECTS.openEdges],
  ['non_manifold_edge_count', meshFields.non_manifold_edge_count.value, DEFECTS.nonManifoldEdges],
  ['degenerate_face_count', meshFields.degenerate_face_count.value, DEFECTS.degenerateFaces],
  ['duplicate_face_count', meshFields.duplicate_face_count.value, DEFECTS.duplicateFaces],
  ['unreferenced_vertex_count', meshFields.unreferenced_vertex_count.value],
  ['flipped_face_count', meshFields.flipped_face_count.value, DEFECTS.flippedFaces],
  ['crossing_face_count', meshFields.crossing_face_count.value, DEFECTS.crossingFaces],
  ['inverted_body_count', meshFields.inverted_body_count.value, DEFECTS.invertedBodies],
  ['nested_body_count', (mesh) => countShells(mesh, 'nested'), DEFECTS.nestedBodies],
];

const OPENINGS = [DEFECTS.openEdges, DEFECTS.nonManifoldEdges];

const TESTS: Record<Name, Test> = {
  preserves_watertight: (mesh, _, { name }) => ({
    check: checkEqual(name, true, isWatertight(mesh)),
    defects: OPENINGS,
  }),

  non_self_intersecting: (mesh, _, { name }) => ({
    check: checkEqual(name, 0, crossingsOf(mesh).faces.length),
    defects: [DEFECTS.crossingFaces],
  }),

  async conserves_volume(mesh, reference, property) {
    const [actual, expected] = [mesh, reference].map((each) => massOf(each).signedVolume);
    if (!hasVolume(mesh) || !hasVolume(reference)) return withoutVolume(property.name, expected, [mesh, reference]);
    const confidence = await confidenceOf(meshFields.volume, mesh, scaleOf(mesh, reference));
    const reading = { actual, rounding: await volumeRounding(mesh, reference, actual - expected), confidence };
    return { check: checkNear(property.name, expected, reading, slackOf(property, expected)) };
  },

  preserves_genus(mesh, reference, { name }) {
    const [actual, expected] = [mesh, reference].map(genusOf);
    if (actual !== null && expected !== null) return { check: checkEqual(name, expected, actual) };
    const reason = `${(actual === null ? mesh : reference).source.name} is not watertight, so it has no genus.`;
    return { check: undecided(name, expected, reason), defects: OPENINGS };
  },

  preserves_euler: (mesh, reference, { name }) => ({
    check: checkEqual(name, eulerNumber(reference), eulerNumber(mesh)),
  }),

  no_new_defects(mesh, reference, { name }) {
    const risen = COUNTS.map(([label, count, defect]) => ({
      label,
      defect,
      was: Number(count(reference)),
      is: Number(count(mesh)),
    })).filter(({ was, is }) => is > was);
    const caveats = risen.map(({ label, was, is }) => `${label} rose from ${was} to ${is}.`);
    const check = checkEqual(
      name,
      0,
      risen.reduce((sum, { was, is }) => sum + is - was, 0),
    );
    return {
      check: check.passed ? check : { ...check, caveats },
      defects: risen.flatMap(({ defect }) => defect ?? []),
    };
  },

  async centroid_fixed(mesh, reference, property) {
    const scale = scaleOf(mesh, reference);
    const confidence = await confidenceOf(meshFields.centroid, mesh, scale);
    const reading = { actual: massOf(mesh).centroid, rounding: scale.epsilon, confidence };
    return {
      check: checkNear(property.name, massOf(reference).centroid, reading, slackOf(property, diagonalOf(reference))),
    };
  },

  async monotonic_offset(mesh, reference, property) {
    const kind = property.direction === 'inward' ? 'added' : 'removed';
    const changes = await findChanges(reference, mesh, epsilonOf(mesh, reference));
    if (changes.whyNoVolumes) return withoutVolume(property.name, { max: 0 }, [mesh, reference]);
    const wrong = changes.list.filter((change) => change.kind === kind);
    const error = 2 * scaleOf(mesh, reference).precision * wrong.reduce((sum, { area }) => sum + area, 0);
    // Rounding is already left out of the changes, so any at all fails.
    const reading = { actual: volumeOfKind(changes, kind), rounding: 0, confidence: exact(error) };
    const check = checkRange(property.name, { max: 0 }, reading, slackOf(property, massOf(reference).signedVolume));
    const hint = `The operation should only ${kind === 'added' ? 'remove' : 'add'} material.`;
    return { check, findings: changeFindings(wrong, `MATERIAL_${kind.toUpperCase()}`, hint) };
  },

  bounded_hausdorff(mesh, reference, property) {
    const limit = property.max_distance ?? 0;
    return checkDistance(property.name, reference, mesh, limit + slackOf(property, limit));
  },
};

/** Judges one property. A failure comes with its findings, and with the defects that a picture should mark. */
export async function checkProperty(property: Property, mesh: Mesh, reference: Mesh): Promise<Required<Outcome>> {
  const { check, findings = [], defects = [] } = await TESTS[property.name](mesh, reference, property);
  if (check.passed) return { check, findings: [], defects: [] };
  return { check, findings, defects };
}
