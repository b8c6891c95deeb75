import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The path of a file that ships with meshcheck, from the package's root. It holds in the source and in the bundle. */
export function packageFile(...segments: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('#package')), ...segments);
}
