import { deflateSync, type Zippable, zipSync } from 'fflate';
import type { BundleFile } from '../../files/bundle.js';

const UNIX = 3;
const REGULAR_FILE = 0o100000;
const LEVEL = 6;
/** Readers, ours among them, take much that shrinks more than 200 times for a bomb. */
const MAX_RATIO = 150;
const HARMLESS_BYTES = 2 ** 20;

function zipAt(files: readonly BundleFile[], prefix: string, levelOf: (content: Buffer) => 0 | typeof LEVEL) {
  // ZIP keeps the local time, so only a date made from local fields is the same in every zone.
  const mtime = new Date(2000, 0, 1);
  const entries = files.map(({ path, content, executable }) => {
    const attrs = (REGULAR_FILE | (executable ? 0o755 : 0o644)) << 16;
    return [prefix + path, [content, { level: levelOf(content), mtime, os: UNIX, attrs }]];
  });
  return zipSync(Object.fromEntries(entries) as Zippable);
}

/** A ZIP that depends on the files' paths, bytes and run bits alone. It does not use Node's zlib, which varies by build. */
export function zipFiles(files: readonly BundleFile[], prefix = ''): Uint8Array {
  const isBomb = (bytes: number, packed: () => number): boolean =>
    bytes > HARMLESS_BYTES && bytes > MAX_RATIO * packed();
  const zip = zipAt(files, prefix, (content) =>
    isBomb(content.length, () => deflateSync(content, { level: LEVEL }).length) ? 0 : LEVEL,
  );
  const bytes = files.reduce((sum, { content }) => sum + content.length, 0);
  return isBomb(bytes, () => zip.length) ? zipAt(files, prefix, () => 0) : zip;
}
