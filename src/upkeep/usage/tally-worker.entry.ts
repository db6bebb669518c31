import { parentPort } from 'node:worker_threads';
import { type TallyQueue, takeJobs } from './tally-queue.js';

// The answer goes as JSON, which is quicker to pass between threads than many small objects.
parentPort?.once('message', (queue: TallyQueue) => parentPort?.postMessage(JSON.stringify([...takeJobs(queue)])));
