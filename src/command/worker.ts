// The far side of the pool: a thread that runs commands by name, one at a time.
import type { MessagePort } from 'node:worker_threads';
import { type CachedMesh, MeshCache } from '../load/cache.ts';
import { faceCount } from '../mesh/mesh.ts';
import { compactPng } from '../render/flat/png.ts';
import { type ErrorEnvelope, toEnvelope } from '../report/errors.ts';
import type { CommandEntry, Context } from './define.ts';
import { execute, loadCommand, type Result } from './execute.ts';
import type { Call } from './jobs.ts';

export interface Request {
  call: Call;
  /** Meshes that other threads have loaded from the files that the call names. */
  meshes: CachedMesh[];
  /** The call's share of the cores. */
  threads: number;
}

export type Answer = { result: Result } | { error: ErrorEnvelope };
export type Reply = Answer | { progress: Parameters<Context['progress']> } | { loaded: CachedMesh };

/** A smaller mesh is read again about as quickly as it is handed over. */
const FACES_WORTH_SHARING = 10_000;

export function serveCalls(port: MessagePort, commands: readonly CommandEntry[], cacheShare: number): void {
  const reply = (message: Reply): void => port.postMessage(message);
  const cache = new MeshCache(cacheShare, (loaded) => {
    if (faceCount(loaded.mesh) >= FACES_WORTH_SHARING) reply({ loaded });
  });
  port.on('message', async ({ call: { name, args, ...options }, meshes, threads }: Request) => {
    // A worker's environment is its own.
    process.env.MESHCHECK_THREADS = String(threads);
    for (const entry of meshes) cache.keep(entry);
    const onProgress: Context['progress'] = (...progress) => reply({ progress });
    try {
      const command = await loadCommand(commands, name);
      const result = await execute(command, args, { ...options, commands, onProgress, loadMesh: cache.load });
      for (const picture of result.pictures) picture.png = await compactPng(picture.png);
      reply({ result });
    } catch (error) {
      reply({ error: toEnvelope(error) });
    }
  });
}
