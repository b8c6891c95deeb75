import { expect, test } from 'vitest';
import { scratchFolder } from '../support/run.ts';
import { runTrial } from './trial.ts';

// MESHCHECK_TRIALS=10000 runs the long hunt; MESHCHECK_FIRST_SEED moves it, or repeats one seed.
const count = Number(process.env.MESHCHECK_TRIALS ?? 24);
const first = Number(process.env.MESHCHECK_FIRST_SEED ?? 0);
const BATCH = 50;
const starts = Array.from({ length: Math.ceil(count / BATCH) }, (_, i) => first + i * BATCH);

test.each(starts)(
  'sound parts pass, planted faults fail in their place, and bounds hold (from seed %i)',
  async (start) => {
    const folder = scratchFolder();
    const problems = [];
    for (let seed = start; seed < Math.min(start + BATCH, first + count); seed++)
      problems.push(...(await runTrial(seed, folder)));
    expect(problems).toEqual([]);
  },
);

test('a speck of film in a coarsely rounded boolean is no extra material', async () => {
  expect(await runTrial(8656, scratchFolder())).toEqual([]);
});
