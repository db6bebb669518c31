// Which groups of tasks are chores, and which came together by chance.

import { cached } from '../../store/cached.js';
import { tally } from '../../text/tally.js';
import { distinct, shareOf } from '../sets.js';
import { Background, takesOneStep } from './chance.js';
import { clusterTasks } from './cluster.js';
import { type CoreStep, coreOf } from './core.js';
import { isSourceFile, type Step } from './steps.js';
import { marksOf, type Profile, profilesOf } from './vectors.js';
import { conversationsIn, type Work } from './work.js';

/** An option belongs to a step if this share of its instances have it. */
const USUAL = 0.75;
/** A chore may be asked for in several ways, so a word is one of its own if this share of its requests have it. */
const ONE_WAY = 0.25;
/** Any two requests share a few words, so it takes three to make a phrase. */
const LEAST_FOR_PHRASE = 3;
const LEAST_ODDS = 20;
/** A step is a group's own if the group has this share of the tasks that take it. */
const OWN = 0.6;

interface Group {
  members: readonly Profile[];
  /** For each of its common steps, the marks by which another task is seen to take it. */
  steps: string[][];
  /** All the tasks of the history that take those steps. */
  takers: ReadonlySet<Profile>;
  /** How many of its requests have each word. */
  uses: Map<string, number>;
}

const worksOf = (members: readonly Profile[]): Work[] => members.map(({ work }) => work);
const editsCode = ({ kind, text }: Step): boolean => kind === 'edit' && isSourceFile(text);
const isSpecial = ({ step }: CoreStep): boolean => step.tier === 'special';

function usualMarks({ instances }: CoreStep): string[] {
  const marks = tally([...instances.values()].flatMap(marksOf));
  return [...marks].filter(([, times]) => times >= USUAL * instances.size).map(([mark]) => mark);
}

function groupOf(members: readonly Profile[], core: readonly CoreStep[], { taking }: Background): Group {
  const acting = core.filter(({ step }) => step.tier !== 'look' && !editsCode(step));
  const steps = [...new Map(acting.map((one) => [one.label, usualMarks(one)])).values()];
  const uses = tally(members.flatMap(({ work }) => work.topics));
  return { members, steps, takers: taking.of(distinct(steps.flat())), uses };
}

/** The rarest step is followed by the rest far more often than other tasks take those, and mostly in this group. */
function stepsGoTogether({ members, steps, takers }: Group, history: Background): boolean {
  const holders = (marks: readonly string[]): ReadonlySet<Profile> => history.taking.of(marks);
  const [rarest = [], ...rest] = steps.toSorted((a, b) => holders(a).size - holders(b).size);
  if (rest.length === 0 || members.length < takers.size / 2) return false;
  return history.isBeyondChance(takers.size, holders(rarest).size, history.rateOf(holders(distinct(rest.flat()))));
}

/** A tool that is picked up along the way comes with other steps. This one is all that its tasks do, time after time. */
function isWholeTask({ members, takers }: Group, history: Background): boolean {
  const alone = [...takers].filter(takesOneStep).length;
  // Only a job that recurs can pass by luck, so the odds are one in their number.
  const odds = Math.max(LEAST_ODDS, history.jobs);
  return (
    Math.min(alone, members.length) >= USUAL * takers.size &&
    history.isBeyondChance(alone, takers.size, history.rateOfLoneSteps, odds)
  );
}

/** A habit, such as restarting a server, follows requests of every kind. A chore's requests have a word of their own. */
function hasSubject({ members, uses }: Group, history: Background): boolean {
  const isOwn = (word: string, times: number): boolean =>
    times / members.length >= Math.max(ONE_WAY, 4 * history.rateOf(history.saying.of([word])));
  return [...uses].some(([word, times]) => isOwn(word, times));
}

/**
 * Half of the requests have a word or a phrase after which, anywhere in the history, these steps usually follow.
 * That is what a skill needs, since it is offered on the wording alone.
 */
function wordingForetells({ members, takers, uses }: Group, history: Background): boolean {
  const known = new Map<string, boolean>();
  const foretells = (words: string[], least: number): boolean =>
    cached(known, `${least} ${words}`, () => {
      const said = history.saying.of(words);
      const hits = said.size > 2 * takers.size ? 0 : [...said].filter((one) => takers.has(one)).length;
      return hits >= Math.max(least, said.size / 2) && history.isBeyondChance(hits, said.size, history.rateOf(takers));
    });
  const isForetold = ({ work }: Profile): boolean => {
    const shared = (least: number): string[] => work.topics.filter((word) => (uses.get(word) ?? 0) >= least);
    const phrase = shared(Math.max(LEAST_FOR_PHRASE, ONE_WAY * members.length));
    return shared(2).some((word) => foretells([word], 2)) || foretells(phrase, LEAST_FOR_PHRASE);
  };
  return shareOf(members, isForetold) >= 0.5;
}

/**
 * Changing code, testing it and committing it is programming, however often it is asked for in the same words.
 * So it is with a step that other work takes too, such as starting the services. A chore has a step of its own.
 */
function isProgramming(members: readonly Profile[], core: readonly CoreStep[], { taking }: Background): boolean {
  const isOwn = (one: CoreStep): boolean =>
    isSpecial(one) && one.instances.size >= OWN * taking.of(usualMarks(one)).size;
  return shareOf(members, ({ work }) => work.steps.some(editsCode)) >= 0.5 && !core.some(isOwn);
}

function isOneRoutineStep(core: readonly CoreStep[]): boolean {
  const telling = core.filter(({ step }) => step.tier !== 'look' || step.name === 'git log');
  return !core.some(isSpecial) && distinct(telling.map(({ label }) => label)).length < 2;
}

function isChore(members: readonly Profile[], history: Background): boolean {
  const core = coreOf(worksOf(members));
  const hasSpecial = core.some(isSpecial);
  if (isOneRoutineStep(core) || isProgramming(members, core, history)) return false;
  const group = groupOf(members, core, history);
  return (
    (hasSpecial && (stepsGoTogether(group, history) || isWholeTask(group, history)) && hasSubject(group, history)) ||
    wordingForetells(group, history)
  );
}

/** The tasks that take at least half of the common steps. */
function followers(members: readonly Profile[]): Profile[] {
  const core = coreOf(worksOf(members)).filter(({ step }) => step.tier !== 'look');
  return members.filter(({ work }) => shareOf(core, ({ instances }) => instances.has(work)) >= 0.5);
}

/** The tasks of each chore that was done in at least that many separate conversations, oldest first. */
export function findChores(works: readonly Work[], least: number): Work[][] {
  const profiles = profilesOf(works);
  const history = new Background(profiles);
  const recurs = (members: readonly Profile[]): boolean => conversationsIn(worksOf(members)) >= least;
  return clusterTasks(profiles)
    .filter(recurs)
    .map(followers)
    .filter((members) => recurs(members) && isChore(members, history))
    .map((members) => worksOf(members).sort((a, b) => a.at - b.at));
}
