import { languageAt } from './abbreviations.js';
import { AMBIGUOUS, Lexicon, NO_TERM, type Term, UNSEEN } from './lexicon.js';
import { STOP_CHARACTERS } from './stop-words.js';

export type { Term };

/** `follows` is true where only spaces, hyphens or stop words lie between this term and the one before. */
export type TermVisitor = (term: Term, start: number, end: number, follows: boolean) => void;

const UNKNOWN = 0;
const LETTER = 1;
const IDEOGRAPH = 2;
const GAP = 3;
const BREAK = 4;
const PLUS = 43;
const SHARP = 35;

/** The class of each UTF-16 unit, worked out when it is first met. */
const classes = new Uint8Array(0x10000);
const lexicon = new Lexicon();
/** The text under analysis and two units of padding: an array reads several times faster than a string. */
let units = new Uint16Array(0);
let unitBytes = Buffer.alloc(0);

function classify(unit: number): number {
  const character = String.fromCharCode(unit);
  const isAsciiLetter = (unit >= 48 && unit <= 57) || ((unit | 32) >= 97 && (unit | 32) <= 122);
  if (unit < 128) return isAsciiLetter ? LETTER : " \t-_/'*`".includes(character) ? GAP : BREAK;
  const isKana = unit >= 0x3041 && unit <= 0x30fc && unit !== 0x30fb;
  const isHanOrHangul =
    (unit >= 0x3400 && unit <= 0x9fff) || (unit >= 0xac00 && unit <= 0xd7a3) || (unit >= 0xf900 && unit <= 0xfaff);
  if (isKana || isHanOrHangul) return STOP_CHARACTERS.includes(character) ? GAP : IDEOGRAPH;
  if ('\u00a0\u2010\u2011\u2019'.includes(character)) return GAP;
  // Dashes, quote marks and Chinese punctuation are settled without the cost of compiling a Unicode class.
  if ((unit >= 0x2000 && unit <= 0x303f) || '，：；？！（）'.includes(character)) return BREAK;
  // biome-ignore lint/complexity/useRegexLiterals: a literal would be compiled on every start
  return new RegExp('[\\p{L}\\p{M}\\p{N}]', 'u').test(character) ? LETTER : BREAK;
}

function classOf(unit: number): number {
  if (classes[unit] === UNKNOWN) classes[unit] = classify(unit);
  return classes[unit] as number;
}

function load(text: string): void {
  if (units.length < text.length + 2) {
    units = new Uint16Array(2 * text.length + 2);
    unitBytes = Buffer.from(units.buffer);
  }
  unitBytes.write(text, 'utf16le');
  units[text.length] = 0;
  units[text.length + 1] = 0;
}

/** The one analyser. It gathers the terms of some texts in arrays, without making an object or a string for any. */
export class TermList {
  length = 0;
  hashes = new Int32Array(0);
  /** 1 where a term follows the one before it, as in `TermVisitor`. */
  joins = new Uint8Array(0);
  /** For each term, its number in the lexicon, and where it starts and ends in its text. */
  private details = new Int32Array(0);

  /** Empties the list and makes room for texts of this many characters in all. */
  reset(characters: number): this {
    lexicon.trim();
    this.length = 0;
    if (characters > this.hashes.length) {
      this.hashes = new Int32Array(characters);
      this.joins = new Uint8Array(characters);
      this.details = new Int32Array(3 * characters);
    }
    return this;
  }

  /** Adds the text's terms in order. Chinese needs no dictionary, since every pair of characters is a term. */
  append(text: string): this {
    load(text);
    const source = units;
    let follows = 0;
    for (let start = 0; start < text.length; ) {
      let unit = source[start] as number;
      const kind = classOf(unit);
      if (kind >= GAP) {
        if (kind === BREAK) follows = 0;
        start++;
        continue;
      }
      let end = start;
      let key = 0;
      let check = 0;
      const limit = kind === IDEOGRAPH ? start + 2 : text.length;
      do {
        key = Math.imul(key ^ unit, 0x01000193);
        check = (Math.imul(check, 65599) + unit) | 0;
        unit = source[++end] as number;
      } while (end < limit && classOf(unit) === kind);
      // `C++` and `F#` keep their signs.
      if (end - start === 1 && kind === LETTER && (unit === SHARP || (unit === PLUS && source[end + 1] === PLUS))) {
        end += unit === SHARP ? 1 : 2;
        check = ~(check + unit * 65599);
      }
      if (this.push(text, start, end, key, check, kind, follows)) follows = 1;
      // Pairs overlap, until the last character of a run is in one.
      start = kind === IDEOGRAPH && classOf(unit) === IDEOGRAPH ? start + 1 : end;
    }
    return this;
  }

  termAt(place: number): Term {
    return lexicon.terms[this.details[3 * place] as number] as Term;
  }

  forEach(visit: TermVisitor): void {
    const { details } = this;
    for (let place = 0; place < this.length; place++) {
      visit(
        this.termAt(place),
        details[3 * place + 1] as number,
        details[3 * place + 2] as number,
        this.joins[place] === 1,
      );
    }
  }

  private push(
    text: string,
    start: number,
    end: number,
    key: number,
    check: number,
    kind: number,
    follows: number,
  ): boolean {
    let slot = lexicon.slotOf(key, check);
    if (lexicon.numberAt(slot) === UNSEEN) slot = lexicon.learn(key, check, text.slice(start, end), kind === IDEOGRAPH);
    let number = lexicon.numberAt(slot);
    if (number === NO_TERM) return false;
    const place = this.length++;
    if (number === AMBIGUOUS) {
      number = lexicon.add(languageAt(text, start, end) ?? (end - start === 2 ? 'go' : 'net'));
      this.hashes[place] = (lexicon.terms[number] as Term).hash;
    } else this.hashes[place] = lexicon.hashAt(slot);
    this.joins[place] = follows;
    this.details[3 * place] = number;
    this.details[3 * place + 1] = start;
    this.details[3 * place + 2] = end;
    return true;
  }
}

/** Lists that are not in use. A visitor may analyse another text, so one list would not do. */
const spareLists: TermList[] = [];

/** Visits the terms of the text in order. */
export function forEachTerm(text: string, visit: TermVisitor): void {
  const list = spareLists.pop() ?? new TermList();
  list.reset(text.length).append(text).forEach(visit);
  spareLists.push(list);
}

/** The text's terms in order, repeats included. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  forEachTerm(text, (term) => terms.push(term.text));
  return terms;
}
