// What is refused for what it holds, whatever its name.

import { mayHoldLogin } from '../../files/private-names.js';
import { decode } from '../../files/read.js';
import { TRANSCRIPT_FORMATS } from '../../hosts/transcripts.js';
import { realSecrets, SECRET_CUES } from '../../skill/hazards/secrets.js';
import type { Cue } from '../../text/cue.js';
import { parseRecord } from '../../transcripts/lines.js';
import { type Problem, problemAt } from '../problem.js';
import { outsideEncodedData } from './encoded.js';
import { homeFinders } from './home.js';
import { LABEL_CUE } from './labelled.js';
import { MOVE_IT_OUT } from './names.js';
import { refusalByPasswordInText } from './passwords.js';

/** How much of a file is given to a screen at a time. */
export const CHUNK_BYTES: number = 2 ** 16;
/** Enough to hold a secret or a path that lies across two chunks. */
const OVERLAP_BYTES = 1024;
const RECORDS_SAMPLED = 20;
const COOKIE_JAR = /^#(?: (?:Netscape )?HTTP Cookie File|LWP-Cookies-)/;
/** An object as browsers, their extensions and their drivers save a cookie, of a site that is not made up. */
const SAVED_COOKIE =
  /\{(?=[^{}]{0,8192}?"httpOnly":\s*[tf])(?=[^{}]{0,8192}?"value":\s*"[^"<$]{8})(?=[^{}]{0,8192}?"domain":\s*"(?![^"]{0,253}\bexample\b))/;
const COOKIE_FIELD = Buffer.from('"httpOnly"');
/** Only the file's own name says so, as real ones are saved in `templates/` too. */
const MADE_UP = /(?<![a-z])(?:example|sample|template)s?(?![a-z])[^/]*$/i;
const SAVED_LOGINS = /^.*(?:url|uri)"?,"?(?:login_)?username"?,"?(?:login_)?password\b.*\r?\n./i;
const HEADER_BYTES = 300;
/** A byte order mark, and blank lines. */
const BEFORE_TEXT = new Set<number | undefined>(Buffer.from('\ufeff \t\r\n'));
const [HASH, BRACE, BRACKET] = Buffer.from('#{[');

/** Takes a file's chunks in order, and gives the reason to refuse it once there is one. `isAll` says that no more follow. */
export type Screen = (chunk: Buffer, isAll?: boolean) => Problem | undefined;

function isTranscript(head: string): boolean {
  const lines = head.startsWith('{"') ? head.split('\n', RECORDS_SAMPLED) : [];
  const records = lines.map(parseRecord).filter((record) => record !== undefined);
  const document = head.includes('"messages"') ? parseRecord(head) : undefined;
  return TRANSCRIPT_FORMATS.some(
    (format) => records.some((record) => format.recognises?.(record)) || (document && format.unpack?.(document)),
  );
}

function holdsCookies(path: string, bytes: Buffer, start: number): boolean {
  if (bytes[start] === HASH) return COOKIE_JAR.test(bytes.toString('latin1', start, start + 32));
  if (bytes[start] !== BRACE && bytes[start] !== BRACKET) return false;
  return bytes.includes(COOKIE_FIELD) && !MADE_UP.test(path) && SAVED_COOKIE.test(bytes.toString('latin1'));
}

function refusalByHead(path: string, bytes: Buffer): Problem | undefined {
  if (/tokens/i.test(path) && mayHoldLogin(path, bytes.toString('latin1')))
    return problemAt(path, 'private_file', 'may hold a login', MOVE_IT_OUT);
  let start = 0;
  while (BEFORE_TEXT.has(bytes[start])) start++;
  if (
    path.endsWith('.csv') &&
    !MADE_UP.test(path) &&
    SAVED_LOGINS.test(bytes.toString('latin1', start, start + HEADER_BYTES))
  )
    return problemAt(path, 'private_file', 'lists logins, as a browser exports them', MOVE_IT_OUT);
  if (holdsCookies(path, bytes, start)) return problemAt(path, 'cookies', 'holds cookies', MOVE_IT_OUT);
  if (bytes[start] !== BRACE || !isTranscript(bytes.toString('latin1', start))) return undefined;
  return problemAt(path, 'transcript', "is an agent's transcript", MOVE_IT_OUT);
}

function refusalBySecret(path: string, bytes: Buffer, withPasswords: boolean): Problem | undefined {
  for (const [start, end] of outsideEncodedData(bytes)) {
    const stretch = end - start === bytes.length ? bytes : bytes.subarray(start, end);
    for (const { isError, message } of realSecrets(stretch)) {
      const hint = 'Revoke it, and read it from an environment variable.';
      if (isError) return { code: 'secret', path, message: `${path} holds a secret. ${message}`, hint };
    }
    const password = withPasswords && refusalByPasswordInText(path, stretch);
    if (password) return password;
  }
  return undefined;
}

let joint = Buffer.alloc(0);

/** Good until the next call. With a buffer for each chunk, memory would grow until the collector came. */
function joined(tail: Buffer, fresh: Buffer): Buffer {
  const length = tail.length + fresh.length;
  if (joint.length < length) joint = Buffer.allocUnsafe(length);
  joint.set(tail);
  joint.set(fresh, tail.length);
  return joint.subarray(0, length);
}

const hasUtf16Mark = (chunk: Buffer): boolean =>
  (chunk[0] === 0xff && chunk[1] === 0xfe) || (chunk[0] === 0xfe && chunk[1] === 0xff);

/** A screen refuses a file only if it has one of these, or if it is not plain. */
export const cuesFor = (home: string | undefined, withPasswords: boolean): Cue[] => [
  ...SECRET_CUES,
  ...(withPasswords ? [LABEL_CUE] : []),
  ...homeFinders(home).flatMap(({ cues }) => cues),
];

/** Whether the cues are the quick way through a whole file. In encoded data they would stop everywhere. */
export const isPlain = (path: string, content: Buffer): boolean =>
  !hasUtf16Mark(content) && !refusalByHead(path, content) && outsideEncodedData(content).length === 1;

/** Gives a screen for each file. `home` is the author's, where the author is the one who asks. Plain passwords concern nobody else. */
export function screensFor(home: string | undefined, withPasswords = home !== undefined): (path: string) => Screen {
  const homes = homeFinders(home);
  return (path) => {
    let tail: Buffer | undefined;
    let mark: Buffer | undefined;
    return (chunk, isAll) => {
      const isFirst = tail === undefined;
      // All that is sought is ASCII or compared as bytes, so only UTF-16 needs decoding.
      if (isFirst && hasUtf16Mark(chunk)) mark = Buffer.from(chunk.subarray(0, 2));
      const fresh = mark ? Buffer.from(decode(Buffer.concat([mark, chunk]))) : chunk;
      const bytes = tail ? joined(tail, fresh) : fresh;
      if (!isAll) tail = Buffer.from(bytes.subarray(-OVERLAP_BYTES));
      const refusal = (isFirst ? refusalByHead(path, bytes) : undefined) ?? refusalBySecret(path, bytes, withPasswords);
      if (refusal || !homes.some(({ isIn }) => isIn(bytes))) return refusal;
      return problemAt(path, 'home_path', 'holds the path of your home folder', 'Write ~ or a relative path there.');
    };
  };
}

/** Screens a file that is at hand whole. */
export function refusalByContent(
  path: string,
  content: Buffer,
  screenOf: (path: string) => Screen,
): Problem | undefined {
  const screen = screenOf(path);
  let refusal: Problem | undefined;
  for (let start = 0; !refusal && start < content.length; start += CHUNK_BYTES)
    refusal = screen(content.subarray(start, start + CHUNK_BYTES));
  return refusal;
}
