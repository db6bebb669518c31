import { forEachTerm } from '../../text/analyser.js';
import { forEachTranslation } from '../../text/glossary.js';

function hashesOf(text: string): number[] {
  const hashes: number[] = [];
  forEachTerm(text, ({ hash }) => hashes.push(hash));
  return hashes;
}

/**
 * Gives the function that finds which of the keywords a text holds, in any inflection or in Chinese, and returns
 * their meanings. A keyword may have several words.
 */
export function keywordFinder<Meaning>(
  keywords: readonly (readonly [keyword: string, meaning: Meaning])[],
): (text: string) => Set<Meaning> {
  const byFirstTerm = new Map<number | undefined, { rest: number[]; meaning: Meaning }[]>();
  for (const [keyword, meaning] of keywords) {
    const [first, ...rest] = hashesOf(keyword);
    byFirstTerm.set(first, [...(byFirstTerm.get(first) ?? []), { rest, meaning }]);
  }
  return (text) => {
    const found = new Set<Meaning>();
    const search = (part: string): void => {
      const hashes = hashesOf(part);
      for (let place = 0; place < hashes.length; place++) {
        for (const { rest, meaning } of byFirstTerm.get(hashes[place]) ?? [])
          if (rest.every((hash, step) => hashes[place + 1 + step] === hash)) found.add(meaning);
      }
    };
    search(text);
    forEachTranslation(text, ({ english }) => english.forEach(search));
    return found;
  };
}
