// The hook's path: it reads one small record, and loads nothing that builds a graph.
import type { HostId } from '../../hosts/host.js';
import { isOfferable } from '../../library/policy.js';
import type { Context } from '../../store/context.js';
import { type IndexedSkill, pathLabel } from '../index/entry.js';
import { isAsIndexed } from '../index/open.js';
import { readSideIndex } from '../index/side.js';
import type { OpenIndex } from '../index/snapshot.js';
import { itemsLabelled, type Segment } from '../ranker/segment.js';
import { mapFolder } from './folder.js';

/** What is stored for a skill. All are paths of Markdown files. */
export interface StoredCompanions {
  path: string;
  /** In the order in which to use them, those of its prerequisites included. */
  prerequisites: string[];
  /** The likeliest first. */
  next: string[];
}

export interface Companions {
  prerequisites: IndexedSkill[];
  next?: IndexedSkill;
}

export const companionsName = (shelves: readonly string[]): string => `${mapFolder(shelves)}/companions`;

const itemsFor = <Item>(segments: readonly Segment<Item>[], file: string): Item[] =>
  itemsLabelled(segments, pathLabel(file));

/** The skills to use before this one, and the one to use after it, of those that may be offered. None without a stored graph. */
export function companionsOf(
  context: Context,
  { snapshot, segments }: Pick<OpenIndex, 'snapshot' | 'segments'>,
  skill: Pick<IndexedSkill, 'path'>,
  host?: HostId,
): Companions {
  const stored = readSideIndex(context, companionsName(snapshot.shelves), (side: Segment<StoredCompanions>[]) =>
    itemsFor(side, skill.path).find(({ path }) => path === skill.path),
  );
  const offerable = (files: readonly string[] = []): IndexedSkill[] => {
    const names = new Set<string>();
    return files
      .flatMap((file) => itemsFor(segments, file).flatMap((entry) => (entry.skill?.path === file ? [entry.skill] : [])))
      .filter((other) => isOfferable(snapshot.policy, other, host) && isAsIndexed(other))
      .filter(({ name }) => names.size < names.add(name).size);
  };
  return { prerequisites: offerable(stored?.prerequisites), next: offerable(stored?.next)[0] };
}
