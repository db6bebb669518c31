// A name and the telling words for a chore, from what its prompts and its steps share.
import { tally } from '../../text/tally.js';
import { distinct } from '../sets.js';
import { isChinese } from '../wording.js';
import type { Procedure } from './procedure.js';
import { isEmptyVerb, isVague, isVerb } from './verbs.js';
import {
  type Elsewhere,
  inEnglish,
  isAkin,
  isPublic,
  type Said,
  usesOf,
  type Vocabulary,
  vocabularyOf,
} from './vocabulary.js';
import type { Work } from './work.js';

const MAX_KEYWORDS = 16;
const MAX_NAME_LENGTH = 60;
/** What speaks for a verb or an object, where a prompt that has the word counts for one. */
const WORTH = { inSteps: 0.75, objectOfVerb: 1, besideVerb: 0.25, imperative: 0.25 };
/** What is left of the worth of a vague verb, and of a noun that other tasks are full of. */
const DISCOUNT = { vague: 0.4, widespread: 0.4 };

export function slugOf(words: readonly string[]): string {
  const parts = words.flatMap(
    (word) =>
      inEnglish(word)
        .toLowerCase()
        .match(/[a-z\d]+/g) ?? [],
  );
  return distinct(parts).join('-').slice(0, MAX_NAME_LENGTH).replace(/-$/, '');
}

/** The first of those that are worth the most. */
const best = <Item>(items: readonly Item[], worthOf: (item: Item) => number): Item | undefined =>
  items.map((item) => ({ item, worth: worthOf(item) })).sort((a, b) => b.worth - a.worth)[0]?.item;

const worthOf = ({ prompts, isInSteps }: Said): number => prompts + (isInSteps ? WORTH.inSteps : 0);

/** A word that follows another or an article is rather a noun, as in "the new release". Chinese shows no such thing. */
function isOrder(said: Said): boolean {
  const { word, english, link = '', isImperative } = said;
  if (isImperative && isPublic(said) && !isEmptyVerb(english)) return true;
  return isVerb(english) && (isChinese(word) || /^(?: to )?$/.test(link));
}

/** By its ending, such as "expired" and "newest". One such as "staging" is a thing if it recurs. */
const isQuality = (word: Said): boolean =>
  /^(?:\w{2,}[^e]ed|(?:new|old|lat|bigg|larg|small|slow)est|\w{3,}ly|\w{3,}(?:ful|ous|less))$/.test(word.english) ||
  (usesOf(word) < 2 && /^\w{3,}ing$/.test(word.word));

/** Whether the word may follow the verb in a name. What the verb says already, as "reindex" does "index", may not. */
function canFollow(verb: Said | undefined, word: Said): boolean {
  const isRepeat = verb && [verb.topic, verb.topic.replace(/^re/, '')].some((topic) => isAkin(word.topic, topic));
  return !isRepeat && isPublic(word) && slugOf([word.english]) !== '' && !isQuality(word) && !isEmptyVerb(word.english);
}

/** A telling verb that the steps bear out goes first. */
function verbOf({ prompts, jobs }: Vocabulary): Said | undefined {
  const orders = prompts.flat().filter(isOrder);
  const times = tally(orders.map(({ topic }) => topic));
  const worthAsVerb = ({ english, topic, isInSteps, isImperative }: Said): number => {
    const worth = (times.get(topic) ?? 0) + (isInSteps ? WORTH.inSteps : 0) + (isImperative ? WORTH.imperative : 0);
    return worth * (isVague(english) ? DISCOUNT.vague : 1);
  };
  return best([...orders, ...jobs.flat().filter(({ english }) => isVerb(english))], worthAsVerb);
}

/** Whether nothing but a space or a hyphen parts it from the word before. */
const isJoined = ({ link }: Said): boolean => link !== undefined && link.length <= 1;

/** The words that follow the verb in one phrase: "the staging database" after "refresh". */
function objectIn(phrase: readonly Said[], verb: Said | undefined): Said[] {
  const rest = phrase.slice(phrase.findIndex(({ english }) => english === verb?.english) + 1 || phrase.length);
  const end = rest.findIndex((word, place) => place > 0 && !isJoined(word));
  return end < 0 ? rest : rest.slice(0, end);
}

function thingOf({ prompts, jobs, folders }: Vocabulary, verb: Said | undefined): Said | undefined {
  const isThing = (word: Said): boolean => canFollow(verb, word);
  // A job's first word is its program.
  const inJobs = jobs.flatMap((job) => job.slice(1)).filter(({ english }) => !isVerb(english));
  const things = [...prompts.flat().filter((word) => !isOrder(word)), ...inJobs, ...folders].filter(isThing);
  const phrases = [...prompts, ...jobs].filter((words) => words.some(({ english }) => english === verb?.english));
  const topicsIn = (words: readonly Said[]): Set<string> => new Set(words.map(({ topic }) => topic));
  const objects = topicsIn(phrases.flatMap((phrase) => objectIn(phrase, verb).filter(isThing).slice(-1)));
  const beside = topicsIn(phrases.flat());
  return best(things, (thing) => {
    const bond = objects.has(thing.topic) ? WORTH.objectOfVerb : beside.has(thing.topic) ? WORTH.besideVerb : 0;
    // Of "cert" and "certificate", the whole word.
    return (worthOf(thing) + bond) * (thing.isWidespread ? DISCOUNT.widespread : 1) + thing.english.length / 1000;
  });
}

/** The thing with the word that makes one noun with it, as in "staging database". */
function compoundOf({ prompts }: Vocabulary, thing: Said, verb: Said | undefined): Said[] {
  const pairs = prompts
    .flatMap((words) =>
      words.flatMap((word, place) => (place > 0 && isJoined(word) ? [words.slice(place - 1, place + 1)] : [])),
    )
    .filter((pair) => !pair.some(isOrder));
  const having = (side: number): Said[][] => pairs.filter((pair) => pair[side]?.topic === thing.topic);
  // What stands before it and differs from one prompt to the next is a value: "the orders table", "the users table".
  const isSteady = distinct(having(1).map(([first]) => first?.topic)).length === 1;
  const ordered = new Set(prompts.flatMap((words) => objectIn(words, verb)));
  const fits = (word: Said): boolean => canFollow(verb, word) && (usesOf(word) > 1 || ordered.has(word));
  const fitting = [...(isSteady ? having(1) : []), ...having(0)].filter((pair) => pair.every(fits));
  return best(fitting, (pair) => Math.min(...pair.map(worthOf))) ?? [thing];
}

/** Programs stand in for a verb or a thing that is not known. */
function nameOf(vocabulary: Vocabulary): string {
  const verb = verbOf(vocabulary);
  const thing = thingOf(vocabulary, verb);
  const noun = thing ? compoundOf(vocabulary, thing, verb).map(({ english }) => english) : [];
  const said = verb ? [verb.english, ...noun] : noun;
  const programs = vocabulary.programs
    .filter((program) => !said.some((word) => isAkin(word, program)))
    .slice(0, Math.max(0, 2 - said.length));
  return slugOf(verb ? [...said, ...programs] : [...programs, ...said]) || 'chore';
}

/** A name is a verb and its object: those for which the prompts and the steps together speak most. */
export function nameChore(
  works: readonly Work[],
  procedure: Procedure,
  elsewhere: Elsewhere,
): { name: string; keywords: string[] } {
  const vocabulary = vocabularyOf(works, procedure, elsewhere);
  const telling = vocabulary.prompts
    .flat()
    .filter((word) => isPublic(word) && !word.isWidespread)
    .sort((a, b) => usesOf(b) - usesOf(a));
  return {
    name: nameOf(vocabulary),
    keywords: distinct(telling.map(({ word }) => word)).slice(0, MAX_KEYWORDS),
  };
}
