import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { digestFile, sha256 } from '../files/digest.js';
import { realPath } from '../files/paths.js';
import { readBytes } from '../files/read.js';
import { digestOfFiles } from '../files/tree.js';
import { isDisposable } from '../skill/left-out.js';
import { attempt } from '../store/attempt.js';
import { isMissing, SkillwrightError } from '../store/errors.js';
import type { Content } from './change.js';

/** The bytes of a file, or null where there is none. */
export type Bytes = Buffer | null;

export const MAX_FILE_BYTES: number = 128 * 2 ** 20;

export function toContent(given: Uint8Array | string): Content {
  if (typeof given === 'string') return given;
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.byteLength);
  return isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString('base64') };
}

export function toBytes(content: Content): Buffer {
  return typeof content === 'string' ? Buffer.from(content) : Buffer.from(content.base64, 'base64');
}

export const contentOrNull = (bytes: Uint8Array | string | null): Content | null =>
  bytes === null ? null : toContent(bytes);

export const bytesOrNull = (content: Content | null): Bytes => (content === null ? null : toBytes(content));

export function sameBytes(a: Bytes, b: Bytes): boolean {
  return a && b ? a.equals(b) : a === b;
}

export function readIfPresent(file: string): Bytes {
  try {
    return readBytes(file, MAX_FILE_BYTES);
  } catch (error) {
    if (isMissing(error)) return null;
    throw error;
  }
}

export function digestOf(bytes: Bytes | string): string {
  return bytes === null ? 'none' : sha256(bytes);
}

/** What lies at the path itself, even a link that leads nowhere. */
export function entryAt(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

export const linkFingerprint = (target: string): string => digestOf(`link ${target}`);

/** Each file's path inside a folder, with `/` between its parts, and its fingerprint. */
export type Fingerprints = [path: string, fingerprint: string][];

export function folderFingerprint(files: Fingerprints): string {
  return digestOf(`folder ${digestOfFiles(files.map(([file, sha256]) => ({ path: file, sha256 })))}`);
}

/** The paths of all but folders below a folder, with `/` between their parts. Links are not followed. */
export function filesBelow(folder: string): string[] {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory()
        ? filesBelow(path.join(folder, entry.name)).map((inner) => `${entry.name}/${inner}`)
        : entry.name,
    );
}

/** Tells whether anything at a path was edited. Unlike `digestTree` it takes any kind and size, and passes over caches and litter alone. */
export function fingerprintOf(file: string, passesOver = isDisposable): string | null {
  const entry = entryAt(file);
  if (!entry) return null;
  if (entry.isSymbolicLink()) return linkFingerprint(fs.readlinkSync(file));
  if (!entry.isDirectory()) return entry.isFile() ? digestFile(file).sha256 : 'special';
  return folderFingerprint(fingerprintsBelow(file, passesOver));
}

/** The fingerprint of what a path leads to. Null where that is nothing, or cannot be read. */
export function heldAt(file: string): string | null {
  const real = realPath(file);
  return (real && attempt([], file, () => fingerprintOf(real))) || null;
}

export function fingerprintsBelow(folder: string, passesOver = isDisposable): Fingerprints {
  const files = filesBelow(folder).filter((inner) => !passesOver(inner));
  return files.map((inner) => [inner, fingerprintOf(path.join(folder, inner)) ?? '']);
}

/** `reason` completes a sentence that begins with the file's path. */
export function conflict(
  file: string,
  reason: string,
  hint = 'Keep or remove that by hand, then run the command again.',
): SkillwrightError {
  return new SkillwrightError({
    code: 'conflict',
    kind: 'problem',
    message: `${file} ${reason}, so nothing was changed.`,
    hint,
  });
}
