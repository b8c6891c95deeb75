// Spreads a loop over all cores. The caller works too, and waits only for chunks that a thread has already taken,
// so a call stays synchronous and does not depend on any thread starting.
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { shared } from './arrays.ts';

/**
 * A loop body. It writes its results into `shared` arrays, and a large input that is not shared keeps it on one thread. A chunk's bounds
 * never depend on the number of threads, so neither do the answers. List each task in commands/entries/thread.ts.
 */
export interface Task<Args> {
  name: string;
  run(args: Args, start: number, end: number): void;
}

export interface Job<Args = never> {
  name: string;
  args: Args;
  count: number;
  chunkSize: number;
  /** Counters, at TAKEN, FINISHED and FAILED. */
  state: Int32Array;
}

const [TAKEN, FINISHED, FAILED] = [0, 1, 2];
/** Below this many faces a thread takes longer to start than the work does. */
const FACES_WORTH_THREADS = 150_000;
/** A loop over fewer faces calls for threads once it has run this long, if it looks set to run this much longer. */
const [TRIAL_MILLISECONDS, MILLISECONDS_WORTH_THREADS] = [50, 200];
const MOST_THREADS = 8;
/** A table this small is cheap to copy to a thread. */
const SMALL_BYTES = 1 << 16;
/** An idle thread never collects garbage, so it would keep old meshes alive. */
const IDLE_MILLISECONDS = 2000;

export const CHUNK_SIZE = 16_384;
export const chunkCount = (count: number): number => Math.ceil(count / CHUNK_SIZE);

let helpers: Worker[] = [];
let idleTimer: NodeJS.Timeout | undefined;

export function threadCount(): number {
  return Number(process.env.MESHCHECK_THREADS) || Math.min(availableParallelism(), MOST_THREADS);
}

/** Starts the threads if a job as heavy as a pass over this many faces is worth them. Call it early. */
export function warmThreads(faces: number): void {
  if (faces < FACES_WORTH_THREADS || threadCount() < 2) return;
  const threads = process.getBuiltinModule('node:worker_threads');
  while (helpers.length < threadCount() - 1) {
    const helper = new threads.Worker(createRequire(import.meta.url).resolve('#thread'), { execArgv: [] });
    // A thread that cannot start takes no chunk, and the caller does them all.
    helper.on('error', () => {}).unref();
    helpers.push(helper);
  }
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => {
    // Each ends after the chunk that it has taken, which someone may still wait for.
    for (const helper of helpers) helper.postMessage(null);
    helpers = [];
  }, IDLE_MILLISECONDS).unref();
}

/** Takes chunks of a job until none are left. */
export function workOn<Args>(
  task: Task<Args>,
  { args, count, chunkSize, state }: Job<Args>,
  afterChunk?: () => void,
): void {
  for (
    let start = Atomics.add(state, TAKEN, 1) * chunkSize;
    start < count;
    start = Atomics.add(state, TAKEN, 1) * chunkSize
  ) {
    try {
      task.run(args, start, Math.min(start + chunkSize, count));
    } catch (error) {
      Atomics.store(state, FAILED, 1);
      throw error;
    } finally {
      Atomics.add(state, FINISHED, 1);
      Atomics.notify(state, FINISHED);
    }
    afterChunk?.();
  }
}

function isShared(value: unknown): boolean {
  if (ArrayBuffer.isView(value)) return value.buffer instanceof SharedArrayBuffer || value.byteLength < SMALL_BYTES;
  return typeof value !== 'object' || value === null || Object.values(value).every(isShared);
}

function share<Args>(task: Task<Args>, args: Args, count: number, chunkSize: number, threads: number): () => void {
  const job: Job<Args> = { name: task.name, args, count, chunkSize, state: shared(Int32Array, 3) };
  const post = (): void => {
    if (threads > 0 && isShared(args)) for (const helper of helpers.slice(0, threads)) helper.postMessage(job);
  };
  post();
  return () => {
    const start = Date.now();
    workOn(task, job, () => {
      const spent = Date.now() - start;
      const left = spent * (count / chunkSize / job.state[FINISHED] - 1);
      if (helpers.length > 0 || spent < TRIAL_MILLISECONDS || left < MILLISECONDS_WORTH_THREADS) return;
      warmThreads(Infinity);
      post();
    });
    for (
      let done = Atomics.load(job.state, FINISHED);
      done * chunkSize < count;
      done = Atomics.load(job.state, FINISHED)
    )
      Atomics.wait(job.state, FINISHED, done);
    if (job.state[FAILED]) throw new Error(`A thread failed in ${task.name}.`);
  };
}

/** Runs a task over 0 to `count`, on whichever threads are warm. */
export function inParallel<Args>(task: Task<Args>, args: Args, count: number, chunkSize = CHUNK_SIZE): void {
  share(task, args, count, chunkSize, Math.ceil(count / chunkSize) - 1)();
}

/** Lets the other threads begin a task while the caller does something else. The function returned finishes it. */
export function startInParallel<Args>(task: Task<Args>, args: Args, count: number, chunkSize = CHUNK_SIZE): () => void {
  return share(task, args, count, chunkSize, count < CHUNK_SIZE ? 0 : Math.ceil(count / chunkSize));
}
