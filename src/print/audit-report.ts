// An audit as a report.

import { indicesOf } from '../geometry/arrays.ts';
import { boxAround } from '../geometry/box.ts';
import { scaleOf } from '../measure/scale.ts';
import { boundsOf, precisionOf } from '../mesh/bounds.ts';
import { edgesOf, isWatertight } from '../mesh/edges.ts';
import { faceIsDegenerate, surfaceArea } from '../mesh/faces.ts';
import { faceCount, vertexCount } from '../mesh/mesh.ts';
import { buildReport, type MeasuredReport } from '../report/build.ts';
import { checkEqual } from '../report/checks.ts';
import type { Expectations } from '../report/expectations.ts';
import { defaultConfidence, exact, field, type Scale } from '../report/fields.ts';
import { type Check, COUNTED, type Confidence, worstFirst } from '../report/report.ts';
import { formatSize, plural } from '../report/text.ts';
import { type Audit, errorsIn, type ItemAudit } from './audit.ts';
import { piecesOf } from './pieces.ts';
import { type Code, ERROR_CODES, flaw, isError, type PrintFinding, RULES, ruleOf, scoreOf } from './rules.ts';
import { type Support, sumOf } from './support.ts';

/** Sizes and volumes are given to three decimals, so they may be off by this much more. */
const DECIMAL_ROUNDING = 0.0005;
const toDecimals = (value: number): number => Number(value.toFixed(3));

type BoundingBox = Record<'width_x' | 'depth_y' | 'height_z' | 'min_z' | 'max_z', number>;

function boxOf(items: ItemAudit[]): BoundingBox {
  const { min, max } = boxAround(items.flatMap(({ mesh }) => [...boundsOf(mesh).min, ...boundsOf(mesh).max]));
  const [width_x, depth_y, height_z] = max.map((high, axis) => toDecimals(high - min[axis]));
  return { width_x, depth_y, height_z, min_z: toDecimals(min[2]), max_z: toDecimals(max[2]) };
}

const volumeIn = (items: ItemAudit[]): number => sumOf(items, ({ volume }) => volume);
const areSolid = (items: ItemAudit[]): boolean => items.every(({ support }) => support);
const volumeError = ({ mesh }: Audit): number => 2 * precisionOf(mesh) * surfaceArea(mesh);

function supportTotal({ items }: Audit, value: (support: Support) => number): number | null {
  return areSolid(items) ? sumOf(items, ({ support }) => (support ? value(support) : 0)) : null;
}

function findingsIn({ items }: Audit): PrintFinding[] {
  return items.flatMap(({ flaws }, item) =>
    flaws.map(({ finding }) => (items.length > 1 ? { ...finding, item } : finding)),
  );
}

/** The findings of each error, the worst first. */
function findingsByError(audit: Audit): [Code, PrintFinding[]][] {
  const findings = findingsIn(audit);
  return errorsIn(audit.items).map((code) => [
    code,
    worstFirst(findings.filter((each) => each.code === code)) as PrintFinding[],
  ]);
}

function critiqueOf([code, findings]: [Code, PrintFinding[]]): string {
  const others = findings.length > 1 ? ` (and ${plural(findings.length - 1, 'more place')})` : '';
  return `${ruleOf(code).prefix ?? code}: ${findings[0].message}${others}.`;
}

function overhangConfidence(audit: Audit, scale: Scale): Confidence {
  const sampled = supportTotal(audit, ({ overhangAreaError }) => overhangAreaError);
  const rounding = defaultConfidence('area', scale);
  return sampled
    ? { tier: 'sampled', error_abs: sampled + rounding.error_abs, basis: 'share that is bridged' }
    : rounding;
}

function itemSummary(item: ItemAudit, id: number) {
  const errors = errorsIn([item]);
  return {
    id,
    name: item.name,
    approved: errors.length === 0,
    critic_score: scoreOf(errors),
    errors,
    triangle_count: faceCount(item.mesh),
    watertight: isWatertight(item.mesh),
    shell_count: piecesOf(item.mesh).length,
    bounding_box_mm: boxOf([item]),
    volume_mm3: toDecimals(item.volume),
  };
}

const BOX_SHAPE = {
  group: { width_x: 'length', depth_y: 'length', height_z: 'length', min_z: 'length', max_z: 'length' },
} as const;
const NO_SOLID = { whyNull: () => 'The mesh is not a solid.' };

export const auditFields = {
  file: field('text', "The file's name", ({ mesh }: Audit) => mesh.source.name),
  path: field('text', 'Its absolute path', ({ mesh }: Audit): string | null => mesh.source.files[0] ?? null),
  approved: field('flag', 'There is no error', ({ items }: Audit) => errorsIn(items).length === 0),
  critic_score: field('ratio', '10 less the penalty of each error', ({ items }: Audit) => scoreOf(errorsIn(items)), {
    limit: 'floor',
    rate: () => 0,
    confidence: () => COUNTED,
  }),
  errors: field('detail', 'The codes of the errors', ({ items }: Audit) => errorsIn(items)),
  warnings: field('detail', 'The codes of the warnings', (audit: Audit) => {
    const found = new Set(findingsIn(audit).map(({ code }) => code));
    return (Object.keys(RULES) as Code[]).filter((code) => found.has(code) && !isError(code));
  }),
  critiques: field('detail', 'A sentence for each error', (audit: Audit) => findingsByError(audit).map(critiqueOf)),
  repair_hints: field('detail', 'What to do about each error', (audit: Audit) =>
    findingsByError(audit).map(([code, [{ hint }]]) => `${code}: ${hint}`),
  ),
  triangle_count: field('count', 'Triangles', ({ mesh }: Audit) => faceCount(mesh)),
  vertex_count: field('count', 'Welded vertices', ({ mesh }: Audit) => vertexCount(mesh)),
  watertight: field('flag', 'Every edge has two faces', ({ items }: Audit) =>
    items.every(({ mesh }) => isWatertight(mesh)),
  ),
  non_manifold_edge_count: field('count', 'Edges with one face, or more than two', ({ items }: Audit) =>
    sumOf(items, ({ mesh }) => edgesOf(mesh).boundary.length + edgesOf(mesh).nonManifold.length),
  ),
  shell_count: field('count', 'Loose pieces', ({ items }: Audit) => sumOf(items, ({ mesh }) => piecesOf(mesh).length)),
  degenerate_triangle_count: field('count', 'Triangles with no area, needed or not', ({ items }: Audit) =>
    sumOf(items, ({ mesh }) => indicesOf(faceIsDegenerate(mesh)).length),
  ),
  bounding_box_mm: field(BOX_SHAPE, 'Its size, and its lowest and highest z', ({ items }: Audit) => boxOf(items), {
    confidence: (_, scale) => exact(2 * scale.precision + DECIMAL_ROUNDING),
  }),
  build_volume_fit: field(
    'flag',
    'Every item fits the printer',
    ({ items, limits }: Audit) => limits.buildVolume && !errorsIn(items).includes('EXCEEDS_BUILD_VOLUME'),
    { whyNull: () => 'No printer or build volume was given.' },
  ),
  volume_mm3: field(
    'volume',
    'Of the material; signed, where it is no solid',
    ({ items }: Audit) => toDecimals(volumeIn(items)),
    {
      confidence: (audit) =>
        areSolid(audit.items)
          ? exact(volumeError(audit) + DECIMAL_ROUNDING)
          : { tier: 'estimated', error_abs: scaleOf(audit.mesh).diagonal ** 3, basis: 'not a solid' },
    },
  ),
  mass_g: field(
    'ratio',
    'Its mass if printed solid',
    ({ items, limits: { density } }: Audit) => (density && areSolid(items) ? (density * volumeIn(items)) / 1000 : null),
    {
      rate: ({ mesh, limits }) => ((limits.density ?? 0) * surfaceArea(mesh)) / 1000,
      whyNull: () => 'It needs a solid, and a density or a printer.',
    },
  ),
  overhang_area_mm2: field(
    'area',
    'Surface that needs support',
    (audit: Audit) => supportTotal(audit, ({ overhangArea }) => overhangArea),
    { ...NO_SOLID, limit: 'ceiling', confidence: overhangConfidence },
  ),
  bed_contact_area_mm2: field(
    'area',
    'Surface that lies on the plate',
    (audit: Audit) => supportTotal(audit, ({ contactArea }) => contactArea),
    NO_SOLID,
  ),
  items: field(
    {
      list: {
        id: 'count',
        name: 'text',
        approved: 'flag',
        triangle_count: 'count',
        watertight: 'flag',
        shell_count: 'count',
        bounding_box_mm: BOX_SHAPE,
        volume_mm3: 'volume',
      },
    },
    'Build items that do not touch, where there are several',
    ({ items }: Audit) => (items.length > 1 ? items.map(itemSummary) : []),
  ),
};

/** One check an error, which counts the places that have it. */
function checksOf(audit: Audit): Check[] {
  const findings = findingsIn(audit);
  const applies = (code: Code): boolean =>
    code !== 'EMPTY_MESH' && (code !== 'EXCEEDS_BUILD_VOLUME' || audit.limits.buildVolume !== null);
  return ERROR_CODES.filter(applies).map((code) => {
    const places = findings.filter((finding) => finding.code === code).length;
    if (code !== 'THIN_FEATURE' || places > 0 || areSolid(audit.items))
      return { ...checkEqual(code, 0, places), demand: ruleOf(code).demand };
    const caveats = ['Walls and supports are judged only on a solid. Repair the mesh and audit it again.'];
    return { ...checkEqual('walls_measured', true, false), demand: 'Walls can be measured', caveats };
  });
}

export type AuditReport = MeasuredReport<typeof auditFields>;

export function auditReport(audit: Audit, expectations?: Expectations): Promise<AuditReport> {
  return buildReport(auditFields, audit, {
    scale: scaleOf(audit.mesh),
    expectations,
    checks: checksOf(audit),
    findings: [...audit.mesh.source.findings, ...findingsIn(audit)],
    headline({ file, approved, critic_score, warnings, bounding_box_mm: box }) {
      const size = `${formatSize([box.width_x, box.depth_y, box.height_z])} mm`;
      const notes = warnings.length > 0 ? `; warnings: ${warnings.join(', ')}` : '';
      return `${file} (${size}) is ${approved ? 'approved' : 'rejected'}, score ${critic_score}/10${notes}`;
    },
  });
}

export type EmptyAuditReport = Pick<
  AuditReport,
  | 'summary'
  | 'passed'
  | 'checks'
  | 'findings'
  | 'file'
  | 'path'
  | 'approved'
  | 'critic_score'
  | 'errors'
  | 'critiques'
  | 'repair_hints'
  | 'triangle_count'
  | 'watertight'
>;

/** A file with no triangles is a rejected print, not a failure to run. */
export function emptyAuditReport(file: string, path: string | null): EmptyAuditReport {
  const { finding } = flaw('EMPTY_MESH', { message: 'The file holds no triangles', measured: 0, limit: 1 });
  return {
    summary: `FAIL (EMPTY_MESH) ${file} is rejected, score 0/10`,
    passed: false,
    checks: [checkEqual('EMPTY_MESH', 0, 1)],
    file,
    path,
    approved: false,
    critic_score: 0,
    errors: ['EMPTY_MESH'],
    critiques: [critiqueOf(['EMPTY_MESH', [finding]])],
    repair_hints: [`EMPTY_MESH: ${finding.hint}`],
    triangle_count: 0,
    watertight: false,
    findings: [finding],
  };
}
