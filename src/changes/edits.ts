// What edits do to the data of a config file. The files in formats/ carry the result back into its text.
import canonicalize from 'canonicalize';
import { isMapping, type Mapping, valueAt } from '../files/data.js';
import type { Edit } from './change.js';
import { conflict } from './content.js';

/** Equal for equal data, whatever the order of keys. */
export function identityOf(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  // TOML has dates and long integers, and any file may hold half a surrogate pair, all of which canonical JSON refuses.
  const plain = JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? `${part}n` : part));
  return canonicalize(JSON.parse(plain.replace(/(?<!\\)((?:\\\\)*)\\u(d[89a-f])/g, '$1\\\\u$2')));
}

export const isSame = (a: unknown, b: unknown): boolean => a === b || identityOf(a) === identityOf(b);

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
  private readonly identities = new Map<unknown, string | undefined>();

  constructor(
    original: Mapping,
    private readonly file: string,
  ) {
    this.data = { ...original };
  }

  /** Whether the edit had anything to do. */
  apply(edit: Edit): boolean {
    const changed = edit.item ? this.editItem(edit) : this.editEntry(edit);
    if (changed && edit.after === undefined) this.clearEmpty(edit);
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
    const placeOf = (wanted: unknown): number => {
      const identity = identityOf(wanted);
      return wanted === undefined ? -1 : current.findIndex((item) => this.identify(item) === identity);
    };
    const place = isSame(before, after) ? -1 : placeOf(before);
    const added = after !== undefined && placeOf(after) < 0 ? [after] : [];
    if (place < 0 && added.length === 0) return false;
    // A new item goes last and a replaced one keeps its place, since a host may know its items by position.
    this.set(at, place < 0 ? [...current, ...added] : current.toSpliced(place, 1, ...added));
    return true;
  }

  private identify(item: unknown): string | undefined {
    if (!this.identities.has(item)) this.identities.set(item, identityOf(item));
    return this.identities.get(item);
  }

  private clearEmpty({ at, stood = at.length }: Edit): void {
    for (let depth = at.length; depth > Math.max(stood, 0); depth--) {
      if (isEmpty(valueAt(this.data, ...at.slice(0, depth)))) this.set(at.slice(0, depth), undefined);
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
  return { done: edits.filter((edit) => draft.apply(edit)), data: draft.data };
}
