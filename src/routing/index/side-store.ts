import type { Context } from '../../store/context.js';
import { lockPath } from '../../store/home.js';
import { withLock } from '../../store/lock.js';
import type { Addition } from '../ranker/segment-builder.js';
import { removeDamaged } from './damage.js';
import { openShelf } from './stored.js';
import { writeShelf } from './update.js';

/** Replaces the index of that name, unless a sound one was made from the same `basis`. */
export function storeSideIndex<Item>(
  context: Context,
  name: string,
  basis: number,
  additions: () => Iterable<Addition<Item>>,
): Promise<void> {
  return withLock(lockPath(context, 'side-index'), () => {
    removeDamaged(context, name);
    const { open, isWhole, source } = openShelf(context, name);
    for (const { close } of open) close();
    if (!isWhole || source !== basis) writeShelf(context, name, { segments: [], source: basis }, additions());
  });
}
