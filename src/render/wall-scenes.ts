// Pictures of thickness and of draft.

import { midpoint, type Vec3 } from '../geometry/vector.ts';
import { type Draft, degreesOf } from '../measure/draft/measure.ts';
import type { Walls } from '../measure/thickness/fields.ts';
import { thicknessPainter } from '../measure/thickness/painter.ts';
import type { ThinPatch } from '../measure/thickness/patches.ts';
import type { Selection } from '../mesh/region.ts';
import type { Finding } from '../report/report.ts';
import { brief, formatNumber } from '../report/text.ts';
import { closeUpOf } from './defect-scene.ts';
import type { Mark, Scene } from './scene.ts';

/** The draft at which the heatmap is fully green, unless the threshold calls for more. */
const AMPLE_DRAFT_DEGREES = 5;

/** Convex polygons as a mark's triangles, and those of two points as its segments. None if there are none. */
function polygonMarks(label: string, polygons: Vec3[][]): Mark[] {
  const triangles = polygons.flatMap((polygon) =>
    polygon.slice(2).flatMap((corner, i) => [...polygon[0], ...polygon[i + 1], ...corner]),
  );
  const segments = polygons.filter((polygon) => polygon.length === 2).flat(2);
  return polygons.length > 0 ? [{ label, color: 'magenta', triangles, segments }] : [];
}

export function thinMarks(patches: ThinPatch[], limit: number): Mark[] {
  return polygonMarks(
    `under ${formatNumber(limit)} thick`,
    patches.flatMap(({ outlines }) => outlines),
  );
}

export function undercutMarks({ undercuts }: Draft): Mark[] {
  return polygonMarks(
    'undercut',
    undercuts.flatMap(({ cells }) => cells),
  );
}

export function thicknessScene(walls: Walls, selection?: Selection): Scene {
  const { solid, least, spread, limit, patches, knifeEdges } = walls;

  const marks = thinMarks(patches, limit ?? 0);
  if (knifeEdges.length > 0)
    marks.push({
      label: 'knife edge',
      color: 'purple',
      segments: knifeEdges.flatMap(({ segments }) => segments.flat(2)),
    });
  if (least) {
    const callouts = [{ at: midpoint(...least.points), text: String(brief(least.thickness)) }];
    marks.push({ label: 'thinnest', color: 'blue', segments: least.points.flat(), points: least.points, callouts });
  }
  // From 0 to the median, so that a uniform wall is green and only what is thinner stands out.
  const max = Math.max(spread.median?.value ?? 0, 2 * (limit ?? 0));
  const thicknessAt = thicknessPainter(solid, max);
  const valueAt: typeof thicknessAt = (face, x, y, z) =>
    selection && !selection.contains(face, [x, y, z]) ? Number.NaN : thicknessAt(face, x, y, z);
  const [worst] = patches;
  return {
    layers: [{ mesh: solid, valueAt, marks }],
    legend: max > 0 ? { label: 'thickness', min: 0, max, ramp: 'margin', blank: 'no wall measured' } : undefined,
    closeUp: worst && { box: { min: worst.bbox_min, max: worst.bbox_max } },
  };
}

export function draftScene(draft: Draft, findings: Finding[]): Scene {
  const { solid, leaning, below } = draft;
  return {
    layers: [{ mesh: solid, valueAt: (face) => degreesOf(leaning.sines[face]), marks: undercutMarks(draft) }],
    legend: {
      label: 'draft (°)',
      min: 0,
      max: below?.threshold ? 2 * below.threshold : AMPLE_DRAFT_DEGREES,
      ramp: 'margin',
    },
    closeUp: closeUpOf(findings.filter(({ code }) => code === 'UNDERCUT')),
  };
}
