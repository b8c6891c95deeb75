// Progress on a terminal. The work holds the main thread, so the line is drawn by a thread of its own.
import { writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type MessagePort, Worker } from 'node:worker_threads';
import type { Context } from '../command/define.ts';
import { shared } from '../geometry/arrays.ts';
import { printable } from '../report/text.ts';

export interface Progress {
  report: Context['progress'];
  /** Clears the line. Nothing is drawn after this. */
  stop(): void;
}

const [HIDDEN, DRAWING, SHOWN, STOPPED] = [0, 1, 2, 3];
const CLEAR_LINE = '\r\x1b[K';
const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MILLISECONDS = 100;

/** The drawing thread. `state` keeps it and the main thread from writing at once. */
export function drawProgress(port: MessagePort, state: Int32Array): void {
  let step = '';
  let frame = 0;
  port.on('message', (message: string) => {
    step = message;
  });
  setInterval(() => {
    const seconds = Math.floor(process.uptime());
    const before = Atomics.load(state, 0);
    if (seconds < 1 || before === STOPPED || Atomics.compareExchange(state, 0, before, DRAWING) !== before) return;
    try {
      writeSync(2, `${CLEAR_LINE}${FRAMES[frame++ % FRAMES.length]} ${step} (${seconds} s)`);
    } finally {
      Atomics.store(state, 0, SHOWN);
    }
  }, FRAME_MILLISECONDS);
}

export function startProgress(): Progress {
  const state = shared(Int32Array, 1);
  const thread = new Worker(createRequire(import.meta.url).resolve('#progress'), { workerData: state, execArgv: [] });
  // The work does not depend on its being shown.
  thread.on('error', () => {}).unref();
  return {
    report: (step, done, total) => thread.postMessage(printable(total ? `${step}: ${done} of ${total}` : step)),
    stop() {
      while (Atomics.load(state, 0) !== STOPPED) {
        Atomics.compareExchange(state, 0, HIDDEN, STOPPED);
        if (Atomics.compareExchange(state, 0, SHOWN, STOPPED) === SHOWN) writeSync(2, CLEAR_LINE);
      }
    },
  };
}
