// The thread that draws progress on a terminal.
import { parentPort, workerData } from 'node:worker_threads';
import { drawProgress } from '../../src/cli/progress.ts';

if (parentPort) drawProgress(parentPort, workerData);
