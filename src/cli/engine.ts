import { createRequire } from 'node:module';

/**
 * Node 20 has no quick compiler, and its slow one wants the cores that our threads are on. These settings have it
 * compile a hot loop once, smaller, and on the thread that waits for it. They are V8's own and change between releases.
 */
const NODE_20_FLAGS =
  '--no-concurrent-osr --no-parallel-scavenge --no-turbo-loop-peeling --max-inlined-bytecode-size-cumulative=300';

/** Suits V8 to one short, heavy job. It changes the whole process, so the library must not call it. */
export function tuneEngine(): void {
  if (!process.versions.node.startsWith('20.')) return;
  const v8: typeof import('node:v8') = createRequire(import.meta.url)('node:v8');
  v8.setFlagsFromString(NODE_20_FLAGS);
}
