import { expect, test } from 'vitest';
import { withKernel } from '../../src/solid/kernel.ts';
import { asMesh, box } from '../support/meshes.ts';

test('a kernel that aborts gives an error, and the next job gets a new one', async () => {
  const first = await withKernel(({ kernel }) => kernel);
  // A sphere of this many faces cannot be allocated.
  const aborted = withKernel(({ kernel }) => kernel.Manifold.sphere(1, 40_000).volume());
  await expect(aborted).rejects.toMatchObject({ code: 'KERNEL_FAILED' });
  const [second, volume] = await withKernel(({ kernel, toSolid }) => [
    kernel,
    toSolid(asMesh(box([0, 0, 0], [1, 2, 3]))).volume(),
  ]);
  expect(second).not.toBe(first);
  expect(volume).toBeCloseTo(6);
});
