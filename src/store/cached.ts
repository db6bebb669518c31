/** What the map has for the key, which is worked out the first time. */
export function cached<Key, Value>(known: Map<Key, Value>, key: Key, work: () => Value): Value {
  if (!known.has(key)) known.set(key, work());
  return known.get(key) as Value;
}
