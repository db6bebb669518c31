// What the index and its queries must agree on.
import { forEachTerm, type Term } from '../../text/analyser.js';

declare const SKILLWRIGHT_READERS: string | undefined;

/** The build's digest of all the code that turns a file into passages and terms. Every policy begins with it. */
export const READERS: string = typeof SKILLWRIGHT_READERS === 'string' ? SKILLWRIGHT_READERS : 'source';

/** Follows a term, as a second term, in a passage that dwells on it. Such passages are few even for a common word. */
export const STRESSED = '_';

const WRAPPED_PAIR = /[\u4e00-\u9fff]\n(?=[\u4e00-\u9fff])/g;

/** The analyser's terms, and after them the pairs that a line end parts: Chinese wraps in the middle of a word. */
export function forEachIndexedTerm(text: string, visit: (term: Term, start: number, end: number) => void): void {
  forEachTerm(text, visit);
  for (const { index } of text.matchAll(WRAPPED_PAIR))
    forEachTerm(text.charAt(index) + text.charAt(index + 2), (term) => visit(term, index, index + 3));
}
