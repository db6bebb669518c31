import { deflateSync, type Zippable, zipSync } from 'fflate';
import type { BundleFile } from '../../files/bundle.js';

const UNIX = 3;
const REGULAR_FILE = 0o100000;
const LEVEL = 6;
/** Readers, ours among them, take much that shrinks more than 200 times for a bomb. */
const MAX_RATIO = 150;
const HARMLESS_BYTES = 2 ** 20;
/** Pictures, archives and base64 shrink less than this, which is not worth a second for each 20 MB. */
const WORTHWHILE_RATIO = 4 / 3;
const [SLICES, SLICE_BYTES] = [16, 2 ** 13];

const ratioOf = (content: Buffer): number => content.length / deflateSync(content, { level: LEVEL }).length;

/** A large file is judged by slices from all over it. Only one that may be a bomb is compressed whole to see. */
function levelFor(content: Buffer): 0 | typeof LEVEL {
  if (content.length <= HARMLESS_BYTES) return LEVEL;
  const starts = Array.from({ length: SLICES }, (_, place) => Math.floor((place * content.length) / SLICES));
  const ratio = ratioOf(Buffer.concat(starts.map((start) => content.subarray(start, start + SLICE_BYTES))));
  const isBomb = ratio > MAX_RATIO / 20 && ratioOf(content) > MAX_RATIO;
  return ratio < WORTHWHILE_RATIO || isBomb ? 0 : LEVEL;
}

function zipAt(files: readonly BundleFile[], prefix: string, levelOf: typeof levelFor) {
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
  const zip = zipAt(files, prefix, levelFor);
  const bytes = files.reduce((sum, { content }) => sum + content.length, 0);
  return bytes > HARMLESS_BYTES && bytes > MAX_RATIO * zip.length ? zipAt(files, prefix, () => 0) : zip;
}
