// The parameters that many commands share.
import * as z from 'zod';
import type { Vec3 } from '../geometry/vector.ts';
import type { MeshInput } from '../load/load.ts';
import { MILLIMETRES_PER_UNIT, type Units, type UpAxis, unitsNamed } from '../mesh/units.ts';
import type { Weld } from '../mesh/weld.ts';
import { isRecord } from '../report/expectations.ts';

/** A path; from the library, also `{positions, indices}`. */
export function meshFile(description: string): z.ZodType<MeshInput, MeshInput> {
  const isMesh = (value: unknown): boolean =>
    typeof value === 'string' ? value !== '' : isRecord(value) && 'positions' in value;
  return z.custom<MeshInput>(isMesh, 'Expected the path of a mesh').meta({ type: 'string', file: 'mesh', description });
}

export function filePath(description: string, file: 'image' | 'any' = 'any'): z.ZodString {
  return z.string().min(1).meta({ file, description });
}

const vector = z.array(z.number()).length(3, 'Expected three numbers: x,y,z');

export function point(description: string): z.ZodType<Vec3, readonly number[]> {
  return vector.meta({ description }) as unknown as z.ZodType<Vec3, readonly number[]>;
}

/** Any vector but zero, made unit length. */
export function direction(description: string): z.ZodType<Vec3, readonly number[]> {
  return point(description)
    .refine((value) => value.some((x) => x !== 0), 'A direction cannot be zero')
    .transform((value) => value.map((x) => x / Math.hypot(...value)) as Vec3)
    .meta({ description, isDirection: true, placeholder: 'x,y,z|axis' });
}

export function sampleCount(description: string, byDefault = 2000): z.ZodDefault<z.ZodNumber> {
  return z.int().min(100).max(1_000_000).default(byDefault).meta({ description });
}

/** One value for all files, or a comma-separated one for each. */
function perFile<Value>(choices: string[], named: (name: string) => Value | undefined, description: string) {
  return z
    .string()
    .transform((text, issues): Value[] => {
      const values = text.split(',').map(named);
      if (values.includes(undefined)) issues.addIssue(`Expected one of ${choices.join(', ')}, not "${text}"`);
      return values as Value[];
    })
    .optional()
    .meta({ description, choices, placeholder: 'name', isCommon: true });
}

const UP_AXES: UpAxis[] = ['x', 'y', 'z'];
const WELD_MODES = ['auto', 'exact', 'none'];

/** Spread into the input of every command that loads a mesh, and hand the parsed input to `context.load`. */
export const meshOptions = {
  weld: z
    .custom<Weld>(
      (value) =>
        WELD_MODES.includes(value as string) || (value !== '' && Number(value) >= 0 && Number(value) < Infinity),
      'Expected auto, exact, none or a distance',
    )
    .transform((value): Weld => (WELD_MODES.includes(value as string) ? value : Number(value)))
    .optional()
    .meta({
      type: 'string',
      choices: WELD_MODES,
      placeholder: 'mode',
      isCommon: true,
      description: 'How vertices are joined: auto (default; only what is open), exact, none, or within a distance',
    }),
  object: z
    .string()
    .optional()
    .meta({ description: 'Use only the object of this name', placeholder: 'name', isCommon: true }),
  units: perFile<Units>(
    Object.keys(MILLIMETRES_PER_UNIT),
    unitsNamed,
    'What the file is in, whatever it says: um, mm, cm, m, in or ft; one for all files, or one each',
  ),
  up: perFile<UpAxis>(
    UP_AXES,
    (name) => UP_AXES.find((axis) => axis === name.trim().toLowerCase()),
    "The file's up axis, whatever its format says: x, y or z; one for all files, or one each",
  ),
};
