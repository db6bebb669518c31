import { cached } from '../store/cached.js';
import { forEachTerm, type Term, termsOf } from '../text/analyser.js';
import { registerOf } from '../text/everyday.js';
import { forEachTranslation } from '../text/glossary.js';
import { REDACTED } from '../text/redact.js';
import { withoutPrivate } from './private-text.js';

const chatTerms = new Map<string, boolean>();

/** Whether a term says something of a subject: it is no small talk, number or lone letter. */
function isTopical(term: Term): boolean {
  if (term.text.length < 2 || /^v?\d/.test(term.text)) return false;
  return !cached(chatTerms, term.text, () => registerOf(term) === 'chat');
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
  /** What joins it to the word before, such as ` of the `. Absent where they are not of one phrase. */
  link?: string;
}

interface PlacedWord extends Word {
  start: number;
}

const LINK = /^(?:[-的]?| +(?:(?:of|for|to|in|into|on|from|with|per) )?(?:(?:an?|the|my|our|this|these) )?)$/;
/** "The password is …" says nothing of what is asked. */
const LABELLED_SECRET =
  /(?:\b[a-z]{1,20} ?(?:is:? |[:=] ?)?|(?:密码|口令|密钥|令牌)[是为：:= ]{0,2})?["']?\[redacted\]/gi;
let segmenter: Intl.Segmenter | undefined;

export const isChinese = (word: string): boolean => /[\u4e00-\u9fff]/.test(word);

/** The glossary knows the technical words, and the segmenter finds the others between them. */
function chineseWords(text: string): PlacedWord[] {
  const words: PlacedWord[] = [];
  let rest = text;
  forEachTranslation(text, ({ chinese }, start) => {
    words.push({ term: chinese, word: chinese, isCommon: true, start });
    rest = rest.slice(0, start) + ' '.repeat(chinese.length) + rest.slice(start + chinese.length);
  });
  for (const run of rest.matchAll(/[\u4e00-\u9fff]{2,100}/g)) {
    segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
    for (const { segment, index } of segmenter.segment(run[0]))
      if (topicsOf(segment).length > 0)
        words.push({ term: segment, word: segment, isCommon: false, start: run.index + index });
  }
  return words;
}

/** The prompt's words in their order, to write in a skill. Paths, addresses and identifiers are no words. */
export function wordsIn(prompt: string, projects: readonly string[] = []): Word[] {
  const text = withoutPrivate(prompt, projects)
    .replace(LABELLED_SECRET, '\n')
    .replace(/[!-~]+/g, (run) => (/[/\\@\d_<]|\w\.\w/.test(run) ? '\n' : run));
  const words = chineseWords(text);
  forEachTerm(text, (term, start, end) => {
    if (term.isIdeographic || !isTopical(term)) return;
    words.push({ term: term.text, word: text.slice(start, end), isCommon: registerOf(term) !== 'special', start });
  });
  return words
    .sort((a, b) => a.start - b.start)
    .map(({ start, word, ...rest }, place) => {
      const before = words[place - 1];
      const between = before && text.slice(before.start + before.word.length, start).toLowerCase();
      const isLink = between !== undefined && LINK.test(between);
      return { ...rest, word: word.toLowerCase(), link: isLink ? between : undefined };
    });
}
