import type { Progress } from '../../store/context.js';
import { admitter, type Privacy } from '../../transcripts/privacy.js';
import { type Helper, startHelpers } from './helpers.js';
import { type Tally, type TallyJob, tallySource } from './tally.js';
import { takeJobs } from './tally-queue.js';

export interface TallyOptions {
  progress?: Progress;
  /** Threads to share the work with, in place of as many as it is worth. Work in the background takes none. */
  helpers?: readonly Helper[];
  /** The caller's own work, which is best done while the other threads begin. */
  meanwhile?: () => void;
}

/** Less than this is parsed in full, which costs little and counts every unknown record. */
const BYTES_WORTH_SKIMMING = 4 * 2 ** 20;

/** The tally of each job, in order. */
export async function tallyMany(
  jobs: TallyJob[],
  privacy: Privacy,
  { newBytes, progress, helpers = startHelpers(newBytes), meanwhile }: TallyOptions & { newBytes: number },
): Promise<Tally[]> {
  const skim = newBytes >= BYTES_WORTH_SKIMMING;
  const queue = { jobs, privacy, skim, taken: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) };
  const answers = helpers.map((help) => help(queue));
  meanwhile?.();
  const tallies = new Map<number, Tally>();
  for (const [position, tally] of takeJobs(queue)) {
    tallies.set(position, tally);
    progress?.('Reading transcripts', position, jobs.length);
  }
  for (const [position, tally] of (await Promise.all(answers)).flat()) tallies.set(position, tally);
  progress?.('Reading transcripts', jobs.length, jobs.length);
  return jobs.map((job, position) => tallies.get(position) ?? tallySource(job, admitter(privacy), skim));
}
