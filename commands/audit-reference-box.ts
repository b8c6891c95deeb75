import * as z from 'zod';
import { defineCommand } from '../src/command/define.ts';
import { limitsOf } from '../src/print/printer.ts';
import { writeReferenceBox } from '../src/print/reference-box.ts';
import { auditOutcome, auditView } from './audit.ts';

/** The file has six decimals, which a smaller side would be lost in. */
function side(axis: string, byDefault: number): z.ZodDefault<z.ZodNumber> {
  return z
    .number()
    .min(0.001)
    .max(1e6)
    .default(byDefault)
    .meta({ description: `Along ${axis}, in mm` });
}

export default defineCommand({
  input: {
    out_path: z.string().min(1).default('reference_box.stl').meta({ file: 'any', description: 'The STL to write' }),
    width: side('X', 20),
    depth: side('Y', 20),
    height: side('Z', 10),
    force: z.boolean().default(false).meta({ description: 'Replace a file that is not a reference box' }),
  },
  positionals: ['out_path'],
  positionalLabels: ['OUT'],
  example: 'audit reference-box box.stl --width 30',
  picture: 'on_request',
  writesFiles: true,
  rejectsWithError: true,

  async run({ out_path, width, depth, height, force }, context) {
    const path = context.outputPath(out_path);
    writeReferenceBox(path, [width, depth, height], force);
    return auditOutcome(await context.load(path, {}), limitsOf(), {}, context);
  },

  view: (report) => [...auditView(report), { text: `Wrote ${report.path}` }],
});
