// Unlike `two-threads.ts`, this shares its results in memory. Sending them takes a third longer for 100,000 skills.
import { installedFile } from '../store/installation.js';
import { stampOf, type Watched } from './stamp.js';

/** Shared between threads, which take batches from it until none is left. */
export interface StampJob {
  /** Paths joined by NUL. */
  paths: string;
  stamps: Float64Array;
  /** How many paths have been taken, and how many are done. */
  counters: Int32Array;
}

const TAKEN = 0;
const DONE = 1;
const BATCH = 500;
const PATHS_WORTH_A_THREAD = 20_000;
const STRAGGLER_MS = 5000;

export function workOn({ stamps, counters }: StampJob, paths: readonly string[]): void {
  for (
    let start = Atomics.add(counters, TAKEN, BATCH);
    start < paths.length;
    start = Atomics.add(counters, TAKEN, BATCH)
  ) {
    const end = Math.min(start + BATCH, paths.length);
    for (let place = start; place < end; place++) stamps[place] = stampOf(paths[place] as string);
    Atomics.add(counters, DONE, end - start);
    Atomics.notify(counters, DONE);
  }
}

/** The stamp of each of the paths, which come joined by NUL. A long list is shared with a second thread. */
export function stampMany(joined: string, count: number): Float64Array {
  const job: StampJob = {
    paths: joined,
    stamps: new Float64Array(new SharedArrayBuffer(count * Float64Array.BYTES_PER_ELEMENT)),
    counters: new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT)),
  };
  if (count >= PATHS_WORTH_A_THREAD) {
    const { Worker } = process.getBuiltinModule('node:worker_threads');
    // If the thread never starts, this one takes all the batches.
    new Worker(installedFile('stamp-worker.js'), { workerData: job }).on('error', () => undefined).unref();
  }
  workOn(job, count > 0 ? joined.split('\0') : []);
  for (let done = Atomics.load(job.counters, DONE); done < count; done = Atomics.load(job.counters, DONE)) {
    if (Atomics.wait(job.counters, DONE, done, STRAGGLER_MS) === 'timed-out') break;
  }
  return new Float64Array(job.stamps);
}

/** Many watched paths, in a form that is quick to store and load. */
export interface Stamped {
  /** Joined by NUL. */
  paths: string;
  stamps: Float64Array;
}

export function packStamps(watched: Watched): Stamped {
  return { paths: watched.map(([file]) => file).join('\0'), stamps: Float64Array.from(watched, ([, stamp]) => stamp) };
}

export function areUnchanged({ paths, stamps }: Stamped): boolean {
  return stampMany(paths, stamps.length).every((stamp, position) => stamp === stamps[position]);
}

export const stampAll = (files: readonly string[]): Stamped => packStamps(files.map((file) => [file, stampOf(file)]));
