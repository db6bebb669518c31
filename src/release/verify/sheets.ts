// What was read is kept as text. An object for each of thousands of files would keep the collector busy.
import { createHash } from 'node:crypto';
import { jsonText } from '../../text/format.js';
import type { FileRecord } from '../manifest.js';

/** Some files, in order. */
export interface Sheet {
  /** As a manifest prints them. A file that is still to be read is `null`. */
  records: string;
  /** As `sha256sum` prints them. */
  lines: string;
  files: number;
}

/** In the order of the paths' bytes. */
export function inOrder<Item extends { path: string }>(items: readonly Item[]): Item[] {
  // Strings compare as their UTF-8 bytes do until they hold a character beyond U+D7FF.
  const isPlain = items.every(({ path }) => !/[\ud800-\uffff]/.test(path));
  return items.toSorted((a, b) =>
    isPlain ? (a.path < b.path ? -1 : 1) : Buffer.compare(Buffer.from(a.path), Buffer.from(b.path)),
  );
}

export function sheetOf(files: readonly (FileRecord | undefined)[]): Sheet {
  const lines = files.filter((file) => file !== undefined).map(({ path, sha256 }) => `${sha256}  ${path}\n`);
  // Within two lists they are indented as in a manifest.
  const records = jsonText([files]).slice('[\n  ['.length, -'\n  ]\n]\n'.length);
  return { records, lines: lines.join(''), files: lines.length };
}

export const recordsOn = ({ records }: Sheet): (FileRecord | null)[] => JSON.parse(`[${records}]`);

export const filesOn = (sheets: readonly Sheet[]): FileRecord[] => sheets.flatMap(recordsOn) as FileRecord[];

export const treeDigest = (sheets: readonly Sheet[]): string =>
  sheets.reduce((digest, { lines }) => digest.update(lines), createHash('sha256')).digest('hex');
