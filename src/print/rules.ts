// Every error and warning of an audit: what it costs, how to mend it, and its colour in the picture.
import type { Mesh } from '../mesh/mesh.ts';
import type { Mark, MarkColor } from '../render/scene.ts';
import type { Finding, Place } from '../report/report.ts';

interface Rule {
  /** Points off the score. Only an error has any. */
  penalty?: number;
  /** What an error's check asks for, in words. */
  demand?: string;
  /** What its critique starts with, if not its code. */
  prefix?: string;
  color: MarkColor;
  hint: string;
}

/** Errors come first, in the order in which they are reported. */
export const RULES = {
  EMPTY_MESH: {
    penalty: 10,
    demand: 'It has triangles',
    color: 'red',
    hint: 'Check that the model is not empty, and that the export has finished.',
  },
  NON_MANIFOLD: {
    penalty: 5,
    demand: 'Every edge joins two faces',
    prefix: 'NON_MANIFOLD_GEOMETRY',
    color: 'red',
    hint: 'Close the holes and remove inner or doubled faces. Where parts meet in an edge, overlap and unite them.',
  },
  FLOATING_BASE: {
    penalty: 2,
    demand: 'It stands on the plate',
    color: 'orange',
    hint: 'Move the part so that its lowest point is at z = 0, or audit it with --drop.',
  },
  MULTIPLE_SHELLS: {
    penalty: 2,
    demand: 'No more loose pieces than allowed',
    prefix: 'DISCONNECTED_SHELLS',
    color: 'magenta',
    hint: 'Make the pieces overlap or share a face: a corner or an edge does not hold. If they are meant to be loose, raise --max-shells.',
  },
  THIN_FEATURE: {
    penalty: 1.5,
    demand: 'Walls are thick enough',
    prefix: 'THIN_FEATURE_WARNING',
    color: 'red',
    hint: 'Thicken it to the limit, or print it with a finer nozzle.',
  },
  INVERTED_OR_ZERO_VOLUME: {
    penalty: 1,
    demand: 'No body is inside out or flat',
    prefix: 'INVERTED_NORMALS',
    color: 'purple',
    hint: 'Reverse the faces of a body that is inside out, and give a flat one a thickness.',
  },
  DEGENERATE_TRIANGLES: {
    penalty: 1,
    demand: 'No stray face without area',
    color: 'magenta',
    hint: 'Delete them: the surface is closed without them.',
  },
  FLIPPED_FACES: {
    penalty: 2,
    demand: 'No face is flipped',
    color: 'purple',
    hint: 'Reverse their corners, so that every face runs anticlockwise seen from outside.',
  },
  SELF_INTERSECTION: {
    penalty: 2,
    demand: 'No body crosses itself',
    color: 'red',
    hint: 'Reduce the offset, sweep or displacement that folds the surface, or rebuild the body with booleans.',
  },
  EXCEEDS_BUILD_VOLUME: {
    penalty: 4,
    demand: 'It fits the printer',
    color: 'orange',
    hint: 'Turn it (audit orient suggests how), split it, scale it down or use a larger printer.',
  },
  IMPLAUSIBLE_SIZE: {
    penalty: 2,
    demand: 'Its size is plausible in millimetres',
    color: 'orange',
    hint: 'Export it in millimetres, or say what its numbers mean with --units.',
  },
  OVERHANG: {
    color: 'yellow',
    hint: 'Print with supports, chamfer the underside, or stand the part another way (audit orient).',
  },
  ISLAND: { color: 'blue', hint: 'Put a support under it, or join it to what is below.' },
  TRAPPED_VOID: { color: 'cyan', hint: 'Add a drain hole if resin, powder or supports have to come out.' },
  SMALL_BED_CONTACT: { color: 'green', hint: 'Print with a brim, or give the part a flat base.' },
  TIPPING_RISK: {
    color: 'green',
    hint: 'Print with a brim or supports, or stand the part another way (audit orient).',
  },
  NARROW_GAP: { color: 'cyan', hint: 'Widen it if it has to stay open.' },
  THIN_DETAIL: { color: 'orange', hint: 'It may print blurred. Widen it to the limit if it has to be crisp.' },
  KNIFE_EDGE: { color: 'purple', hint: 'It will print a little short. Blunt it if its length matters.' },
} satisfies Record<string, Rule>;

export type Code = keyof typeof RULES;

export const ruleOf = (code: Code): Rule => RULES[code];
export const isError = (code: Code): boolean => ruleOf(code).penalty !== undefined;
export const ERROR_CODES = (Object.keys(RULES) as Code[]).filter(isError);

export function scoreOf(errors: Code[]): number {
  return Math.max(0, 10 - errors.reduce((sum, code) => sum + (ruleOf(code).penalty ?? 0), 0));
}

export interface PrintFinding extends Finding {
  code: Code;
  /** What was measured, and the limit that it misses, in the unit that the message gives. */
  measured: number;
  limit: number;
  /** Its entry in `items`, where there are several. */
  item?: number;
}

/** A finding, and what to colour for it. */
export interface Flaw {
  finding: PrintFinding;
  /** `faces` are those of `mesh`: the audited one, or the union of its bodies. */
  shown: Omit<Mark, 'label' | 'color'> & { mesh?: Mesh };
}

interface Observation extends Partial<Place> {
  message: string;
  measured: number;
  limit: number;
  count?: number;
  area?: number;
  hint?: string;
}

export function flaw(code: Code, { message, ...observed }: Observation, shown: Flaw['shown'] = {}): Flaw {
  const severity = isError(code) ? 'error' : 'warning';
  return { finding: { code, severity, message, hint: RULES[code].hint, count: 1, ...observed }, shown };
}
