import { applyEdits } from '../../text/edits.js';
import { findSecrets, REDACTED } from '../../text/redact.js';
import { newlinesIn, type Place } from '../locator.js';
import type { Section } from './section.js';
import { tokensOfPassage } from './terms.js';

/** What is indexed and ranked as one: a few paragraphs of one place. */
export interface Passage extends Place {
  line: number;
  text: string;
  needsOcr?: boolean;
}

export interface AnalysedPassage extends Passage {
  /** What the index holds for it. */
  tokens: string;
}

const LENGTH = 2000;
/** Where a passage may end, the best first. */
const BREAKS = ['\n\n', '\n', '. ', '。', ' ', '，', ','];

/** Redacts without moving any later text to another line. */
export function withoutSecrets(text: string): string {
  const edits = findSecrets(text).map(({ start, end }) => {
    return { start, end, text: REDACTED + '\n'.repeat(newlinesIn(text.slice(start, end))) };
  });
  return applyEdits(text, edits);
}

function endOfPassage(text: string, start: number): number {
  if (text.length - start <= 1.25 * LENGTH) return text.length;
  const half = start + LENGTH / 2;
  const secondHalf = text.slice(half, start + LENGTH);
  for (const mark of BREAKS) {
    const place = secondHalf.lastIndexOf(mark);
    if (place >= 0) return half + place + mark.length;
  }
  return start + LENGTH - (/[\ud800-\udbff]$/.test(secondHalf) ? 1 : 0);
}

/** The section cut into passages, without its secrets. A blank one is kept only to mark a page for OCR. */
export function* passagesOf({ text: raw, line = 1, ...place }: Section): Generator<AnalysedPassage> {
  // SQLite would end the text at a NUL.
  const whole = withoutSecrets(raw.replaceAll('\0', ''));
  let start = 0;
  do {
    const text = whole.slice(start, endOfPassage(whole, start));
    if (place.needsOcr || /\S/.test(text)) yield { ...place, line, text, tokens: tokensOfPassage(text) };
    line += newlinesIn(text);
    start += text.length;
  } while (start < whole.length);
}
