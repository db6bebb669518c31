import { mapOnTwoThreads } from '../files/two-threads.js';
import type { Context } from '../store/context.js';
import { prepareForEdit } from '../store/engine.js';
import { KeyedCache } from '../store/keyed-cache.js';
import { type Described, summarise } from './describe.js';
import type { Scan } from './scan.js';

/** Describes every skill of a scan, reading only those that changed since the last time. */
export function catalogueOf(context: Context, scan: Scan): Described[] {
  const cache = new KeyedCache<Described>(context, `${scan.shelf.name}/catalogue`);
  if (cache.hasJust(scan.keys)) return cache.values;

  if (cache.values.length > 0) prepareForEdit();
  const known = cache.byKey();
  const unread = Array.from(scan.keys).flatMap((key, position) => (known.has(key) ? [] : [scan.at(position)]));
  const read = [...mapOnTwoThreads('describe-worker', summarise, unread, scan.shelf.roots)].reverse();
  const now = Array.from(scan.keys, (key) => known.get(key) ?? (read.pop() as Described));
  cache.store(scan.keys, now);
  return now;
}
