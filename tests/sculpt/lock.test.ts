import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { whileLocked } from '../../src/sculpt/lock.ts';
import { scratchFolder } from '../support/run.ts';

test('the lock is held during the work, and released even if it throws', () => {
  const folder = scratchFolder();
  const path = join(folder, 'ledger.json');
  expect(whileLocked(path, () => readdirSync(folder))).toEqual(['ledger.json.lock']);
  expect(() => whileLocked(path, () => JSON.parse('{'))).toThrow(SyntaxError);
  expect(readdirSync(folder)).toEqual([]);
});

test('a lock that is held is waited for, and one that was abandoned is taken over', () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'ledger.json.lock'));
  using wait = vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
  expect(whileLocked(join(folder, 'ledger.json'), () => wait.mock.calls.length)).toBeGreaterThan(10);
  expect(readdirSync(folder)).toEqual([]);
});
