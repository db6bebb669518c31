import type { Attributes } from './package.js';

/** Where the next text goes: above the line, below it, or back onto it. */
export type Shift = 'sup' | 'sub' | 'back';

const MARKS: Record<Shift, string> = { sup: '^', sub: '_', back: ' ' };
const NAMED = new Map<string | undefined, Shift>([
  ['superscript', 'sup'],
  ['subscript', 'sub'],
]);
/** A run that is moved by no more half-points than this is only being lined up. */
const NUDGE = 2;

/** What keeps 10³ from reading as 103, and 10.³ as 10.3. Nothing parts a word such as H₂O. */
export function markBetween(before: string, shift: Shift | undefined, next: string): string {
  return shift && /\d[.,]?$/.test(before) && (shift === 'back' ? /^\d/ : /^[-−–+\d]/).test(next) ? MARKS[shift] : '';
}

/** A text that is put together from runs, each at its own level. */
export class Runs {
  text = '';
  /** The end of the text, kept apart because reading a string that still grows would copy it. */
  end = '';
  private level: Shift = 'back';

  add(words: string, level: Shift): void {
    this.text += markBetween(this.end, level === this.level ? undefined : level, words) + words;
    this.end = (this.end + words.slice(-2)).slice(-2);
    this.level = level;
  }
}

/** Word and Excel name a run's level, and PowerPoint gives its height, as Word does for a height of the user's own. */
export function levelIn(tag: string, attributes: Attributes): Shift | undefined {
  const value = attributes['w:val'] ?? attributes.val;
  if (tag === 'vertAlign') return NAMED.get(value);
  const height = Number(tag === 'position' ? value : tag === 'rPr' && attributes.baseline);
  return height > NUDGE ? 'sup' : height < -NUDGE ? 'sub' : undefined;
}
