import type { Picture } from '../render/scene.ts';
import type { ErrorEnvelope } from '../report/errors.ts';
import type { Report } from '../report/report.ts';

/** A command and its arguments, as plain data that a worker can be sent. */
export interface Call {
  /** The command, as typed. */
  name: string;
  args: Record<string, unknown>;
  /** Where relative paths start. */
  directory: string;
  wantsPictures?: boolean;
  /** It may write no file. */
  isReadOnly?: boolean;
}

/** One call among many. */
export interface Job {
  call: Call;
  /** The files that it is about, as the user wrote them. */
  files: string[];
  /** What the user calls it. */
  label?: string;
}

export type FinishedJob = Job & { exitCode: number; pictures: Picture[]; inputs: string[] } & (
    | { status: 'passed' | 'failed'; report: Report; isJudged: boolean }
    | { status: 'errored'; error: ErrorEnvelope }
  );

export function titleOf({ call, files, label }: Job): string {
  return `${label ? `${label}: ` : ''}${[call.name, ...files].join(' ')}`;
}
