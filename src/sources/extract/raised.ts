/** Where the next text goes: above the line, below it, or back onto it. */
export type Shift = 'sup' | 'sub' | 'back';

const MARKS: Record<Shift, string> = { sup: '^', sub: '_', back: ' ' };

/** What keeps 10³ from reading as 103. Nothing parts a word such as H₂O. */
export function markBetween(last: string, shift: Shift | undefined, next: string): string {
  return shift && /\d/.test(last) && (shift === 'back' ? /^\d/ : /^[-−–+\d]/).test(next) ? MARKS[shift] : '';
}
