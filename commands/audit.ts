import { basename } from 'node:path';
import * as z from 'zod';
import { type Block, type Context, defineCommand, type Outcome } from '../src/command/define.ts';
import { meshFile, meshOptions } from '../src/command/inputs.ts';
import type { Mesh } from '../src/mesh/mesh.ts';
import { auditMesh } from '../src/print/audit.ts';
import {
  type AuditReport,
  auditFields,
  auditReport,
  type EmptyAuditReport,
  emptyAuditReport,
} from '../src/print/audit-report.ts';
import { auditScene } from '../src/print/audit-scene.ts';
import { DEFAULT_Z_TOLERANCE, type Limits, printerName, printerSettings, resolveLimits } from '../src/print/printer.ts';
import { drawScene } from '../src/render/scene.ts';
import { MeshcheckError } from '../src/report/errors.ts';
import { type Expectations, expectationsOn } from '../src/report/expectations.ts';
import { formatSize } from '../src/report/text.ts';

export async function auditOutcome(
  mesh: Mesh,
  limits: Limits,
  { drop = false, expectations }: { drop?: boolean; expectations?: Expectations },
  context: Context,
): Promise<Outcome<AuditReport>> {
  context.progress('Auditing');
  const audit = await auditMesh(mesh, limits, drop);
  const report = await auditReport(audit, expectations);
  return { report, draw: () => drawScene(auditScene(audit, report.findings), report) };
}

export function auditView(report: AuditReport | EmptyAuditReport): Block[] {
  if (!('items' in report)) return [];
  const sizeOf = (box: AuditReport['bounding_box_mm']): string => formatSize([box.width_x, box.depth_y, box.height_z]);
  const names = [
    'volume_mm3',
    'mass_g',
    'shell_count',
    'triangle_count',
    'overhang_area_mm2',
    'bed_contact_area_mm2',
    'build_volume_fit',
  ] as const;
  const means = (name: (typeof names)[number]): boolean =>
    report[name] !== null && (name !== 'volume_mm3' || report.watertight);
  return [
    { title: 'Part', rows: names.filter(means).map((name) => [name, report[name]]) },
    {
      title: 'Items',
      columns: ['id', 'name', 'size', 'score', 'errors'],
      table: report.items.map((item) => [
        item.id,
        item.name,
        sizeOf(item.bounding_box_mm),
        item.critic_score,
        item.errors,
      ]),
    },
  ];
}

export default defineCommand({
  input: {
    path: meshFile('The mesh'),
    printer: printerName,
    ...printerSettings,
    min_z_tolerance_mm: z
      .number()
      .min(0)
      .default(DEFAULT_Z_TOLERANCE)
      .meta({ description: 'How far the base may be from z = 0' }),
    max_shells: z.int().min(1).default(1).meta({ description: 'Loose pieces allowed' }),
    drop: z.boolean().default(false).meta({ description: 'Set the part on the plate first' }),
    expectations: expectationsOn(auditFields),
    ...meshOptions,
  },
  positionals: ['path'],
  positionalLabels: ['MESH'],
  example: 'audit bracket.stl --printer fdm --drop',
  fields: auditFields,
  picture: 'on_request',
  rejectsWithError: true,

  async run(input, context): Promise<Outcome<AuditReport | EmptyAuditReport>> {
    const limits = await resolveLimits(input, context.inputPath);
    let mesh: Mesh;
    try {
      mesh = await context.load(input.path, input);
    } catch (error) {
      if (!(error instanceof MeshcheckError && error.code === 'EMPTY_MESH')) throw error;
      const path = typeof input.path === 'string' ? context.inputPath(input.path) : null;
      return { report: emptyAuditReport(basename(path ?? 'mesh'), path) };
    }
    return auditOutcome(mesh, limits, input, context);
  },

  view: auditView,
});
