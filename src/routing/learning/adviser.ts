// What this user's earlier prompts say about a new one.
import { count } from '../../text/format.js';
import { type Entry, nameLabel } from '../index/entry.js';
import type { Adviser } from '../ranker/advice.js';
import type { Opinion } from '../ranker/candidates.js';
import { strengthOf } from '../ranker/posting.js';
import type { Place } from '../ranker/scores.js';
import { impactIn, labelKey, type Segment } from '../ranker/segment.js';
import { habitLabel, type IndexedExample, isChoice, isStated, preferenceLabel } from './example.js';
import { type Neighbour, neighboursOf } from './neighbours.js';

/** docs/learning.md says what each does. The bonuses are shares of the best score. */
const LEARNING = {
  /** From this likeness on, two prompts are similar, and from the next they are of the same kind. */
  similar: 0.3,
  sameKind: 0.5,
  stated: 2,
  /** For each step of likeness beyond that of a prompt that is nearly a repeat. */
  precedent: 4,
  repeat: 0.6,
  habit: 0.11,
  preferred: 0.14,
  kinship: 0.4,
  /** All the neighbours together count for no more than this much likeness. */
  mostKinship: 1.5,
  /** How many offers may be ignored before the skill fades, and how much each further one takes. */
  ignoredFreely: 2,
  fading: 0.25,
};

/** An earlier choice is reason to offer a skill, but only the user's word is reason for the gate to insist on it. */
const CONFIDENCE = { stated: 0.9, chosen: 0.6 };
const KIN_TERMS = 8;
const MOST_FADED = 0.95;

const isSameKind = ({ likeness }: Neighbour): boolean => likeness >= LEARNING.sameKind;
const timesOf = (neighbours: readonly Neighbour[]): number => neighbours.reduce((sum, { times }) => sum + times, 0);

/** What the user said outright, or keeps ignoring, settles it. The neighbours are those of one skill. */
function rulingOf(neighbours: readonly Neighbour[]): Opinion | undefined {
  const alike = neighbours.filter(isSameKind);
  const [said] = alike.filter(isStated).sort((a, b) => b.likeness - a.likeness || b.at - a.at);
  if (said?.verdict === 'wrong') return { bonus: 0, doubt: 1 };
  if (said) {
    const why = 'learned: you said that it is right for such a prompt';
    return { bonus: LEARNING.stated + said.likeness, confidence: CONFIDENCE.stated, why };
  }
  const lastUse = Math.max(0, ...alike.map(({ verdict, at }) => (verdict === 'ignored' ? 0 : at)));
  const ignored = timesOf(alike.filter(({ at }) => at > lastUse));
  if (ignored <= LEARNING.ignoredFreely) return undefined;
  const doubt = Math.min(MOST_FADED, LEARNING.fading * (ignored - LEARNING.ignoredFreely));
  return { bonus: -doubt / 2, doubt, why: `learned: ignored for ${count(ignored, 'such prompt')}` };
}

/** How much a document is about the names of the skills that served the neighbours. It helps their unused siblings too. */
function kinshipTo(library: readonly Segment<Entry>[], uses: readonly Neighbour[]): (place: Place) => number {
  const unit = 1 / Math.max(1, uses.reduce((sum, { likeness }) => sum + likeness, 0) / LEARNING.mostKinship);
  const weights = new Map<number, number>();
  for (const { name, likeness } of uses)
    for (const [key, share] of name) weights.set(key, (weights.get(key) ?? 0) + unit * likeness * share);
  const terms = [...weights]
    .sort((a, b) => b[1] - a[1])
    .slice(0, KIN_TERMS)
    .map(([key, weight]) => ({ weight, postings: library.map((segment) => segment.postings(key)) }));
  return ({ segment, document }) =>
    terms.reduce(
      (sum, { weight, postings }) => sum + weight * strengthOf(impactIn(postings[segment] as Uint8Array, document)),
      0,
    );
}

export function learnedAdviser(
  library: readonly Segment<Entry>[],
  examples: readonly Segment<IndexedExample>[],
): Adviser<Entry> {
  const has = (label: string): boolean => examples.some((segment) => segment.postings(labelKey(label)).length > 0);
  const placesOf = (name: string): Place[] =>
    library.flatMap((one, segment) => one.labelled(nameLabel(name)).map((document) => ({ segment, document })));
  return ({ terms, candidates }) => {
    if (examples.length === 0) return undefined;
    const leader = candidates[0]?.item.skill?.name ?? '';
    const neighbours = neighboursOf(examples, terms);
    // An agent tends to load what it is offered. So a taken offer may keep a skill first, but never puts it first.
    const uses = neighbours.filter((one) => isChoice(one) || (one.verdict === 'taken' && one.skill === leader));
    const kinship = kinshipTo(library, uses);
    const similar = neighbours.filter(({ likeness }) => likeness >= LEARNING.similar);
    return {
      nominees: [...new Set(similar.map(({ skill }) => skill))].flatMap(placesOf),
      opinionOf(candidate) {
        const name = candidate.item.skill?.name ?? '';
        const own = similar.filter(({ skill }) => skill === name);
        const ruling = own.length > 0 && rulingOf(own);
        if (ruling) return ruling;
        const precedents = own.filter((neighbour) => uses.includes(neighbour));
        const isHabit = has(habitLabel(name, 'chosen')) || (name === leader && has(habitLabel(name, 'taken')));
        const isPreferred = isHabit && has(preferenceLabel(name, leader));
        const bonus =
          LEARNING.precedent * Math.max(0, (precedents[0]?.likeness ?? 0) - LEARNING.repeat) +
          LEARNING.habit * Number(isHabit) +
          LEARNING.preferred * Number(isPreferred) +
          LEARNING.kinship * kinship(candidate);
        const reason =
          (precedents.length > 0 && `used for ${count(timesOf(precedents), 'similar prompt')}`) ||
          (isPreferred && `chosen over ${leader} before`) ||
          (isHabit && 'used before') ||
          (bonus >= LEARNING.habit / 2 && 'close to skills that were used for similar prompts');
        const confidence = precedents.some((one) => isChoice(one) && isSameKind(one)) ? CONFIDENCE.chosen : 0;
        return { bonus, confidence, why: reason ? `learned: ${reason}` : undefined };
      },
    };
  };
}
