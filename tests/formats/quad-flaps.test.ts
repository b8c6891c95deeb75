import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, scratchFolder } from '../support/run.ts';

test('two quads that share two sides are not both cut across the corner between them', async () => {
  const corners = ['0 0 0', '9 0 0', '9 9 0', '0 9 0', '0 0 9', '9 0 9', '9 9 9', '0 9 9', '4.5 4.5 10'];
  const faces = ['1 4 3 2', '1 2 6 5', '2 3 7 6', '3 4 8 7', '4 1 5 8', '5 6 7 9', '7 8 5 9'];
  const file_path = join(scratchFolder(), 'tent.obj');
  writeFileSync(file_path, [...corners.map((each) => `v ${each}`), ...faces.map((each) => `f ${each}`)].join('\n'));
  expect(await run('inspect', { file_path })).toMatchObject({ watertight: true, duplicate_face_count: 0 });
});
