// What a comparison is asked for, and what it reports. The request is part of the report, so that it can be repeated.
import * as z from 'zod';
import { MILLIMETRES_PER_UNIT, type Units } from '../mesh/units.ts';
import type { Report } from '../report/report.ts';
import type { Signals } from './compare/signals.ts';

export const nonBlank = z.string().trim().min(1, 'Expected some text');
export const share = z.number().min(0).max(1);

/** Lets 0.1 + 0.2 + 0.7 reach the frame's edge. */
const EDGE = 1 + 1e-9;

export const regionsSchema = z
  .array(
    z
      .strictObject({ id: nonBlank, x: share, y: share, width: share.positive(), height: share.positive() })
      .refine(
        ({ x, y, width, height }) => x + width <= EDGE && y + height <= EDGE,
        'It must end inside the frame, at 1 or less',
      ),
  )
  .max(32)
  .refine((regions) => new Set(regions.map(({ id }) => id)).size === regions.length, 'Each region needs its own id');

/** The two files, and how to draw the capture if it is a mesh. */
export const pairSchema = z.object({
  referencePath: nonBlank,
  capturePath: nonBlank,
  viewpoint: nonBlank.optional(),
  mesh: z
    .object({
      view: nonBlank,
      weld: z.union([z.enum(['auto', 'exact', 'none']), z.number().min(0)]).optional(),
      object: z.string().optional(),
      units: z.array(z.enum(Object.keys(MILLIMETRES_PER_UNIT) as Units[])).optional(),
      up: z.array(z.enum(['x', 'y', 'z'])).optional(),
    })
    .optional(),
});

/** The part of a comparison that the pass gate checks and the ledger keeps. */
export const evidenceSchema = pairSchema.extend({
  referenceSha256: nonBlank,
  captureSha256: nonBlank,
  overall: z.object({ score: share, confidence: share }),
  ambiguous: z.boolean(),
});

export type Pair = z.output<typeof pairSchema>;
export type Evidence = z.output<typeof evidenceSchema>;
export type Region = z.output<typeof regionsSchema>[number];

export interface RegionResult extends Region {
  pixels: number;
  score: number;
  confidence: number;
  signals: Signals;
  corrections: string[];
}

export interface Comparison extends Report, Evidence {
  status: 'evidence';
  authority: 'diagnostic-only';
  dimensions: Record<'reference' | 'capture' | 'normalizedForComparison', { width: number; height: number }>;
  /** For the whole object, whatever the regions are. */
  corrections: string[];
  regions: RegionResult[];
  notes: string[];
}

/** The corrections for the whole object, then those that only a region has. */
export function allCorrections({ corrections, regions }: Pick<Comparison, 'corrections' | 'regions'>): string[] {
  const regional = regions.flatMap(({ id, corrections: own }) =>
    own.filter((text) => !corrections.includes(text)).map((text) => `Region "${id}": ${text}`),
  );
  return [...corrections, ...regional];
}
