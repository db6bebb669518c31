// Code and logs in a prompt show what the request is about, but are not the request.
import type { QueryTerm } from './term.js';
import { WEIGHTS } from './weights.js';

const FENCE = /^\s*(?:```|~~~)/;
/** A frame of a trace, a time, a level, a shell prompt, an indented line that is no list item, or the end of a statement. */
const MACHINE_LINE =
  /^(?:\s*at \S|Traceback|\W?\d{2,4}[-/:]\d\d[-/:]\d\d|\W?(?:[A-Z][a-z]{2} +\d+ \d\d:|(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|npm)\b)|\$ |(?:\t| {2,})[^-*\d\s]|\S+:\d+)|[{};]\s*$/;
/** Fewer lines than this are part of what the user is saying. */
const LEAST_LINES = 3;

function pastedLines(text: string): [start: number, end: number][] {
  const found: [number, number][] = [];
  let isFenced = false;
  let start = 0;
  for (const line of text.split('\n')) {
    // The language after an opening fence is the user's own word.
    if (FENCE.test(line)) isFenced = !isFenced;
    else if (isFenced || MACHINE_LINE.test(line)) found.push([start, start + line.length]);
    start += line.length + 1;
  }
  return found;
}

/** Lightens the pasted terms, and counts the positions of the others as if the pasted ones came last. */
export function discountPasted(text: string, terms: QueryTerm[]): QueryTerm[] {
  const lines = text.includes('\n') ? pastedLines(text) : [];
  if (lines.length < LEAST_LINES) return terms;
  const inPaste = new Uint8Array(text.length);
  for (const [start, end] of lines) inPaste.fill(1, start, end);
  const request = terms.filter(({ start }) => !inPaste[start]);
  const said = request.filter(({ kind, register }) => kind !== 'pair' && register === 'special').length;
  const share = Math.max(WEIGHTS.pasted, 1 - ((1 - WEIGHTS.pasted) * said) / WEIGHTS.requestWords);
  const places = new Map([...new Set(request.map(({ position }) => position))].map((old, place) => [old, place]));
  return terms.map((term) =>
    inPaste[term.start]
      ? { ...term, weight: term.weight * share, isPasted: true }
      : { ...term, position: places.get(term.position) ?? 0 },
  );
}
