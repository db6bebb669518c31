export interface Page {
  text: string;
  /** Counted from 1. */
  page: number;
  pages: number;
}

// Within what every host passes to its model whole.
const PAGE_BYTES = 26_000;
const PAGE_LINES = 1500;

/** Where the page that begins at `start` ends: after a line if it can, and never inside a character. */
function pageEnd(text: string, start: number): number {
  const { read } = new TextEncoder().encodeInto(text.slice(start, start + PAGE_BYTES), new Uint8Array(PAGE_BYTES));
  const lines = text.slice(start, start + read).split('\n');
  if (start + read === text.length && lines.length <= PAGE_LINES) return text.length;
  const whole = lines.slice(0, Math.min(PAGE_LINES, lines.length - 1));
  return start + (whole.length > 0 ? whole.join('\n').length + 1 : read);
}

/** One page of a long text. The pages joined are the text; one past the last is empty. */
export function pageOf(text: string, page: number): Page {
  const starts = [0];
  for (let end = pageEnd(text, 0); end < text.length; end = pageEnd(text, end)) starts.push(end);
  return { text: text.slice(starts[page - 1] ?? text.length, starts[page]), page, pages: starts.length };
}
