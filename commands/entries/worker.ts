// A worker of the pool, for the MCP server and for suites.
import { parentPort, workerData } from 'node:worker_threads';
import { serveCalls } from '../../src/command/worker.ts';
import { commands } from '../index.ts';

if (parentPort) serveCalls(parentPort, commands, workerData);
