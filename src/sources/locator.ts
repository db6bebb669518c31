/** A stretch of a file whose lines are counted from 1. Plain text is one such place. */
export interface Place {
  /** Its path in an archive, with `!/` before each archive inside another. */
  member?: string;
  /** A page of a PDF, or a slide. */
  page?: number;
  /** A sheet's name, or a part such as `notes` or `strings`. */
  part?: string;
}

export interface Locator extends Place {
  line: number;
  endLine: number;
}

export const NESTED = '!/';

/** Such as `docs/a.pdf, page 3, lines 4-9`. */
export function describeLocator({ member, page, part, line, endLine = line }: Partial<Locator>): string {
  const lines = line && (endLine === line ? `line ${line}` : `lines ${line}-${endLine}`);
  return [member, page && `page ${page}`, part, lines].filter(Boolean).join(', ');
}

export function newlinesIn(text: string, start = 0, end = text.length): number {
  let found = 0;
  for (let place = text.indexOf('\n', start); place >= 0 && place < end; place = text.indexOf('\n', place + 1)) found++;
  return found;
}

/** Where the characters from `start` to `end` of a text lie, given where the text begins. */
export function locate(from: Place & { line: number; text: string }, start: number, end: number): Locator {
  const { member, page, part, text } = from;
  const line = from.line + newlinesIn(text, 0, start);
  return { member, page, part, line, endLine: line + newlinesIn(text, start, end) };
}
