import { mapOnTwoThreads } from '../files/two-threads.js';
import { readCache, writeCache } from '../store/cache.js';
import type { Context } from '../store/context.js';
import { prepareForEdit } from '../store/engine.js';
import { asciiJson } from '../text/format.js';
import { type Described, summarise } from './describe.js';
import type { Scan } from './scan.js';

interface StoredCatalogue {
  keys: Float64Array;
  /** A JSON array of `Described`. */
  json: string;
}

/** Describes every skill of a scan, reading only those that changed since the last time. */
export function catalogueOf(context: Context, scan: Scan): Described[] {
  const name = `${scan.shelf.name}/catalogue`;
  const stored = readCache<StoredCatalogue>(context, name);
  const before: Described[] = stored ? JSON.parse(stored.json) : [];
  if (before.length === scan.keys.length && scan.keys.every((key, position) => key === stored?.keys[position]))
    return before;

  if (stored) prepareForEdit();
  const known = new Map(before.map((described, position) => [stored?.keys[position], described]));
  const unread = Array.from(scan.keys).flatMap((key, position) => (known.has(key) ? [] : [scan.at(position)]));
  const read = [...mapOnTwoThreads('describe-worker', summarise, unread, scan.shelf.roots)].reverse();
  const now = Array.from(scan.keys, (key) => known.get(key) ?? (read.pop() as Described));
  writeCache(context, name, { keys: scan.keys, json: asciiJson(now) } satisfies StoredCatalogue);
  return now;
}
