import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { analyse } from 'chardet';
import { decodeInParts } from '../../files/read.js';
import { SkillwrightError } from '../../store/errors.js';
import { withLineFeeds } from '../../text/edits.js';
import { readsAsGbk } from '../../text/gbk.js';
import { newlinesIn } from '../locator.js';
import type { Section } from './section.js';

const BLOCK_BYTES = 2 ** 20;
const SAMPLE_BYTES = 2 ** 15;
/** What the detector gives any encoding of two bytes that merely fits. */
const BARE_FIT = 10;
const TWO_BYTE_ENCODING = /^(?:GB18030|Big5|Shift_JIS|EUC)/;
/** Bytes beyond ASCII as close together as a word in such an encoding has them, and accents seldom are. */
const TWO_BYTE_WORD = /(?:[\x80-\xff].?){3}|\W[\xb0-\xfe][\xa1-\xfe]\W/;
const JSON_ESCAPE = /\\(?:u(?!00[01])([\da-f]{4})|[nrt]|u001b\[[\d;]*m|(["\\/]))/gi;

/** Whether no fewer of the characters beyond ASCII are sound than are broken. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const wide = bytes.toString().replace(/\p{ASCII}/gu, '');
  return 2 * wide.replaceAll('\ufffd', '').length >= wide.length;
}

/**
 * Undefined where the bytes fit several encodings alike. The detector alone takes UTF-8 with a stray byte, and most
 * single lines of Chinese, for something else. It reads about a megabyte a second, so it sees only a sample.
 */
export function detectedEncoding(bytes: Buffer): string | undefined {
  const start = bytes.findIndex((byte) => byte > 127);
  const lineStart = Math.max(start - 200, bytes.lastIndexOf('\n', start) + 1);
  const sample = bytes.subarray(lineStart, lineStart + SAMPLE_BYTES);
  const guesses = analyse(sample).filter(({ name }) => ![null, 'replacement'].includes(normalizeEncoding(name)));
  const best = guesses.find(({ confidence }) => confidence > BARE_FIT)?.name;
  if (!best?.startsWith('EUC') && readsAsGbk(sample)) return 'gb18030';
  if (isMostlyUtf8(sample)) return 'utf-8';
  if (!TWO_BYTE_WORD.test(sample.toString('latin1'))) return best ?? 'windows-1252';
  const rival = guesses.find(({ name }) => TWO_BYTE_ENCODING.test(name));
  return rival && rival.name !== best ? undefined : best;
}

/** The decoded text a block at a time, so that a large file never becomes one string. `encodingOf` judges what is not UTF-8. */
export function* decodeBlocks(bytes: Buffer, name: string, encodingOf = detectedEncoding): Generator<string> {
  const encoding = isUtf8(bytes) ? 'utf-8' : (getBOMEncoding(bytes) ?? encodingOf(bytes));
  if (!encoding) {
    const message = `${name} is not UTF-8, and its text does not show which encoding it has.`;
    throw new SkillwrightError({ code: 'unknown_encoding', message, hint: 'Save it as UTF-8.' });
  }
  yield* decodeInParts(bytes, BLOCK_BYTES, new TextDecoder(encoding));
}

export const decodeWhole = (bytes: Buffer, name: string, encodingOf = detectedEncoding): string =>
  [...decodeBlocks(bytes, name, encodingOf)].join('');

/** A terminal's colour codes, as logs keep them, would join the words that they stand before. */
function cleaned(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
  return withLineFeeds(text).replace(/\x1b\[[\d;]*[mK]/g, '');
}

/** Each block but the last is cut at a line end, or failing that a space, so that no word lies in two. */
export function* readPlainText(bytes: Buffer, name: string): Generator<Section> {
  let line = 1;
  let pending = '';
  for (const block of decodeBlocks(bytes, name)) {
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
export function* readJson(bytes: Buffer, name: string): Generator<Section> {
  const spell = (_: string, code?: string, sign = ' '): string =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : sign;
  for (const { text, line } of readPlainText(bytes, name)) yield { text: text.replace(JSON_ESCAPE, spell), line };
}
