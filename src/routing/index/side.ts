// Small indexes beside the skills' own, for what the hook must look up without reading it all.
import type { Context } from '../../store/context.js';
import type { Segment } from '../ranker/segment.js';
import { openShelf } from './stored.js';

/** Lends `read` the segments that `storeSideIndex` left under this name; undefined if there are none, or damaged ones. */
export function readSideIndex<Item, Result>(
  context: Context,
  name: string,
  read: (segments: Segment<Item>[]) => Result,
): Result | undefined {
  const { open, isWhole } = openShelf(context, name);
  try {
    return isWhole ? read(open.map(({ segment }) => segment as Segment<unknown> as Segment<Item>)) : undefined;
  } finally {
    for (const { close } of open) close();
  }
}
