import * as z from 'zod';
import { rotation, type Transform, translation } from '../../geometry/transform.ts';
import { normalize, times, toRadians } from '../../geometry/vector.ts';

const vector = z.tuple([z.number(), z.number(), z.number()]);
const notZero = vector.refine((value) => value.some((x) => x !== 0), 'It cannot be zero');
const common = { count: z.int().min(1).max(100_000), tolerance: z.number().min(0).max(1).optional() };

export const patternSchema = z
  .discriminatedUnion('kind', [
    z.strictObject({ kind: z.literal('linear'), step: notZero, ...common }),
    z.strictObject({
      kind: z.literal('polar'),
      axis: notZero,
      center: vector,
      angle_deg: z
        .number()
        .refine((angle) => angle % 360 !== 0, 'The copies would lie on each other')
        .optional(),
      rotate: z.boolean().optional(),
      ...common,
    }),
  ])
  .meta({
    type: 'object',
    description:
      'By kind: linear {count, step} or polar {count, axis, center, angle_deg?, rotate?}. tolerance? is a share of the diagonal',
  });

export type ArrayPattern = z.output<typeof patternSchema>;

/** The motion from the base to its copy number `index`. Copy 0 is the base itself. */
export function motionOf(pattern: ArrayPattern, index: number): Transform {
  if (pattern.kind === 'linear') return translation(times(pattern.step, index));
  const angle = toRadians(pattern.angle_deg ?? 360 / pattern.count);
  return rotation(normalize(pattern.axis), index * angle, pattern.center);
}
