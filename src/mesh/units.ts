export const MILLIMETRES_PER_UNIT = { um: 0.001, mm: 1, cm: 10, m: 1000, in: 25.4, ft: 304.8 } as const;

export type Units = keyof typeof MILLIMETRES_PER_UNIT;
export type UpAxis = 'x' | 'y' | 'z';

const NAMES: Record<Units, RegExp> = {
  um: /^([uµμ]m|microns?|micromet(er|re)s?)$/,
  mm: /^(mm|millimet(er|re)s?)$/,
  cm: /^(cm|centimet(er|re)s?)$/,
  m: /^(m|met(er|re)s?)$/,
  in: /^(in|inch|inches|")$/,
  ft: /^(ft|foot|feet|')$/,
};

/** Units by any usual name, in any case. */
export function unitsNamed(name: string): Units | undefined {
  return (Object.keys(NAMES) as Units[]).find((units) => NAMES[units].test(name.trim().toLowerCase()));
}
