import fs from 'node:fs';
import { replaceFile } from '../../files/replace.js';
import type { Context } from '../../store/context.js';
import { cachePath, lockPath } from '../../store/home.js';
import { withLock } from '../../store/lock.js';
import { readJsonCache, writeJsonCache } from '../../store/quick-cache.js';
import { type Addition, buildSegments } from '../ranker/segment-builder.js';
import { readSideIndex } from './side.js';
import { manifestName, sealOf } from './stored.js';

/** Replaces the index of that name, unless a sound one was made from the same `basis`. */
export function storeSideIndex<Item>(
  context: Context,
  name: string,
  basis: number,
  additions: () => Iterable<Addition<Item>>,
): Promise<void> {
  return withLock(lockPath(context, 'side-index'), () => {
    const stored = readJsonCache<{ basis: number }>(context, manifestName(name));
    if (stored?.basis === basis && readSideIndex(context, name, () => true)) return;
    const segments = Array.from(buildSegments(additions()), ({ bytes, shape }, place) => {
      const file = `${place}.segment`;
      replaceFile(cachePath(context, name, file), [bytes]);
      return { ...shape, file, seal: sealOf(fs.statSync(cachePath(context, name, file))), removed: [] };
    });
    writeJsonCache(context, manifestName(name), { basis, segments });
  });
}
