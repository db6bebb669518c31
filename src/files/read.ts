import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { SkillwrightError } from '../store/errors.js';
import { lineAt } from '../text/edits.js';
import { formatBytes } from '../text/format.js';

function notAFile(file: string): SkillwrightError {
  return new SkillwrightError({
    code: 'not_a_file',
    message: `${file} is not a regular file.`,
    hint: 'Remove it, or put a regular file in its place.',
  });
}

/** Refuses what has more bytes than the limit. */
export function checkSize(name: string, bytes: number, limit: number): void {
  if (bytes <= limit) return;
  const [size, most] = [bytes, limit].map(formatBytes);
  throw new SkillwrightError({
    code: 'file_too_large',
    message: `${name} has ${size === most ? 'just over ' : ''}${size}, and the limit is ${most}.`,
    hint: 'Check that it is the right file. If it is, make it smaller, or split it where that is possible.',
  });
}

/** Lends `read` a regular file of at most `limit` bytes. A pipe or a device is refused without waiting on it. */
export function withRegularFile<Result>(
  file: string,
  limit: number,
  flags: number,
  read: (descriptor: number, stats: fs.Stats) => Result,
): Result {
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | flags);
  try {
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) throw notAFile(file);
    checkSize(file, stats.size, limit);
    return read(descriptor, stats);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function readBytes(file: string, limit: number): Buffer {
  return withRegularFile(file, limit, 0, (descriptor) => fs.readFileSync(descriptor));
}

/** UTF-8, or UTF-16 where a byte order mark says so. The mark is dropped. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

/** The text in parts of `size` bytes each: with no decoder given, the text that `decode` gives. */
export function* decodeInParts(
  bytes: Uint8Array,
  size: number,
  decoder: Pick<InstanceType<typeof TextDecoder>, 'decode'> = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8'),
): Generator<string> {
  for (let start = 0; start < bytes.length; start += size)
    yield decoder.decode(bytes.subarray(start, start + size), { stream: start + size < bytes.length });
}

export function readText(file: string, limit: number): string {
  return decode(readBytes(file, limit));
}

/** For a file in which a misread word would change a result unseen, as in a pattern or a path. */
export function readExactText(file: string, limit: number): string {
  const bytes = readBytes(file, limit);
  const text = decode(bytes);
  if (!text.includes('\ufffd') || isUtf8(bytes)) return text;
  throw new SkillwrightError({
    code: 'unparsable_file',
    message: `${file} is not UTF-8, at line ${lineAt(text, text.indexOf('\ufffd'))}.`,
    hint: 'Save it as UTF-8, then run the command again.',
  });
}
