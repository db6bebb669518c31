// Counting, grouping and adding up. Node 20 has no `Map.groupBy`.

/** How often each item comes. */
export function tally<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The distinct items with their counts, the most frequent first, and otherwise in the order in which they came. */
export function byFrequency<Item>(items: Iterable<Item>): [item: Item, times: number][] {
  return [...tally(items)].sort((a, b) => b[1] - a[1]);
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Zero for no values. */
export const mean = (values: readonly number[]): number => sum(values) / Math.max(1, values.length);

export const rounded = (value: number, decimals: number): number => Math.round(value * 10 ** decimals) / 10 ** decimals;

/** The items in order, `size` at a time. */
export const runsOf = <Item>(items: readonly Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
