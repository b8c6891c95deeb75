// A printer's profile and the user's flags, resolved into the limits of one audit.
import { extname } from 'node:path';
import * as z from 'zod';
import type { Vec3 } from '../geometry/vector.ts';
import { readDataFile } from '../load/files.ts';
import { MeshcheckError } from '../report/errors.ts';
import { suggest } from '../report/text.ts';
import PRINTERS from './printers.json' with { type: 'json' };

/** Lengths are in millimetres. */
export interface Limits {
  wall: number;
  /** The least that the part may measure along an axis. */
  size: number;
  gap: number;
  layer: number;
  bridge: number;
  /** How far from vertical a surface may lean. */
  overhangDegrees: number;
  /** How far the base may be from the plate. */
  zTolerance: number;
  shells: number;
  buildVolume: Vec3 | null;
  /** In g/cm³. */
  density: number | null;
}

const positive = z.number().positive();

/** What a flag can override in a profile. Spread into a command's input. */
export const printerSettings = {
  nozzle_mm: positive.optional().meta({ description: 'Nozzle width (default 0.4)' }),
  min_wall_mm: positive.optional().meta({ description: 'Least wall and overall size (default two nozzles, and 2)' }),
  build_volume_mm: z
    .array(positive)
    .length(3, 'Expected three numbers: x,y,z')
    .optional()
    .meta({ description: "The printer's width, depth and height" }),
  max_overhang_deg: positive.lt(90).optional().meta({ description: 'Most lean from vertical (default 45)' }),
  max_bridge_mm: z.number().min(0).optional().meta({ description: 'Longest bridge (default 10)' }),
  min_gap_mm: z.number().min(0).optional().meta({ description: 'Narrowest gap that stays open (default 0.3)' }),
  density: positive.optional().meta({ description: 'In g/cm³, for the mass' }),
};

export const printerName = z
  .string()
  .min(1)
  .optional()
  .meta({ description: `${Object.keys(PRINTERS).join(', ')}, or a profile file`, choices: Object.keys(PRINTERS) });

const profileSchema = z.strictObject({
  ...printerSettings,
  name: z.string().optional(),
  wall_mm: positive.optional(),
  min_size_mm: positive.optional(),
  layer_mm: positive.optional(),
});

type Profile = z.output<typeof profileSchema>;

export interface Settings extends z.output<z.ZodObject<typeof printerSettings>> {
  printer?: string;
  min_z_tolerance_mm?: number;
  max_shells?: number;
}

export const DEFAULT_Z_TOLERANCE = 0.01;

async function readProfile(path: string): Promise<Profile> {
  const parsed = profileSchema.safeParse(await readDataFile(path));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const known = Object.keys(profileSchema.shape);
  const where = issue.path.length > 0 ? `"${issue.path.join('.')}": ` : '';
  const hint = issue.code === 'unrecognized_keys' ? suggest(issue.keys[0], known) : `Its keys are ${known.join(', ')}.`;
  throw new MeshcheckError('INVALID_ARGUMENT', `${path} is not a printer profile. ${where}${issue.message}.`, hint);
}

async function profileNamed(name: string, inputPath: (path: string) => string): Promise<Profile> {
  const shipped = Object.entries<Profile>(PRINTERS).find(([key]) => key === name.toLowerCase());
  if (shipped) return shipped[1];
  if (/^\.[a-z]/i.test(extname(name))) return readProfile(inputPath(name));
  const hint = `Use one of ${Object.keys(PRINTERS).join(', ')}, or the path of a JSON or YAML profile.`;
  throw new MeshcheckError('INVALID_ARGUMENT', `There is no printer "${name}".`, hint);
}

/** Each layer of settings overrides the one before: the defaults, the profile, the flags. */
export function limitsOf(flags: Settings = {}, profile: Profile = {}): Limits {
  const nozzle = flags.nozzle_mm ?? profile.nozzle_mm ?? 0.4;
  const wallFromFlags = flags.min_wall_mm ?? (flags.nozzle_mm && 2 * nozzle);
  return {
    wall: wallFromFlags ?? profile.wall_mm ?? profile.min_wall_mm ?? 2 * nozzle,
    size: flags.min_wall_mm ?? profile.min_size_mm ?? profile.min_wall_mm ?? 2,
    gap: flags.min_gap_mm ?? profile.min_gap_mm ?? 0.75 * nozzle,
    layer: profile.layer_mm ?? nozzle / 2,
    bridge: flags.max_bridge_mm ?? profile.max_bridge_mm ?? 10,
    overhangDegrees: flags.max_overhang_deg ?? profile.max_overhang_deg ?? 45,
    zTolerance: flags.min_z_tolerance_mm ?? DEFAULT_Z_TOLERANCE,
    shells: flags.max_shells ?? 1,
    buildVolume: (flags.build_volume_mm ?? profile.build_volume_mm ?? null) as Vec3 | null,
    density: flags.density ?? profile.density ?? null,
  };
}

/** The limits for a command's input. `inputPath` resolves the path of a profile file. */
export async function resolveLimits(flags: Settings, inputPath: (path: string) => string): Promise<Limits> {
  return limitsOf(flags, flags.printer === undefined ? {} : await profileNamed(flags.printer, inputPath));
}
