import type { Cue } from '../../text/cue.js';
import { findSecrets, type Secret } from '../../text/redact.js';
import type { Hazard } from './hazard.js';
import { nextLogin, passwordsInAddresses } from './passwords.js';

/** Every secret of a certain shape has a run of letters, digits, `_` and `-` at least this long. */
const SHORTEST_RUN = 20;
const SHORTEST_PART = 12;
const [HYPHEN, UNDERSCORE] = [0x2d, 0x5f];
const REACH = 200;
const STRETCH = 1500;
const IN_RUN = Uint8Array.from({ length: 256 }, (_, code) => Number(/[\w-]/.test(String.fromCharCode(code))));
const PLACEHOLDER =
  /example|sample|your|dummy|fake|placeholder|redacted|changeme|replace|insert|[_-]here|[_-]test[_-]|xxxx|(.)\1{5}|abcdef|123456|abc123/i;
const RANDOM = /\d[A-Za-z]|[A-Z]{2}[a-z]{1,8}[A-Z]{2}|AKIA/;
/** Words and names are not random: they lack a long stretch in which digits or capitals mix with other letters. */
const looksRandom = (value: string): boolean =>
  RANDOM.test(value) && value.split(/[^A-Za-z0-9]/).some((part) => part.length >= SHORTEST_PART && RANDOM.test(part));

/** Digits or capitals in the midst of other letters, twice over: people's made-up passwords end in their digits. */
const MIXED = /(?:[a-z][A-Z\d]+(?=[a-z])|[A-Z]\d+(?=[A-Za-z])).*\d[A-Za-z]/;
/** AWS's secret has no prefix, so only its label tells it from any other 40 characters. */
const LABELLED_KEY = /(?<=secret_?access_?key\W{1,8})[A-Za-z0-9/+]{40}(?![\w/+=])/gi;

const labelledKeys = (text: string): Secret[] =>
  /access_?key/i.test(text)
    ? Array.from(text.matchAll(LABELLED_KEY), ({ 0: key, index }) => ({
        kind: 'API key',
        start: index,
        end: index + key.length,
        certain: true,
      }))
    : [];

const isInRun = (bytes: Uint8Array, offset: number): boolean => IN_RUN[bytes[offset] as number] === 1;

/** Has a byte's top bit set if one of these four is beyond ASCII or below `-`, as a space is. */
function breaksIn(view: DataView, offset: number): number {
  const four = view.getInt32(offset);
  return (four | (four - 0x2d2d2d2d)) & 0x80808080;
}

/** Where the next long run starts, or -1. It reads backwards from where one would have to end, and so skips most text. */
function nextRun(bytes: Uint8Array, from: number): number {
  const last = bytes.length - SHORTEST_RUN;
  if (from > last) return -1;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let start = from; start <= last; ) {
    // A break in its last twelve bytes rules out every run that would hold those. Prose nearly always has one, so the
    // processor guesses this branch right.
    const twelve = start + SHORTEST_RUN - 12;
    if (breaksIn(view, twelve) | breaksIn(view, twelve + 4) | breaksIn(view, twelve + 8)) {
      start = twelve + 1;
      continue;
    }
    let offset = start + SHORTEST_RUN - 1;
    while (offset >= start && isInRun(bytes, offset)) offset--;
    if (offset < start) return start;
    start = offset + 1;
  }
  return -1;
}

function endOfRun(bytes: Buffer, start: number): number {
  let end = start + SHORTEST_RUN;
  while (end < bytes.length && isInRun(bytes, end)) end++;
  return end;
}

/** Most long runs are words joined by `-` or `_`, and this spares them being made into text. */
function hasLongPart(bytes: Buffer, start: number, end: number): boolean {
  for (let place = start, length = 0; place < end; place++) {
    length = bytes[place] === HYPHEN || bytes[place] === UNDERSCORE ? 0 : length + 1;
    if (length === SHORTEST_PART) return true;
  }
  return false;
}

function nextRandomRun(bytes: Buffer, from: number): number {
  for (let run = nextRun(bytes, from), end = 0; run >= 0; run = nextRun(bytes, end)) {
    end = endOfRun(bytes, run);
    if (hasLongPart(bytes, run, end) && looksRandom(bytes.toString('latin1', run, end))) return run;
  }
  return -1;
}

type Text = Pick<string, 'slice'>;

/** Only what lies around a possible secret is made into text. */
const asLatin1 = (bytes: Buffer): Text => ({ slice: (from, to) => bytes.toString('latin1', from, to) });

const shapesIn = (text: string): Secret[] => [...findSecrets(text, { certainOnly: true }), ...labelledKeys(text)];

/** The next random run that is part of a secret's shape. A list of hashes or ids is passed over a stretch at a time, not run by run. */
function nextShapedRun(bytes: Buffer, from: number, text: Text = asLatin1(bytes)): number {
  for (let run = nextRandomRun(bytes, from); run >= 0; ) {
    const end = endOfRun(bytes, run);
    const start = Math.max(0, run - REACH);
    let next = Math.min(end + STRETCH, bytes.length);
    for (const shape of shapesIn(text.slice(start, next + REACH)))
      if (start + shape.end > run) next = Math.min(next, start + shape.start);
    if (next < end) return run;
    while (next > end && isInRun(bytes, next) && isInRun(bytes, next - 1)) next--;
    run = nextRandomRun(bytes, next);
  }
  return -1;
}

function judge(value: string, { kind }: Secret): Pick<Hazard, 'message' | 'isError'> | undefined {
  if (kind === 'private key') {
    const material = /[A-Za-z0-9+/]{40,}/.exec(value)?.[0];
    const isWhole = material !== undefined && !/\.\.\.|example|xxxx/i.test(value) && looksRandom(material);
    return isWhole ? { message: 'This is a private key.', isError: true } : undefined;
  }
  if (PLACEHOLDER.test(value) || !looksRandom(value)) return undefined;
  // Documentation is full of web tokens that were made up or have long expired.
  return { message: `This looks like a real ${kind} (${value.slice(0, 4)}…).`, isError: kind !== 'JSON web token' };
}

/** What the two searches of `realSecrets` start from. */
export const SECRET_CUES: readonly Cue[] = [nextShapedRun, nextLogin];

/** Keys and tokens whose shape proves them, less those that are plainly made up or cut short. `text` has a character for each byte. */
export function realSecrets(bytes: Buffer, text: Text = asLatin1(bytes)): Hazard[] {
  const hazards: Hazard[] = [];
  for (const { offset, password } of passwordsInAddresses(bytes)) {
    if (MIXED.test(password) && !PLACEHOLDER.test(password) && !/pass|secret/i.test(password))
      hazards.push({
        kind: 'secret',
        offset,
        message: 'This address holds what looks like a real password.',
        isError: true,
      });
  }
  let covered = 0;
  for (let run = nextShapedRun(bytes, 0, text), end = 0; run >= 0; run = nextShapedRun(bytes, end, text)) {
    end = endOfRun(bytes, run);
    if (end <= covered) continue;
    const from = Math.max(0, run - REACH);
    const around = text.slice(from, end + REACH);
    for (const secret of shapesIn(around)) {
      const isThisRun = from + secret.start < end && from + secret.end > run && from + secret.start >= covered;
      if (!isThisRun) continue;
      covered = from + secret.end;
      const verdict = judge(around.slice(secret.start, secret.end), secret);
      if (verdict && !/^(?:\.\.\.|…)/.test(around.slice(secret.end)))
        hazards.push({ kind: 'secret', offset: from + secret.start, ...verdict });
    }
  }
  return hazards;
}
