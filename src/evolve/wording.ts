import { forEachTerm, type Term, termsOf } from '../text/analyser.js';
import { registerOf } from '../text/everyday.js';
import { forEachTranslation } from '../text/glossary.js';
import { REDACTED } from '../text/redact.js';
import { withoutPrivate } from './private-text.js';

const chatTerms = new Map<string, boolean>();

/** Whether a term says something of a subject: it is no small talk, number or lone letter. */
function isTopical(term: Term): boolean {
  if (term.text.length < 2 || /^v?\d/.test(term.text)) return false;
  if (!chatTerms.has(term.text)) chatTerms.set(term.text, registerOf(term) === 'chat');
  return !chatTerms.get(term.text);
}

/** What a text is about, as terms. Chinese that the glossary knows becomes English, so that the two languages meet. */
export function topicsOf(given: string): string[] {
  const text = given.replaceAll(REDACTED, ' ');
  const topics = new Set<string>();
  const translated = new Set<number>();
  forEachTranslation(text, ({ chinese, english }, start) => {
    for (const term of termsOf(english.slice(0, 2).join(' '))) topics.add(term);
    for (let place = 0; place < chinese.length; place++) translated.add(start + place);
  });
  forEachTerm(text, (term, start, end) => {
    if (!translated.has(start) && !translated.has(end - 1) && isTopical(term)) topics.add(term.text);
  });
  return [...topics];
}

export interface Word {
  /** What it is counted by. */
  term: string;
  /** As it was typed, in lower case. */
  word: string;
  /** It is an everyday word or one of the glossary, and so nobody's secret. */
  isCommon: boolean;
}

/** The prompt's distinct words, to write in a description. Paths, addresses and identifiers are no words. */
export function wordsIn(prompt: string, projects: readonly string[] = []): Word[] {
  const text = withoutPrivate(prompt, projects)
    .replaceAll(REDACTED, ' ')
    .replace(/[!-~]+/g, (run) => (/[/\\@\d_<]|\w\.\w/.test(run) ? ' ' : run));
  const words = new Map<string, Word>();
  forEachTerm(text, (term, start, end) => {
    if (term.isIdeographic || !isTopical(term) || words.has(term.text)) return;
    words.set(term.text, {
      term: term.text,
      word: text.slice(start, end).toLowerCase(),
      isCommon: registerOf(term) !== 'special',
    });
  });
  forEachTranslation(text, ({ chinese }) => words.set(chinese, { term: chinese, word: chinese, isCommon: true }));
  return [...words.values()];
}
