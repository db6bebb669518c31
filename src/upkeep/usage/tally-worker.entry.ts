import { parentPort, workerData } from 'node:worker_threads';
import { type TallyQueue, takeJobs } from './tally-queue.js';

// As JSON, which crosses between threads several times faster than the objects themselves.
parentPort?.postMessage(JSON.stringify([...takeJobs(workerData as TallyQueue)]));
