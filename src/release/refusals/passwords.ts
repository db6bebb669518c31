import { isUtf8 } from 'node:buffer';
import { withoutCopyMarks } from '../../files/private-names.js';
import { decode } from '../../files/read.js';
import { firstRealPassword, withoutPasswords } from '../../library/passwords.js';
import { redact } from '../../text/redact.js';
import { type Problem, problemAt } from '../problem.js';
import { nextLabelledWord } from './labelled.js';

interface Span {
  start: number;
  end: number;
}

/** A plain password is told by its label alone, which is sure enough to refuse any value on only in settings. */
const SETTINGS = /\.(?:jsonc?|ya?ml|toml|ini|cfg|cnf|conf|properties)$/i;
/** There the label stands on another line. */
const TABLE = /\.[ct]sv$/i;
/** Their keys are the names of packages, such as `password`. */
const DEPENDENCIES = /(?:^|\/)(?:(?:package|composer)\.json|(?:Cargo|pyproject)\.toml)$|lock\.\w+$/;
/** It starts the very services whose passwords it sets, so `postgres` or `admin` there gives nothing away. */
const COMPOSE = /(?:^|\/)(?:docker-)?compose(?:[._-][^/]*)?\.ya?ml$/i;
const MAX_SETTINGS_BYTES = 2 ** 18;
const LINE_REACH = 500;
const LAST_WORDS = /(?<!\w).{0,30}$|$/s;
/** `key` by itself, `keywords` and `author` are common in data, and label no secret. */
const LABEL = /pass|pw|secret|token|key(?<=[a-z_&-]...|[a-z] ...)|credential|auth(?!ors?\b)|bearer|cookie|login/i;
/** Of an address, an option, a Chinese label in UTF-8, JSON's escapes or GBK, or UTF-16, as Latin-1 shows them. In one pattern they would slow it four times. */
const SIGNS = ['@', '?', '-p', '-P', '-u', '-a', '密', '令', '\\u', '\0']
  .map((sign) => Buffer.from(sign).toString('latin1'))
  .concat('\xc3\xdc', '\xc1\xee');

/** A copy counts as its original. */
function kindOf(path: string): 'text' | 'table' | 'settings' | 'dependencies' {
  const original = withoutCopyMarks(path);
  if (DEPENDENCIES.test(original)) return 'dependencies';
  if (TABLE.test(original)) return 'table';
  return SETTINGS.test(original) ? 'settings' : 'text';
}

/** A quick look, which spares most data the search. Without the content, it goes by the name. */
export function mayHoldPassword(path: string, content?: Buffer): boolean {
  const kind = kindOf(path);
  if (kind !== 'settings' && kind !== 'table') return false;
  if (!content) return true;
  const text = content.length <= MAX_SETTINGS_BYTES ? content.toString('latin1') : '';
  return LABEL.test(text) || SIGNS.some((sign) => text.includes(sign));
}

const HINT = 'Read it from an environment variable. If it is made up, write a stand-in such as <password>.';

/** What the bytes may say. A Chinese label is saved in GBK by Excel, and escaped by Python's JSON. */
function readingsOf(bytes: Buffer): string[] {
  const spell = (code: string): string => String.fromCharCode(Number.parseInt(code.slice(2), 16));
  const text = decode(bytes).replace(/\\u[4-9][\da-f]{3}/gi, spell);
  return isUtf8(bytes) ? [text] : [text, new TextDecoder('gbk').decode(bytes)];
}

const judgedAs = (path: string): string => (COMPOSE.test(withoutCopyMarks(path)) ? `examples/${path}` : path);

function lineAround(text: string, place: number): Span {
  const before = text.slice(Math.max(0, place - LINE_REACH), place);
  const after = text.slice(place, place + LINE_REACH);
  const end = place + (after.includes('\n') ? after.indexOf('\n') : after.length);
  return { start: place - before.length + before.lastIndexOf('\n') + 1, end };
}

/** The word's line, or all of its table that lies past `searched`. */
function passageAround(text: string, word: number, searched: number): Span {
  const isRow = ({ start, end }: Span): boolean => text.slice(start, end).includes('|');
  const passage = lineAround(text, word);
  if (!isRow(passage)) return passage;
  while (passage.start > searched + 1 && isRow(lineAround(text, passage.start - 1)))
    passage.start = lineAround(text, passage.start - 1).start;
  while (passage.end < text.length && isRow(lineAround(text, passage.end + 1)))
    passage.end = lineAround(text, passage.end + 1).end;
  return passage;
}

/** In any text, settings that are too large to be searched whole among them. It takes any stretch of the file. */
export function refusalByPasswordInText(path: string, bytes: Buffer): Problem | undefined {
  const text = bytes.toString('latin1');
  const first = nextLabelledWord(text, 0);
  if (first < 0 || kindOf(path) === 'dependencies') return undefined;
  for (let word = first, end = 0; word >= 0; word = nextLabelledWord(text, end)) {
    const around = passageAround(text, word, end);
    end = around.end;
    const startIn = (reading: string): number | undefined => firstRealPassword(judgedAs(path), reading);
    const line = readingsOf(bytes.subarray(around.start, end)).find((reading) => startIn(reading) !== undefined);
    if (line === undefined) continue;
    // The line may hold other secrets. With a stand-in for this one, the redactor does not take its label for it.
    const label = redact(`${line.slice(0, startIn(line))}x`)
      .replace(/(?:x|\[redacted\])$/, '')
      .match(LAST_WORDS);
    return problemAt(
      path,
      'password',
      `holds what looks like a password in use, after \`${label?.[0].trimStart()}\``,
      HINT,
    );
  }
  return undefined;
}

function holdsPassword(path: string, content: Buffer): boolean {
  if (kindOf(path) === 'table')
    return readingsOf(content).some((reading) => firstRealPassword(path, reading) !== undefined);
  // Translations are saved in GBK and escapes too, so settings in those are left to the search of any text.
  const text = decode(content);
  return withoutPasswords(judgedAs(path), text) !== text;
}

export function refusalByPassword(path: string, content: Buffer): Problem | undefined {
  const isFound = mayHoldPassword(path, content) && holdsPassword(path, content);
  return isFound ? problemAt(path, 'password', 'holds what looks like a password in use', HINT) : undefined;
}
