import type { Accessor } from '@gltf-transform/core';
import { float32Step } from '../../mesh/bounds.ts';
import { widenedStep } from '../precision.ts';
import { fullScaleOf } from './accessors.ts';

const FEWEST_BITS = 8;

/** Normalised integers often hold fewer bits than their type, spread over its range: the coarsest grid that fits. */
function integerSpacing(stored: ArrayLike<number>, fullScale: number): number {
  const sizes = new Set<number>();
  for (let i = 0; i < stored.length; i++) if (Math.abs(stored[i]) % fullScale !== 0) sizes.add(Math.abs(stored[i]));
  if (sizes.size === 0) return 1;
  for (let levels = 2 ** (FEWEST_BITS - 1) - 1; levels < fullScale; levels = 2 * levels + 1) {
    const spacing = fullScale / levels;
    if ([...sizes].every((size) => Math.abs(size - spacing * Math.round(size / spacing)) < 1)) return spacing;
  }
  return 1;
}

/** meshopt's exponential filter keeps only the first bits of each float. */
function exponentialSpacing(stored: ArrayLike<number>, largest: number): number {
  let spacing = float32Step(largest) * 2 ** (24 - FEWEST_BITS);
  for (let i = 0; i < stored.length; i++)
    while (2 * Math.abs(stored[i]) > largest && stored[i] % spacing !== 0) spacing /= 2;
  return spacing;
}

/** The step of a position accessor, whose largest coordinate is given. */
export function storedStep(accessor: Accessor, largest: number, isExponential: boolean): number {
  const stored = accessor.getArray() ?? [];
  if (stored instanceof Float64Array) return widenedStep(stored);
  if (stored instanceof Float32Array) return isExponential ? exponentialSpacing(stored, largest) : float32Step(largest);
  const fullScale = fullScaleOf(accessor);
  return integerSpacing(stored, fullScale) / fullScale;
}
