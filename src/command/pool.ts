// Runs commands in worker threads, so that they can be watched, stopped and spread over the cores.
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { threadCount } from '../geometry/threads.ts';
import { type CachedMesh, MeshCache } from '../load/cache.ts';
import { resolvePath, statIfThere } from '../load/files.ts';
import { type ErrorEnvelope, messageOf, toEnvelope } from '../report/errors.ts';
import type { Context } from './define.ts';
import type { Call } from './jobs.ts';
import type { Answer, Reply, Request } from './worker.ts';

export interface PoolOptions {
  size: number;
  /** The part of the mesh cache's budget that the whole pool may fill. */
  cacheShare?: number;
  /** The workers' script, if not the package's own. */
  script?: string;
}

export interface CallOptions {
  /** On abort, the answer is the signal's reason as an error. */
  signal?: AbortSignal;
  onProgress?: Context['progress'];
}

interface Task extends CallOptions {
  call: Call;
  paths: string[];
  fileBytes: number;
  settle(answer: Answer): void;
}

interface Slot {
  worker: Worker;
  task?: Task;
  /** The shared meshes that it has been given, or has loaded itself. */
  meshes: WeakSet<CachedMesh>;
  /** Ends the worker, if it stays idle or stays on a cancelled call. */
  timer?: NodeJS.Timeout;
}

/** A call takes several times its files' size in memory. Larger files than this are worked on alone. */
const MOST_FILE_BYTES_AT_ONCE = 2 ** 27;
/** A cancelled call that is nearly done may finish, which keeps its worker, and what that has derived. */
const GRACE_MILLISECONDS = 1000;
const IDLE_MILLISECONDS = 60_000;

function deathOf(cause: unknown): ErrorEnvelope {
  if ((cause as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY')
    return toEnvelope(`The worker thread ended: ${messageOf(cause)}`);
  return {
    code: 'MESH_TOO_LARGE',
    message: 'The work ran out of memory.',
    hint: 'Use a mesh with fewer faces, or raise --max-old-space-size in NODE_OPTIONS.',
  };
}

export class Pool {
  readonly #options: Required<PoolOptions>;
  /** Large meshes are held here too, in shared memory, so that they outlive the worker that loaded them. */
  readonly #cache: MeshCache;
  readonly #queue: Task[] = [];
  /** The most recently used first. */
  #slots: Slot[] = [];
  #isClosed = false;

  constructor({ size, cacheShare = 1, script = createRequire(import.meta.url).resolve('#worker') }: PoolOptions) {
    this.#options = { size, cacheShare, script };
    this.#cache = new MeshCache(cacheShare / size);
  }

  /** Never rejects: whatever goes wrong, a worker's death included, is an answer. Calls start in order. */
  run(call: Call, options: CallOptions = {}): Promise<Answer> {
    const { signal } = options;
    if (signal?.aborted) return Promise.resolve({ error: toEnvelope(signal.reason) });
    const paths = Object.values(call.args)
      .filter((value) => typeof value === 'string')
      .map((text) => resolvePath(text, call.directory));
    const fileBytes = paths.reduce((sum, path) => sum + (statIfThere(path)?.size ?? 0), 0);
    return new Promise((resolve) => {
      const cancel = (): void => this.#cancel(task);
      const settle = (answer: Answer): void => {
        signal?.removeEventListener('abort', cancel);
        task.onProgress = undefined;
        resolve(answer);
      };
      const task: Task = { ...options, call, paths, fileBytes, settle };
      signal?.addEventListener('abort', cancel);
      this.#queue.push(task);
      this.#dispatch();
    });
  }

  /** Starts a worker ahead of the first call. */
  warm(): void {
    if (this.#slots.length === 0) this.#spawn();
  }

  /** From now on a worker ends as soon as it has nothing to do. Calls are still answered. */
  close(): void {
    this.#isClosed = true;
    this.#dispatch();
  }

  #spawn(): Slot {
    const { script, size, cacheShare } = this.#options;
    const worker = new Worker(script, { workerData: cacheShare / size, execArgv: [], stdout: true });
    const slot: Slot = { worker, meshes: new WeakSet() };
    // Standard output is for reports and the protocol, whatever a library prints.
    worker.stdout.on('data', (chunk) => process.stderr.write(chunk));
    worker.on('message', (reply: Reply) => this.#receive(slot, reply));
    worker.on('error', (error) => this.#retire(slot, error));
    worker.on('exit', (code) => this.#retire(slot, `exit code ${code}`));
    this.#slots.push(slot);
    return slot;
  }

  #dispatch(): void {
    while (this.#queue.length > 0) {
      const [task] = this.#queue;
      const running = this.#slots.flatMap((slot) => slot.task ?? []);
      const heaviest = Math.max(0, ...running.map(({ fileBytes }) => fileBytes));
      const total = running.reduce((sum, { fileBytes }) => sum + fileBytes, task.fileBytes);
      // Small calls may pass beside one huge one.
      const isTooMuch = total > MOST_FILE_BYTES_AT_ONCE && total - Math.max(heaviest, task.fileBytes) > total / 16;
      if (running.length >= this.#options.size || isTooMuch) break;
      this.#queue.shift();
      const room = MOST_FILE_BYTES_AT_ONCE / task.fileBytes;
      const callsAtOnce = Math.min(running.length + 1 + this.#queue.length, this.#options.size, Math.max(room, 1));
      this.#start(task, Math.ceil(threadCount() / callsAtOnce));
    }
    if (this.#isClosed && this.#queue.length === 0) for (const slot of this.#slots) if (!slot.task) this.#end(slot);
  }

  #start(task: Task, threads: number): void {
    const known = this.#cache.entriesFor(task.paths);
    const idle = this.#slots.filter((slot) => !slot.task);
    const slot = idle.find(({ meshes }) => known.some((entry) => meshes.has(entry))) ?? idle[0] ?? this.#spawn();
    const request: Request = { call: task.call, meshes: known.filter((entry) => !slot.meshes.has(entry)), threads };
    for (const entry of known) {
      this.#cache.keep(entry);
      slot.meshes.add(entry);
    }
    try {
      slot.worker.postMessage(request);
      clearTimeout(slot.timer);
      slot.task = task;
    } catch (error) {
      task.settle({ error: toEnvelope(error) });
    }
  }

  #receive(slot: Slot, reply: Reply): void {
    if (!this.#slots.includes(slot)) return;
    if ('progress' in reply) slot.task?.onProgress?.(...reply.progress);
    else if ('loaded' in reply) {
      this.#cache.keep(reply.loaded);
      slot.meshes.add(reply.loaded);
    } else {
      slot.task?.settle(reply);
      slot.task = undefined;
      this.#slots = [slot, ...this.#slots.filter((other) => other !== slot)];
      // The last one used stays warm for good.
      this.#after(slot, IDLE_MILLISECONDS, () => slot !== this.#slots[0] && this.#end(slot));
      this.#dispatch();
    }
  }

  #cancel(task: Task): void {
    task.settle({ error: toEnvelope(task.signal?.reason) });
    const slot = this.#slots.find((each) => each.task === task);
    if (slot) this.#after(slot, GRACE_MILLISECONDS, () => this.#retire(slot, 'cancelled'));
    else this.#queue.splice(this.#queue.indexOf(task), 1);
    this.#dispatch();
  }

  #after(slot: Slot, milliseconds: number, action: () => void): void {
    clearTimeout(slot.timer);
    slot.timer = setTimeout(action, milliseconds).unref();
  }

  #retire(slot: Slot, cause: unknown): void {
    if (!this.#slots.includes(slot)) return;
    slot.task?.settle({ error: deathOf(cause) });
    this.#end(slot);
    this.#dispatch();
  }

  #end(slot: Slot): void {
    clearTimeout(slot.timer);
    this.#slots = this.#slots.filter((other) => other !== slot);
    void slot.worker.terminate();
  }
}
