import { createHash } from 'node:crypto';
import fs from 'node:fs';
import canonicalize from 'canonicalize';
import { SkillwrightError } from '../store/errors.js';
import { readInChunks } from './chunks.js';

export interface FileDigest {
  sha256: string;
  bytes: number;
  executable: boolean;
}

const ANY_RUN_BIT = 0o111;

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** The identity of a JSON value, whatever the order of its keys. */
export function digestData(data: object): string {
  return sha256(canonicalize(data) as string);
}

export function changedWhileRead(file: string): SkillwrightError {
  return new SkillwrightError({
    code: 'file_changed',
    message: `${file} changed while it was being read.`,
    hint: 'Let whatever writes it finish, then run the command again.',
  });
}

const versionOf = ({ ino, size, mtimeMs, ctimeMs }: fs.Stats): string => `${ino} ${size} ${mtimeMs} ${ctimeMs}`;

/**
 * Hashes a regular file in constant memory, and refuses a link or a file that changes meanwhile.
 * `onChunk` sees the very bytes that are hashed, in a buffer that is used again.
 */
export function digestFile(file: string, onChunk?: (bytes: Buffer) => void): FileDigest {
  const hash = createHash('sha256');
  const take = (bytes: Buffer): void => {
    hash.update(bytes);
    onChunk?.(bytes);
  };
  const before = readInChunks(file, take, { flags: fs.constants.O_NOFOLLOW });
  if (versionOf(fs.lstatSync(file)) !== versionOf(before)) throw changedWhileRead(file);
  return { sha256: hash.digest('hex'), bytes: before.size, executable: (before.mode & ANY_RUN_BIT) !== 0 };
}
