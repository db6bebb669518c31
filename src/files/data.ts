// Reads values out of data of any shape.
export type Mapping = Record<string, unknown>;

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at a path of keys, or undefined where the data has another shape. */
export function valueAt(data: unknown, ...keys: readonly string[]): unknown {
  return keys.reduce((value, key) => (isMapping(value) && Object.hasOwn(value, key) ? value[key] : undefined), data);
}

/** The entries of the mapping at a path of keys, or none. */
export function entriesAt(data: unknown, ...keys: string[]): [string, unknown][] {
  const value = valueAt(data, ...keys);
  return isMapping(value) ? Object.entries(value) : [];
}

/** The items of the list at a path of keys. A lone value is a list of one. */
export function itemsAt(data: unknown, ...keys: string[]): unknown[] {
  return [valueAt(data, ...keys) ?? []].flat();
}

export function stringsAt(data: unknown, ...keys: string[]): string[] {
  return itemsAt(data, ...keys).filter((item) => typeof item === 'string');
}
