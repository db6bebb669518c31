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

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export const distinct = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

/** The share of the items that pass the test. */
export function shareOf<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  return items.filter(passes).length / Math.max(1, items.length);
}

/** Keys that have been joined, directly or through others, have one root. */
export class Unions {
  private readonly parents = new Map<string, string>();

  rootOf(key: string): string {
    let root = key;
    while (this.parents.has(root)) root = this.parents.get(root) as string;
    if (root !== key) this.parents.set(key, root);
    return root;
  }

  join(key: string, other: string): void {
    const [root, otherRoot] = [this.rootOf(key), this.rootOf(other)];
    if (root !== otherRoot) this.parents.set(root, otherRoot);
  }
}
