import { admitter, type Privacy } from '../../transcripts/privacy.js';
import { type Tally, type TallyJob, tallySource } from './tally.js';

/** Shared between threads, which take jobs from it until none is left. */
export interface TallyQueue {
  jobs: TallyJob[];
  privacy: Privacy;
  skim: boolean;
  /** Its one number is how many jobs have been taken. */
  taken: Int32Array;
}

/** Does jobs while there are any, and gives each tally with its job's position. */
export function* takeJobs({ jobs, privacy, skim, taken }: TallyQueue): Generator<[number, Tally]> {
  const admit = admitter(privacy);
  for (let next = Atomics.add(taken, 0, 1); next < jobs.length; next = Atomics.add(taken, 0, 1)) {
    yield [next, tallySource(jobs[next] as TallyJob, admit, skim)];
  }
}
