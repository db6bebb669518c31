import { workerData } from 'node:worker_threads';
import { type StampJob, workOn } from './stamp-many.js';

const job = workerData as StampJob;
workOn(job, job.paths.split('\0'));
