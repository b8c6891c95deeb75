// The benchmark's files, made once and kept in the system's temporary folder.
import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { boxAround, boxCenter } from '../../src/geometry/box.ts';
import { translation } from '../../src/geometry/transform.ts';
import { hasVolume } from '../../src/measure/volume.ts';
import { combine } from '../../src/solid/boolean.ts';
import { asMesh, box, moved, together } from '../support/meshes.ts';
import { exportMesh } from '../support/writers.ts';
import { edited, SHAPES } from './shapes.ts';

export const SIZES = { '1k': 1000, '100k': 100_000, '1m': 1_000_000 };
export const folder = join(tmpdir(), 'meshcheck-bench');
mkdirSync(folder, { recursive: true });

async function once(name, format, make) {
  const stem = join(folder, name);
  return existsSync(`${stem}.${format}`) ? `${stem}.${format}` : exportMesh(await make(), stem, format, 9);
}

export const inFormat = (size, format) => once(`scan-${size}`, format, () => SHAPES.scan(SIZES[size]));

/** Everything that the commands need for one kind and size of mesh. Each file is made when it is first asked for. */
export function inputsFor(kind, size) {
  const data = SHAPES[kind](SIZES[size]);
  const { min, max } = boxAround(data.positions);
  const center = boxCenter({ min, max });
  const step = [max[0] - min[0] + 1, 0, 0];
  const cutter = box([center[0] + 1.1, center[1] + 1.1, min[2] - 1], [max[0] + 1, center[1] + 4.1, max[2] + 1]);
  const file = (name, make) => () => once(`${kind}-${size}${name}`, 'binary.stl', make);
  return {
    center,
    step,
    region: { kind: 'box', min: center, max },
    mesh: file('', () => data),
    edited: file('-edited', () => edited(data)),
    remeshed: file('-remeshed', () => SHAPES[kind](Math.round(SIZES[size] * (kind === 'bodies' ? 1 : 0.9)))),
    beside: file('-beside', () => moved(data, translation(step))),
    cutter: file('-cutter', () => cutter),
    cut: file('-cut', () => (hasVolume(asMesh(data)) ? combine('difference', asMesh(data), asMesh(cutter)) : data)),
    pair: file('-pair', () => together(data, moved(data, translation(step)))),
  };
}

/** A 4000 × 3000 photograph of a mug, `scale` times its usual size. */
export async function photograph(name, background, scale) {
  const file = join(folder, `${name}.jpg`);
  const mug =
    '<rect x="-700" y="-800" width="1200" height="1600" rx="120" fill="#b33"/><circle cx="600" r="400" fill="none" stroke="#b33" stroke-width="160"/>';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="4000" height="3000"><g transform="translate(2000 1500) scale(${scale})">${mug}</g></svg>`;
  const noise = { type: 'gaussian', mean: background, sigma: 6 };
  if (!existsSync(file))
    await sharp({ create: { width: 4000, height: 3000, channels: 3, background: 'white', noise } })
      .composite([{ input: Buffer.from(svg) }])
      .jpeg()
      .toFile(file);
  return file;
}
