// What edits do to the data of a config file. The files in formats/ carry the result back into its text.
import { isMapping, type Mapping, valueAt } from '../files/data.js';
import type { Edit } from './change.js';
import { conflict } from './content.js';

/** JSON with sorted keys, so equal for equal data. Unlike canonical JSON, it takes whatever a config file may hold. */
export function identityOf(value: unknown): string | undefined {
  return JSON.stringify(value, (_, part) => {
    if (typeof part === 'bigint') return `${part}n`;
    return isMapping(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
  });
}

/** Whether two values hold the same data, whichever parsers made them. */
export function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null || a === b) return Object.is(a, b);
  if (a instanceof Date || b instanceof Date) return identityOf(a) === identityOf(b);
  const keys = Object.keys(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && isSame((a as Mapping)[key], (b as Mapping)[key]))
  );
}

export const isEmpty = (value: unknown): boolean =>
  (Array.isArray(value) || isMapping(value)) && Object.keys(value).length === 0;

/** How many of the keys lead somewhere. */
export function depthOf(data: unknown, keys: readonly string[]): number {
  const missing = keys.findIndex((_, place) => valueAt(data, ...keys.slice(0, place + 1)) === undefined);
  return missing < 0 ? keys.length : missing;
}

export function reverse({ before, after, ...rest }: Edit): Edit {
  return { ...rest, before: after, after: before };
}

/** Edits a copy of the data. What an edit leaves alone is shared with the original. */
class Draft {
  readonly data: Mapping;
  private readonly copies = new Set<unknown>();
  /** For each list that is a copy, its items by identity. */
  private readonly indexes = new Map<unknown[], Map<string | undefined, unknown>>();
  private readonly thinned = new Map<string, Edit>();

  constructor(
    original: Mapping,
    private readonly file: string,
  ) {
    this.data = { ...original };
  }

  /** Whether the edit had anything to do. */
  apply(edit: Edit): boolean {
    const changed = edit.item ? this.editItem(edit) : this.editEntry(edit);
    if (changed && edit.after === undefined) this.noteRemoval(edit);
    return changed;
  }

  private editEntry({ at, before, after }: Edit): boolean {
    const current = valueAt(this.data, ...at);
    if (isSame(current, after)) return false;
    if (current !== undefined && !isSame(current, before)) {
      throw conflict(this.file, `holds something else under ${at.join('.')}`);
    }
    this.set(at, after);
    return true;
  }

  private editItem({ at, before, after }: Edit): boolean {
    const current = valueAt(this.data, ...at) ?? [];
    if (!Array.isArray(current)) throw conflict(this.file, `holds something other than a list under ${at.join('.')}`);
    const index = this.indexes.get(current) ?? new Map(current.map((item) => [identityOf(item), item]));
    const old = isSame(before, after) ? undefined : index.get(identityOf(before));
    const added = after === undefined || index.has(identityOf(after)) ? [] : [after];
    const list = this.indexes.has(current) ? current : [...current];
    const changes = old !== undefined || added.length > 0;
    if (changes || list.length > 0) {
      this.indexes.set(list, index);
      this.set(at, list);
    }
    // A new item goes last and a replaced one keeps its place, since a host may know its items by position.
    if (old === undefined) list.push(...added);
    else {
      list.splice(list.lastIndexOf(old), 1, ...added);
      index.delete(identityOf(old));
    }
    for (const item of added) index.set(identityOf(item), item);
    return changes;
  }

  /** Of all removals from one container, the one that came to the barest file says how much to clear. */
  private noteRemoval(edit: Edit): void {
    const key = JSON.stringify(edit.item ? edit.at : edit.at.slice(0, -1));
    const { stood = Number.POSITIVE_INFINITY } = this.thinned.get(key) ?? {};
    if ((edit.stood ?? stood) < stood) this.thinned.set(key, edit);
  }

  /** Removes the containers that were made for entries which have gone. */
  clearEmpty(): void {
    for (const { at, stood = at.length } of this.thinned.values()) {
      for (let depth = at.length; depth > Math.max(stood, 0); depth--) {
        if (isEmpty(valueAt(this.data, ...at.slice(0, depth)))) this.set(at.slice(0, depth), undefined);
      }
    }
  }

  private set(keys: readonly string[], value: unknown): void {
    let parent = this.data;
    for (const [place, key] of keys.slice(0, -1).entries()) {
      const child = valueAt(parent, key) ?? {};
      if (!isMapping(child))
        throw conflict(this.file, `holds a lone value under ${keys.slice(0, place + 1).join('.')}`);
      const copy = this.copies.has(child) ? child : { ...child };
      this.copies.add(copy);
      put(parent, key, copy);
      parent = copy;
    }
    put(parent, keys.at(-1) ?? '', value);
  }
}

/** A key may be a skill's name, and so even `__proto__`. */
function put(mapping: Mapping, key: string, value: unknown): void {
  if (value === undefined) delete mapping[key];
  else Object.defineProperty(mapping, key, { value, enumerable: true, writable: true, configurable: true });
}

/** The data after the edits, and those of them that had anything to do. `file` is for the message of a conflict. */
export function editData(original: Mapping, edits: readonly Edit[], file: string): { data: Mapping; done: Edit[] } {
  const draft = new Draft(original, file);
  const done = edits.filter((edit) => draft.apply(edit));
  draft.clearEmpty();
  return { done, data: draft.data };
}
