import { stemmer } from 'stemmer';
import { ABBREVIATIONS } from './abbreviations.js';
import { hashText } from './hash.js';
import { STOP_WORDS } from './stop-words.js';

/** A word's stem, or a pair of neighbouring Chinese, Japanese or Korean characters. */
export interface Term {
  text: string;
  /** The spelling that it was met in, in lower case and without accents. */
  word: string;
  /** 32 bits, signed. */
  hash: number;
  isIdeographic: boolean;
}

/** The term for a stop word, and for a run of letters too long to be a word. */
export const NO_TERM = -1;
/** The term for `go` and `net`, which may name a programming language, so that their context must decide. */
export const AMBIGUOUS = -2;
export const UNSEEN = -4;

const MAX_WORD_LENGTH = 40;
const MAX_TERMS = 1_000_000;
/** A slot is two hashes of a spelling, its term's number plus four, and its term's hash. */
const SLOT_SIZE = 4;
const OFFSET = -UNSEEN;

/** Lower case, without accents or wide forms. */
function fold(spelling: string): string {
  return (/^\w*$/.test(spelling) ? spelling : spelling.normalize('NFKD').replace(/[\u0300-\u036f]/g, '')).toLowerCase();
}

function stemOf(word: string): string {
  const full = ABBREVIATIONS.get(word) ?? word;
  if (full.length < 4) return full;
  return stemmer(full.replace(/is(e[drs]?|ing|ations?)$/, 'iz$1').replace(/ys(?:e[ds]?|ing|is)$/, 'yze'));
}

/** Remembers the term of each spelling by two hashes of it, because stemming costs far more than looking up. */
export class Lexicon {
  terms: Term[] = [];
  private slots = new Int32Array(SLOT_SIZE * 512);
  private used = 0;

  /** Where the spelling with these hashes is in `slots`, or else the empty slot where it belongs. */
  slotOf(key: number, check: number): number {
    const { slots } = this;
    const mask = slots.length - SLOT_SIZE;
    let slot = (key ^ (key >>> 15)) & mask;
    while (slots[slot + 2] !== 0 && (slots[slot] !== key || slots[slot + 1] !== check))
      slot = (slot + SLOT_SIZE) & mask;
    return slot;
  }

  numberAt(slot: number): number {
    return (this.slots[slot + 2] as number) - OFFSET;
  }

  hashAt(slot: number): number {
    return this.slots[slot + 3] as number;
  }

  /** Works out a new spelling's term, and returns its slot. */
  learn(key: number, check: number, spelling: string, isIdeographic: boolean): number {
    if (2 * SLOT_SIZE * ++this.used > this.slots.length) this.grow();
    const word = isIdeographic ? spelling : fold(spelling);
    const isNoTerm = STOP_WORDS.has(word) || word.length > MAX_WORD_LENGTH;
    const number = isNoTerm
      ? NO_TERM
      : word === 'go' || word === 'net'
        ? AMBIGUOUS
        : this.add(isIdeographic ? word : stemOf(word), word, isIdeographic);
    const slot = this.slotOf(key, check);
    this.slots.set([key, check, number + OFFSET, number < 0 ? 0 : (this.terms[number] as Term).hash], slot);
    return slot;
  }

  add(text: string, word = text, isIdeographic = false): number {
    return this.terms.push({ text, word, hash: hashText(text) | 0, isIdeographic }) - 1;
  }

  /** Starts afresh once it is large. Term numbers from before are then void. */
  trim(): void {
    if (this.terms.length < MAX_TERMS) return;
    this.terms = [];
    this.slots.fill(0);
    this.used = 0;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    for (let slot = 0; slot < old.length; slot += SLOT_SIZE) {
      if (old[slot + 2] !== 0)
        this.slots.set(old.subarray(slot, slot + SLOT_SIZE), this.slotOf(old[slot] as number, old[slot + 1] as number));
    }
  }
}
