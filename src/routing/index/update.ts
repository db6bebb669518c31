import fs from 'node:fs';
import { crc32 } from 'node:zlib';
import { replaceFile } from '../../files/replace.js';
import { mapOnTwoThreads } from '../../files/two-threads.js';
import type { Scan } from '../../library/scan.js';
import type { Context, Progress } from '../../store/context.js';
import { systemCode } from '../../store/errors.js';
import { cachePath } from '../../store/home.js';
import { writeJsonCache } from '../../store/quick-cache.js';
import { type Addition, buildSegments } from '../ranker/segment-builder.js';
import { readAddition } from './additions.js';
import type { Entry } from './entry.js';
import { type Manifest, manifestName, type OpenSegment, type StoredSegment, sealOf } from './stored.js';

/** How an index differs from the disk. */
export interface Difference<Open = OpenSegment> {
  /** Each segment, with the scan's positions of the skills that it still holds rightly, and its documents that are out of date. */
  segments: { open: Open; held: number[]; removed: number[] }[];
  /** The scan's positions of the skills that no segment holds. */
  pending: number[];
  isEmpty: boolean;
}

/** A segment this small is always rewritten with the next change, so that single edits do not pile up as files. */
const SMALL_SEGMENT = 2;
const MAX_REMOVED_SHARE = 0.2;
const MAX_REMOVED = 500;
/** Merging stops here: a larger one would hold up a prompt for the sake of a few file reads. */
const MAX_MERGED = 4000;
const SEARCHES_BEFORE_TABLE = 200;

/** Finds keys among the scan's. Most come in the scan's own order, so a table is made only after many have not. */
function finder(keys: Float64Array): (key: number) => number | undefined {
  let next = 0;
  let searches = 0;
  let table: Map<number, number> | undefined;
  return (key) => {
    if (keys[next] === key) return next++;
    if (searches++ === SEARCHES_BEFORE_TABLE) table = new Map(Array.from(keys, (known, position) => [known, position]));
    const position = table ? (table.get(key) ?? -1) : keys.indexOf(key);
    if (position < 0) return undefined;
    next = position + 1;
    return position;
  };
}

export function compare<Open extends Pick<OpenSegment, 'segment'>>(
  scan: Scan,
  open: readonly Open[],
): Difference<Open> {
  const positionOf = finder(scan.keys);
  const isHeld = new Uint8Array(scan.keys.length);
  const segments = open.map((one) => {
    const keys = one.segment.keys();
    const gone = new Set(one.segment.removed);
    const held: number[] = [];
    const removed: number[] = [];
    for (let document = 0; document < keys.length; document++) {
      const position = gone.has(document) ? undefined : positionOf(keys[document] as number);
      if (position === undefined || isHeld[position]) removed.push(document);
      else {
        isHeld[position] = 1;
        held.push(position);
      }
    }
    return { open: one, held, removed };
  });
  const pending: number[] = [];
  for (let position = isHeld.indexOf(0); position >= 0; position = isHeld.indexOf(0, position + 1))
    pending.push(position);
  const isEmpty =
    pending.length === 0 && segments.every(({ open: one, removed }) => removed.length === one.segment.removed.length);
  return { segments, pending, isEmpty };
}

/** Chooses the segments to write again with the new skills: those much out of date, and small ones, in doubling sizes. */
function planMerge({ segments, pending }: Difference): { kept: StoredSegment[]; positions: number[] } {
  const kept: StoredSegment[] = [];
  let positions = pending;
  for (const { open, held, removed } of segments.toSorted((a, b) => a.held.length - b.held.length)) {
    const isWorn = removed.length > Math.min(MAX_REMOVED, open.segment.size * MAX_REMOVED_SHARE);
    const isSmall =
      positions.length > 0 && held.length <= Math.min(MAX_MERGED, Math.max(SMALL_SEGMENT, positions.length));
    if (isWorn || isSmall) positions = positions.concat(held);
    else kept.push({ ...open.stored, removed });
  }
  return { kept, positions };
}

export function* readAdditions(
  scan: Scan,
  positions: readonly number[],
  progress?: Progress,
): Generator<Addition<Entry>> {
  const skills = positions.map((position) => ({
    found: scan.at(position),
    stamp: scan.stamps[position] as number,
    key: scan.keys[position] as number,
  }));
  let done = 0;
  for (const addition of mapOnTwoThreads('read-worker', readAddition, skills, scan.shelf.roots)) {
    progress?.('Indexing skills', done++, positions.length);
    yield addition;
  }
  progress?.('Indexing skills', positions.length, positions.length);
}

/** A sandbox may let us read our home and not write it. */
export function isWritable(context: Context): boolean {
  try {
    fs.mkdirSync(cachePath(context), { recursive: true, mode: 0o700 });
    fs.accessSync(cachePath(context), fs.constants.W_OK);
    return true;
  } catch (error) {
    if (systemCode(error)) return false;
    throw error;
  }
}

/** Brings a shelf's stored index up to date. The caller holds the shelf's lock. */
export function applyDifference(context: Context, scan: Scan, difference: Difference, progress?: Progress): void {
  const { kept, positions } = planMerge(difference);
  writeShelf(context, scan.shelf.name, { segments: kept }, readAdditions(scan, positions, progress));
}

/** Stores the manifest with new segments for the additions, and removes the segments that it does not name. */
export function writeShelf<Item>(
  context: Context,
  shelf: string,
  manifest: Manifest,
  additions: Iterable<Addition<Item>>,
): void {
  for (const { bytes, shape } of buildSegments(additions)) {
    const file = `${Math.random().toString(36).slice(2)}.segment`;
    replaceFile(cachePath(context, shelf, file), [bytes]);
    const seal = sealOf(fs.statSync(cachePath(context, shelf, file)));
    manifest.segments.push({ ...shape, file, seal, check: crc32(bytes), removed: [] });
  }
  writeJsonCache(context, manifestName(shelf), manifest);
  const used = manifest.segments.map(({ file }) => file);
  for (const file of fs.readdirSync(cachePath(context, shelf))) {
    if (file.includes('.segment') && !used.some((name) => file.startsWith(name)))
      fs.rmSync(cachePath(context, shelf, file), { force: true });
  }
}
