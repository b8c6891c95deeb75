// Loads what a test has written.
import { join } from 'node:path';
import { loadMesh } from '../../src/load/load.ts';
import { triples } from './formats.ts';
import { box } from './meshes.ts';
import { folderWith } from './run.ts';

export const cube = box([0, 0, 0], [10, 10, 10]);

/** Saves files in a new folder, and gives the path of the first. */
export const save = (files) => join(folderWith(files), Object.keys(files)[0]);

export const load = (files, options = {}) => loadMesh(save(files), options);

export const refusal = (files, options = {}) =>
  load(files, options).then(
    () => null,
    (error) => ({ code: error.code, message: error.message, hint: error.hint }),
  );

/** Volume and area summed plainly, apart from the product's own measures. */
export function sums({ positions, indices }) {
  const points = triples(positions);
  let [volume, area] = [0, 0];
  for (const [a, b, c] of triples(indices).map((face) => face.map((vertex) => points[vertex]))) {
    const normal = [0, 1, 2].map((k) => {
      const [i, j] = [(k + 1) % 3, (k + 2) % 3];
      return (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
    });
    volume += (a[0] * normal[0] + a[1] * normal[1] + a[2] * normal[2]) / 6;
    area += Math.hypot(...normal) / 2;
  }
  return { volume, area };
}
