import type { Context } from '../store/context.js';
import type { Job } from './job.js';
import { hermesJobFiles, readHermesJobs } from './others/hermes-jobs.js';

/** The files in which hosts keep the jobs that they run on a schedule, each with the way to read it. */
export function jobFiles(context: Context): { file: string; read: () => Job[] }[] {
  return hermesJobFiles(context).map((file) => ({ file, read: () => readHermesJobs(file) }));
}
