import { forEachTerm, type Term } from '../../text/analyser.js';
import { type Register, registerOf } from '../../text/everyday.js';
import { forEachTranslation } from '../../text/glossary.js';
import { pairKey } from './posting.js';
import { WEIGHTS } from './weights.js';

/** A word of the prompt, or two that follow each other. */
export interface QueryTerm {
  key: number;
  /** As the user typed it. */
  spelling: string;
  kind: 'word' | 'pair' | 'ideographs' | 'translation';
  register: Register;
  /** What it counts for, before its rarity and its place in the prompt are known. */
  weight: number;
  /** Where it begins in the text, and how many words come before it. */
  start: number;
  position: number;
}

/** Of a long prompt, such as a pasted log, only the two ends are read: that is where the request is. */
const HEAD_LENGTH = 2000;
const TAIL_LENGTH = 500;

export function promptEnds(prompt: string): string {
  return prompt.length <= HEAD_LENGTH + TAIL_LENGTH
    ? prompt
    : `${prompt.slice(0, HEAD_LENGTH)}\n${prompt.slice(-TAIL_LENGTH)}`;
}

function wordsAndPairs(text: string): QueryTerm[] {
  const terms: QueryTerm[] = [];
  let previous: { term: Term; start: number; register: Register } | undefined;
  let position = 0;
  forEachTerm(text, (term, start, end, follows) => {
    const register = registerOf(term);
    const kind = term.isIdeographic ? 'ideographs' : 'word';
    terms.push({
      key: term.hash,
      spelling: text.slice(start, end),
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

/** The terms of a prompt in order, repeats included, with the English for its Chinese. */
export function queryTerms(text: string): QueryTerm[] {
  const terms = wordsAndPairs(text);
  const translated: QueryTerm[] = [];
  forEachTranslation(text, ({ chinese, english }, start) => {
    const position = terms.find((term) => term.start >= start)?.position ?? 0;
    for (const [rank, phrase] of english.entries()) {
      const parts = wordsAndPairs(phrase);
      // A phrase and a later choice each share the weight that one word would have.
      const share = WEIGHTS.translation / Math.sqrt((rank + 1) * Math.ceil(parts.length / 2));
      for (const part of parts) {
        translated.push({
          ...part,
          spelling: chinese,
          kind: part.kind === 'pair' ? 'pair' : 'translation',
          weight: part.weight * share,
          start,
          position,
        });
      }
    }
  });
  return [...terms, ...translated];
}
