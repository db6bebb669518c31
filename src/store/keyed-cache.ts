// What was worked out for each of many things, by a key that changes with the thing.
import { asciiJson } from '../text/format.js';
import { readCache, writeCache } from './cache.js';
import type { Context } from './context.js';

interface Stored {
  basis: number;
  keys: Float64Array;
  /** An array with a line for each value, which parses quicker than a structured clone. */
  json: string;
}

const BETWEEN = ',\n';

export class KeyedCache<Value extends object> {
  /** As they were stored, in order. */
  readonly values: Value[];
  private readonly stored?: Stored;

  /** What was stored under another `basis` is passed over. */
  constructor(
    private readonly context: Context,
    private readonly name: string,
    private readonly basis = 0,
  ) {
    const stored = readCache<Stored>(context, name);
    this.stored = stored?.basis === basis ? stored : undefined;
    this.values = this.stored ? JSON.parse(this.stored.json) : [];
  }

  hasJust(keys: Float64Array): boolean {
    return this.values.length === keys.length && keys.every((key, place) => key === this.stored?.keys[place]);
  }

  byKey(): Map<number | undefined, Value> {
    return new Map(this.values.map((value, place) => [this.stored?.keys[place], value]));
  }

  /** A value that came from here is stored as it was, whatever has been done to it. */
  store(keys: Float64Array, values: readonly Value[]): void {
    const lines = this.stored?.json.slice(1, -1).split(BETWEEN) ?? [];
    const printed = new Map(this.values.map((value, place) => [value, lines[place]]));
    const json = `[${values.map((value) => printed.get(value) ?? asciiJson(value)).join(BETWEEN)}]`;
    writeCache(this.context, this.name, { basis: this.basis, keys, json } satisfies Stored);
  }
}
