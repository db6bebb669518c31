import { applyEdits, type TextEdit } from '../../text/edits.js';
import { queryTerms } from './query.js';
import type { Search } from './search.js';
import type { QueryTerm } from './term.js';
import { WEIGHTS } from './weights.js';

/** The shortest word in which each slip is assumed. Shorter ones are too often another real word: batch, patch. */
const LEAST_LENGTH = { any: 5, added: 6, replaced: 7 };
/** A prompt with more unknown words than this is about something else, not mistyped. */
const MAX_UNKNOWN = 3;

/** Matches a line that is one slip away from the word. The first letter is seldom the one mistyped. */
function oneSlipFrom(word: string): RegExp {
  const forms: string[] = [];
  for (let place = 1; place <= word.length; place++) {
    const [before, after] = [word.slice(0, place), word.slice(place)];
    if (after) forms.push(`${before}.${after}`);
    if (word.length >= LEAST_LENGTH.added) forms.push(before + after.slice(1));
    if (word.length >= LEAST_LENGTH.replaced && after) forms.push(`${before}.${after.slice(1)}`);
    if (after.length > 1) forms.push(before + after[1] + after[0] + after.slice(2));
  }
  return new RegExp(`^(?:${forms.join('|')})$`, 'gm');
}

/** Of the words of names and descriptions that it may be a slip for, the most used. */
function meantBy(search: Search<unknown>, word: string): string | undefined {
  const pattern = oneSlipFrom(word);
  const near = new Set(search.segments.flatMap((segment) => segment.words(word.charAt(0)).match(pattern) ?? []));
  const uses = (known: string): number => search.lookUp(queryTerms(known)[0]?.key ?? 0).frequency;
  return [...near]
    .sort()
    .sort((a, b) => uses(b) - uses(a))
    .find((known) => uses(known) > 0);
}

function isUnknown(search: Search<unknown>, { kind, register, spelling, isPasted, key }: QueryTerm): boolean {
  if (kind !== 'word' || register !== 'special' || isPasted || spelling.length < LEAST_LENGTH.any) return false;
  return search.lookUp(key).frequency === 0 && /^[a-z]+$/i.test(spelling);
}

/** Reads each word that no document has, and that is one slip from a known word, as that word. */
export function correctTypos(search: Search<unknown>, text: string): { text: string; terms: readonly QueryTerm[] } {
  const terms = queryTerms(text);
  const unknown = terms.filter((term) => isUnknown(search, term));
  const edits = (unknown.length > MAX_UNKNOWN ? [] : unknown).flatMap(({ word, start }): TextEdit[] => {
    const meant = meantBy(search, word);
    return meant ? [{ start, end: start + word.length, text: meant }] : [];
  });
  if (edits.length === 0) return { text, terms };
  const corrected = applyEdits(text, edits);
  const isGuess = ({ word }: QueryTerm): boolean =>
    edits.some((edit) => edit.text === word) && !terms.some((term) => term.word === word);
  return {
    text: corrected,
    terms: queryTerms(corrected).map((term) =>
      isGuess(term) ? { ...term, weight: term.weight * WEIGHTS.corrected } : term,
    ),
  };
}
