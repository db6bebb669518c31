import { isMapping, type Mapping } from '../../files/data.js';
import { isSame } from '../edits.js';

export type Key = string | number;

/** What happened inside one mapping or list. */
export interface Difference {
  keys: Key[];
  removed: Set<Key>;
  replaced: Map<Key, unknown>;
  /** The key is undefined in a list. */
  added: [key: string | undefined, value: unknown][];
}

function inMapping(before: Mapping, after: Mapping, keys: Key[]): Difference[] {
  const own: Difference = {
    keys,
    removed: new Set(Object.keys(before).filter((key) => !Object.hasOwn(after, key))),
    replaced: new Map(),
    added: Object.entries(after).filter(([key]) => !Object.hasOwn(before, key)),
  };
  const inner = Object.entries(after).flatMap(([key, value]) => {
    if (!Object.hasOwn(before, key) || before[key] === value) return [];
    const below = inContainer(before[key], value, [...keys, key]);
    if (!below) own.replaced.set(key, value);
    return below ?? [];
  });
  return [...inner, own];
}

function inList(before: readonly unknown[], after: readonly unknown[], keys: Key[]): Difference[] {
  const own: Difference = { keys, removed: new Set(), replaced: new Map(), added: [] };
  const old = new Set(before);
  let next = 0;
  for (const [place, item] of before.entries()) {
    if (next < after.length && after[next] === item) next++;
    else if (next < after.length && !old.has(after[next])) own.replaced.set(place, after[next++]);
    else own.removed.add(place);
  }
  own.added = after.slice(next).map((item) => [undefined, item]);
  return [own];
}

function inContainer(before: unknown, after: unknown, keys: Key[]): Difference[] | undefined {
  if (Array.isArray(before) && Array.isArray(after)) return inList(before, after, keys);
  if (isMapping(before) && isMapping(after)) return inMapping(before, after, keys);
  return isSame(before, after) ? [] : undefined;
}

/** The containers that differ, the innermost first. What is unchanged must be shared between the two. */
export function differences(before: Mapping, after: Mapping): Difference[] {
  return inMapping(before, after, []).filter(
    ({ removed, replaced, added }) => removed.size + replaced.size + added.length > 0,
  );
}

/** Ways to make the text hold the data `after`, the gentlest first. The caller takes the first that does. */
export type Rewriter = (text: string, before: Mapping, after: Mapping) => (() => string)[];
