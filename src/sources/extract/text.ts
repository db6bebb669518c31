import { isUtf8 } from 'node:buffer';
import { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { analyse } from 'chardet';
import { withLineFeeds } from '../../text/edits.js';
import { readsAsGbk } from '../../text/gbk.js';
import { newlinesIn } from '../locator.js';
import type { Section } from './section.js';

const BLOCK_BYTES = 2 ** 20;
const SAMPLE_BYTES = 2 ** 15;
/** What the detector gives any encoding of two bytes that merely fits. */
const BARE_FIT = 10;
const JSON_ESCAPE = /\\(?:u(?!00[01])([\da-f]{4})|[nrt]|u001b\[[\d;]*m|(["\\/]))/gi;

/** Detection reads about a megabyte a second, so it sees only a sample. */
export function detectedEncoding(bytes: Buffer): string {
  const start = bytes.findIndex((byte) => byte > 127);
  const lineStart = Math.max(start - 200, bytes.lastIndexOf('\n', start) + 1);
  const sample = bytes.subarray(lineStart, lineStart + SAMPLE_BYTES);
  const guesses = analyse(sample).filter(({ name }) => ![null, 'replacement'].includes(normalizeEncoding(name)));
  const [best] = guesses;
  // It names UTF-8 only where nine in ten characters are that, yet ranks it low after one stray byte.
  if (!best || guesses.some(({ name }) => name === 'UTF-8')) return 'utf-8';
  const isOtherAsian = best.name.startsWith('EUC') && best.confidence > BARE_FIT;
  return !isOtherAsian && readsAsGbk(sample) ? 'gb18030' : best.name;
}

/** The decoded text a block at a time, so that a large file never becomes one string. `encodingOf` judges what is not UTF-8. */
export function* decodeBlocks(bytes: Buffer, encodingOf = detectedEncoding): Generator<string> {
  const decoder = new TextDecoder(isUtf8(bytes) ? 'utf-8' : encodingOf(bytes));
  for (let start = 0; start < bytes.length; start += BLOCK_BYTES) {
    const end = start + BLOCK_BYTES;
    yield decoder.decode(bytes.subarray(start, end), { stream: end < bytes.length });
  }
}

export const decodeWhole = (bytes: Buffer, encodingOf = detectedEncoding): string =>
  [...decodeBlocks(bytes, encodingOf)].join('');

/** A terminal's colour codes, as logs keep them, would join the words that they stand before. */
function cleaned(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
  return withLineFeeds(text).replace(/\x1b\[[\d;]*[mK]/g, '');
}

/** Each block but the last is cut at a line end, or failing that a space, so that no word lies in two. */
export function* readPlainText(bytes: Buffer): Generator<Section> {
  let line = 1;
  let pending = '';
  for (const block of decodeBlocks(bytes)) {
    if (pending) {
      const end = pending.lastIndexOf('\n') + 1 || pending.lastIndexOf(' ') + 1 || pending.length;
      const text = cleaned(pending.slice(0, end));
      yield { text, line };
      line += newlinesIn(text);
      pending = pending.slice(end);
    }
    pending += block;
  }
  yield { text: cleaned(pending), line };
}

/** As text, so that lines stay true and broken JSON is still read, but with the escapes that hide words spelled out. */
export function* readJson(bytes: Buffer): Generator<Section> {
  const spell = (_: string, code?: string, sign = ' '): string =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : sign;
  for (const { text, line } of readPlainText(bytes)) yield { text: text.replace(JSON_ESCAPE, spell), line };
}
