import { stemmer } from 'stemmer';
import { ABBREVIATIONS, languageAt } from './abbreviations.js';
import { hashText } from './hash.js';
import { STOP_CHARACTERS, STOP_WORDS } from './stop-words.js';

/** A word's stem, or a pair of neighbouring Chinese, Japanese or Korean characters. */
export interface Term {
  text: string;
  /** 32 bits, signed. */
  hash: number;
  isIdeographic: boolean;
  /** An ordinary word that can also name a programming language, as `go` does. */
  isAlsoLanguage: boolean;
}

/** `follows` is true where only spaces, hyphens or stop words lie between this term and the one before. */
export type TermVisitor = (term: Term, start: number, end: number, follows: boolean) => void;

const UNKNOWN = 0;
const LETTER = 1;
const IDEOGRAPH = 2;
const GAP = 3;
const BREAK = 4;

const MAX_WORD_LENGTH = 40;
const MAX_REMEMBERED_WORDS = 500_000;
const PLUS = 43;
const SHARP = 35;

/** The class of each UTF-16 unit, worked out when it is first met. */
const classes = new Uint8Array(0x10000);
/** The term for each spelling met so far, by its hash; null for a stop word. Stemming costs far more than looking up. */
const remembered = new Map<number, { check: number; term: Term | null }>();

function classify(unit: number): number {
  const character = String.fromCharCode(unit);
  if (unit < 128) return /[a-z\d]/i.test(character) ? LETTER : " \t-_/'*`".includes(character) ? GAP : BREAK;
  if (/[\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff]/.test(character))
    return STOP_CHARACTERS.includes(character) ? GAP : IDEOGRAPH;
  if ('\u00a0\u2010\u2011\u2019'.includes(character)) return GAP;
  // Dashes, quote marks and Chinese punctuation are settled without the cost of compiling a Unicode class.
  if ((unit >= 0x2000 && unit <= 0x303f) || '，：；？！（）'.includes(character)) return BREAK;
  return /[\p{L}\p{M}\p{N}]/u.test(character) ? LETTER : BREAK;
}

function classAt(text: string, place: number): number {
  if (place >= text.length) return BREAK;
  const unit = text.charCodeAt(place);
  if (classes[unit] === UNKNOWN) classes[unit] = classify(unit);
  return classes[unit] as number;
}

function stemOf(word: string): string {
  const full = ABBREVIATIONS.get(word) ?? word;
  if (full.length < 4) return full;
  return stemmer(full.replace(/is(e[drs]?|ing|ations?)$/, 'iz$1').replace(/ys(?:e[ds]?|ing|is)$/, 'yze'));
}

function termOf(spelling: string, isIdeographic: boolean): Term | null {
  const word = isIdeographic ? spelling : fold(spelling);
  if (STOP_WORDS.has(word) || word.length > MAX_WORD_LENGTH) return null;
  const text = isIdeographic ? word : stemOf(word);
  return { text, hash: hashText(text) | 0, isIdeographic, isAlsoLanguage: word === 'go' || word === 'net' };
}

/** Lower case, without accents or wide forms. */
function fold(spelling: string): string {
  return (/^\w*$/.test(spelling) ? spelling : spelling.normalize('NFKD').replace(/[\u0300-\u036f]/g, '')).toLowerCase();
}

/** The term for the characters from `start` to `end`, found without making a string of them. */
function lookUp(text: string, start: number, end: number, isIdeographic: boolean): Term | null {
  let key = 0;
  let check = 0;
  for (let place = start; place < end; place++) {
    const unit = text.charCodeAt(place);
    key = Math.imul(key ^ unit, 0x01000193) ^ (key >>> 15);
    check = (Math.imul(check, 65599) + unit) | 0;
  }
  // Thirty bits stay a small integer, which a Map holds without allocating.
  const known = remembered.get(key >> 2);
  if (known?.check === check >> 2) return known.term;
  if (remembered.size >= MAX_REMEMBERED_WORDS) remembered.clear();
  const term = termOf(text.slice(start, end), isIdeographic);
  remembered.set(key >> 2, { check: check >> 2, term });
  return term;
}

function inContext(term: Term, text: string, start: number, end: number): Term | null {
  const language = languageAt(text, start, end);
  return language ? lookUp(language, 0, language.length, false) : term;
}

/** Where the word that reaches `end` really ends: `C++` and `F#` keep their signs. */
function pastSigns(text: string, start: number, end: number): number {
  if (end - start > 1 || end >= text.length) return end;
  if (text.charCodeAt(end) === SHARP) return end + 1;
  return text.charCodeAt(end) === PLUS && text.charCodeAt(end + 1) === PLUS ? end + 2 : end;
}

/** The one analyser: visits the terms of the text in order. Chinese needs no dictionary, since every pair of characters is a term. */
export function forEachTerm(text: string, visit: TermVisitor): void {
  let follows = false;
  for (let start = 0; start < text.length; ) {
    const kind = classAt(text, start);
    let end = start + 1;
    let next = end;
    if (kind === LETTER) {
      while (classAt(text, end) === LETTER) end++;
      end = pastSigns(text, start, end);
      next = end;
    } else if (kind === IDEOGRAPH) {
      if (classAt(text, end) === IDEOGRAPH) end++;
      // The last character of a run is already in the pair before it.
      if (classAt(text, end) !== IDEOGRAPH) next = end;
    } else if (kind === BREAK) follows = false;

    let term = kind <= IDEOGRAPH ? lookUp(text, start, end, kind === IDEOGRAPH) : null;
    if (term?.isAlsoLanguage) term = inContext(term, text, start, end);
    if (term) {
      visit(term, start, end, follows);
      follows = true;
    }
    start = next;
  }
}

/** The text's terms in order, repeats included. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  forEachTerm(text, (term) => terms.push(term.text));
  return terms;
}
