// A few edits that a command has seen wait beside the stored index, which spares it the lock and the merging.
// Any version of that file will do, since a document counts only while its key is among the scan's.
import type { Scan } from '../../library/scan.js';
import { readCache, writeCache } from '../../store/cache.js';
import type { Context } from '../../store/context.js';
import { sum } from '../../text/tally.js';
import type { Segment } from '../ranker/segment.js';
import { type BuiltSegment, buildSegments, openBuilt } from '../ranker/segment-builder.js';
import type { Entry } from './entry.js';
import type { OpenSegment } from './stored.js';
import { compare, readAdditions } from './update.js';

/** Each may be a segment of its own, which every search must look into. */
const MAX_WAITING = 4;

/** The hook watches this file where it does not watch each skill. */
export const lagName = ({ shelf }: Scan): string => `${shelf.name}/lag`;

/** The shelf's segments with the edits that they lack, or undefined where it is time to store those. */
export function withLag(context: Context, scan: Scan, stored: readonly OpenSegment[]): Segment<Entry>[] | undefined {
  const earlier = readCache<BuiltSegment[]>(context, lagName(scan)) ?? [];
  const { segments, pending } = compare<{ segment: Segment<Entry>; built?: BuiltSegment }>(scan, [
    ...stored,
    ...earlier.map((built) => ({ segment: openBuilt<Entry>(built), built })),
  ]);
  const inUse = segments.filter(({ held }) => held.length > 0);
  const waiting = inUse.flatMap(({ open }) => open.built ?? []);
  if (sum(waiting.map(({ shape }) => shape.documents)) + pending.length > MAX_WAITING) return undefined;
  const added = [...buildSegments(readAdditions(scan, pending))];
  writeCache(context, lagName(scan), [...waiting, ...added]);
  return [...inUse.map(({ open, removed }) => open.segment.without(removed)), ...added.map(openBuilt<Entry>)];
}
