import { workerData } from 'node:worker_threads';
import { sendBatches } from './read-ahead.js';

sendBatches(workerData);
