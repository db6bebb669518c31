// "Fix the parser" runs parser.py as "fix the cart" runs cart.py. Such a script is what a request is about, not its job.

import { cached } from '../../store/cached.js';
import { tally } from '../../text/tally.js';
import { distinct, shareOf } from '../sets.js';
import { topicsOf } from '../wording.js';
import { isSourceFile, type Step } from './steps.js';

/** A wording is general once it has been used of this many scripts. */
const LEAST_SCRIPTS = 3;

interface Task {
  topics: readonly string[];
  steps: readonly Step[];
}

interface Run {
  work: Task;
  step: Step;
  /** The word by which the request names the script. */
  subject: string;
}

function namedRuns(work: Task): Run[] {
  return work.steps.flatMap((step) => {
    if (step.kind !== 'command' || !isSourceFile(step.name)) return [];
    const subject = topicsOf(step.name.replace(/\.\w+$/, '')).find((word) => work.topics.includes(word));
    return subject === undefined ? [] : [{ work, step, subject }];
  });
}

/** Makes one routine step of the scripts whose names are mostly said without running them, in a wording that others get too. */
export function generaliseSubjects(works: readonly Task[]): void {
  const said = tally(works.flatMap(({ topics }) => topics));
  const named = works.map(namedRuns);
  const ran = tally(named.flatMap((ofTask) => distinct(ofTask.map(({ subject }) => subject))));
  const runs = named.flat().filter(({ subject }) => (ran.get(subject) ?? 0) < (said.get(subject) ?? 0) / 2);
  const wordingOf = ({ work, subject }: Run): string[] => work.topics.filter((word) => word !== subject);
  const subjects = new Map<string, Set<string>>();
  for (const run of runs) for (const word of wordingOf(run)) cached(subjects, word, () => new Set()).add(run.subject);
  const isGeneral = (word: string): boolean => (subjects.get(word)?.size ?? 0) >= LEAST_SCRIPTS;
  for (const run of runs)
    if (shareOf(wordingOf(run), isGeneral) > 0.5) Object.assign(run.step, { name: 'script', tier: 'routine' });
}
