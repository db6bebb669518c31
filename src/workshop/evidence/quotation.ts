import type { Passage } from '../../sources/extract/passages.js';
import { type Locator, locate, newlinesIn } from '../../sources/locator.js';
import { redact } from '../../text/redact.js';
import { withStraightQuotes } from '../quotes.js';

const SPACE = /[\s\u00ad\u200b]/;
/** Of the scripts that put spaces between words. */
const LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]`;
const [DIGIT, POWER] = ['[〇零一二两三四五六七八九]', '[十百千万亿]'];
/** It matches at an offset inside a word or a number. */
const INSIDE = new RegExp(
  [
    `(?<=${LETTER})${LETTER}`,
    String.raw`(?<=\p{Nd})(?:\p{Nd}|\.\d|${POWER})|(?<=\d\.)\d`,
    // Commas that group thousands, and not those between the cells of a row.
    String.raw`(?<=(?<![\d,])\d{1,3}(?:,\d{3}){0,6}),\d{3}(?!\d)|(?<=(?<![\d,])(?:\d{1,3},){1,6})\d{3}(?!\d)`,
    String.raw`(?<=${DIGIT})(?:${POWER}|[〇零])|(?<=${POWER}|[〇零])(?:${DIGIT}|${POWER})|(?<=\p{Nd}${POWER})\p{Nd}`,
  ].join('|'),
  'uy',
);

function isInside(text: string, offset: number): boolean {
  INSIDE.lastIndex = offset;
  return INSIDE.test(text);
}

const numbersIn = (text: string): string => String(text.match(/\d+/g));

/** The passages of each page, member or sheet as one text, in which every line has its true number. */
function wholePlaces(passages: readonly Passage[]): Passage[] {
  const places = new Map<string, Passage & { endLine: number }>();
  for (const { member, page, part, line, text } of passages) {
    const key = JSON.stringify([member, page, part]);
    const place = places.get(key) ?? { member, page, part, line: 1, endLine: 1, text: '' };
    place.text += '\n'.repeat(Math.max(0, line - place.endLine)) + text;
    place.endLine = line + newlinesIn(text);
    places.set(key, place);
  }
  return [...places.values()];
}

function placesAt(passages: readonly Passage[], wanted: Partial<Locator>): Passage[] {
  const keys = ['member', 'page', 'part'] as const;
  return wholePlaces(
    passages.filter((passage) => keys.every((key) => [undefined, passage[key]].includes(wanted[key]))),
  );
}

/** The text without what differs between a page and someone's typing of it: spacing, and the shapes of quote marks. */
function bare(text: string): string {
  return withStraightQuotes(text).replace(new RegExp(SPACE, 'g'), '');
}

/** Where each occurrence of a quotation lies. One that cuts a word or a number, or joins two numbers, says something else. */
function* occurrences(place: Passage, typed: string): Generator<Locator> {
  const { text } = place;
  const [stripped, quote] = [bare(text), bare(typed)];
  let [offset, bareOffset, line] = [0, 0, place.line];
  for (let found = stripped.indexOf(quote); found >= 0; found = stripped.indexOf(quote, found + quote.length)) {
    const advanceTo = (wanted: number): number => {
      for (; bareOffset < wanted || SPACE.test(text.charAt(offset)); offset++) {
        if (text[offset] === '\n') line++;
        else if (!SPACE.test(text.charAt(offset))) bareOffset++;
      }
      return line;
    };
    const [first, start] = [advanceTo(found), offset];
    const [last, end] = [advanceTo(found + quote.length - 1), offset + 1];
    if (isInside(text, start) || isInside(text, end) || numbersIn(text.slice(start, end)) !== numbersIn(typed))
      continue;
    yield { ...locate(place, 0, 0), line: first, endLine: last };
  }
}

/** Where the quotation stands, within what `wanted` says of its place, or undefined if it does not. */
export function findQuotation(
  passages: readonly Passage[],
  quote: string,
  wanted: Partial<Locator> = {},
): Locator | undefined {
  const { line: first = 1, endLine: last = wanted.line ?? Number.POSITIVE_INFINITY } = wanted;
  // The passages have lost their secrets, and the quotation may have been copied from the original.
  const spellings = new Set([quote, redact(quote)].filter(bare));
  for (const place of placesAt(passages, wanted)) {
    for (const spelling of spellings)
      for (const locator of occurrences(place, spelling))
        if (locator.line <= last && locator.endLine >= first) return locator;
  }
  return undefined;
}

/** The text of some lines, or of a whole page. Undefined unless that is exactly one place, and has text. */
export function textAt(passages: readonly Passage[], wanted: Partial<Locator>): string | undefined {
  const { line = 1, endLine = wanted.line } = wanted;
  const places = placesAt(passages, wanted);
  const [place, other] = places.length > 1 ? places.filter(({ part }) => part === wanted.part) : places;
  return other
    ? undefined
    : place?.text
        .split('\n')
        .slice(line - 1, endLine)
        .join('\n')
        .trim() || undefined;
}
