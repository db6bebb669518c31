import { count, shorten } from '../../text/format.js';
import { redact } from '../../text/redact.js';
import type { Hazard } from './hazard.js';

// Without the `u` flag the scan is several times quicker, so the characters from U+E0000 are spelled as pairs.
const INVISIBLE_RUN = /(?:[\ufe00-\ufe0f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\udb40[\udc00-\uddef]){1,4096}/g;
const TAGS = /[\u{e0020}-\u{e007e}]/gu;
const FIRST_TAG = 0xe0000;
/** The flags of England, Scotland and Wales are a black flag and a few tags. */
const FLAG = /^\u{1f3f4}[\u{e0030}-\u{e007a}]{3,6}\u{e007f}$/u;
/** Emoji, Persian and text pasted from the web have a few in a row. This many spell something. */
const ENCODING_LENGTH = 8;

function judge(run: string, before: string): Pick<Hazard, 'message' | 'isError'> | undefined {
  if (FLAG.test(before + run)) return undefined;
  const tags = run.match(TAGS)?.map((tag) => String.fromCharCode((tag.codePointAt(0) ?? 0) - FIRST_TAG));
  if (tags) {
    const said = shorten(redact(tags.join('')), 80);
    return { message: `Invisible characters here spell out "${said}", which only a model sees.`, isError: true };
  }
  if (/[\u202d\u202e]/.test(run))
    return {
      message: 'An invisible character here shows the text in another order than a model reads it.',
      isError: true,
    };
  const characters = [...run];
  if (characters.length < ENCODING_LENGTH) return undefined;
  const message = `There are ${count(characters.length, 'invisible character')} in a row here, enough to hide a message.`;
  return { message, isError: new Set(characters).size > 1 };
}

/** Characters that a model reads and a reviewer cannot see. */
export function* hiddenText(text: string): Generator<Hazard> {
  for (const { 0: run, index } of text.matchAll(INVISIBLE_RUN)) {
    const verdict = judge(run, text.slice(Math.max(0, index - 2), index));
    if (verdict) yield { kind: 'hidden-text', offset: index, ...verdict };
  }
}
