import type { Subject } from '../subject.js';

/** The lines of the body that look like headings, joined, and where each begins. It takes no parse. */
function headingLines({ document: { text, bodyStart } }: Subject): { lines: string; starts: number[] } {
  const starts: number[] = [];
  let lines = '';
  for (let at = text.indexOf('#', bodyStart), end = 0; at >= 0 && end >= 0; at = text.indexOf('#', end)) {
    end = text.indexOf('\n', at);
    if (text[at - 1] !== '\n' || end < 0) continue;
    starts.push(at);
    lines += text.slice(at, end + 1);
  }
  return { lines, starts };
}

/** Where the first heading that fits the pattern begins, or -1. */
export function findHeading(subject: Subject, pattern: RegExp): number {
  const { lines, starts } = subject.once(headingLines);
  const found = lines.search(pattern);
  return found < 0 ? -1 : (starts[lines.slice(0, found).split('\n').length - 1] as number);
}
