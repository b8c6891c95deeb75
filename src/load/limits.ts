import { MeshcheckError } from '../report/errors.ts';

export interface Limits {
  maxFaces: number;
  maxBytes: number;
}

function limit(variable: string, byDefault: number): number {
  const text = process.env[variable]?.trim();
  if (!text) return byDefault;
  if (Number(text) > 0) return Number(text);
  const hint = `Set it to a positive number, or unset it for ${byDefault}.`;
  throw new MeshcheckError('INVALID_ARGUMENT', `${variable} is "${text}".`, hint);
}

export function currentLimits(): Limits {
  return {
    maxFaces: limit('MESHCHECK_MAX_FACES', 10_000_000),
    maxBytes: limit('MESHCHECK_MAX_FILE_MB', 500) * 2 ** 20,
  };
}
