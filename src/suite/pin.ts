// Expectations that hold a part to what it is today.

import type { Command } from '../command/define.ts';
import type { FinishedJob } from '../command/jobs.ts';
import { MeshcheckError } from '../report/errors.ts';
import type { Report } from '../report/report.ts';

type Pins = NonNullable<Command['pins']>;

const NOTE = ' With a relative tolerance of 0, only rounding is forgiven. 0.001 would allow 0.1%.';

/** Drops the digits that are far below a value's error, so that exporting the same part again changes no line. */
function withoutNoise(value: unknown, error: number): unknown {
  if (Array.isArray(value)) return value.map((each) => withoutNoise(each, error));
  if (typeof value !== 'number' || error === 0) return value;
  const unit = 10 ** Math.floor(Math.log10(error));
  return Number((Math.round(value / unit) * unit).toPrecision(14)) + 0;
}

function expectationsFrom(report: Report, { fields }: Pins): Record<string, unknown> {
  const values = new Map(Object.entries(report));
  const pinned = fields
    .filter((name) => values.get(name) !== null)
    .map((name) => [name, withoutNoise(values.get(name), report.confidence?.[name]?.error_abs ?? 0)]);
  return { ...Object.fromEntries(pinned), tolerance: { relative: 0 } };
}

/** For one file, its expectations. For several, a suite that checks each against its own. */
export function pinJobs(jobs: FinishedJob[], pins: Pins): Record<string, unknown> {
  const checks = jobs.map((job) => {
    if (job.status === 'errored') throw new MeshcheckError(job.error.code, job.error.message, job.error.hint);
    const { full: _, ...args } = job.call.args;
    return { run: pins.judgedBy, ...args, expectations: expectationsFrom(job.report, pins) };
  });
  return checks.length === 1 ? checks[0].expectations : { checks };
}

export async function pinsAsYaml(pinned: Record<string, unknown>): Promise<string> {
  const { Document, isScalar, visit } = await import('yaml');
  const document = new Document(pinned);
  document.commentBefore = NOTE;
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar);
    },
  });
  return document.toString({ flowCollectionPadding: false }).trimEnd();
}
