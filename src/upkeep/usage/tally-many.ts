import os from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Progress } from '../../store/context.js';
import { installedFile } from '../../store/installation.js';
import { admitter, type Privacy } from '../../transcripts/privacy.js';
import { type Tally, type TallyJob, tallySource } from './tally.js';
import { type TallyQueue, takeJobs } from './tally-queue.js';

export interface TallyOptions {
  progress?: Progress;
  /** Use one thread, as work in the background should. */
  alone?: boolean;
  /** The caller's own work, which is best done while the other threads begin. */
  meanwhile?: () => void;
}

/** Less than this is parsed in full, which costs little and counts every unknown record. */
const BYTES_WORTH_SKIMMING = 4 * 2 ** 20;
const BYTES_WORTH_A_THREAD = 64 * 2 ** 20;
const MAX_HELPERS = 2;

function startHelper(queue: TallyQueue): Promise<[number, Tally][]> {
  return new Promise((resolve) => {
    new Worker(installedFile('tally-worker.js'), { workerData: queue })
      .once('message', (tallies: string) => resolve(JSON.parse(tallies)))
      // Whatever a thread fails to do is done again below, where the error can show.
      .once('error', () => resolve([]));
  });
}

/** The tally of each job, in order. Much work is shared with other threads, unless `alone`. */
export async function tallyMany(
  jobs: TallyJob[],
  privacy: Privacy,
  { newBytes, progress, alone, meanwhile }: TallyOptions & { newBytes: number },
): Promise<Tally[]> {
  const skim = newBytes >= BYTES_WORTH_SKIMMING;
  const queue = { jobs, privacy, skim, taken: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) };
  const useful = Math.min(MAX_HELPERS, os.availableParallelism() - 1, jobs.length - 1, newBytes / BYTES_WORTH_A_THREAD);
  const helpers = Array.from({ length: alone ? 0 : useful }, () => startHelper(queue));
  meanwhile?.();
  const tallies = new Map<number, Tally>();
  for (const [position, tally] of takeJobs(queue)) {
    tallies.set(position, tally);
    progress?.('Reading transcripts', position, jobs.length);
  }
  for (const [position, tally] of (await Promise.all(helpers)).flat()) tallies.set(position, tally);
  progress?.('Reading transcripts', jobs.length, jobs.length);
  return jobs.map((job, position) => tallies.get(position) ?? tallySource(job, admitter(privacy), skim));
}
