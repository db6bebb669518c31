import sniffEncoding from 'html-encoding-sniffer';
import { Parser } from 'htmlparser2';
import { checkSize } from '../../files/read.js';
import { withLineFeeds } from '../../text/edits.js';
import { markBetween, type Shift } from './raised.js';
import type { Section } from './section.js';
import { decodeWhole, detectedEncoding } from './text.js';

const MAX_HTML_BYTES = 64 * 2 ** 20;
const UNSEEN = new Set(['script', 'style', 'template', 'del']);
/** The elements that can stand inside a word. Every other one parts the text on its two sides. */
const INLINE = new Set(
  'a abbr b big cite code del em font i ins kbd mark q samp small span strong sub sup tt u var wbr'.split(' '),
);

const encodingOfPage = (bytes: Buffer): string =>
  sniffEncoding(bytes, { defaultEncoding: detectedEncoding(bytes) ?? '' });

/** Gives a function that counts the line ends before an offset, from the offset that it was last given. */
function lineCounter(text: string): (offset: number) => number {
  let next = text.indexOf('\n');
  return (offset) => {
    let passed = 0;
    for (; next >= 0 && next < offset; next = text.indexOf('\n', next + 1)) passed++;
    return passed;
  };
}

/** What a reader of the page sees. Each word stays on the line that it has in the file, so locators lead there. */
export function* readHtml(bytes: Buffer, name: string): Generator<Section> {
  checkSize(name, bytes.length, MAX_HTML_BYTES);
  const html = withLineFeeds(decodeWhole(bytes, name, encodingOfPage));
  const linesUpTo = lineCounter(html);
  let text = '';
  let unseenDepth = 0;
  let isParted = false;
  let last = '\n';
  let shift: Shift | undefined;
  const meetTag = (tag: string, step: number): void => {
    if (UNSEEN.has(tag)) unseenDepth += step;
    if (tag === 'sup' || tag === 'sub') shift = step > 0 ? tag : 'back';
    isParted ||= !INLINE.has(tag);
  };
  const meetText = (words: string): void => {
    if (unseenDepth > 0) return;
    const space = isParted && !last.endsWith('\n') && words[0] !== '\n' ? ' ' : '';
    const gap = '\n'.repeat(linesUpTo(parser.startIndex)) || space || markBetween(last, shift, words);
    // A line end that is written as an entity is none in the file.
    const shown = linesUpTo(parser.endIndex + 1) === 0 && words === '\n' ? ' ' : words;
    text += gap + shown;
    last = (last + gap + shown.slice(-2)).slice(-2);
    shift = undefined;
    isParted = false;
  };
  const parser = new Parser(
    { onopentagname: (tag) => meetTag(tag, 1), onclosetag: (tag) => meetTag(tag, -1), ontext: meetText },
    { recognizeSelfClosing: true },
  );
  parser.end(html);
  yield { text };
}
