// Small tools for sets and maps.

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
