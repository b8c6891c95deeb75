// Design for manufacture: walls, draft, undercuts and trapped voids, in the file's own units.
import { groupAt } from '../geometry/arrays.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { draftFields, lowDraftFindings, undercutFindings } from '../measure/draft/fields.ts';
import { type Draft, measureDraft } from '../measure/draft/measure.ts';
import { shellKinds, shellMeasures } from '../measure/shell-kinds.ts';
import { LEAST_THICKNESS } from '../measure/thickness/assertable.ts';
import { knifeEdgeFinding, thinWallFinding } from '../measure/thickness/findings.ts';
import { knifeEdges } from '../measure/thickness/knife-edges.ts';
import { leastThickness } from '../measure/thickness/least.ts';
import { type ThinPatch, thinPatches } from '../measure/thickness/patches.ts';
import type { Reading } from '../measure/thickness/reading.ts';
import { hasSoundBodies, volumeObstacle } from '../measure/volume.ts';
import { wallSolid } from '../measure/wall-solid.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { placeOfFaces } from '../mesh/patches.ts';
import { shellFaces } from '../mesh/shells.ts';
import { confidenceOf, type Field, field } from '../report/fields.ts';
import type { Check, Finding, Severity } from '../report/report.ts';
import { formatNumber } from '../report/text.ts';

export interface Criteria {
  min_wall_thickness?: number;
  pull_direction?: Vec3;
  min_draft_deg: number;
  max_undercut_area: number;
  check_trapped_voids: boolean;
}

/** Only what the criteria ask about is measured, and nothing if the mesh is not a solid. */
export interface Manufacture {
  mesh: Mesh;
  criteria: Criteria;
  solid: Mesh | null;
  least: Reading | null;
  patches: ThinPatch[];
  draft: Draft | null;
  voids: { faces: Uint32Array; volume: number }[];
}

export async function measureManufacture(mesh: Mesh, criteria: Criteria): Promise<Manufacture> {
  if (!hasSoundBodies(mesh)) return { mesh, criteria, solid: null, least: null, patches: [], draft: null, voids: [] };
  const { min_wall_thickness: limit = 0, pull_direction, min_draft_deg } = criteria;
  const solid = await wallSolid(mesh);
  const least = limit > 0 ? leastThickness(solid) : null;
  return {
    mesh,
    criteria,
    solid,
    least,
    patches: least && least.thickness < limit ? thinPatches(solid, limit) : [],
    draft: pull_direction ? await measureDraft(mesh, pull_direction, min_draft_deg || undefined) : null,
    voids: shellKinds(solid).flatMap((kind, shell) =>
      kind === 'void'
        ? [{ faces: groupAt(shellFaces(solid), shell), volume: -shellMeasures(solid).signedVolumes[shell] }]
        : [],
    ),
  };
}

const needing =
  (parameter: string) =>
  ({ mesh, solid }: Manufacture): string =>
    solid ? `Give ${parameter}, to have it measured.` : `The mesh is not a solid: ${volumeObstacle(mesh)}.`;

/** A field of `inspect draft`, with its own tolerance and bound. */
function ofDraft(own: Field<Draft, number>): Field<Manufacture, number | null> {
  return field(own.shape, own.description, ({ draft }: Manufacture) => draft && own.value(draft), {
    limit: own.limit,
    rate: ({ draft }) => own.rate?.(draft as Draft) ?? 0,
    confidence: ({ draft }, scale) => confidenceOf(own, draft as Draft, scale),
    whyNull: needing('pull_direction'),
  });
}

export const dfmFields = {
  units: field('text', "The file's units", ({ mesh }: Manufacture) => mesh.units),
  min_wall_thickness: field(
    'length',
    'The thinnest wall; a bare number is a floor',
    ({ least }: Manufacture) => least?.thickness ?? null,
    {
      ...LEAST_THICKNESS,
      whyNull: needing('min_wall_thickness'),
    },
  ),
  undercut_area: ofDraft(draftFields.undercut_area),
  min_draft_angle: ofDraft(draftFields.min_draft_angle_deg),
  no_trapped_voids: field(
    'flag',
    'There is no sealed cavity',
    ({ solid, voids }: Manufacture) => solid && voids.length === 0,
    { whyNull: needing('a solid') },
  ),
  void_count: field('count', 'Sealed cavities', ({ solid, voids }: Manufacture) => solid && voids.length, {
    whyNull: needing('a solid'),
  }),
};

/** What failed a check is an error; the same within its limit is a warning. */
export function dfmFindings(
  { solid, criteria, least, patches, draft, voids }: Manufacture,
  checks: Check[],
): Finding[] {
  if (!solid) return [];
  const severityOf = (check: string): Severity =>
    checks.some(({ name, passed }) => name === check && !passed) ? 'error' : 'warning';
  return [
    ...patches.map((patch) => thinWallFinding(patch, criteria.min_wall_thickness ?? 0)),
    ...(least ? knifeEdges(solid).map(knifeEdgeFinding) : []),
    ...(draft ? [...undercutFindings(draft, severityOf('undercut_area')), ...lowDraftFindings(draft, 'error')] : []),
    ...voids.map(({ faces, volume }) => ({
      code: 'TRAPPED_VOID',
      severity: severityOf('no_trapped_voids'),
      message: `A sealed cavity of volume ${formatNumber(volume)}`,
      hint: 'Open it to the outside, fill it, or make the part in two halves.',
      count: faces.length,
      ...placeOfFaces(solid, faces),
    })),
  ];
}
