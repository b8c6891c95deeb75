// The report of `inspect draft`.
import { epsilonOf } from '../../mesh/bounds.ts';
import { faceCentroid, surfaceArea } from '../../mesh/faces.ts';
import { facePatches, placeOfFaces } from '../../mesh/patches.ts';
import { exact, field } from '../../report/fields.ts';
import type { Finding, Severity } from '../../report/report.ts';
import { formatNumber } from '../../report/text.ts';
import { scaleOf } from '../scale.ts';
import type { Draft } from './measure.ts';

const undercutArea = ({ undercuts }: Draft): number => undercuts.reduce((sum, { area }) => sum + area, 0);
/** Only the undercuts' own size buys slack, so that the smallest of them fails a limit of 0. */
const undercutRate = ({ undercuts }: Draft): number => undercuts.reduce((sum, { extent }) => sum + extent, 0);
/** An outline is placed to within ε, and on a steep face its shadow moves farther. */
const undercutError = (draft: Draft): number =>
  undercutRate(draft) > 0 ? epsilonOf(draft.solid) * scaleOf(draft.solid).areaRate : 0;

export const draftFields = {
  units: field('text', "The file's units", ({ solid }: Draft) => solid.units),
  pull_direction: field('detail', 'The way that the mould opens', ({ pull }: Draft) => pull),
  min_draft_angle_deg: field(
    'angle',
    'The least draft of the surface that is reached; a bare number is a floor',
    ({ least }: Draft) => least.degrees,
    {
      limit: 'floor',
      rate: ({ least, solid }) => least.error / epsilonOf(solid),
      confidence: ({ least }) => exact(2 * least.error),
    },
  ),
  min_draft_point: field('detail', 'A point with that draft', ({ solid, least }: Draft) =>
    faceCentroid(solid, least.face),
  ),
  mean_draft_angle_deg: field('angle', 'The mean draft, weighted by area', ({ mean }: Draft) => mean.degrees, {
    confidence: ({ mean }) => exact(mean.error),
  }),
  undercut_area: field('area', 'The surface that neither mould half reaches', undercutArea, {
    rate: undercutRate,
    confidence: (draft) => exact(undercutError(draft)),
  }),
  undercut_fraction: field(
    'ratio',
    'Its share of the whole surface',
    (draft: Draft) => undercutArea(draft) / surfaceArea(draft.solid),
    {
      rate: (draft) => undercutRate(draft) / surfaceArea(draft.solid),
      confidence: (draft) => exact(undercutError(draft) / surfaceArea(draft.solid)),
    },
  ),
  undercut_face_count: field('count', 'Faces that are wholly or partly undercut', ({ undercuts }: Draft) =>
    undercuts.reduce((sum, { faces }) => sum + faces.length, 0),
  ),
  area_below_threshold: field(
    'area',
    'The reached surface with less draft than min_draft_deg',
    ({ below }: Draft) => below?.area ?? null,
    {
      rate: ({ below }) => 4 * Math.sqrt(below?.area ?? 0),
      confidence: ({ below, solid }, { precision }) =>
        exact((below?.doubtfulArea ?? 0) + 2 * precision * scaleOf(solid).areaRate),
      whyNull: () => 'Give min_draft_deg, the threshold.',
    },
  ),
};

export function undercutFindings({ undercuts }: Draft, severity: Severity): Finding[] {
  return undercuts.map(({ faces, area, center, bbox_min, bbox_max }) => ({
    code: 'UNDERCUT',
    severity,
    message: `Neither mould half reaches an area of ${formatNumber(area)}`,
    hint: 'Pull along another direction, open the recess towards one half, or plan a side action for it.',
    count: faces.length,
    ...{ area, center, bbox_min, bbox_max },
  }));
}

export function lowDraftFindings({ solid, below }: Draft, severity: Severity): Finding[] {
  if (!below) return [];
  return facePatches(solid, below.faces).map((faces) => ({
    code: 'LOW_DRAFT',
    severity,
    message: `A wall has less than ${formatNumber(below.threshold)}° of draft`,
    hint: 'Taper the wall, so that it narrows towards the mould half that forms it.',
    count: faces.length,
    ...placeOfFaces(solid, faces),
  }));
}
