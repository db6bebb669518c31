import { forEachTerm, type Term } from '../../text/analyser.js';
import { type Register, registerOf } from '../../text/everyday.js';
import { subjectsOfEnding } from '../../text/file-endings.js';
import { forEachTranslation } from '../../text/glossary.js';
import { REDACTED, redact } from '../../text/redact.js';
import { discountPasted } from './pasted.js';
import { pairKey } from './posting.js';
import type { QueryTerm } from './term.js';
import { WEIGHTS } from './weights.js';

/** Of a long prompt, such as a pasted log, only the two ends are read: that is where the request is. */
const READ = { head: 2000, tail: 500 };

export function endsOf(text: string, { head, tail }: { head: number; tail: number }): string {
  return text.length <= head + tail ? text : `${text.slice(0, head)}\n${text.slice(-tail)}`;
}

export const promptEnds = (prompt: string): string => endsOf(prompt, READ);

function wordsAndPairs(text: string): QueryTerm[] {
  const terms: QueryTerm[] = [];
  let previous: { term: Term; start: number; register: Register } | undefined;
  let position = 0;
  forEachTerm(text, (term, start, end, follows) => {
    const register = registerOf(term);
    const kind = term.isIdeographic ? 'ideographs' : 'word';
    const spelling = text.slice(start, end);
    terms.push({
      key: term.hash,
      spelling,
      word: term.word,
      kind,
      register,
      weight: register === 'chat' ? WEIGHTS.chat : 1,
      start,
      position,
    });
    if (follows && previous) {
      terms.push({
        key: pairKey(previous.term.hash, term.hash),
        spelling: text.slice(previous.start, end),
        word: '',
        kind: 'pair',
        register: previous.register === 'special' ? 'special' : register,
        weight: term.isIdeographic ? WEIGHTS.ideographPair : WEIGHTS.pair,
        start: previous.start,
        position,
      });
    }
    previous = { term, start, register };
    position++;
  });
  return terms;
}

/** Pairs of Chinese characters overlap. One that takes a character from a word of small talk says no more than that word. */
function spreadSmallTalk(terms: readonly QueryTerm[]): void {
  const pairs = terms.filter(({ kind }) => kind === 'ideographs');
  const chat = new Set(pairs.flatMap(({ register, start }) => (register === 'chat' ? [start] : [])));
  for (const term of pairs)
    if (chat.has(term.start - 1) || chat.has(term.start + 1))
      Object.assign(term, { register: 'chat', weight: WEIGHTS.chat });
}

/** The terms for other ways of saying what begins at `start`. A phrase and a later choice each share the weight of one word. */
function inOtherWords(
  terms: readonly QueryTerm[],
  spelling: string,
  start: number,
  phrases: readonly string[],
  weight: number,
): QueryTerm[] {
  const position = (terms.find((term) => term.start >= start) ?? terms.at(-1))?.position ?? 0;
  return phrases.flatMap((phrase, rank) => {
    const parts = wordsAndPairs(phrase);
    const share = weight / Math.sqrt((rank + 1) * Math.ceil(parts.length / 2));
    return parts.map((part): QueryTerm => {
      const kind = part.kind === 'pair' ? 'pair' : 'translation';
      return { ...part, spelling, kind, weight: part.weight * share, start, position };
    });
  });
}

function readTerms(text: string): QueryTerm[] {
  const terms = wordsAndPairs(text);
  spreadSmallTalk(terms);
  const implied: QueryTerm[] = [];
  forEachTranslation(text, ({ chinese, english }, start) => {
    implied.push(...inOtherWords(terms, chinese, start, english, WEIGHTS.translation));
  });
  for (const { kind, word, start } of terms) {
    const subjects = kind === 'word' && text[start - 1] === '.' && subjectsOfEnding(word);
    if (subjects) implied.push(...inOtherWords(terms, `.${word}`, start, subjects, WEIGHTS.fileEnding));
  }
  return discountPasted(text, [...terms, ...implied]);
}

let latest: { text: string; terms: readonly QueryTerm[] } | undefined;

/** The terms of a prompt, repeats included, with the English for its Chinese and what its file endings stand for. */
export function queryTerms(text: string): readonly QueryTerm[] {
  // The hook asks twice for the same prompt: to store it, and to route it.
  if (latest?.text !== text) latest = { text, terms: readTerms(text) };
  return latest.terms;
}

const MAX_STORED_TERMS = 64;
const MAX_REDACTED_LENGTH = 100_000;

/** What may be kept of a prompt: its first telling words, without secrets, and sorted so that it cannot be read back. */
export function termsToStore(prompt: string): string[] {
  const text = promptEnds(redact(prompt.slice(0, MAX_REDACTED_LENGTH))).replaceAll(REDACTED, '\n');
  const telling = queryTerms(text).filter(({ kind, register }) => kind !== 'pair' && register !== 'chat');
  const words = telling.sort((a, b) => a.position - b.position).map(({ word }) => word);
  return [...new Set(words)].slice(0, MAX_STORED_TERMS).sort();
}

/** The terms for words that `termsToStore` gave, which have no order. */
export function storedTerms(words: readonly string[]): QueryTerm[] {
  return wordsAndPairs(words.join('\n')).map((term) => ({ ...term, position: 0 }));
}
