// Widens a description, with no model, by what is most likely to recur in requests that we have not seen.
import { sum, tally } from '../../text/tally.js';
import { distinct } from '../sets.js';
import { isChinese, topicsOf, type Word, wordsIn } from '../wording.js';
import { withItem } from './clause.js';
import { occasionsIn, type Phrase, phrasesOf, textOf } from './phrases.js';
import type { Wanted } from './prompts.js';
import { creditOf, losesNothing, type Trial } from './trial.js';

const MAX_MISSES_LEARNED = 20;
/** A miss that needs more phrases than this, of words that nothing else backs, would only be learned by heart. */
const UNBACKED_PER_MISS = 2;
/** What a word is worth to a phrase, beside 1 for any other. */
const WORTH = { recurring: 3, described: 0.4 };

type WordTest = (word: Word) => boolean;

/** Chinese has no spaces to find a word by, and the glossary would turn it into English. */
function isIn(text: string): WordTest {
  const topics = new Set(topicsOf(text));
  return ({ term, word }) => topics.has(term) || (isChinese(word) && text.includes(word));
}

/** A description that takes an item only if that fits and harms no prompt. */
class Widening {
  constructor(
    private readonly trial: Trial,
    private readonly prompts: readonly string[],
    public description: string,
  ) {}

  /** Gives the foreign prompts that stand in its way. */
  add(item: string): string[] {
    const { trial, prompts, description } = this;
    const next = withItem(description, item);
    if (next === undefined) return [];
    const taken = trial.takenWith(next, item);
    if (taken.length === 0 && losesNothing(trial.recallWith(description, prompts), trial.recallWith(next, prompts)))
      this.description = next;
    return taken;
  }

  /** Adds the phrase, or its parts without the words by which it would take a foreign prompt. */
  addPhrase(phrase: Phrase): void {
    const theirs = new Set(this.add(textOf(phrase)).flatMap(topicsOf));
    const isFree = ({ word }: Word): boolean => !topicsOf(word).some((topic) => theirs.has(topic));
    if (!phrase.every(isFree)) for (const part of phrasesOf(phrase, isFree)) this.addPhrase(part);
  }

  /** Adds as few of the phrases as gain something for the prompt, and none if all of them gain nothing. */
  addToWin(prompt: string, phrases: readonly Phrase[]): void {
    const creditWith = (description: string): number => creditOf(this.trial.recallWith(description, [prompt]));
    let best = this.description;
    for (const phrase of phrases.filter((one) => withItem(best, textOf(one))).slice(0, UNBACKED_PER_MISS)) {
      if (this.trial.missedWith(best, [prompt]).length === 0) break;
      this.addPhrase(phrase);
      if (creditWith(this.description) > creditWith(best)) best = this.description;
    }
    this.description = best;
  }
}

/** An everyday word by itself, such as "add", names no kind of request. */
const isTelling = (phrase: Phrase): boolean => phrase.length > 1 || phrase.some(({ isCommon }) => !isCommon);

/** What the skill's own text and its other prompts say for the words of a prompt. */
function backingOf({ name, description, body }: Trial['skill'], prompts: readonly Word[][]) {
  const uses = tally(prompts.flatMap((words) => distinct(words.map(({ term }) => term))));
  const recurs: WordTest = ({ term }) => (uses.get(term) ?? 0) > 1;
  const [isDescribed, isInBody] = [isIn(`${name} ${description}`), isIn(body)];
  const worthOfWord = (word: Word): number =>
    (recurs(word) ? WORTH.recurring : 1) * (isDescribed(word) ? WORTH.described : 1);
  const worthOf = (phrase: Phrase): number => sum(phrase.map(worthOfWord)) / (phrase.length + 1);
  return {
    recurs,
    isOwn: (word: Word): boolean => isDescribed(word) || isInBody(word),
    /** Those that say something new, the best first. */
    ranked: (phrases: readonly Phrase[]): Phrase[] =>
      phrases.filter((phrase) => !phrase.every(isDescribed)).sort((a, b) => worthOf(b) - worthOf(a)),
  };
}

/** The body's occasions, those first that have most of the missed prompts' words. */
function occasionsFor(body: string, missed: readonly string[]): string[] {
  const isAsked = isIn(missed.join('\n'));
  const bearingOf = (occasion: string): number => wordsIn(occasion).filter(isAsked).length;
  return occasionsIn(body).sort((a, b) => bearingOf(b) - bearingOf(a));
}

/** The room goes to the missed prompts first. What is left goes to requests that are yet to come. */
export function widen(trial: Trial, wanted: readonly Wanted[], missed: readonly string[]): string {
  const read = wanted.map((one) => ({ ...one, words: wordsIn(one.prompt) }));
  const misses = read.filter(({ prompt }) => missed.includes(prompt)).slice(-MAX_MISSES_LEARNED);
  const wins = read.filter(({ prompt }) => !missed.includes(prompt));
  const { recurs, isOwn, ranked } = backingOf(
    trial.skill,
    read.map(({ words }) => words),
  );
  const widening = new Widening(
    trial,
    read.map(({ prompt }) => prompt),
    trial.skill.description,
  );
  const { publicTopics } = trial;
  const isBacked: WordTest = (word) => recurs(word) || isOwn(word);
  const isPublic: WordTest = (word) => word.isCommon || isOwn(word) || publicTopics.has(word.term);
  const addAll = (phrases: Phrase[]): void => {
    for (const phrase of ranked(phrases.filter(isTelling))) widening.addPhrase(phrase);
  };

  addAll(misses.flatMap(({ words }) => phrasesOf(words, isBacked)));
  for (const { prompt, words, isPrivate } of misses)
    widening.addToWin(prompt, ranked(phrasesOf(words, (word) => !isPrivate || isPublic(word) || recurs(word))));
  // A prompt that is won already is no reason to write down a private word.
  addAll(
    wins.flatMap(({ words, isPrivate }) =>
      phrasesOf(words, (word) => isBacked(word) && (!isPrivate || isPublic(word))),
    ),
  );
  for (const occasion of occasionsFor(trial.skill.body, missed))
    if (!wordsIn(occasion).every(isIn(widening.description))) widening.add(occasion);
  return widening.description;
}
