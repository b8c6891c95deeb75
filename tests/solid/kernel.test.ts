import { expect, test } from 'vitest';
import { withKernel } from '../../src/solid/kernel.ts';
import { asMesh, box } from '../support/meshes.ts';

test('a kernel that aborts gives an error, and the next job gets a new one', async () => {
  const first = await withKernel(({ kernel }) => kernel);
  // A real abort takes 4 GB to provoke. This is what it throws.
  const aborted = withKernel(() => {
    throw new WebAssembly.RuntimeError('Aborted()');
  });
  await expect(aborted).rejects.toMatchObject({ code: 'KERNEL_FAILED' });
  const [second, volume] = await withKernel(({ kernel, toSolid }) => [
    kernel,
    toSolid(asMesh(box([0, 0, 0], [1, 2, 3]))).volume(),
  ]);
  expect(second).not.toBe(first);
  expect(volume).toBeCloseTo(6);
});
