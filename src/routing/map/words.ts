import { forEachTerm, type Term } from '../../text/analyser.js';
import { forEachTranslation } from '../../text/glossary.js';

/** One mention of a word. */
export interface Word {
  /** The analyser's term; for a Chinese word that the glossary knows, the terms of its English. */
  key: string;
  /** As the author wrote it. */
  spelling: string;
  terms: Term[];
  /** Whether it is written as the name of something. Undefined where the writing does not show. */
  isName: boolean | undefined;
}

const IDEOGRAPH = /[\u3400-\u9fff]/;
const SENTENCE_START = /(?<=(?:^|[.!?:\n"“'(—-])\s{0,4})/y;
const COMMON_ENDING = /(?:tion|ing|ment|ity|ncy|ive|ize)s?$/;
const SHOUTED = /^[A-Z]{7,}$/;
const BEFORE_A_TOOL = /(?<=\b(?:using|via|with) |[`.])/y;
const AFTER_A_TOOL = /[`.,;)\n]|$| (?:and|or|to|for|from|in)\b/y;

function holdsAt(sticky: RegExp, text: string, place: number): boolean {
  sticky.lastIndex = place;
  return sticky.test(text);
}

/** Whether the word is written as a name. Undefined where a capital says nothing, as at the start of a sentence. */
function looksLikeName(text: string, spelling: string, start: number): boolean | undefined {
  const end = start + spelling.length;
  if (/^[a-z]+$/.test(spelling)) return holdsAt(BEFORE_A_TOOL, text, start) && holdsAt(AFTER_A_TOOL, text, end);
  if (SHOUTED.test(spelling)) return false;
  if (/.[A-Z]|[a-z]\d/.test(spelling)) return true;
  if (!/^[A-Z]/.test(spelling)) return false;
  return !holdsAt(SENTENCE_START, text, start) || (COMMON_ENDING.test(spelling) ? false : undefined);
}

/** Visits the words of a text. Chinese is read through the glossary, so that both languages meet. */
export function forEachWord(text: string, visit: (word: Word) => void): void {
  const hasChinese = IDEOGRAPH.test(text);
  forEachTerm(text, (term, start, end) => {
    if (term.isIdeographic || term.text.length < 2 || Number.isInteger(+term.text)) return;
    const spelling = text.slice(start, end);
    const isAmongChinese = hasChinese && IDEOGRAPH.test(text.slice(Math.max(0, start - 2), end + 2));
    visit({ key: term.text, spelling, terms: [term], isName: isAmongChinese || looksLikeName(text, spelling, start) });
  });
  forEachTranslation(text, ({ chinese, english: [usual = ''] }) => {
    const terms: Term[] = [];
    forEachTerm(usual, (term) => terms.push(term));
    const key = terms.map((term) => term.text).join(' ');
    if (key) visit({ key, spelling: chinese, terms, isName: COMMON_ENDING.test(usual) ? false : undefined });
  });
}

/** For each key, the positions of the lists that hold it, in order. */
export function holdersOf(lists: readonly Iterable<string>[]): Map<string, number[]> {
  const holders = new Map<string, number[]>();
  for (const [position, keys] of lists.entries()) {
    for (const key of keys) {
      const known = holders.get(key);
      if (!known) holders.set(key, [position]);
      else if (known.at(-1) !== position) known.push(position);
    }
  }
  return holders;
}
