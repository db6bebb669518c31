import { hash } from 'node:crypto';
import type { FileRecord } from '../manifest.js';

/** In the order of the paths' bytes. */
export function inOrder<File extends FileRecord>(files: readonly File[]): File[] {
  // Strings compare as their UTF-8 bytes do until they hold a character beyond U+D7FF.
  const isPlain = files.every(({ path }) => !/[\ud800-\uffff]/.test(path));
  return files.toSorted((a, b) =>
    isPlain ? (a.path < b.path ? -1 : 1) : Buffer.compare(Buffer.from(a.path), Buffer.from(b.path)),
  );
}

/** The tree digest: `sha256sum`'s line for each file, in order, hashed. */
export function treeDigest(files: readonly FileRecord[]): string {
  return hash(
    'sha256',
    inOrder(files)
      .map(({ path, sha256 }) => `${sha256}  ${path}\n`)
      .join(''),
  );
}
