import { CATEGORY_WORDS, FAINT_WORDS, LOOSE_WORDS } from './category-words.js';
import { keywordFinder } from './keywords.js';

/** Anything that has a place in the tree. */
export interface Sortable {
  name: string;
  description: string;

  tags?: readonly string[];
}

interface Vote {
  category: string;
  weight: number;
}

const GENERAL = 'general';

const PART_WEIGHTS = { name: 3, tags: 1.5, description: 1 };
const LOOSE = 0.5;
const FAINT = 0.25;
/** Nearly any skill has a few technical words, so the narrower categories need fewer of theirs. */
const DEVELOPMENT = 0.7;
/** One of the user's own words outweighs all of ours. */
const OWN = 1000;
const LEAST_SCORE = 0.7;

const split = (words: string): string[] => words.trim().split(/\s+/);

function builtInKeywords(): [string, Vote][] {
  const weights = new Map([
    ...split(LOOSE_WORDS).map((word) => [word, LOOSE] as const),
    ...split(FAINT_WORDS).map((word) => [word, FAINT] as const),
  ]);
  return Object.entries(CATEGORY_WORDS).flatMap(([category, words]) =>
    split(words).map((word): [string, Vote] => [
      word,
      { category, weight: (weights.get(word) ?? 1) * (category === 'development' ? DEVELOPMENT : 1) },
    ]),
  );
}

/** The names of all categories in the order in which they are shown. */
export function categoryNames(own: Record<string, string[]>): string[] {
  const builtIn = Object.keys(CATEGORY_WORDS);
  const added = Object.keys(own).map((name) => name.toLowerCase());
  return [...new Set([...builtIn, ...added].filter((name) => name !== GENERAL)), GENERAL];
}

/** Gives the function that names the category of a skill. `own` has the user's categories, each with its words. */
export function categoriser(own: Record<string, string[]>): (item: Sortable) => string {
  const added = Object.entries(own).flatMap(([name, words]) =>
    (words.length > 0 ? words.flatMap((word) => word.split(/[,，、]/)) : [name]).map((word): [string, Vote] => [
      word,
      { category: name.toLowerCase(), weight: OWN },
    ]),
  );
  const votesIn = keywordFinder([...builtInKeywords(), ...added]);
  const names = categoryNames(own);

  return ({ name, description, tags = [] }) => {
    const scores = new Map<string, number>();
    const score = (text: string, partWeight: number): void => {
      for (const { category, weight } of votesIn(text))
        scores.set(category, (scores.get(category) ?? 0) + weight * partWeight);
    };
    score(name, PART_WEIGHTS.name);
    score(tags.join('\n'), PART_WEIGHTS.tags);
    score(description, PART_WEIGHTS.description);
    const best = Math.max(LEAST_SCORE, ...scores.values());
    // A tie goes to the later category, which is the narrower one.
    return names.findLast((category) => scores.get(category) === best) ?? GENERAL;
  };
}
