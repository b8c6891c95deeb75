// Checks that an edit stayed in its region, and has the height or depth that it should.
import * as z from 'zod';
import { boxAround, boxCenter, placeOf } from '../../geometry/box.ts';
import { type Vec3, vectorAt } from '../../geometry/vector.ts';
import { diagonalOf, epsilonOf } from '../../mesh/bounds.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { regionSchema } from '../../mesh/region.ts';
import { type NumberExpectation, parseNumberExpectation, parseTolerance } from '../../report/expectations.ts';
import { judgeNumber } from '../../report/judge.ts';
import type { Check, Confidence, Finding } from '../../report/report.ts';
import { formatNumber } from '../../report/text.ts';
import { farthestOf, type Interval } from '../distance/hausdorff.ts';
import { wholeSide } from '../distance/sides.ts';
import { checkInterval } from '../distance/verdicts.ts';
import { scaleOf } from '../scale.ts';
import { type Change, changeFindings, type LocatedChange } from './changes.ts';
import { outwardShare } from './displacement.ts';
import { offsetsFrom } from './offsets.ts';
import { findPatches } from './patches.ts';
import { meshOfPolygons } from './scraps.ts';
import { type Sorted, Zone } from './zone.ts';

const length = (key: string) =>
  z
    .unknown()
    .transform((value) => parseNumberExpectation(`localized.${key}`, value, 'length'))
    .optional();

export const localizedSchema = z.strictObject({
  region: regionSchema,
  change_threshold: z.number().positive().optional(),
  max_unchanged_deviation: length('max_unchanged_deviation'),
  emboss_height: length('emboss_height'),
  pocket_depth: length('pocket_depth'),
  tolerance: z.unknown().optional(),
});

export type LocalizedRequest = z.output<typeof localizedSchema>;

export interface LocalizedStats {
  region_vertex_count: number;
  changed_vertex_count: number;
  inside_max_displacement: number;
  outside_max_displacement: number;
  changed_region_bounds: [Vec3, Vec3] | null;
  changed_region_centroid: Vec3 | null;
  signed_displacement: {
    peak: number;
    mean: number;
    max_outward: number;
    max_inward: number;
    outward_fraction: number | null;
  };
}

export interface Localized {
  stats: LocalizedStats;
  checks: Check[];
  findings: Finding[];
}

const NOTHING: Interval = { lower: 0, upper: 0, witness: null };

/** How far the part of a patch that is outside the region moved, and where that part is. */
function leakOf([old, made]: Sorted[], before: Mesh, after: Mesh, limit: number): Interval & { corners: number[] } {
  const [gone, come] = [old, made].map(({ outside }) => meshOfPolygons(outside, before));
  const sides = [gone && wholeSide(gone, after), come && wholeSide(come, before)].filter((side) => side !== null);
  const interval = sides.length > 0 ? farthestOf(sides, { precision: epsilonOf(before, after), limit }) : NOTHING;
  return { ...interval, corners: [...old.outside, ...made.outside].flat(2) };
}

/** The most that `max_unchanged_deviation` allows. It is a ceiling, so only a tolerance of its own adds to it. */
function ceilingOf({ expected, max, abs_tol = 0, rel_tol = 0 }: NumberExpectation): number {
  const limit = Number(expected ?? max ?? Infinity);
  return limit + Math.max(abs_tol, rel_tol && rel_tol * limit);
}

function statsOf(
  zone: Zone,
  before: Mesh,
  inside: Change[],
  made: Vec3[],
  outside: number,
  threshold: number,
): LocalizedStats {
  const inRegion = new Set<number>();
  for (const face of zone.selection.faces)
    for (const vertex of before.indices.subarray(3 * face, 3 * face + 3))
      if (zone.selection.contains(face, vectorAt(before.positions, vertex))) inRegion.add(vertex);
  const offsetAt = offsetsFrom(before, true);
  const corners = new Map(made.map((corner) => [corner.join(), corner]));
  const offsets = [...corners.values()].map((corner) => offsetAt(...corner)).filter((x) => Math.abs(x) > threshold);
  const heights = inside.map(({ height }) => height);
  const outward = heights.reduce((most, height) => Math.max(most, height), 0);
  const inward = heights.reduce((most, height) => Math.min(most, height), 0);
  const areas = inside.map(({ area }) => area);
  const box =
    inside.length > 0 ? boxAround(inside.flatMap(({ bbox_min, bbox_max }) => [...bbox_min, ...bbox_max])) : null;
  const area = areas.reduce((sum, each) => sum + each, 0);
  return {
    region_vertex_count: inRegion.size,
    changed_vertex_count: offsets.length,
    inside_max_displacement: Math.max(outward, -inward),
    outside_max_displacement: outside,
    changed_region_bounds: box && [box.min, box.max],
    changed_region_centroid: box && (inside.length === 1 ? inside[0].center : boxCenter(box)),
    signed_displacement: {
      peak: outward >= -inward ? outward : inward,
      mean: heights.reduce((sum, height, i) => sum + (height * areas[i]) / area, 0),
      max_outward: outward,
      max_inward: inward,
      outward_fraction: outwardShare(heights, 0, areas),
    },
  };
}

export async function checkLocalized(
  before: Mesh,
  after: Mesh,
  changes: LocatedChange[],
  request: LocalizedRequest,
): Promise<Localized> {
  const scale = scaleOf(before, after);
  const { epsilon } = scale;
  const tolerance = parseTolerance('localized.tolerance', request.tolerance);
  const threshold = request.change_threshold ?? 1e-4 * diagonalOf(before);
  const zone = await Zone.of(request.region, before, after);

  const limit = ceilingOf(request.max_unchanged_deviation ?? { expected: threshold });
  const sorted = findPatches(before, after, epsilon).map((patch) => zone.sort(patch));
  const leaks = sorted.map((each) => leakOf(each, before, after, limit + epsilon));
  const [lower, upper] = (['lower', 'upper'] as const).map((end) =>
    leaks.reduce((most, leak) => Math.max(most, leak[end]), 0),
  );
  const checks = [checkInterval('max_unchanged_deviation', { lower, upper }, limit, epsilon)];
  const findings: Finding[] = leaks
    .filter((leak) => leak.upper > limit + epsilon)
    .map(({ lower, corners }) => ({
      code: 'CHANGE_OUTSIDE_REGION',
      severity: 'error',
      message: `The surface moved by ${formatNumber(lower)} outside the region`,
      hint: 'Undo the change there, or widen the region if it was meant.',
      count: 1,
      ...placeOf(boxAround(corners)),
    }));

  const inside = changes.filter(({ height, skins }) => {
    const skin = skins.old ?? skins.made;
    return Math.abs(height) > threshold && skin && zone.holdsSomeOf(skin);
  });
  const confidence: Confidence = { tier: 'exact', error_abs: epsilon, basis: 'bounded search' };
  // Every feature in the region has to be right, not only the tallest.
  for (const [name, sign] of [
    ['emboss_height', 1],
    ['pocket_depth', -1],
  ] as const) {
    const asked = request[name];
    if (!asked) continue;
    const judge = (actual: number): Check =>
      judgeNumber(name, 'length', asked, { actual, rounding: epsilon, confidence }, { scale, tolerance });
    const features = inside.filter(({ height }) => sign * height > 0);
    const wrong = features.filter(({ height }) => !judge(sign * height).passed);
    const [shown] = [...wrong, ...features];
    const check = judge(shown ? sign * shown.height : 0);
    const caveats = [`No material was ${sign > 0 ? 'added' : 'removed'} in the region.`];
    checks.push(shown || check.passed ? check : { ...check, caveats });
    findings.push(
      ...changeFindings(wrong, `WRONG_${name.toUpperCase()}`, 'Check the dimension that drives this feature.'),
    );
  }
  const made = sorted.flatMap(([, { inside }]) => inside.flat());
  return { stats: statsOf(zone, before, inside, made, lower, threshold), checks, findings };
}
