import fs from 'node:fs';
import type { Context } from '../../store/context.js';
import { isMissing } from '../../store/errors.js';
import { cachePath } from '../../store/home.js';
import { readJsonCache } from '../../store/quick-cache.js';
import { Segment, type Shape } from '../ranker/segment.js';
import type { Entry } from './entry.js';

/** One segment file. It is never changed once written, so any change to it is damage. */
export interface StoredSegment extends Shape {
  file: string;
  seal: string;
  /** The CRC-32 of its bytes, for damage that leaves the seal whole. The hook has no time for it. */
  check: number;
  removed: number[];
}

/** A shelf's index. Replacing this one small file moves every reader from one whole index to the next. */
export interface Manifest {
  segments: StoredSegment[];
  /** What it was made from, if not from skills: the stamp of a file, or a hash. */
  source?: number;
}

export interface OpenSegment<Item = Entry> {
  stored: StoredSegment;
  segment: Segment<Item>;
  close: () => void;
}

/** One read of this many bytes costs less than the many small ones of a prompt. */
const MAX_READ_WHOLE = 2 ** 18;
/** A larger file is read whole too, once its small reads have cost as much, as when many prompts are routed. */
const BUSY = { bytesPerRead: 2 ** 12, mostBytes: 2 ** 25 };

export const manifestName = (shelf: string): string => `${shelf}/index`;
export const sealOf = ({ size, mtimeMs }: fs.Stats): string => `${size} ${mtimeMs}`;

/** Opens a segment file, or gives undefined if it has gone or was changed. */
function openSegment<Item>(context: Context, shelf: string, stored: StoredSegment): OpenSegment<Item> | undefined {
  const file = cachePath(context, shelf, stored.file);
  let descriptor: number;
  try {
    descriptor = fs.openSync(file, 'r');
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
  const close = (): void => fs.closeSync(descriptor);
  const stats = fs.fstatSync(descriptor);
  if (sealOf(stats) !== stored.seal) return void close();
  const readPart = (offset: number, length: number): Buffer => {
    const bytes = Buffer.allocUnsafe(length);
    fs.readSync(descriptor, bytes, 0, length, offset);
    return bytes;
  };
  let whole: Buffer | undefined;
  let reads = 0;
  const read = (offset: number, length: number): Buffer => {
    const worthWhole = Math.min(MAX_READ_WHOLE + reads++ * BUSY.bytesPerRead, BUSY.mostBytes);
    if (stats.size > worthWhole) return readPart(offset, length);
    whole ??= readPart(0, stats.size);
    return whole.subarray(offset, offset + length);
  };
  return { stored, segment: new Segment(read, stored, stored.removed, file), close };
}

/** The sound segments of a shelf's index, and whether that is all of it. Open files stay readable while others replace them. */
export function openShelf<Item = Entry>(
  context: Context,
  shelf: string,
): { open: OpenSegment<Item>[]; isWhole: boolean; source?: number } {
  const manifest = readJsonCache<Manifest>(context, manifestName(shelf));
  const open = manifest?.segments.flatMap((stored) => openSegment<Item>(context, shelf, stored) ?? []) ?? [];
  return { open, isWhole: open.length === manifest?.segments.length, source: manifest?.source };
}
